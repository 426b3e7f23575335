"""Misreadings that only several balances together can settle, and print that runs together."""

import pytest
from msgspec.structs import replace

from pagelift._core.document.geometry import map_quad, translation_matrix
from pagelift._core.statements.finder import find_statement
from tests.statements import entries_of, page_from, sheets, with_doubts

LEDGER = """
    Date         Details       Amount      Balance
                 Opening balance           1000.00
    03/03/2026   Rent          -410.10      589.90
    11/03/2026   Refund         186.08      775.98
    15/03/2026   Gas            -25.00      750.98
    17/03/2026   Water          -12.50      738.48
    """
ENTRIES = [
    ("2026-03-03", "-410.10"),
    ("2026-03-11", "186.08"),
    ("2026-03-15", "-25.00"),
    ("2026-03-17", "-12.50"),
]


def misread(changes, *alternatives):
    text = LEDGER
    for old, new in changes.items():
        assert text.count(old) == 1
        text = text.replace(old, new)
    return find_statement([with_doubts(page_from(text), alternatives=alternatives)])


def marked_amounts(statement):
    return [n for n, entry in enumerate(statement.entries) if "amount" in entry.doubts]


@pytest.mark.parametrize(
    ("changes", "marked"),
    [
        ({"186.08 ": "  1.86?", "589.90": " 89.90?"}, [1]),
        ({"186.08": "      ", "775.98": " 75.98?"}, [1]),
        ({"186.08      775.98": ""}, [1, 2]),
        ({"186.08 ": "136.08?", "-25.00 ": "-26.00?"}, [1, 2]),
    ],
)
def test_faults_beside_each_other_are_mended_and_stay_marked(changes, marked):
    statement = misread(changes)
    assert (entries_of(statement), marked_amounts(statement)) == (ENTRIES, marked)
    assert (statement.adds_up, statement.balanced) == (True, None)


def test_the_last_balance_is_never_changed_to_fit_the_entries():
    statement = misread({"738.48": "733.48?"}, "738.48")
    assert (statement.balanced, entries_of(statement)) == (False, ENTRIES)


def test_nor_is_it_where_the_closing_balance_repeats_it():
    closing = "738.48?\n                 Closing balance            738.48?"
    assert misread({"-12.50": "-17.50", "738.48": closing}, "733.48").balanced is False


def test_an_unread_amount_is_not_reckoned_without_a_running_balance():
    text = """
        Opening balance  100.00
        Closing balance  142.00

        Date         Details       Amount
        13/03/2026   Rent          -10.00
        14/03/2026   Refund
        17/03/2026   Gas           -25.00
        """
    statement = find_statement([page_from(text)])
    assert (statement.balanced, statement.entries[1].text("amount")) == (False, "0.00")


def test_an_amount_that_touches_its_balance_is_cut_where_another_reading_has_a_space():
    touching = {"   186.08      775.98": "     186.08.775.98?"}
    statement = misread(touching, "186.08 775.98")
    assert (statement.balanced, entries_of(statement)) == (True, ENTRIES)


def test_letters_for_digits_in_a_doubtful_date_are_read_as_those_digits():
    assert entries_of(misread({"11/03/2026 ": "Il/O3/2026?"})) == ENTRIES


def test_a_dash_far_from_its_amount_does_not_join_two_columns():
    statement = misread({"-25.00      750.98": "-25.00  -   750.98"})
    assert entries_of(statement) == ENTRIES


def test_a_name_that_ends_like_a_currency_keeps_its_amount():
    rows = LEDGER.split("\n", 2)[2]
    for name in ("Rent   ", "Refund ", "Gas    "):
        rows = rows.replace(name, "Tan BHD")
    assert entries_of(find_statement([page_from(rows)])) == ENTRIES


def test_a_card_is_known_by_a_label_that_wraps():
    text = """
        Credit      5,000.00
        limit

        Opening balance  100.00
        Closing balance  135.00

        Date         Details       Amount
        13/03/2026   Payment       -10.00
        14/03/2026   Books          45.00
        """
    amounts = [amount for _, amount in entries_of(find_statement([page_from(text)]))]
    assert amounts == ["10.00", "-45.00"]


def test_a_wrapped_date_is_read_beside_its_value_date():
    text = """
        Period 01/05/2018 - 28/05/2018
        Date   Value date   Details    Amount
        19     20 May       Rent       -10.00
        May
        25     25 May       Gas        -25.00
        May
        """
    days = [day for day, _ in entries_of(find_statement([page_from(text)]))]
    assert days == ["2018-05-19", "2018-05-25"]


def test_square_brackets_are_a_minus():
    statement = misread({" -410.10": "[410.10]", " -25.00": "[25.00]", " -12.50": "[12.50)"})
    assert (statement.balanced, entries_of(statement)) == (True, ENTRIES)


def test_balances_that_rise_with_each_minus_are_debts():
    debts = {"589.90": "1410.10", "775.98": "1224.02", "750.98": "1249.02", "738.48": "1261.52"}
    statement = misread(debts)
    assert (entries_of(statement), str(statement.closing)) == (ENTRIES, "-1261.52")


@pytest.mark.parametrize("print_", ["186 .08", "186, ,08"])
def test_an_amount_that_is_broken_before_its_point_is_whole(print_):
    statement = misread({"   186.08": print_.rjust(9)})
    assert (statement.balanced, entries_of(statement)) == (True, ENTRIES)


def test_on_a_sloping_page_an_amount_stays_with_its_date():
    (text,), entries = sheets(["-12.50", "340.00", "-99.99", "-7.25", "58.30"], per_page=5)
    page = page_from("\n".join(row[:37] + " " * 30 + row[37:] for row in text.splitlines()))

    def lower(line):
        drop = translation_matrix(0, 0.018 * line.box.x)
        words = tuple(replace(word, quad=map_quad(word.quad, drop)) for word in line.words)
        return replace(line, words=words, quad=map_quad(line.quad, drop))

    block = replace(page.blocks[0], content=tuple(map(lower, page.lines)))
    statement = find_statement([replace(page, width=1800, blocks=(block,))])
    assert (statement.balanced, entries_of(statement)) == (True, entries)

"""One verdict on all pages, what it mends, and what the user can correct."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from pagelift._core.document.page import Block, Line, Word
from pagelift._core.edits.statements import confirm_entry, set_entry_part, set_particular
from pagelift._core.statements.finder import find_statement
from tests.statements import entries_of, page_from, pages_from, sheets, with_doubts

AMOUNTS = ["-12.50", "340.00", "-99.99", "-7.25", "-410.10", "58.30", "-1.05", "-64.00", "905.15"]
WAYS = [{"carries": carries, "numbers": numbers} for carries in (1, 0) for numbers in (1, 0)]


def statement_of(texts):
    return find_statement(pages_from(*texts))


def faults_of(statement):
    return [(fault.code.value, *fault.values.values()) for fault in statement.faults]


def doubts_of(statement):
    return {n: set(entry.doubts) for n, entry in enumerate(statement.entries) if entry.doubts}


def misread(old, new, **ways):
    texts, entries = sheets(AMOUNTS, **ways)
    assert sum(text.count(old) for text in texts) == 1
    return [text.replace(old, new) for text in texts], entries


@given(
    st.lists(st.decimals(-9999, 9999, places=2).filter(bool), min_size=2, max_size=14),
    st.integers(1, 6),
    st.decimals(-9999, 9999, places=2),
    st.sampled_from(WAYS),
)
def test_any_sound_statement_balances(amounts, per_page, opening, ways):
    texts, entries = sheets(amounts, per_page, opening, **ways)
    statement = statement_of(texts)
    assert entries_of(statement) == entries
    assert (statement.balanced, statement.opening) == (True, opening)


@given(st.lists(st.text("0123456789 .,-/()\nMarDteBlncS€¾²十年月", max_size=120), max_size=3))
def test_no_print_breaks_it(scraps):
    (text, *_), _ = sheets(AMOUNTS)
    statement = statement_of([text + scrap for scrap in scraps])
    assert not (statement and statement.balanced) or (
        statement.opening + statement.total == statement.closing
    )


@pytest.mark.parametrize("ways", WAYS)
def test_a_missing_page_is_named_and_no_entry_is_blamed(ways):
    (first, _, last), entries = sheets(AMOUNTS, **ways)
    statement = statement_of([first, last])
    assert (statement.balanced, faults_of(statement)) == (False, [("statement-page-missing", "2")])
    assert entries_of(statement) == entries[:3] + entries[6:]
    assert not doubts_of(statement)


@pytest.mark.parametrize("ways", WAYS)
def test_a_doubled_page_is_named_and_taken_once(ways):
    (first, second, last), entries = sheets(AMOUNTS, **ways)
    statement = statement_of([first, second, second, last])
    assert faults_of(statement) == [("statement-page-doubled", "3", "2")]
    assert (statement.balanced, entries_of(statement)) == (False, entries)


@pytest.mark.parametrize("ways", WAYS)
@pytest.mark.parametrize(("order", "named"), [((0, 2, 1), "1, 3, 2"), ((1, 0, 2), "2, 1, 3")])
def test_swapped_pages_are_named_and_put_in_order(ways, order, named):
    texts, entries = sheets(AMOUNTS, **ways)
    statement = statement_of([texts[n] for n in order])
    assert faults_of(statement) == [("statement-pages-swapped", named)]
    assert (statement.balanced, entries_of(statement)) == (False, entries)


def test_without_its_last_page_it_does_not_claim_to_balance():
    statement = statement_of(sheets(AMOUNTS, numbers=True)[0][:2])
    assert (statement.balanced, faults_of(statement)) == (None, [("statement-end-missing", "2")])


def test_a_file_may_hold_one_statement_after_another():
    (march,), _ = sheets(AMOUNTS[:3])
    (april,), _ = sheets(AMOUNTS[:3], opening="1727.51")
    statement = statement_of([march, april.replace("Mar", "Apr").replace("Aprch", "April")])
    assert (statement.balanced, len(statement.entries), statement.closing) == (
        True,
        6,
        Decimal("1955.02"),
    )


def test_a_misread_amount_is_mended_by_its_balances_and_stays_marked():
    texts, entries = misread(" 410.10 ", " 470.10?")
    statement = statement_of(texts)
    assert (statement.adds_up, statement.balanced, entries_of(statement)) == (True, None, entries)
    assert doubts_of(statement) == {4: {"amount"}}


def test_an_amount_that_is_clearly_printed_is_never_changed():
    statement = statement_of(misread("410.10", "470.10")[0])
    assert (statement.balanced, faults_of(statement)) == (
        False,
        [("statement-unbalanced", "60.00")],
    )
    assert (statement.entries[4].text("amount"), doubts_of(statement)) == (
        "-470.10",
        {4: {"amount"}},
    )


def test_a_misread_balance_changes_no_amount():
    texts, entries = misread("1,310.16", "1,810.16?")
    statement = statement_of(texts)
    assert (statement.balanced, entries_of(statement)) == (True, entries)
    assert (statement.entries[4].text("balance"), doubts_of(statement)) == ("1310.16", {})


def test_a_lost_row_keeps_it_from_balancing():
    (text,), _ = sheets(AMOUNTS, per_page=9)
    kept = "\n".join(row for row in text.splitlines() if "Supplies 5" not in row)
    assert faults_of(statement_of([kept])) == [("statement-unbalanced", "410.10")]


def test_without_balances_there_is_no_verdict_and_a_row_without_an_amount_is_shown():
    statement = statement_of(
        [
            """
            Date         Details    Amount
            13/03/2026   Rent       -10.00
            14/03/2026   Gas
            15/03/2026   Refund      20.00
            """
        ]
    )
    assert [amount for _, amount in entries_of(statement)] == ["-10.00", "0.00", "20.00"]
    assert (statement.balanced, doubts_of(statement)) == (None, {1: {"amount"}})


def test_a_date_that_breaks_the_order_is_marked():
    statement = statement_of(misread("05 Mar 26", "05 May 26")[0])
    assert (statement.entries[4].text("date"), doubts_of(statement)) == (
        "2026-03-05",
        {4: {"date"}},
    )


def test_a_doubtful_date_with_no_neighbours_to_bear_it_out_is_marked():
    (text,), _ = sheets(["-5.00"])
    assert doubts_of(statement_of([text.replace("01 Mar 26", "07? Mar 26")])) == {0: {"date"}}


def test_corrections_are_checked_again():
    pages = pages_from(*misread("410.10", "470.10")[0])
    entry = find_statement(pages).entries[4]

    def after(page):
        return find_statement([pages[0], page, pages[2]])

    mended = after(set_entry_part(pages[1], entry, "amount", "-410,10"))
    assert (mended.balanced, entries_of(mended), doubts_of(mended)) == (
        True,
        sheets(AMOUNTS)[1],
        {},
    )
    assert after(set_entry_part(pages[1], entry, "amount", "410.10")).balanced is False
    confirmed = after(confirm_entry(pages[1], entry))
    assert (confirmed.balanced, doubts_of(confirmed)) == (False, {})
    assert len(after(set_entry_part(pages[1], entry, "amount", "")).entries) == 8
    assert set_entry_part(pages[1], entry, "date", "soon") is None


def test_the_user_can_give_the_year_the_balances_and_the_currency():
    page = page_from(
        "Date     Details   Amount\n2 Jul    Rent      -10.00\n3 Jul    Gas       -20.00"
    )
    page = set_entry_part(page, find_statement([page]).entries[0], "date", "2025-07-02")
    for name, text in {"opening": "100", "closing": "70.00", "currency": "chf"}.items():
        page = set_particular(page, name, text)
    statement = find_statement([page])
    assert entries_of(statement) == [("2025-07-02", "-10.00"), ("2025-07-03", "-20.00")]
    assert (statement.balanced, statement.currency, doubts_of(statement)) == (True, "CHF", {})


def test_balances_that_lost_their_minus_turn_no_amount():
    (text,), entries = sheets(AMOUNTS, per_page=9, opening="-5000.00")
    statement = statement_of([text.replace("-4,772", " 4,772").replace("-4,779", " 4,779")])
    assert (statement.balanced, entries_of(statement), doubts_of(statement)) == (True, entries, {})


def test_a_closing_balance_whose_label_is_misread_is_no_entry():
    rows = "13/03/2026   Rent       -10.00\n14/03/2026   Gas        -20.00\n"
    statement = statement_of(
        [f"             Opening balance 100.00\n{rows}             Clsg blnc   70.00"]
    )
    assert (statement.balanced, len(statement.entries), str(statement.closing)) == (
        True,
        2,
        "70.00",
    )


@pytest.mark.parametrize("print_", ["0S Mar 26", "05 Mat 26", "05,Mar.2b"])
def test_a_blurred_date_is_guessed_from_its_neighbours_and_marked(print_):
    statement = statement_of(misread("05 Mar 26", print_)[0])
    assert statement.entries[4].text("date") == "2026-03-05"
    assert doubts_of(statement) == {4: {"date"}}


def test_it_is_said_to_balance_only_once_its_marked_date_is_accepted():
    pages = pages_from(*misread("05 Mar 26", "0S Mar 26")[0])
    statement = find_statement(pages)
    assert statement.balanced is None
    assert [notice.code.value for notice in statement.notices()] == ["doubtful-entries"]
    accepted = confirm_entry(pages[1], statement.entries[4])
    assert find_statement([pages[0], accepted, pages[2]]).balanced is True


def test_signs_that_rest_on_balances_which_lost_their_minus_are_not_proven():
    statement = statement_of(
        [
            """
            Date         Details    Amount     Balance
                         Opening balance        100.00
            13/03/2026   Rent       450.00      350.00
            14/03/2026   Gas         20.00      370.00
            15/03/2026   Wages      900.00      530.00
            """
        ]
    )
    assert statement.balanced is None
    assert doubts_of(statement) == {n: {"amount"} for n in range(3)}


WITHOUT_RUNNING_BALANCE = """
    Opening balance  100.00
    Closing balance  135.00

    Date         Details       Amount
    13/03/2026   Rent          -10.00
    14/03/2026   Refund         70.00
    17/03/2026   Gas           -25.00
    """
THOSE_THREE = [("2026-03-13", "-10.00"), ("2026-03-14", "70.00"), ("2026-03-17", "-25.00")]


def reread(old, new, *alternatives):
    """The statement, with each doubtful word of the new print given these other readings."""
    page = page_from(WITHOUT_RUNNING_BALANCE.replace(old, new))
    return find_statement([with_doubts(page, alternatives=alternatives)])


def test_a_speck_that_looks_like_a_minus_is_dropped_and_marked():
    statement = reread("    70.00", " -  70.00")
    assert (entries_of(statement), doubts_of(statement)) == (THOSE_THREE, {1: {"amount"}})


@pytest.mark.parametrize(
    ("old", "new", "other"),
    [("-25.00", "-2S.0n?", "-25.00"), ("14/03/2026", "14103/2026?", "14/03/2026")],
)
def test_a_garbled_value_gives_way_to_its_well_formed_reading(old, new, other):
    assert entries_of(reread(old, new, other)) == THOSE_THREE


def test_a_garbled_date_is_the_day_between_its_neighbours_that_looks_most_like_it():
    statement = reread("14/03/2026", "14793/2026?")
    assert (entries_of(statement), doubts_of(statement)) == (THOSE_THREE, {1: {"date"}})


@pytest.mark.parametrize(("other", "doubts"), [("14.03/2026", {}), ("16/03/2026", {1: {"date"}})])
def test_a_date_is_marked_only_for_doubt_about_its_digits(other, doubts):
    assert doubts_of(reread("14/03/2026 ", "14/03/2026?", other)) == doubts


def test_a_watermark_across_the_rows_is_passed_over():
    page = page_from(WITHOUT_RUNNING_BALANCE)
    box = page.lines[-1].box.grown(0, 30)
    quad = (*box.quad[3:], *box.quad[:3])
    word = Word(text="88.88", quad=quad, confidence=1)
    mark = Block(kind="paragraph", content=(Line(words=(word,), quad=quad, confidence=1),))
    statement = find_statement([replace(page, blocks=(*page.blocks, mark))])
    assert (statement.balanced, entries_of(statement)) == (True, THOSE_THREE)


@pytest.mark.parametrize("print_", ["14/03/20 26", "14/03/202 6", "14/03/202614/03/2026"])
def test_a_date_that_is_split_or_touches_its_value_date_is_read(print_):
    page = page_from(
        WITHOUT_RUNNING_BALANCE.replace("14/03/2026   Refund".ljust(26), print_.ljust(26))
    )
    assert print_ in page.text
    assert entries_of(find_statement([page])) == THOSE_THREE


def test_an_amount_in_the_small_print_is_no_entry():
    note = "We lend any of our clients 99.00 each month"
    statement = statement_of([f"{WITHOUT_RUNNING_BALANCE}{note}"])
    assert (statement.balanced, entries_of(statement)) == (True, THOSE_THREE)


CREDITS_FIRST = """
    Date         Details       Deposits   Withdrawals
                 Opening balance  50.00
    13/03/2026   Rent                          10.00
    14/03/2026   Refund           70.00
    17/03/2026   Gas                           25.00
                 Closing balance  85.00
    """


def test_misread_headings_still_give_the_signs():
    text = CREDITS_FIRST.replace("Deposits ", "eposits? ").replace("Withdrawals", "Withdrawaiz?")
    statement = statement_of([text])
    assert (statement.balanced, entries_of(statement)) == (True, THOSE_THREE)


def test_columns_without_headings_or_a_running_balance_prove_no_sign():
    statement = statement_of([CREDITS_FIRST.replace("Deposits   Withdrawals", "")])
    assert (statement.balanced, doubts_of(statement)) == (None, {n: {"amount"} for n in range(3)})


def test_a_day_that_lost_its_leading_one_gets_it_back_and_is_marked():
    statement = reread("14/03/2026", " 4/03/2026")
    assert (entries_of(statement), doubts_of(statement)[1]) == (THOSE_THREE, {"date"})


def test_a_code_beside_an_amount_gives_it_no_thousands():
    assert entries_of(reread("Refund         70.00", "    Ref 346-4 170.00"))[1][1] == "170.00"


@pytest.mark.parametrize("month", ["10", "11"])
def test_the_period_tells_a_croatian_month_from_its_polish_namesake(month):
    rows = "Datum    Opis    Iznos\n02 lis   Najam   -10,00\n06 lis   Plin    -25,00"
    statement = statement_of([f"01.{month}.2018 - 28.{month}.2018\n{rows}"])
    assert [day for day, _ in entries_of(statement)] == [f"2018-{month}-02", f"2018-{month}-06"]

"""What differs between made-up pages."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from pagelift._core.comparison.compare import compare
from pagelift._core.comparison.records import WordAt
from pagelift._core.document.geometry import translation_matrix
from pagelift._core.document.style import Style
from pagelift._core.edits.lines import move_line
from tests.library.comparison.sides import CLAUSES, found, numbered, page, side, typed, with_word
from tests.pages import block, line, page_of, placed_table


def test_breaks_hyphens_quotes_and_running_heads_are_no_differences():
    def foot(number):
        return block(line(f"Supply agreement, page {number} of 2", top=960), kind="footer")

    old = page('The "Buyer" pays a well-known committee\'s fee in full.', *CLAUSES[:2], width=70)
    first = "The “Buyer” pays a well-\nknown com-\nmittee’s fee in full."
    head, rest = CLAUSES[1].split(" of ")
    new = side(page(first, CLAUSES[0], head, foot(1)), page(f"of {rest}", foot(2)))
    assert found(old, new) == []


def test_a_changed_word_has_its_place_and_its_context():
    new = page(CLAUSES[0].replace("30", "90"))
    (difference,) = compare(side(page(CLAUSES[0])), side(new)).differences
    assert (difference.old.text, difference.new.text, difference.doubtful) == ("30", "90", False)
    assert difference.new.words == (WordAt(1, 10),)
    assert difference.new.places[0].quad == new.words[10].quad
    assert difference.context == ("goods to the yard within ", " days of each order.")


def test_an_added_clause_is_one_difference_though_it_renumbers_the_rest():
    added = "The Supplier shall keep a record of all that is delivered."
    new = page(*numbered([CLAUSES[0], added, *CLAUSES[1:]]))
    assert found(page(*numbered(CLAUSES)), new) == [("added", "clause", "", f"1.2 {added}")]
    assert found(new, page(*numbered(CLAUSES))) == [("removed", "clause", f"1.2 {added}", "")]


def test_a_number_that_changes_by_itself_is_a_difference_unless_word_counts_it():
    old, new = page(*numbered(CLAUSES[:2])), page(f"1.1 {CLAUSES[0]}", f"1.7 {CLAUSES[1]}")
    assert found(old, new) == [("changed", "words", "1.2", "1.7")]
    assert found(side(old, automatic_numbers=frozenset({WordAt(1, 16)})), new) == []


@pytest.mark.parametrize("label", ["Article {}", "§ {}", "({})"])
def test_labelled_numbers_are_renumbered_too(label):
    old, new = (
        page(*(f"{label.format(number)} {text}" for number, text in enumerate(clauses, 1)))
        for clauses in (CLAUSES[1:], CLAUSES)
    )
    assert found(old, new) == [("added", "clause", "", f"{label.format(1)} {CLAUSES[0]}")]


@pytest.mark.parametrize("sign", ["§", "S "])
def test_a_section_sign_may_stand_tight_or_be_misread(sign):
    def sections(sign):
        return page(*(f"{sign}{number} {text}" for number, text in enumerate(CLAUSES, 1)))

    assert found(sections("§ "), sections(sign)) == []


def test_a_clause_that_moved_to_the_foot_in_small_print_is_shown():
    low = line(CLAUSES[0], top=900)
    small = replace(low, quad=low.box.grown(0, -low.box.height / 10).quad)
    differences = found(page(*CLAUSES), page(*CLAUSES[1:], block(small)))
    assert differences == [("moved?", "clause", CLAUSES[0], CLAUSES[0])]


@pytest.mark.parametrize(("read", "count"), [("12", 0), ("l2", 0), ("13", 1), ("1.3", 1)])
def test_a_clauses_number_may_lose_its_dot_but_not_change_a_digit(read, count):
    new = page(f"1.1 {CLAUSES[0]}", f"{read} {CLAUSES[1]}")
    assert len(found(typed(*numbered(CLAUSES[:2])), new)) == count


def test_words_number_may_stand_tight_against_its_text():
    old = side(page(f"9. {CLAUSES[0]}"), automatic_numbers=frozenset({WordAt(1, 0)}))
    assert found(old, page(f"10.{CLAUSES[0]}")) == []


def test_headings_that_a_table_repeats_are_no_difference():
    head, *rows = ["Item", "Price"], ["Floors", "12"], ["Stairs", "13"]
    old = page(CLAUSES[0], placed_table([head, *rows]))
    new = side(page(CLAUSES[0], placed_table([head, rows[0]])), page(placed_table([head, rows[1]])))
    assert found(old, new) == []


def test_a_stamp_is_listed_apart():
    slanted = move_line(line("PAID"), ((1, 0.2, 300), (-0.2, 1, 600), (0, 0, 1)))
    comparison = compare(side(page(CLAUSES[0])), side(page(CLAUSES[0], block(slanted))))
    assert (comparison.differences, len(comparison.pen_marks)) == ((), 1)


def test_a_watermark_that_was_read_inside_a_broken_word_is_listed_apart():
    steep = move_line(line("COPY", "wrap"), ((0.7, 0.7, 300), (-0.7, 0.7, 600), (0, 0, 1)))
    new = page_of(block(line("and so the com-", "wrap"), steep, line("mittee met again", top=150)))
    comparison = compare(side(page("and so the committee met again")), side(new))
    assert (comparison.differences, len(comparison.pen_marks)) == ((), 1)


@pytest.mark.parametrize(("reach", "is_stamp"), [(20, True), (300, False)])
def test_a_level_line_is_a_stamp_only_in_a_frame_of_its_size(reach, is_stamp):
    paid = line("PAID", top=600)
    new = replace(page(CLAUSES[0], block(paid)), figures=(paid.box.grown(reach, reach),))
    assert found(page(CLAUSES[0]), new) == [("added", "words", "", "PAID")] * (not is_stamp)


@pytest.mark.parametrize(("colour", "count"), [(0xECECEC, 0), (0, 1)])
def test_a_half_legible_line_is_no_text_if_it_is_as_pale_as_show_through(colour, count):
    new = with_word(page(CLAUSES[0], "olib on"), "olib", doubtful=True)
    for word in ("olib", "on"):
        new = with_word(new, word, style=Style(size=10, colour=colour))
    assert len(found(page(CLAUSES[0]), new)) == count


def test_a_clause_moves_between_columns_only_if_the_paper_shows_it():
    def columns(*placed):
        rows = (
            block(*(move_line(row, translation_matrix(x, y)) for row in page(text).lines))
            for text, x, y in placed
        )
        return page_of(*rows)

    a, b, c = CLAUSES[:3]
    assert found(page(a, b, c), columns((b, 600, 0), (c, 600, 90), (a, 0, 0))) == []
    ((change, *_),) = found(page(a, b, c), columns((b, 0, 0), (c, 0, 90), (a, 600, 0)))
    assert change.startswith("moved")


def test_a_moved_clause_is_one_difference_and_a_change_in_it_another():
    changed = CLAUSES[0].replace("yard", "harbour")
    new = page(*numbered([*CLAUSES[1:4], changed, CLAUSES[4]]))
    assert found(page(*numbered(CLAUSES)), new) == [
        ("moved", "clause", f"1.1 {CLAUSES[0]}", f"1.4 {changed}"),
        ("changed", "words", "yard", "harbour"),
    ]


def test_columns_read_in_another_order_are_no_move_but_swapped_names_are():
    def at(text, x, y):
        return block(move_line(line(text), translation_matrix(x, y)))

    buyer, supplier = at("For the Buyer", 0, 600), at("For the Supplier", 400, 600)
    ann, bob = at("Ann Walker", 0, 650), at("Robert Singh", 400, 650)
    old = page(CLAUSES[0], buyer, supplier, ann, bob)
    assert found(old, page(CLAUSES[0], buyer, ann, supplier, bob)) == []
    swapped = at("Robert Singh", 0, 650), at("Ann Walker", 400, 650)
    ((change, *_),) = found(old, page(CLAUSES[0], buyer, supplier, *swapped))
    assert change == "moved"


def test_cells_and_ticks():
    def priced(*rows):
        return page(CLAUSES[0], placed_table([["Item", "Yes", "No"], *rows]))

    old = priced(["Windows", "144.00", ""], ["Floors", "12", "13"], ["Stairs", "☒", "☐"])
    new = priced(["Windows", "", "144.00"], ["Floors", "12", "18"], ["Stairs", "☐", "☐"])
    assert found(old, new) == [
        ("moved", "cell", "144.00", "144.00"),
        ("changed", "cell", "13", "18"),
        ("changed", "tick", "☒", "☐"),
    ]


def test_missing_extra_and_swapped_pages():
    a, b, c, d = map(page, CLAUSES[:4])
    assert found(side(a, b, c), side(a, c)) == [("removed", "page", CLAUSES[1], "")]
    assert found(side(a, c), side(a, c, d)) == [("added", "page", "", CLAUSES[3])]
    assert [difference[:2] for difference in found(side(a, b, c, d), side(a, c, b, d))] == [
        ("moved", "page")
    ]
    assert found(side(page()), side(a)) == [("added", "page", "", CLAUSES[0])]


@given(st.integers(0, 10**6), st.integers(1, 12))
def test_no_edit_goes_unreported(seed, count):
    random, stock = Random(seed), " ".join(CLAUSES).lower().split()
    old = [random.choices(stock, k=random.randint(1, 25)) for _ in range(8)]
    new = [list(words) for words in old]
    for _ in range(count):
        words = random.choice(new)
        start = random.randrange(len(words) + 1)
        words[start : start + random.randint(0, 3)] = random.choices(stock, k=random.randint(0, 3))
        if random.random() < 0.2:
            new.insert(random.randrange(8), new.pop(random.randrange(8)))
    pages = [page(*(" ".join(words) for words in clauses if words)) for clauses in (old, new)]
    differences = compare(*map(side, pages)).differences

    def left_of(page, excerpts):
        named = {at.position for excerpt in excerpts for at in excerpt.words}
        return [word.text for index, word in enumerate(page.words) if index not in named]

    was = left_of(pages[0], (difference.old for difference in differences))
    now = left_of(pages[1], (difference.new for difference in differences))
    assert Counter(was) == Counter(now)
    assert was == now

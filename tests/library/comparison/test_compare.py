"""Made-up pages. The second look is a stand-in that knows what is really printed."""

from collections import Counter
from pathlib import Path
from random import Random
from textwrap import wrap

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from pagelift._core.comparison.compare import compare
from pagelift._core.comparison.records import Side, SidePage, WordAt
from pagelift._core.document.geometry import translation_matrix
from pagelift._core.document.packed import pack
from pagelift._core.document.style import Style
from pagelift._core.edits.lines import move_line
from pagelift._core.sources.source_file import SourceFile
from tests.pages import block, line, page_of, placed_table

CLAUSES = (
    "The Supplier shall deliver the goods to the yard within 30 days of each order.",
    "The Supplier shall not pass any part of the work to another firm without consent.",
    "The Buyer pays every undisputed invoice by the end of the following month.",
    "Either party may end this agreement by a letter that is sent to the other's office.",
    "Neither party is liable for a delay that is caused by fire, flood or a strike.",
)


def page(*texts, width=40):
    """Paragraphs from top to bottom. Anything but a text is taken as it is."""
    blocks, top = [], 150
    for text in texts:
        if not isinstance(text, str):
            blocks.append(text)
            continue
        rows = text.split("\n") if "\n" in text else wrap(text, width)
        lines = [line(row, "wrap", top + 25 * index) for index, row in enumerate(rows)]
        blocks.append(block(*lines[:-1], replace(lines[-1], ending="break")))
        top += 25 * len(rows) + 10
    return page_of(*blocks)


def side(*pages, **more):
    file = SourceFile.at(Path("contract.pdf"))
    return Side("contract.pdf", tuple(SidePage(file, pack(page)) for page in pages), **more)


def numbered(clauses):
    return [f"1.{number} {text}" for number, text in enumerate(clauses, 1)]


def with_word(scan, text, **changes):
    def change(row):
        words = (replace(word, **changes) if word.text == text else word for word in row.words)
        return replace(row, words=tuple(words))

    blocks = (replace(part, content=tuple(map(change, part.lines))) for part in scan.blocks)
    return replace(scan, blocks=tuple(blocks))


def typed(*texts):
    """A page with a text layer, about which no scan is asked."""
    blocks = (
        block(*(replace(row, origin="text-layer") for row in part.lines))
        for part in page(*texts).blocks
    )
    return page_of(*blocks)


def found(old, new, margin=None):
    def look(pages):
        return [[(min(0, margin), min(0, -margin))] * len(questions) for _, questions in pages]

    old, new = (given if isinstance(given, Side) else side(given) for given in (old, new))
    differences = compare(old, new, None if margin is None else look).differences
    return [(d.change + "?" * d.doubtful, d.part, d.old.text, d.new.text) for d in differences]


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


@pytest.mark.parametrize(
    ("old", "new", "margin", "expected"),
    [
        ("goods", "gocds", 0, []),
        ("goods", "foods", 30, [("changed", "words", "goods", "foods")]),
        ("goods", "foods", 5, [("changed?", "words", "goods", "foods")]),
        ("30", "80", 0, [("changed?", "words", "30", "80")]),
        ("shall", "shall not", 0, [("added?", "words", "", "not")]),
        ("the yard", "yard", -3, []),
    ],
)
def test_the_scan_decides_but_never_excuses_a_digit_or_a_not(old, new, margin, expected):
    assert found(page(CLAUSES[0]), page(CLAUSES[0].replace(old, new)), margin) == expected


@pytest.mark.parametrize(
    ("printed", "read", "margin", "is_listed"),
    [
        ("from", "froin", 10, False),
        ("from", "froin", 14, True),
        ("from", "frog", 5, True),
        ("Walker", "Walkxr", 5, True),
        ("resume", "résumé", 2, True),
        ("29th,", "29th.", 6, False),
        ("3.1", "31", 6, True),
        ("VII", "III", 2, True),
        ("19/01/2009", "19/1/2009", -8, False),
        ("19/01/2009", "19/1/2009", -2, True),
        ("30", "80", -8, True),
        ("100", "1000", -8, True),
    ],
)
def test_how_clear_the_scan_must_be_depends_on_what_was_read(printed, read, margin, is_listed):
    new = replace(page(f"it is sent {read} today"), languages=("en", "fr"))
    assert bool(found(typed(f"it is sent {printed} today"), new, margin)) == is_listed


def test_nonsense_that_may_be_a_third_word_is_not_excused():
    new = with_word(page("it is noq due"), "noq", doubtful=True, alternatives=("not",))
    assert found(typed("it is now due"), replace(new, languages=("en",)), 10)


def test_a_row_that_was_read_in_pieces_is_asked_about_whole():
    left = line("the goods are")
    right = move_line(line("by the Buyer"), translation_matrix(left.box.right + 60, 0))
    asked = []

    def look(pages):
        asked.extend(question for _, questions in pages for question in questions)
        return [[(-20, 0)] * len(questions) for _, questions in pages]

    old, new = typed("the goods are paid by the Buyer"), page_of(block(left, right))
    assert compare(side(old), side(new), look).differences == ()
    (question,) = asked
    assert question.texts == ("are by", "are paid by")
    assert question.quad[1] == right.words[0].quad[1]


def test_doubts_under_one_stamp_are_one_difference_that_shows_each():
    text = "The Supplier shall deliver all 30 crates\nand then the Buyer shall pay for them."
    new = page(text.replace("deliver", "dcHvr").replace("pay", "qxy").replace("30", "80"))
    for word in ("dcHvr", "80", "qxy"):
        new = with_word(new, word, doubtful=True)
    (difference,) = compare(side(page(text)), side(new)).differences
    assert difference.doubtful
    assert difference.old.text == "deliver all 30 crates … shall pay"
    assert difference.new.text == "dcHvr all 80 crates … shall qxy"
    assert len(difference.new.places) == 2


def test_a_sure_change_and_a_distant_doubt_stay_apart():
    texts = [text.replace("yard", "yxrd").replace("30", "90") for text in CLAUSES]
    new = with_word(page(*texts[:-1], texts[-1].replace("fire", "fxre")), "yxrd", doubtful=True)
    assert found(page(*CLAUSES), with_word(new, "fxre,", doubtful=True)) == [
        ("changed?", "words", "yard", "yxrd"),
        ("changed", "words", "30", "90"),
        ("changed?", "words", "fire,", "fxre,"),
    ]


def test_ink_that_was_read_twice_is_no_difference_but_a_doubled_word_is():
    old, rest = page("and so I paid the rent"), line("and so I paid the rent", top=150)
    twice = block(replace(rest, words=rest.words[:3]), replace(rest, words=rest.words[2:]))
    assert found(old, page_of(twice)) == []
    assert found(old, page("and so I I paid the rent")) == [("added", "words", "", "I")]


def test_the_scan_is_asked_about_each_line_with_the_words_around():
    asked = []

    def look(pages):
        asked.extend(question.texts for _, questions in pages for question in questions)
        return [[(0, 0)] * len(questions) for _, questions in pages]

    old = page("and then the committee met again")
    old = replace(old, blocks=(block(replace(old.lines[0], origin="text-layer")),))
    compare(side(old), side(page("and then the corn-\nmittee met again")), look)
    assert asked == [("the corn-", "the com-"), ("mittee met", "mittee met")]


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


def test_words_number_may_stand_tight_against_its_text():
    old = side(page(f"9. {CLAUSES[0]}"), automatic_numbers=frozenset({WordAt(1, 0)}))
    assert found(old, page(f"10.{CLAUSES[0]}")) == []


def test_a_doubtful_word_that_is_more_like_a_third_word_is_not_excused():
    def read_as(*alternatives):
        scan = page("the rent is sct by the Buyer")
        return with_word(scan, "sct", doubtful=True, alternatives=alternatives)

    assert found(page("the rent is set by the Buyer"), read_as("set"), 6) == []
    unclear = [("changed?", "words", "met", "sct")]
    assert found(page("the rent is met by the Buyer"), read_as("set"), 6) == unclear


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

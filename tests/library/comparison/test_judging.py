"""What is a change, what is a misreading, and what stays doubtful."""

import pytest
from msgspec.structs import replace

from pagelift._core.comparison.compare import compare
from pagelift._core.document.geometry import translation_matrix
from pagelift._core.edits.lines import move_line
from tests.library.comparison.sides import CLAUSES, found, page, side, typed, with_word
from tests.pages import block, line, page_of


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


@pytest.mark.parametrize(("margin", "count"), [(-12, 0), (-3, 1)])
def test_a_lone_doubtful_digit_goes_only_if_the_scan_plainly_lacks_it(margin, count):
    new = with_word(page("and so 1 his rent is due"), "1", doubtful=True)
    assert len(found(typed("and so his rent is due"), new, margin)) == count


def test_a_doubtful_word_that_is_more_like_a_third_word_is_not_excused():
    def read_as(*alternatives):
        scan = page("the rent is sct by the Buyer")
        return with_word(scan, "sct", doubtful=True, alternatives=alternatives)

    assert found(page("the rent is set by the Buyer"), read_as("set"), 6) == []
    unclear = [("changed?", "words", "met", "sct")]
    assert found(page("the rent is met by the Buyer"), read_as("set"), 6) == unclear

"""Which words are marked, on made-up evidence."""

import ast
from dataclasses import replace
from pathlib import Path

import pytest
from msgspec import structs

import pagelift_engine
from pagelift._core.document.barcode import Barcode
from pagelift._core.document.geometry import Box
from pagelift._core.document.page import Block, GridDoubt, Word
from pagelift._core.lexicon.personal_words import save_personal_words
from pagelift_engine.doubt.decide import decide
from pagelift_engine.doubt.words import decide_blocks, decide_lines
from pagelift_engine.imaging.page_image import Origin
from pagelift_engine.text.evidence import Evidence, dispute
from pagelift_engine.text.page_text import Layout
from pagelift_engine.text.placing import make_line, make_lone_line
from tests.engine.stages.painting import PITCH, Paper, word_read
from tests.pages import table


def word(text, *numbers, **changes):
    return word_read(text, Box(0, 0, PITCH * len(text), 32), *numbers, **changes)


def decide_words(*words):
    """Decide on the words amid some clean ones."""
    (line,) = decide_lines([make_line([word("some"), word("clear"), *words, word("words")])])
    assert all(
        type(result) is Word and (result.doubtful or not result.alternatives)
        for result in line.words
    )
    return line.words[2:-1]


def list_marked(*words):
    return [result.text for result in decide_words(*words) if result.doubtful]


def test_the_least_sure_word_of_a_clean_page_is_not_marked():
    assert list_marked(word("nearly", 0.9)) == []


def test_every_bad_word_of_a_poor_page_is_marked():
    texts = ["tacsrnile", "ernplcy", "Pridav"]
    assert list_marked(*(word(text, 0.4, frequency=0, chance=0.7) for text in texts)) == texts


def test_a_word_that_the_lexicon_chose_narrowly_is_marked_even_if_it_recurs():
    assert list_marked(word("total", 0.5, chance=0.6), word("total"), word("total")) == ["total"]


def test_a_disputed_word_is_marked_and_offers_its_rival():
    (result,) = decide_words(dispute(word("-41.20"), "41.20"))
    assert (result.doubtful, result.alternatives, result.confidence) == (True, ("41.20",), 0.5)


def test_a_witness_weighs_for_or_against_a_word():
    verdicts = True, None, False
    agreed, unwitnessed, denied = (
        decide_words(word("23947", 0.9, is_confirmed=v))[0] for v in verdicts
    )
    assert agreed.confidence > unwitnessed.confidence > denied.confidence
    assert (agreed.doubtful, denied.doubtful) == (False, True)


@pytest.mark.parametrize("source", ["script", "model"])
def test_the_other_readers_words_are_decided_here_too(source):
    words = (structs.replace(word("слово"), evidence=Evidence(source, p)) for p in (0.95, 0.3))
    assert [result.doubtful for result in decide_words(*words)] == [False, True]


def test_a_greek_word_of_two_syllables_needs_its_accent():
    texts = ["ζωη", "ζωή", "Οταν", "και", "για", "τους", "ΕΛΛΑΔΑ", "νεα,"]
    words = (structs.replace(word(text), evidence=Evidence("script")) for text in texts)
    assert list_marked(*words) == ["ζωη", "Οταν", "νεα,"]


@pytest.mark.usefixtures("empty_home")
def test_the_users_own_word_is_never_marked():
    save_personal_words(["Kalvik"])
    assert list_marked(word("Kalvik,", 0.4, frequency=0, chance=0.7)) == []


def test_ink_is_unread_unless_layout_has_found_a_word_for_it():
    paper, boxes = Paper(), [Box(100, 100, 130, 130), Box(300, 100, 330, 130)]
    layout = Layout(
        [Block(kind="paragraph", content=(make_lone_line(word_read("7", boxes[0])),))],
        [],
        True,
        False,
    )
    page = decide(layout, replace(paper.text, unexplained=boxes), paper.image, 1, "cpu")
    assert page.unread == (boxes[1],)


def test_a_scrap_is_unread_only_in_a_cell_that_would_pass_for_blank():
    paper, grid = Paper(), table([["Ink", "4.50"], ["Pens", ""]])
    in_full, in_empty, outside = (
        Box(x, y, x + 8, y + 10) for x, y in ((180, 5), (150, 25), (300, 5))
    )
    layout = Layout([Block(kind="table", table=grid)], [], True, False)
    text = replace(paper.text, scraps=[in_full, in_empty, outside])
    (box,) = decide(layout, text, paper.image, 1, "cpu").unread
    assert (box.x, box.y) == pytest.approx((in_empty.x, in_empty.y))


@pytest.mark.parametrize(
    ("kind", "decoded", "printed", "stands"),
    [
        ("ITF", "2841684945", "2871684945", False),
        ("ITF", "996677", "9436996677", False),
        ("Codabar", "A13775524B", "No. 13775424", False),
        ("EAN13", "0420788785546", "5 90788 78554 6", False),
        ("EAN8", "30387324", "3038 7744", False),
        ("EAN8", "30387744", "3038 7144", True),  # its check digit rules out one wrong digit
        ("Code39", "34681074", "*34681O74*", True),
        ("Code39", "34681074", "Order 52-A-990", True),
        ("Code39", "34681074", "p. 2", True),
        ("Code128", "70418265", "70418266", True),
    ],
)
def test_bars_that_differ_from_the_number_below_are_not_decoded(kind, decoded, printed, stands):
    paper, code = Paper(), Barcode(format=kind, text=decoded, quad=Box(100, 60, 400, 130).quad)
    paper.write(120, 160, printed)
    image = replace(paper.image, origin=Origin(barcodes=[code]))
    page = decide(Layout([], [], True, False), paper.text, image, 1, "cpu")
    assert (page.barcodes, page.unread_barcodes) == (
        ((code,), ()) if stands else ((), (code.quad,))
    )


def test_no_other_part_of_the_engine_sets_doubtful():
    engine = Path(pagelift_engine.__file__).parent
    setters = {
        path.parent.name
        for path in engine.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.keyword) and node.arg in ("doubtful", "alternatives")
    }
    assert setters == {"doubt"}


def test_a_word_with_a_sign_that_was_not_read_is_marked():
    assert list_marked(word("�INVOICE-")) == ["�INVOICE-"]


def test_only_a_close_vote_makes_a_grid_doubtful():
    close, clear = (GridDoubt(axis="row", place=1, chance=chance) for chance in (0.45, 0.02))
    grid = structs.replace(table([["a"], ["b"]]), doubts=(clear, close))
    assert decide_blocks([Block(kind="table", table=grid)])[0].table.doubts == (close,)

"""Print that no line holds is read after all, or shown as unread."""

from dataclasses import replace

import pytest

from pagelift._core.document.geometry import Box
from pagelift_engine.imaging.page_image import Origin
from pagelift_engine.recognition.missed_print import find_unread_bands
from pagelift_engine.recognition.recognise import settle_leftovers
from pagelift_engine.text.evidence import evidence_of
from tests.engine.stages.painting import Paper


@pytest.fixture
def paper():
    paper = Paper()
    paper.write(100, 60, "a line of ordinary print across the page")
    return paper


def settle(paper, answer=None):
    return settle_leftovers(paper.text, paper.reader(answer))


def dither(paper, left, top, right, bottom):
    """Shade with dots, but leave paper around the print, as a copier does."""
    for x in range(left, right, 7):
        for y in range(top, bottom, 6):
            if paper.pixels[y - 2 : y + 5, x - 2 : x + 6].min() > 200:
                paper.fill(x, y, x + 4, y + 3)


def test_two_missed_lines_that_a_stamp_s_letters_link_are_read_apart(paper):
    rows = [paper.paint(100, baseline, "nobody read this") for baseline in (160, 200)]
    for step, baseline in enumerate((170, 180, 190)):
        paper.paint(370 + 20 * step, baseline, "o")
    words = [line.words[0] for line in settle(paper, "found").lines[1:]]
    assert sorted(word.box.y for word in words) == pytest.approx([row.y for row in rows], abs=3)
    assert all(evidence_of(word).is_disputed for word in words)


def test_a_row_that_reads_as_one_repeated_letter_stays_unread(paper):
    paper.paint(100, 160, "nobody read this")
    text = settle(paper, "oooooo")
    assert (len(text.lines), len(text.unexplained)) == (1, 1)


def test_words_that_are_one_with_a_stamp_s_frame_are_unread(paper):
    paper.write(100, 160, "pay")
    covered = paper.paint(164, 160, "not more than")
    paper.write(388, 160, "agreed")
    paper.stroke((160, 143), (376, 156), (360, 330), (150, 320), (160, 143), width=3)
    (box,) = settle(paper).unexplained
    assert box.shared_area(covered) > 0.9 * covered.area


def test_a_stamp_s_frame_between_two_words_is_not_unread(paper):
    paper.write(100, 160, "pay")
    paper.write(388, 160, "agreed")
    paper.stroke((160, 143), (376, 156), (360, 330), (150, 320), (160, 143), width=3)
    assert settle(paper).unexplained == []


def test_digits_on_a_dotted_shading_are_found(paper):
    digits = [paper.paint(x, 160, "7") for x in (300, 500)]
    dither(paper, 200, 134, 700, 166)
    strays = settle(paper, "7").strays
    assert [line.box.x for line in strays] == pytest.approx([box.x for box in digits], abs=2)


@pytest.mark.parametrize(("height", "is_read"), [(120, True), (300, False)])
def test_a_row_in_a_low_figure_is_read_but_not_one_in_a_picture(paper, height, is_read):
    paper.paint(100, 160, "nobody read this")
    text = replace(paper.text, figures=[Box(90, 100, 800, 100 + height)])
    assert (
        "found" in [n.text for n in settle_leftovers(text, paper.reader("found")).lines]
    ) == is_read


@pytest.mark.parametrize(("content", "is_shown"), [("hidden", True), ("read", False), ("", False)])
def test_a_dotted_band_is_shown_as_unread_if_it_holds_letters_but_no_line(paper, content, is_shown):
    band = Box(80, 130, 700, 170)
    if content:
        (paper.paint if content == "hidden" else paper.write)(100, 160, "some words")
    image = replace(paper.image, origin=Origin(shading=[band]))
    assert find_unread_bands(paper.text, image) == [band] * is_shown

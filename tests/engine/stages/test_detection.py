"""Marks are told by their shapes alone."""

import pytest

from pagelift_engine.detection.detect import find_marks
from tests.engine.stages.painting import Paper


@pytest.fixture
def paper():
    paper = Paper()
    paper.write(100, 60, "a line of ordinary print")
    return paper


def kinds(paper):
    return [mark.kind for mark in sorted(find_marks(paper.image), key=lambda mark: mark.box.left)]


def test_print_has_no_marks(paper):
    assert kinds(paper) == []


def test_boxes_are_empty_or_ticked(paper):
    for left in (100, 200, 300):
        paper.frame(left, 150, 26)
    paper.stroke((206, 156), (220, 170), width=1)
    paper.stroke((206, 170), (220, 156), width=1)
    paper.fill(306, 156, 321, 171)
    assert kinds(paper) == ["empty-box", "ticked-box", "cross", "ticked-box"]


def test_a_tick_and_a_cross_stand_free(paper):
    paper.stroke((100, 168), (108, 180), (130, 148))
    paper.stroke((200, 150), (228, 180))
    paper.stroke((200, 180), (228, 150))
    assert kinds(paper) == ["tick", "cross"]


def test_a_rule_is_a_blank_unless_something_is_written_on_it(paper):
    paper.fill(100, 160, 300, 162)
    paper.fill(400, 160, 600, 162)
    paper.paint(440, 156, "filled")
    assert [mark.box.left for mark in find_marks(paper.image)] == [100]


def test_an_even_row_of_dots_is_a_leader_and_an_ellipsis_is_none(paper):
    paper.dots(100, 400, 160)
    paper.dots(100, 130, 260)
    (leader,) = find_marks(paper.image)
    assert (leader.kind, len(leader.components)) == ("leader", 30)


def test_a_row_of_joined_boxes_is_a_comb(paper):
    for cell in range(6):
        paper.frame(100 + 36 * cell, 150, 36)
    (comb,) = find_marks(paper.image)
    assert (comb.kind, len(comb.cells)) == ("comb", 6)

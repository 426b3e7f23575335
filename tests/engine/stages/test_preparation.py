"""Setting painted pages upright, with a detector that finds whatever is dark."""

from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from pagelift._core.document.geometry import Box, angle, map_quad
from pagelift._core.read_options import ReadOptions
from pagelift._core.sources.source import Scan
from pagelift_engine.preparation.prepare import prepare
from tests.engine.stages.painting import CAP_HEIGHT, LINE_HEIGHT, Paper


def prepare_with(pixels, quads, turns=0):
    ocr = SimpleNamespace(
        detection_scale=lambda *_: 1.0,
        find_lines=lambda *_: quads,
        reader_of=lambda pixels: SimpleNamespace(pixels=pixels, pool=SimpleNamespace(map=map)),
    )
    return prepare(Scan(pixels), ReadOptions(quarter_turns=turns), ocr, lambda _: None)


def turning(degrees):
    return np.vstack([cv2.getRotationMatrix2D((450, 250), degrees, 1), (0, 0, 1)])


def turned(pixels, degrees):
    return cv2.warpPerspective(pixels, turning(degrees), pixels.shape[::-1], borderValue=250)


def prose():
    paper = Paper()
    for row in range(6):
        paper.write(150, 120 + 50 * row, "seven short words make a whole line")
    return paper


def test_a_level_page_keeps_its_pixels_and_is_measured():
    paper = prose()
    paper.fill(140, 400, 740, 402)
    image = prepare_with(paper.pixels, [line.quad for line in paper.lines])
    assert image.pixels is paper.pixels
    assert (image.line_height, image.cap_height) == pytest.approx((LINE_HEIGHT, CAP_HEIGHT), abs=1)
    assert [round(rule.position) for rule in image.rules.across] == [401]


@pytest.mark.parametrize("degrees", [1.2, -7])
def test_a_tilted_page_comes_level_and_knows_its_way_back(degrees):
    paper = prose()
    quads = [map_quad(line.quad, turning(degrees).tolist()) for line in paper.lines]
    image = prepare_with(turned(paper.pixels, degrees), quads)
    assert [angle(quad) for quad in image.lines] == pytest.approx([0] * 6, abs=0.05)
    back = [map_quad(quad, image.origin.transform) for quad in image.lines]
    assert np.array(back) == pytest.approx(np.array(quads))
    assert len(image.ink.within(Box.around(image.lines[0]))) == 29
    is_slight = abs(degrees) < 2
    assert (bool(image.origin.sharp), image.origin.detection_scale is None) == (is_slight,) * 2


@pytest.mark.parametrize(("grey", "height"), [(200, 32), (20, 110)], ids=["pale", "large"])
def test_a_watermark_never_decides_the_angle(grey, height):
    """The amounts are too short to show a direction, so the watermark is the only long line."""
    paper, mark = Paper(), Paper()
    for row in range(8):
        paper.write(100 + 90 * row, 80 + 50 * row, "4.50")
    for x in range(120, 780, 30):
        mark.fill(x, 255 - height // 2, x + 8, 245 + height // 2, grey)
    watermark = map_quad(
        Box(110, 250 - height / 2, 790, 250 + height / 2).quad, turning(30).tolist()
    )
    pixels = np.minimum(paper.pixels, turned(mark.pixels, 30))
    image = prepare_with(pixels, [*(line.quad for line in paper.lines), watermark])
    assert np.array(image.origin.transform) == pytest.approx(np.eye(3))


@pytest.mark.parametrize("degrees", [0, 0.8])
def test_a_streak_from_edge_to_edge_is_no_rule(degrees):
    paper = prose()
    paper.fill(100, 80, 102, 400)
    pixels = turned(paper.pixels, degrees)
    pixels[:, 800:802] = 20
    quads = [map_quad(line.quad, turning(degrees).tolist()) for line in paper.lines]
    image = prepare_with(pixels, quads)
    assert [rule.position for rule in image.rules.down] == pytest.approx([101], abs=8)
    assert image.streaks.down


def test_the_rules_of_a_table_that_was_cut_out_closely_are_no_streaks():
    paper = Paper(700, 200)
    for baseline in range(30, 200, 40):
        paper.write(20, baseline, "seven short words")
    paper.fill(400, 0, 402, 200)
    image = prepare_with(paper.pixels, [line.quad for line in paper.lines])
    assert [round(rule.position) for rule in image.rules.down] == [401]

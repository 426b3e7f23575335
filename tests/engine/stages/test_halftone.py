"""Finding dotted shading on painted pages, and taking it away."""

import cv2
import numpy as np
import pytest
from PIL import Image

from pagelift._core.document.geometry import Box
from pagelift_engine.imaging.ink import find_ink
from pagelift_engine.imaging.pixels import crop_to, rgb
from pagelift_engine.preparation.glyphs import measure_letters
from pagelift_engine.preparation.halftone import find_halftones
from tests.engine.stages.painting import CAP_HEIGHT, Paper

BAND, BARE_SHADING = Box(60, 160, 840, 220), Box(600, 170, 800, 210)


def shaded_page(shade):
    """A black and white scan of three lines, of which the second is on shading."""
    paper = Paper()
    crop_to(paper.pixels, BAND)[:] = shade
    for baseline in (100, 200, 300):
        paper.write(100, baseline, "seven short words make")
    if shade < 128:
        band = crop_to(paper.pixels, BAND)
        band[band != shade] = 255
    paper.pixels[paper.pixels == 250] = 255
    return np.array(Image.fromarray(paper.pixels).convert("1").convert("L"))


def smooth(pixels):
    return find_halftones(pixels).smooth(pixels, CAP_HEIGHT)


@pytest.mark.parametrize("shade", [70, 170, 225])
def test_dots_become_an_even_grey_and_the_rest_of_the_page_stays(shade):
    pixels = shaded_page(shade)
    smoothed = smooth(pixels)
    ground = crop_to(smoothed, BARE_SHADING)
    assert ground.mean() == pytest.approx(shade, abs=3)
    assert ground.std() < 6
    assert np.array_equal(smoothed[:130], pixels[:130])
    assert np.array_equal(smoothed[250:], pixels[250:])


def test_dots_do_not_count_as_small_print():
    pixels = shaded_page(170)
    outside = find_halftones(pixels).outside(find_ink(pixels))
    assert measure_letters(outside) == pytest.approx(CAP_HEIGHT, abs=1)


@pytest.mark.parametrize("convert", [np.asarray, rgb])
def test_the_detector_sees_dark_letters_on_white(convert):
    pixels = convert(shaded_page(170))
    plain = find_halftones(pixels).whiten(smooth(pixels))
    assert crop_to(plain, BARE_SHADING).mean() > 250
    assert len(find_ink(plain).within(Box(90, 175, 470, 205))) == 19


def test_white_letters_keep_their_ground():
    pixels = shaded_page(70)
    assert np.array_equal(find_halftones(pixels).whiten(smooth(pixels)), smooth(pixels))


@pytest.mark.parametrize("scale", [0.25, 0.4, 1])
def test_closely_set_print_is_no_shading_at_any_size_or_on_its_side(scale):
    paper = Paper(1800, 900)
    for baseline in range(40, 880, 36):
        paper.write(20, baseline, "seven short words make a whole line " * 3)
    small = cv2.resize(paper.pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    assert find_halftones(small) is None
    assert find_halftones(small.T.copy()) is None

import numpy as np
import pytest

from pagelift._core.document.geometry import Box
from pagelift_engine.ocr.line_reader import find_stacked_spans
from pagelift_engine.ocr.strips import cut_strip_with_accents


def letters_in_a_cell(*, is_ruled):
    pixels = np.full((100, 300), 255, np.uint8)
    for left in range(56, 240, 20):
        pixels[40:60, left : left + 10] = 0
    if is_ruled:
        pixels[33:35] = pixels[65:67] = pixels[:, 49:51] = 0
    return cut_strip_with_accents(pixels, Box(50, 34, 250, 66).quad)


def test_the_rules_around_a_cell_are_kept_from_tesseract():
    assert np.array_equal(letters_in_a_cell(is_ruled=True), letters_in_a_cell(is_ruled=False))


def test_letters_that_hang_from_a_rule_are_not_painted_out_with_it():
    pixels = np.full((100, 300), 255, np.uint8)
    pixels[38:40] = pixels[40:60, 100:110] = 0
    assert (cut_strip_with_accents(pixels, Box(50, 34, 250, 66).quad) < 128).sum() >= 200


@pytest.mark.parametrize("stray", [np.s_[:6, 10:20], np.s_[95:, 10:20], np.s_[46:51]])
def test_a_rule_or_a_cut_neighbour_is_no_part_of_a_stack(stray):
    ink = np.zeros((100, 30), bool)
    ink[15:40, 8:22] = ink[58:83, 8:22] = ink[stray] = True
    assert find_stacked_spans(ink) == [(15, 40), (58, 83)]

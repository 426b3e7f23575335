import numpy as np
import pytest

from pagelift_engine.imaging.ink import find_ink
from pagelift_engine.preparation.glyphs import measure_letters


def page_of_blocks(width, height):
    pixels = np.full((600, 600), 250, np.uint8)
    for top in range(40, 500, height + 8):
        for left in range(40, 500, width + 6):
            pixels[top : top + height, left : left + width] = 20
            pixels[top + 2 : top + height - 2, left + 2 : left + width - 2] = 250
    return pixels


@pytest.mark.parametrize("turns", [0, 1])
def test_blurred_words_have_the_same_size_on_a_page_that_lies_on_its_side(turns):
    words = np.ascontiguousarray(np.rot90(page_of_blocks(44, 10), turns))
    assert measure_letters(find_ink(words)) == 10


def test_a_tills_narrow_letters_are_not_taken_to_lie_on_their_sides():
    assert measure_letters(find_ink(page_of_blocks(9, 24))) == 24

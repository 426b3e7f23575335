"""Misreadings of drawn lines, which the ink either confirms or corrects."""

import numpy as np
import pymupdf
import pytest

from pagelift_engine.imaging.line_ink import LineInk
from pagelift_engine.recognition.characters.spacing import (
    close_up_numbers,
)
from pagelift_engine.text.reading import Character
from tests.pages import picture_of


def draw_line(text, font):
    """The line's ink, and its characters at their true places."""
    edges = [4 + pymupdf.get_text_length(text[:n], font, 12) for n in range(len(text) + 1)]
    page = pymupdf.open().new_page(-1, width := edges[-1] + 4, 15)
    page.insert_text((4, 11), text, fontname=font, fontsize=12)
    places = ((edges[n] + edges[n + 1]) / 2 / width for n in range(len(text)))
    characters = [Character(letter, place, 1.0) for letter, place in zip(text, places, strict=True)]
    return LineInk(np.asarray(picture_of(page, dpi=220))), characters


def text_of(characters):
    return "".join(character.text for character in characters)


@pytest.mark.parametrize("font", ["cour", "helv"])
@pytest.mark.parametrize("printed", ["2,325.05", "2, 325.05"])
def test_a_space_in_a_number_stays_only_if_it_is_printed(printed, font):
    ink, characters = draw_line(printed, font)
    seen = [c for c in characters if c.text != " "]
    seen.insert(2, Character(" ", (seen[1].position + seen[2].position) / 2, 0.8, (("", 0.2),)))
    assert text_of(close_up_numbers(seen, ink)) == printed


def test_two_numbers_of_a_list_stay_apart():
    ink, characters = draw_line("258,340", "cour")
    characters.insert(4, Character(" ", 0.57, 0.8, (("", 0.2),)))
    assert text_of(close_up_numbers(characters, ink)) == "258, 340"

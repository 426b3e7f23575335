import numpy as np
import pytest

from pagelift_engine.imaging.rules import find_rules


def test_rules_are_found_apart_and_in_their_places():
    pixels, places = np.full((400, 400), 255, np.uint8), [30, 42, 200, 370]
    for place in places:
        pixels[place - 1 : place + 1, 29:371] = pixels[29:371, place - 1 : place + 1] = 0
    rules = find_rules(pixels, [], unit=20)
    for found in (rules.across, rules.down):
        assert np.array(found) == pytest.approx(np.array([(p, 29, 371) for p in places]), abs=1.5)


def test_a_blank_page_has_none():
    assert find_rules(np.full((400, 400), 255, np.uint8), [], unit=20).boxes() == []

from types import SimpleNamespace

import numpy as np
import pytest

from pagelift._core.document.geometry import Box
from pagelift_engine.ocr import vertical
from pagelift_engine.preparation.orientation import find_quarter_turns
from pagelift_engine.text.reading import Character, LineReading, Reading
from pagelift_engine.text.traits import LOOKS, SCRIPTS, Traits

UPRIGHT = Traits(np.zeros(1), np.eye(1, len(SCRIPTS)), np.zeros((1, len(LOOKS))))


def read(quad):
    characters = tuple(Character(letter, n / 4, 1.0) for n, letter in enumerate("十日田口"))
    reading = Reading(characters, traits=(UPRIGHT,))
    return LineReading(quad, np.zeros((32, 128), np.uint8), reading, reading)


@pytest.mark.parametrize(
    ("votes", "turns"), [([True, False, False], 0), ([True, False, True], 1), ([True], 1)]
)
def test_one_of_several_lines_does_not_turn_a_page_into_columns(monkeypatch, votes, turns):
    answers = iter(votes)
    monkeypatch.setattr(vertical, "is_column", lambda *_: next(answers))
    reader = SimpleNamespace(
        pool=SimpleNamespace(map=lambda work, quads: list(map(work, quads))),
        read_quickly=read,
        recognise=read,
        cascade=SimpleNamespace(careful=object()),
    )
    lines = [Box(0, 50 * n, 200, 50 * n + 30).quad for n in range(len(votes))]
    assert find_quarter_turns(reader, lines, []) == turns

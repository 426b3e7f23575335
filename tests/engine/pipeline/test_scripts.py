from types import SimpleNamespace

import numpy as np

from pagelift._core.document.geometry import Box
from pagelift_engine.ocr.scripts import page
from pagelift_engine.ocr.scripts.clues import Clues
from pagelift_engine.ocr.thread_pool import thread_pool
from pagelift_engine.text.reading import Character, LineReading, Reading


def reading(text, confidence):
    places = ((letter, (place + 0.5) / len(text)) for place, letter in enumerate(text))
    return Reading(tuple(Character(letter, place, confidence) for letter, place in places))


def clues(text):
    pixels = np.full((40, 400, 3), 255, np.uint8)
    quick = reading(text, 0.7)
    return Clues(LineReading(Box(5, 5, 395, 35).quad, pixels, quick, quick), pixels)


def test_a_line_in_which_nothing_was_read_is_no_sample_of_a_script(monkeypatch):
    russian = SimpleNamespace(read=lambda _: reading("закон о защите", 0.99))
    monkeypatch.setattr(page, "recogniser_for", lambda *_, **__: russian)
    monkeypatch.setattr(page, "rest_all_but", lambda _: None)
    foreign = clues("3aKoH o 3aWNTe npaB nOTpe6NTeneN")
    assert page.OtherScripts().can_read([clues(""), foreign, foreign], thread_pool(1))

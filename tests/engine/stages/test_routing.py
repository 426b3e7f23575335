import numpy as np
import pytest

from pagelift_engine.ocr.routing import find_unsure_spans
from pagelift_engine.text.reading import Character, Reading

FREQUENCIES = {"different": 1e-4, "diferent": 1e-7, "life": 1e-3, "until": 1e-3, "untill": 1e-6}


@pytest.mark.parametrize(
    ("word", "is_read_again"),
    [
        ("diferent", True),
        ("Wilford,", True),
        ("different", False),
        ("life", False),
        ("until", False),
        ("Graham", False),
    ],
)
def test_a_sure_word_is_read_again_if_a_thin_letter_may_be_double(word, is_read_again):
    strip = np.full((32, 16 * len(word)), 255, np.uint8)
    first = Reading(tuple(Character(c, (n + 0.5) / len(word), 1.0) for n, c in enumerate(word)))
    spans = find_unsure_spans(strip, first, 0.98, lambda text: FREQUENCIES.get(text, 0))
    assert bool(spans) == is_read_again

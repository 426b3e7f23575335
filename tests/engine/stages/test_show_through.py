"""Dropping the print that shows through from the back of a painted page."""

from types import SimpleNamespace

import numpy as np

from pagelift._core.document.geometry import Box
from pagelift_engine.imaging.pixels import crop_to
from pagelift_engine.recognition.apart import drop_show_through
from pagelift_engine.text.placing import make_line
from tests.engine.stages.painting import Paper, word_read


def test_dark_letters_that_have_run_into_a_rule_are_not_taken_for_the_back_of_the_paper():
    paper = Paper()
    paper.write(100, 60, "a line of ordinary print")
    paper.write(100, 160, "underlined words")
    paper.fill(90, 159, 880, 162)
    paper.write(100, 260, "seen through", probability=0.1)
    back = crop_to(paper.pixels, paper.lines[-1].box)
    np.maximum(back, 225, out=back)
    mirrored = make_line([word_read("legible", Box(0, 0, 100, 30))])
    reader = SimpleNamespace(image=paper.image, read_picture=lambda _: mirrored)
    kept = drop_show_through(paper.text, reader).lines
    assert [line.text for line in kept] == ["a line of ordinary print", "underlined words"]

from tests.engine.ink.drawing import numbered_pages
from tests.pages import PROSE


def test_the_text_runs_on_without_heads_and_line_numbers(pagelift, save):
    done = pagelift("read", save(numbered_pages()), "--no-headers")
    assert done.stdout == " ".join([PROSE] * 6) + "\n"

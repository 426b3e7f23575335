from tests.drawing import numbered_pages, write
from tests.pages import PROSE


def test_the_text_runs_on_without_heads_and_line_numbers(pagelift, save):
    done = pagelift("read", save(numbered_pages()), "--no-headers")
    assert done.stdout == " ".join([PROSE] * 6) + "\n"


def test_a_total_at_the_foot_of_one_page_stays(pagelift, save):
    document = numbered_pages()
    write(document[1], 80, 400, "Total due: 340.00", "tiro", 9)
    done = pagelift("read", save(document), "--no-headers")
    assert "Total due: 340.00" in done.stdout
    assert "Ward v. Hale" not in done.stdout

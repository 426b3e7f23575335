"""Made-up pages. The search for strokes is a stand-in that knows where they are."""

from pathlib import Path

from msgspec.structs import replace

from pagelift._core.comparison.compare import compare
from pagelift._core.comparison.records import Side, SidePage
from pagelift._core.document.geometry import Box
from pagelift._core.document.packed import pack
from pagelift._core.sources.source_file import SourceFile
from tests.pages import block, line, page_of

TERMS = "The goods are sold as seen", "Payment is due in thirty days", "Signed for both parties"
LOGO, LEFT, RIGHT = Box(600, 10, 700, 60), Box(20, 260, 220, 320), Box(450, 260, 650, 320)
THROUGH_THIRTY = Box(175, 154, 245, 158)


def page(texts=TERMS, top=100, **ink):
    blocks = (block(line(text, top=top + 50 * row)) for row, text in enumerate(texts))
    return replace(page_of(*blocks), **ink)


def side(name, *pages, **options):
    file = SourceFile.at(Path(name))
    numbered = (replace(page, number=number) for number, page in enumerate(pages, 1))
    return Side(name, tuple(SidePage(file, pack(page)) for page in numbered), **options)


def marks(old, new, /, **strokes):
    def search(pages, _):
        return [strokes.get(page.file.path.name, ()) for page in pages]

    found = compare(old, new, search=search).pen_marks
    return [(mark.place.page, Box.around(mark.place.quad)) for mark in found]


def lower(box, by):
    return box._replace(top=box.top + by, bottom=box.bottom + by)


def test_only_the_second_signature_is_new_though_the_text_has_moved():
    old = side("old", page(figures=(LOGO, LEFT)))
    new = side("new", page(top=300, figures=(LOGO, lower(LEFT, 200), lower(RIGHT, 200))))
    assert marks(old, new) == [(1, lower(RIGHT, 200))]


def test_a_picture_is_followed_onto_another_page():
    old = side("old", page(TERMS[:2]), page(TERMS[2:], top=20, figures=(lower(LEFT, -180),)))
    assert marks(old, side("new", page(figures=(LEFT,)))) == []


def test_a_word_files_logo_may_stand_a_little_elsewhere_but_excuses_no_signature():
    old = side("old", page(figures=(lower(LOGO, 40),)), is_word_file=True)
    assert marks(old, side("new", page(figures=(LOGO, RIGHT)))) == [(1, RIGHT)]


def test_barcodes_and_black_boxes_are_no_pen_marks():
    new = page(figures=(LEFT, RIGHT), unread_barcodes=(LEFT.quad,), redactions=(RIGHT.quad,))
    assert marks(side("old", page()), side("new", new)) == []


def test_unread_ink_is_a_pen_mark_unless_the_old_side_has_print_there():
    old = side("old", page((*TERMS, "7")))
    new = side("new", page(unread=(Box(0, 250, 12, 270), RIGHT)))
    assert marks(old, new) == [(1, RIGHT)]


def test_an_unread_page_number_is_no_pen_mark():
    foot = page().height - 40
    number, note = Box(400, foot, 410, foot + 16), Box(500, foot, 600, foot + 16)
    assert marks(side("old", page()), side("new", page(unread=(number, note)))) == [(1, note)]


def test_a_figure_on_both_sides_excuses_no_stroke_through_a_word():
    watermarked = page(figures=(Box(0, 80, 500, 400),))
    old, new = side("old", watermarked), side("new", watermarked)
    assert marks(old, new, new=[THROUGH_THIRTY]) == [(1, THROUGH_THIRTY)]
    assert marks(old, new, old=[THROUGH_THIRTY], new=[THROUGH_THIRTY]) == []


def test_a_signature_that_is_found_twice_is_listed_once():
    new = side("new", page(figures=(LEFT,)))
    assert marks(side("old", page()), new, new=[LEFT.grown(-5, -5)]) == [(1, LEFT)]


def test_a_page_without_words_and_a_side_without_pages():
    assert marks(side("old"), side("new", page((), figures=(LEFT,)))) == [(1, LEFT)]

"""Tidying made-up photos and scans, whose way back to the paper is known."""

import cv2
import numpy as np
import pymupdf
import pytest

from pagelift._core.document.geometry import Box, map_quad
from pagelift._core.document.page import Block, Line, Page, Word
from pagelift._core.edits.lines import move_line, rewrite_lines
from pagelift._core.exports.pdf.tidy.tidying import clean_in_place, tidy_page
from tests.pages import PROSE, picture_of

A4, LETTER, LEGAL = (595.28, 841.89), (612, 792), (612, 1008)
DPI = 108
ZOOM = DPI / 72
DESK = 120, 80, 45


def print_page(size=A4, ink=(0, 0, 0), paper=None):
    page = pymupdf.open().new_page(-1, *size)
    page.draw_rect(page.rect, color=None, fill=paper or (1, 1, 1))
    page.insert_textbox((70, 200, 530, 480), f"{PROSE}\n" * 6, fontsize=11, color=ink)
    return page


def as_read(printout, to_source, **fields):
    """Return the page that the engine would read. `to_source` starts in the print's pixels."""
    rows = {}
    for *box, text, block, line, _ in printout.get_text("words"):
        word = Word(text=text, quad=Box(*(ZOOM * edge for edge in box)).quad, confidence=1.0)
        rows.setdefault((block, line), []).append(word)
    lines = tuple(
        Line(quad=Box.union(w.box for w in words).quad, words=tuple(words), confidence=1.0)
        for words in rows.values()
    )
    width, height = picture_of(printout, DPI).size
    transform = tuple(map(tuple, np.asarray(to_source).tolist()))
    blocks = (Block(kind="paragraph", content=lines),)
    return Page(
        number=1,
        width=width,
        height=height,
        backend="cpu",
        blocks=blocks,
        transform=transform,
        **fields,
    )


def photograph(printout, seed=0, **fields):
    """Photograph the print with a tilted camera, on a desk, with a hand's shadow at the lower
    right.
    """
    random, flat = np.random.default_rng(seed), np.asarray(picture_of(printout, DPI))
    height, width = flat.shape[:2]
    corners = np.array(Box(0, 0, width, height).quad)
    turn = random.uniform((-0.3, -0.1, -0.08), (-0.1, 0.1, 0.08))
    lens = np.array([[1300, 0, 600], [0, 1300, 800], [0, 0, 1.0]])
    points = np.c_[corners - (width / 2, height / 2), np.zeros(4)]
    seen = cv2.projectPoints(points, turn, np.array([0, 0, 1.15 * height]), lens, None)[0]
    matrix = cv2.getPerspectiveTransform(corners.astype(np.float32), seen.astype(np.float32))
    photo = cv2.warpPerspective(flat, matrix, (1200, 1600), borderValue=DESK)
    hand = cv2.ellipse(np.zeros((160, 120), np.float32), (105, 110), (45, 50), 0, 0, 360, 1, -1)
    light = 0.88 - 0.4 * cv2.resize(cv2.GaussianBlur(hand, (0, 0), 1.2), (1200, 1600))
    photo = photo * light[..., None] + random.normal(0, 1.5, (1600, 1200, 1))
    return photo.clip(0, 255).astype(np.uint8), as_read(printout, matrix, **fields)


def tidy_photo(printout, seed=0, **fields):
    photo, page = photograph(printout, seed, **fields)
    return tidy_page(photo, page.transform, page, Box(0, 0, 600, 800))


def tidy_scan(printout, degrees=0.0, **fields):
    """Tidy a scan whose tilt the engine has missed."""
    flat = np.asarray(picture_of(printout, DPI))
    turn = cv2.getRotationMatrix2D((flat.shape[1] / 2, len(flat) / 2), degrees, 1)
    scan = cv2.warpAffine(flat, turn, flat.shape[1::-1], borderValue=(255,) * 3)
    page = as_read(printout, np.eye(3), **{"dpi": DPI} | fields)
    return tidy_page(scan, page.transform, page, Box(*printout.rect))


def crop(tidy, *box):
    """Crop the tidy page to a box that is given in points of the print."""
    place = Box.around(map_quad(Box(*(ZOOM * edge for edge in box)).quad, tidy.to_view))
    zoom = np.divide(tidy.pixels.shape[1::-1], tidy.size)
    left, top, right, bottom = (np.reshape(place, (2, 2)) * zoom).clip(0).astype(int).ravel()
    return tidy.pixels[top:bottom, left:right]


@pytest.mark.parametrize(("seed", "size"), [(0, A4), (1, LETTER), (2, A4)])
def test_a_photo_becomes_a_white_paper_of_its_size_with_the_words_in_place(seed, size):
    tidy = tidy_photo(printout := print_page(size), seed)
    assert tidy.size == size
    assert crop(tidy, 0, 0, size[0], 190).min() > 235
    assert crop(tidy, 0, 490, *size).min() > 235
    assert all(crop(tidy, *word[:4]).min() < 140 for word in printout.get_text("words"))


def test_other_paper_keeps_its_proportions():
    width, height = tidy_photo(print_page(LEGAL)).size
    assert height / width == pytest.approx(LEGAL[1] / LEGAL[0], rel=0.05)
    assert tidy_scan(print_page(LEGAL)).size == pytest.approx(LEGAL)
    assert tidy_scan(print_page((604, 850))).size == A4


def test_pencil_a_stamp_and_shading_outlast_the_shadow():
    printout = print_page()
    printout.draw_line((200, 700), (560, 700), color=(0.8,) * 3, width=1)
    printout.draw_circle((450, 600), 35, color=(0.3, 0.4, 0.9), width=2)
    printout.draw_rect((70, 520, 560, 545), color=None, fill=(0.85,) * 3)
    tidy = tidy_photo(printout)
    assert (crop(tidy, 205, 696, 555, 704)[..., 1].min(axis=0) < 235).mean() > 0.95
    assert crop(tidy, 480, 595, 490, 605)[..., 0].min() < 130
    for x in (100, 500):
        assert 180 < crop(tidy, x, 526, x + 30, 540).mean() < 228


@pytest.mark.parametrize("grey", [0.97, 0.95, 0.93])
@pytest.mark.parametrize("tidy_of", [tidy_photo, tidy_scan])
def test_the_faintest_pencil_stays_as_dark_as_it_was(tidy_of, grey):
    printout = print_page()
    printout.draw_line((60, 700), (260, 700), color=(grey,) * 3, width=1.2)
    printout.draw_line((100, 750), (106, 750), color=(grey,) * 3, width=1.2)
    tidy = tidy_of(printout)
    for box in ((65, 696, 255, 704), (102, 746, 104, 754)):
        assert 255 - crop(tidy, *box)[..., 1].min(axis=0).mean() > 0.7 * 255 * (1 - grey)
    assert crop(tidy, 60, 600, 260, 690).mean() > 254.5


@pytest.mark.parametrize(
    "box", [(0, 0, A4[0], 150), (350, 0, A4[0], 170), (0, 560, 200, 720)], ids=str
)
@pytest.mark.parametrize("tidy_of", [tidy_photo, tidy_scan])
def test_a_picture_that_runs_to_the_edge_stays(box, tidy_of):
    printout = print_page()
    printout.draw_rect(box, color=None, fill=(0.1, 0.45, 0.5))
    assert crop(tidy_of(printout), *Box(*box).grown(-12, -12))[..., 0].max() < 110


def test_a_dark_page_and_a_picture_on_tinted_paper_are_no_desk():
    for paper, ink in (((0.15,) * 3, (1, 1, 1)), ((0.9, 0.88, 0.8), (0, 0, 0))):
        printout = print_page(ink=ink, paper=paper)
        printout.draw_rect((0, 0, A4[0], 170), color=None, fill=(0.6, 0.2, 0.1))
        assert crop(tidy_scan(printout, dpi=None), 10, 10, 580, 160)[..., 2].max() < 60


@pytest.mark.parametrize(
    ("middles", "are_holes"),
    [
        ((307.5, 534.3), True),
        ((115, 421, 727), True),
        ((421,), False),
        ((520, 640), False),
        ((307.5, 421, 534.3), False),
    ],
)
def test_only_spots_that_a_punch_would_leave_go(middles, are_holes):
    printout = print_page()
    for y in middles:
        printout.draw_circle((32, y), 8.5, color=None, fill=(0.1,) * 3)
    for tidy in (tidy_scan(printout), tidy_photo(printout)):
        assert (crop(tidy, 10, 10, 60, 830).min() > 235) == are_holes


def test_holes_over_a_white_lid_go_too():
    printout = print_page()
    for y in (307.5, 534.3):
        printout.draw_circle((32, y), 8.5, color=(0.5,) * 3, width=0.8)
    assert crop(tidy_scan(printout), 10, 10, 60, 830).min() > 235


@pytest.mark.parametrize("degrees", [-0.4, 0.25])
def test_a_slight_tilt_is_levelled_and_a_mark_in_the_corner_kept(degrees):
    printout = print_page()
    printout.draw_line((60, 600), (540, 600), width=1)
    printout.draw_line((5, 6), (25, 6), width=1)
    tidy = tidy_scan(printout, degrees)
    rule = 255.0 - crop(tidy, 70, 590, 530, 610)[..., 1]
    assert np.ptp(np.arange(len(rule)) @ rule / rule.sum(axis=0)) < 1.2
    assert tidy.pixels[:20, :50].min() < 150
    assert tidy.size == A4


def test_a_page_that_must_not_move_loses_its_desk_and_shadow():
    photo, page = photograph(print_page())
    clean = clean_in_place(photo, page.transform, page)
    assert clean.shape == photo.shape
    assert clean[1000:].min() > 230


def test_what_a_person_put_within_the_corners_stays():
    photo, page = photograph(print_page())
    blocks = rewrite_lines(page, lambda _, line: [move_line(line, page.transform)]).blocks
    whole = Page(
        number=1, width=1200, height=1600, backend="cpu", blocks=blocks, has_given_corners=True
    )
    tidy = tidy_page(photo, whole.transform, whole, Box(0, 0, 600, 800))
    assert tidy.pixels[:40, :40, 2].mean() < 120

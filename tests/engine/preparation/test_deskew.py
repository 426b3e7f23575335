"""Pages are set upright by themselves."""

import cv2
import numpy as np
import pymupdf
import pytest
from PIL import Image

from pagelift._core.document.geometry import angle
from tests.pages import (
    PROSE,
    WORDS,
    assert_boxes_sit_on_ink,
    html_page,
    picture_of,
    scan,
    typed_page,
    words_of,
)


@pytest.mark.parametrize("degrees", [90, 180, 270, 1.5, -4, 12, -30, 97, 186])
def test_turned_and_skewed_pages(read, degrees):
    image = scan().rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    page = read(image)
    assert words_of(page) == WORDS
    assert all(abs(angle(line.quad)) < 1 for line in page.lines)
    assert_boxes_sit_on_ink(page, image)


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_turned_chinese_is_not_taken_for_columns(read, degrees):
    lines = ["今天的会议改在下午三点。", "请各部门准时参加。"]
    page = read(picture_of(typed_page(lines, font="china-s")).rotate(degrees, expand=True))
    assert [line.text for line in page.lines] == lines
    assert page.width > page.height


def test_the_users_rotation_wins(read):
    page = read(scan(), quarter_turns=1)
    assert (page.height, page.width) == scan().size


@pytest.mark.parametrize(
    "corners",
    [
        [(190, 90), (1010, 150), (1130, 790), (70, 720)],
        [(-30, -60), (1230, 30), (1230, 870), (-30, 960)],
    ],
    ids=["on a desk", "filling the frame"],
)
def test_a_photo_with_perspective_and_shadow(read, corners):
    sheet = np.asarray(picture_of(html_page(f"<p>{PROSE}</p>" * 4, (420, 300)), dpi=200))
    height, width = sheet.shape[:2]
    flat = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    matrix = cv2.getPerspectiveTransform(flat, np.float32(corners))
    photo = cv2.warpPerspective(sheet, matrix, (1200, 900), borderValue=(90, 70, 50))
    shadow = 0.65 + 0.3 * np.tanh((np.arange(1200) - 500) / 120)
    page = read(Image.fromarray((photo * shadow[None, :, None]).astype(np.uint8)))
    assert page.text == "\n\n".join([PROSE] * 4)
    assert all(abs(angle(line.quad)) < 1 for line in page.lines if len(line.words) > 7)


@pytest.mark.parametrize(
    "columns",
    [
        ["春眠不觉晓处处闻啼鸟", "夜来风雨声花落知多少", "白日依山尽黄河入海流"],
        ["吾輩は猫である。名前は無い。", "どこで生まれたか、見当がない"],
        ["ちょっと待ってと言った。", "切符を買ってから行った。"],
    ],
    ids=["Chinese", "Japanese", "small kana"],
)
def test_columns_read_downwards_from_right_to_left(read, columns):
    typed = pymupdf.open().new_page(-1, 200, 300)
    for index, column in enumerate(columns):
        for row, character in enumerate(column):
            # In a column, stops and commas move to the top right of their square.
            shift = 9 * (character in "。、")
            position = (150 - 30 * index + shift, 35 + 17 * row - shift)
            typed.insert_text(position, character, fontname="china-s", fontsize=16)
    image = picture_of(typed)
    page = read(image)
    assert "".join(page.text.split()) == "".join(columns)
    assert (page.width, page.height) == image.size
    assert_boxes_sit_on_ink(page, image)

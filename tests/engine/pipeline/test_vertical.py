"""What a recogniser leaves out of a column."""

from unittest import mock

import cv2
import numpy as np
import pytest

from pagelift_engine.ocr.vertical import add_punctuation
from pagelift_engine.text.reading import Character, Reading


@pytest.mark.parametrize(("has_ink", "text"), [(True, "チェックし"), (False, "チェクし")])
def test_a_letter_that_was_nearly_read_is_kept_as_a_guess_where_there_is_ink(has_ink, text):
    strip = np.full((44, 160), 255, np.uint8)
    for place in (0, 1, 3, 4, *[2] * has_ink):
        strip[12:32, 32 * place + 7 : 32 * place + 25] = 0
    first, second, missed, *rest = (
        Character(letter, (place + 0.5) / 5, 0.9) for place, letter in enumerate("チェックし")
    )
    reading = Reading((first, second, *rest), (missed._replace(confidence=0.4),))
    result = add_punctuation(strip, reading, mock.Mock(read=lambda _: Reading(())))
    assert result.text == text
    assert [c.text for c in result.characters if c.is_suspect] == ["ッ"] * has_ink


def complete(text, draw, alone=""):
    """Complete a column that has a block for each letter of `text`, and a drawing at its space."""
    strip = np.full((44, 32 * len(text)), 255, np.uint8)
    places = [(n, letter) for n, letter in enumerate(text) if letter != " "]
    for place, _ in places:
        strip[8:36, 32 * place + 3 : 32 * place + 29] = 0
    draw(strip[:, 32 * text.find(" ") :][:, :32])
    # The recogniser places characters a little early.
    read = (Character(letter, (n + 0.35) / len(text), 1) for n, letter in places)
    patch = Reading(tuple(Character(letter, 0.5, 1) for letter in alone))
    return add_punctuation(strip, Reading(tuple(read)), mock.Mock(read=lambda _: patch))


def test_a_fine_and_broken_ring_is_a_stop():
    def draw(square):
        cv2.ellipse(square, (8, 12), (5, 5), 0, 20, 340, 170)

    assert complete("これがすきだ ", draw).text == "これがすきだ。"


def test_a_slanting_stroke_is_a_comma():
    def draw(square):
        cv2.line(square, (5, 15), (11, 9), 0, 2)

    assert complete("これがすきで ", draw).text == "これがすきで、"


def test_ink_that_cannot_be_told_puts_its_neighbour_in_doubt():
    def draw(square):
        square[8:36, 5:29] = 0

    result = complete("これが すきです", draw)
    assert [c.text for c in result.characters if c.is_suspect] in (["が"], ["す"])


@pytest.mark.parametrize(("bottom", "text"), [(36, "ちよこ"), (28, "ちょこ")])
def test_a_kana_is_small_if_it_keeps_to_the_right_of_its_column(bottom, text):
    strip = np.full((44, 96), 255, np.uint8)
    strip[8:36, 3:29] = strip[8:bottom, 38:58] = strip[8:36, 67:93] = 0
    read = (Character(letter, (n + 0.5) / 3, 1) for n, letter in enumerate("ちよこ"))
    assert add_punctuation(strip, Reading(tuple(read)), mock.Mock()).text == text


def test_a_kana_is_never_small_where_no_syllable_has_it():
    strip = np.full((44, 96), 255, np.uint8)
    strip[8:36, 3:29] = strip[8:28, 38:58] = strip[8:36, 67:93] = 0
    read = (Character(letter, (n + 0.5) / 3, 1) for n, letter in enumerate("をよむ"))
    assert add_punctuation(strip, Reading(tuple(read)), mock.Mock()).text == "をよむ"


def test_a_bracket_that_reads_as_a_c_is_kept():
    def draw(square):
        cv2.ellipse(square, (26, 22), (9, 15), 0, 100, 260, 0, 2)

    assert complete("これは 本です", draw, alone="C").text == "これは（本です"

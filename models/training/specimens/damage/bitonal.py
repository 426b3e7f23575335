"""Turning greys into black and white without losing pale text or text on a fill."""

import cv2
import numpy as np

from training.specimens.damage.luck import Dice, Luck
from training.specimens.damage.pixels import (
    Pixels,
    add_noise,
    blur,
    clouds,
    grain,
    like,
    retone,
    square,
    to_bytes,
    to_grey,
)
from training.specimens.damage.sheet import Sheet

PALE_TEXT = 150  # paler text, such as a watermark, may come out in dots
_SOLID = 140  # a darker fill comes out black
_DENSE = 175  # a darker fill comes out in dense dots
_FAINTEST_STROKE = 70  # in levels of contrast


def screened(sheet: Sheet, luck: Luck) -> Sheet:
    """Make a clean page's strokes black, whatever their colour, and its fills dots or nothing."""
    device, grey = luck.device("screen"), to_grey(sheet.pixels)
    window = square(sheet.dpi / 28)
    ground = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, window)
    depth = cv2.subtract(ground, grey)
    deepest = retone(cv2.dilate(depth, window), (_FAINTEST_STROKE, 255), (_FAINTEST_STROKE, 255))
    strokes = cv2.bitwise_not(cv2.divide(depth, deepest, scale=255))

    solid = min(_SOLID, sheet.original.darkest_ground - 15)
    gain, white = device.between(0.7, 1.5), device.pick({252: 5, 235: 2, 205: 2})
    if sheet.original.palest_text > PALE_TEXT:
        white = 252
    darkest_dots = 255 - min(85, gain * (255 - solid))
    tones = retone(ground, (solid, solid + 1, white), (0, darkest_dots, 255))
    # Dense dots would swallow the letters among them, so those get a clear rim.
    rims = cv2.inRange(deepest, (_FAINTEST_STROKE + 1,), (255,))
    rims = cv2.min(rims, cv2.inRange(ground, (solid + 1,), (_DENSE,)))
    tones = cv2.max(tones, rims)
    # Faint strokes, such as a watermark's, come out in dots too.
    faint = cv2.inRange(deepest, (0,), (_FAINTEST_STROKE,))
    tones = cv2.min(tones, retone(cv2.min(depth, faint), (8, 50), (255, 135)))
    fills = cv2.compare(tones, _screen(sheet, device), cv2.CMP_GE)
    return sheet.painted(cv2.min(cv2.max(strokes, faint), fills))


def _screen(sheet: Sheet, device: Dice) -> Pixels:
    """Make the thresholds of a halftone, regular or stippled, spread evenly from 1 to 255."""
    width, height = sheet.size
    if device.chance(0.45):
        noise = grain(device, sheet.size, sheet.dpi / 350)
        return retone(noise, (50, 75, 101, 155, 181, 206), (1, 13, 51, 204, 242, 255))
    period = max(4, 2 * round(sheet.dpi / device.between(75, 130)))
    wave = np.cos(2 * np.pi * (np.arange(period) + 0.2) / period)
    ranks = np.outer(wave, wave).argsort(axis=None, kind="stable").argsort().reshape(period, -1)
    cell = (1 + (ranks + 0.5) * 254 / ranks.size).astype(np.uint8)
    return np.tile(cell, (height // period + 1, width // period + 1))[:height, :width]


def threshold(sheet: Sheet, dice: Dice, *, softness: float, cut: float, ragged: float) -> Sheet:
    """Blur by `softness` ems and keep what is darker than the share `cut` of the strokes nearby.

    A cut of 0.35 thickens strokes and one of 0.65 breaks them. It drifts over the page.
    `ragged` is the noise, in levels, that frays the edges.
    """
    ink = cv2.bitwise_not(blur(to_grey(sheet.pixels), softness * sheet.em))
    # The narrow window lets a hairline survive beside a stem.
    wide, narrow = (cv2.dilate(ink, square(ems * sheet.em)) for ems in (0.6, 0.12))
    peaks = cv2.addWeighted(wide, 0.45, narrow, 0.55, 0)
    drift = dice.harm(0.01, 0.07) * clouds(
        dice, sheet.coarse, dice.ratio(15, 90), dice.ratio(15, 90)
    )
    cuts = like(to_bytes(np.clip(cut + drift, 0.3, 0.67)), ink)
    # A cut above the mean keeps counters open, and white text on black too.
    mean = cv2.blur(ink, square(0.9 * sheet.em).shape)
    floor = retone(mean, (30, 100, 200), (52, 88, 180))
    limit = cv2.max(cv2.multiply(peaks, cuts, scale=1 / 255), floor)
    noisy = add_noise(ink, dice, ragged, sheet.dpi / 300)
    return sheet.painted(cv2.compare(noisy, limit, cv2.CMP_LE))

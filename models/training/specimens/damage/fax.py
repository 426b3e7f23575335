"""Faxes as they are received, and as an archive keeps them."""

import cv2
import numpy as np
from PIL import Image

from training.specimens.damage.bitonal import screened, threshold
from training.specimens.damage.copier import copied
from training.specimens.damage.glass import dark_edge, on_glass, streaks
from training.specimens.damage.luck import Dice, Luck
from training.specimens.damage.original import Original
from training.specimens.damage.paper import filed, specks
from training.specimens.damage.pixels import blur, retone, sharpen
from training.specimens.damage.sheet import Sheet

_ACROSS, _STANDARD, _FINE = 204, 98, 196
_SMALLEST_STANDARD = 7.5  # points; smaller print is sent in fine mode
_ARCHIVE_DPI = 90
_FEWEST_PIXELS = 9.5  # in an em of the small print in the archive


def faxed(original: Original, luck: Luck) -> Sheet:
    device = luck.device("fax route")
    is_archived, is_copy = device.chance(0.6), device.chance(0.4)
    if is_archived and device.chance(0.6):
        return _archived(copied(original, luck, device.pick({1: 1, 2: 1}), share=1), luck)
    if not is_copy and not is_archived and device.chance(0.2) and original.small_text >= 7:
        return _dithered(original, luck)
    if is_copy:
        sheet = copied(original, luck, 1, share=0.6)
    else:
        sheet = filed(screened(Sheet.drawn(original, _ACROSS, colour=False), luck), luck)
    sheet = _sent(sheet, luck, may_be_coarse=not is_copy)
    return _archived(sheet, luck) if is_archived else sheet


def _sent(sheet: Sheet, luck: Luck, *, may_be_coarse: bool) -> Sheet:
    device, dice = luck.device("fax"), luck.sheet
    is_coarse = device.chance(0.65) and sheet.original.small_text >= _SMALLEST_STANDARD
    is_coarse &= may_be_coarse
    softness, cut = device.harm(0.01, 0.03), 0.46 + device.around(0.05)
    ragged, is_line_noisy = device.harm(6, 16), device.mishap(0.3)
    sheet = on_glass(sheet, luck, _ACROSS, "fax")
    sheet = specks(sheet, dice, dice.harm(0, 16) ** 2)
    if device.mishap(0.2):
        sheet = streaks(sheet, device)
    if dice.mishap(0.15):
        sheet = dark_edge(sheet, dice, 1)
    sheet = sheet.painted(blur(sheet.pixels, softness * sheet.em))
    sheet = sheet.resized(_ACROSS, _STANDARD if is_coarse else _FINE)
    if is_coarse:  # the machine errs towards black, so that thin horizontal strokes arrive
        cut -= 0.06
    sheet = threshold(sheet, dice, softness=0, cut=cut, ragged=ragged)
    return _drop_lines(sheet, dice) if is_line_noisy else sheet


def _dithered(original: Original, luck: Luck) -> Sheet:
    """Send in photo mode, which diffuses the error of each pixel to its neighbours."""
    device = luck.device("fax")
    sheet = filed(Sheet.drawn(original, _ACROSS, colour=False), luck)
    sheet = on_glass(sheet, luck, _ACROSS, "fax").resized(_ACROSS, _FINE)
    pixels = sharpen(blur(sheet.pixels, device.harm(0.3, 0.7)), 1.5, 1)
    pixels = retone(pixels, (device.between(20, 60), 255), (0, 255))
    return sheet.painted(np.array(Image.fromarray(pixels).convert("1").convert("L")))


def _drop_lines(sheet: Sheet, dice: Dice) -> Sheet:
    """Lose single scan lines. The receiver repeats the last one, leaves white or prints rubbish."""
    pixels, (width, height) = sheet.pixels.copy(), sheet.size
    for _ in range(round(dice.harm(2, 30))):
        row, start = dice.count(1, height - 1), dice.count(0, width - 1)
        match dice.pick({"repeated": 6, "white": 3, "rubbish": 0.6}):
            case "repeated":
                pixels[row] = pixels[row - 1]
            case "white":
                pixels[row] = 255
            case _:
                runs = np.cumsum(dice.random.random(width - start) < 0.06) % 2
                pixels[row, start:] = 255 * runs
    return sheet.painted(pixels)


def _archived(sheet: Sheet, luck: Luck) -> Sheet:
    """Scale a black and white scan down to a small grey picture."""
    device = luck.device("archive")
    dpi = max(_ARCHIVE_DPI + device.between(-7, 3), 72 * _FEWEST_PIXELS / sheet.original.small_text)
    if sheet.pixel_height != 1:  # it was printed and scanned again
        sheet = on_glass(sheet.resized(_ACROSS, method=cv2.INTER_LINEAR), luck, _ACROSS, "archive")
        cut = 0.5 + device.around(0.05)
        sheet = threshold(sheet, luck.sheet, softness=0.02, cut=cut, ragged=10)
    sheet = sheet.resized(round(dpi))
    return sheet.painted(sharpen(sheet.pixels, 0.8, device.between(0.1, 0.6)))

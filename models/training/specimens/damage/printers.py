"""How each kind of printer puts a clean page on white paper."""

import cv2
import numpy as np

from training.specimens.damage.bitonal import screened, threshold
from training.specimens.damage.luck import Dice, Luck
from training.specimens.damage.original import Original
from training.specimens.damage.pixels import (
    Pixels,
    add_noise,
    blend,
    blur,
    clouds,
    fade,
    grain,
    like,
    multiply,
    retone,
    rough_clouds,
    shade,
    square,
    to_bytes,
    to_grey,
)
from training.specimens.damage.sheet import Projection, Sheet, shifting

_THERMAL_DPI = 203
_BAR = 12.7  # mm, the height of a stripe on listing paper


def office_printer(original: Original, luck: Luck, dpi: float, *, colour: bool) -> Sheet:
    """Print with toner or with ink."""
    sheet = Sheet.drawn(original, dpi, colour=colour)
    return laser(sheet, luck) if luck.device("printer").chance(0.7) else inkjet(sheet, luck)


def laser(sheet: Sheet, luck: Luck) -> Sheet:
    """Print with toner, which is grainy in fills and runs low in bands down the page."""
    device, dice = luck.device("laser"), luck.sheet
    gain, mottle, black = device.between(0.95, 1.5), device.harm(4, 22), device.between(0.84, 0.96)
    strength = black + 0.015 * clouds(dice, sheet.coarse, 200, 5)
    if device.mishap(0.15):
        bands = np.clip(rough_clouds(device, sheet.coarse, 30, 900) - 0.3, 0, 1)
        strength -= device.harm(0.15, 0.5) * bands
    pixels = retone(sheet.pixels, (0, 255), (0, 255), gain)
    toner = add_noise(like(to_bytes(strength), to_grey(pixels)), dice, mottle, 0.06 * sheet.mm)
    return sheet.painted(fade(pixels, toner))


def inkjet(sheet: Sheet, luck: Luck) -> Sheet:
    """Print with ink, which wicks along the fibres. A clogged nozzle leaves pale rows."""
    device, dice = luck.device("inkjet"), luck.sheet
    wet = retone(blur(sheet.pixels, device.harm(0.02, 0.06) * sheet.mm), (0, 255), (0, 255), 1.3)
    fibres = retone(
        grain(dice, sheet.size, 0.08 * sheet.mm), (50, 190), (device.harm(215, 150), 255)
    )
    rows = np.full((sheet.size[1], 1), device.between(0.88, 1), np.float32)
    if device.mishap(0.25):
        swath = device.between(4, 13) * sheet.mm
        rows[np.arange(len(rows)) % swath < 0.07 * sheet.em] *= device.harm(0.7, 0.25)
    return sheet.painted(fade(wet, multiply(fibres, to_bytes(rows))))


def dot_matrix(original: Original, luck: Luck, *, colour: bool) -> Sheet:
    """Strike the page through a worn ribbon, with pins as fine as the small print needs."""
    device, dice = luck.device("dot-matrix"), luck.sheet
    rows = min(180.0, max(72.0, device.harm(17, 12.5) * 72 / original.small_text))
    pitch = 3 if rows < 112 else 2
    clean = Sheet.drawn(original, rows * pitch, colour=True)
    printed, added = _without_colour(clean)
    grid = screened(printed, luck).resized(clean.dpi / 2, clean.dpi / pitch)
    struck = threshold(grid, dice, softness=0, cut=device.between(0.4, 0.52), ragged=0).pixels

    pins = np.clip(1 - np.abs(device.random.normal(0, device.harm(0.05, 0.2), 9)), 0.45, 1)
    force = fade(struck, to_bytes(np.resize(pins, (len(struck), 1))))
    dots = np.full((len(struck) * pitch, struck.shape[1] * 2), 255, np.uint8)
    dots[pitch // 2 :: pitch, ::2] = force
    spread = device.between(0.68, 0.85) if pitch == 3 else device.between(0.55, 0.7)
    pixels = retone(like(blur(dots, spread), printed.pixels), (255 - 27 / spread**2, 251), (0, 255))

    wear = device.harm(0.03, 0.13) * rough_clouds(dice, clean.coarse, 120, 6)
    ribbon = like(to_bytes(np.clip(device.harm(0.95, 0.62) + wear, 0.5, 1)), pixels)
    pixels = fade(pixels, add_noise(ribbon, dice, device.harm(12, 30), 0.08 * clean.mm))
    hue = device.pick({(0, 0, 0): 3, (25, 15, 75): 2, (15, 25, 60): 1})
    off_centre = Projection(shifting(-0.5, 0.5 if pitch == 2 else 0))  # of a dot in its cell
    sheet = _with_colour(clean.moved(pixels, off_centre), added, hue, colour=colour)
    return _listing_paper(sheet, device) if device.chance(0.35) else sheet


def _listing_paper(sheet: Sheet, device: Dice) -> Sheet:
    """Add the holes of the tractor feed where the margins are free, and sometimes green bars."""
    pixels, original = sheet.pixels.copy(), sheet.original
    if device.chance(0.5):
        is_green = np.arange(sheet.size[1]) // (_BAR * sheet.mm) % 2
        pixels = shade(pixels, 1 - is_green[:, None, None] * np.array([0.11, 0.03, 0.1]))
    ground = device.pick({30: 1, 205: 1})
    for x in (18, original.width - 18):
        for y in range(18, int(original.height), 36):
            if original.is_blank(x, y, 8):
                centre = round(x * sheet.dpi / 72), round(y * sheet.dpi / 72)
                cv2.circle(pixels, centre, round(2 * sheet.mm), (ground,) * 3, -1, cv2.LINE_AA)
    return sheet.painted(pixels)


def thermal(original: Original, luck: Luck, *, colour: bool) -> Sheet:
    """Burn the page with a row of heaters, some of them weak or dead, and let it fade."""
    device, dice = luck.device("thermal"), luck.sheet
    clean = Sheet.drawn(original, _THERMAL_DPI, colour=True)
    printed, added = _without_colour(clean)
    heat = device.between(0.42, 0.66)
    burnt = threshold(screened(printed, luck), dice, softness=0, cut=heat, ragged=0).pixels

    width, height = clean.size
    heaters = 1 - device.harm(0.02, 0.12) * np.abs(rough_clouds(device, (width, 1), 25))
    if device.mishap(0.45):
        for _ in range(device.count(1, 5)):
            dead = device.count(0, width - 1)
            heaters[0, dead : dead + device.count(1, 2 if clean.em > 22 else 1)] *= device.harm(
                0.4, 0
            )
    feed = 1 - device.harm(0.01, 0.08) * np.abs(clouds(dice, (1, height), 2))
    age = device.harm(0.03, 0.2) * rough_clouds(dice, clean.coarse, dice.ratio(15, 60), 90)
    black = like(to_bytes(np.clip(device.harm(1, 0.42) + age, 0.36, 0.93)), burnt)
    strength = add_noise(shade(black, heaters * feed), dice, device.harm(14, 42), 0.6)

    sheet = clean.painted(fade(burnt, strength)).resized(1.5 * clean.dpi)
    sheet = sheet.painted(blur(sheet.pixels, device.between(0.2, 0.65)))
    hue = device.pick({(0, 0, 0): 5, (12, 8, 30): 2, (40, 25, 5): 1})
    sheet = _with_colour(sheet, added, hue, colour=colour)
    return _end_of_roll(sheet, dice) if colour and device.chance(0.07) else sheet


def _end_of_roll(sheet: Sheet, dice: Dice) -> Sheet:
    """Add the pink stripe that warns of the end of the roll."""
    across = np.abs(np.arange(sheet.coarse[0]) - dice.between(0, sheet.coarse[0]))
    dye = np.clip(dice.between(2, 5) - across, 0, 1) * (1 + 0.2 * clouds(dice, sheet.coarse, 3, 30))
    return sheet.painted(shade(sheet.pixels, 1 - dye[..., None] * np.array([0.03, 0.3, 0.2])))


def _without_colour(sheet: Sheet) -> tuple[Sheet, Pixels]:
    """Part what a black printer prints from what is coloured: stamps, pen and letterhead."""
    red, green, blue = cv2.split(sheet.pixels)
    chroma = cv2.max(cv2.absdiff(red, green), cv2.absdiff(green, blue))
    coloured = cv2.dilate(retone(chroma, (30, 31), (0, 255)), square(3))
    added = blend(np.full_like(sheet.pixels, 255), sheet.pixels, coloured)
    return sheet.painted(cv2.max(to_grey(sheet.pixels), coloured)), added


def _with_colour(sheet: Sheet, added: Pixels, hue: tuple[int, ...], *, colour: bool) -> Sheet:
    pixels = sheet.pixels
    if colour:
        pixels = cv2.merge([retone(pixels, (0, 255), (level, 255)) for level in hue])
    return sheet.painted(multiply(pixels, added))

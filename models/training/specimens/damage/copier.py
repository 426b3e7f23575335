"""Photocopies, and copies of copies."""

from training.specimens.damage.bitonal import screened, threshold
from training.specimens.damage.glass import dark_edge, on_glass, streaks
from training.specimens.damage.luck import Luck
from training.specimens.damage.original import Original
from training.specimens.damage.paper import filed, specks, tint
from training.specimens.damage.pixels import add_noise, fade, like, rough_clouds, to_bytes
from training.specimens.damage.printers import laser
from training.specimens.damage.scanner import scan, settings_for
from training.specimens.damage.sheet import Sheet

_DPI = 240


def scanned_copy(original: Original, luck: Luck) -> Sheet:
    settings = settings_for(original, luck, {"grey": 4, "bitonal": 6})
    generations = luck.device("generations").pick({1: 5, 2: 3.5, 3: 1})
    sheet = copied(original, luck, generations, share=0.9)
    if settings.mode == "grey":
        sheet = tint(laser(sheet, luck), luck)
    return scan(sheet, luck, settings)


def copied(original: Original, luck: Luck, generations: int, share: float) -> Sheet:
    """Copy each copy from the last, in black and white, with a `share` of the usual harm."""
    sheet = filed(screened(Sheet.drawn(original, _DPI, colour=False), luck), luck)
    for generation in range(generations):
        sheet = _copy(sheet, luck, f"copier {generation}", share / generations**0.6)
    return sheet


def _copy(sheet: Sheet, luck: Luck, name: str, share: float) -> Sheet:
    """Make one generation, which does this `share` of the harm that a single copy may do."""
    device, dice = luck.device(name), luck.sheet
    # The copier's exposure errs the same way in every generation.
    exposure = luck.device("exposure")
    cut = 0.5 + share * exposure.pick({-0.75: 1, 0.7: 1}) * exposure.harm(0.05, 0.18)
    softness, ragged = share * device.harm(0.032, 0.052), device.harm(9, 15.5)
    is_streaky, is_starved = device.mishap(0.12 * share), device.mishap(0.2 * share)

    sheet = on_glass(sheet, luck, sheet.dpi, name)
    if is_starved and cut < 0.56:  # together they would erase thin strokes
        sheet = _starved(sheet, luck)
    if is_streaky:
        sheet = streaks(sheet, device)
    if dice.mishap(0.3 * share):
        sheet = dark_edge(sheet, dice, dice.between(0.3, 1))
    sheet = threshold(sheet, dice, softness=softness, cut=cut, ragged=ragged)
    return specks(sheet, dice, share * dice.harm(1, 26) ** 2)


def _starved(sheet: Sheet, luck: Luck) -> Sheet:
    """Thin the toner in patches, so that strokes and fills are pitted."""
    dice = luck.sheet
    patches = 0.9 - dice.harm(0.05, 0.16) * rough_clouds(dice, sheet.coarse, 40, 120)
    strength = like(to_bytes(patches.clip(0.6, 1)), sheet.pixels)
    return sheet.painted(fade(sheet.pixels, add_noise(strength, dice, 24, 0.035 * sheet.em)))

"""Sheets as a feeder scans them: grey paper, grain, and backs through which the fronts show."""

import numpy as np
import pymupdf
from PIL import Image, ImageFilter

from tests.pages import picture_of

DPI = 130
_PAPER = 238


def sheet(*lines):
    """Each line is a text, or a text and its size. A large one stands apart."""
    page, y = pymupdf.open().new_page(-1, 330, 400), 40
    for line in lines:
        text, size = (line, 10) if isinstance(line, str) else line
        y += size + (14 if size > 10 else 4)
        page.insert_text((36, y), text, fontname="hebo" if size > 10 else "helv", fontsize=size)
        y += 10 * (size > 10)
    return picture_of(page, DPI)


def scanned(image, strength=0.9, blur=0.4):
    ink = 1 - np.asarray(image.convert("L").filter(ImageFilter.GaussianBlur(blur))) / 255
    grain = np.random.default_rng(1).normal(0, 2.5, ink.shape)
    return Image.fromarray((_PAPER * (1 - strength * ink) + grain).clip(0, 255).astype(np.uint8))


def back_of(front, strength=0.25):
    return scanned(front.transpose(Image.Transpose.FLIP_LEFT_RIGHT), strength, blur=0.7)


INVOICE = sheet(
    ("Eastfield Water Ltd", 17),
    ("Invoice EW-4471", 14),
    "Date: 5 March 2026",
    "Water supplied during February, by the meter.",
    "Please transfer the amount within fourteen days.",
)

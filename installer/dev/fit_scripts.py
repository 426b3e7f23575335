"""Fit the guess of a word's script, from what the quick recogniser makes of printed phrases.

    fit_scripts.py FONT_FOLDER...

The phrases come from the translations of a Linux system's programs. The fonts were those of
Debian's fonts-noto-core, -noto-cjk, -dejavu, -liberation, -freefont-ttf, -crosextra-carlito,
-nanum, -tlwg-*-ttf, -hosny-amiri, -sil-scheherazade, -lohit-deva, -sahadeva, -sarai and culmus.
"""

import contextlib
import gettext
import json
import re
import string
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np
import pymupdf
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from pagelift_engine.ocr.models import cascade_for
from pagelift_engine.ocr.scripts.guess import SCRIPTS, WEIGHT_STEP, features_of
from pagelift_engine.runtimes.cpu import CpuRuntime
from pagelift_resources import SCRIPT_WEIGHTS
from worn_pages import worn

Sample = tuple[list[str], int]
"""A word's features, and its place in SCRIPTS. One of the recogniser's own scripts comes last."""

_FOREIGN = {
    "Cyrillic": ("ru ru uk bg", "а-яёіїєґ"),
    "Greek": ("el", "ά-ώ"),
    "Hangul": ("ko", "가-힣"),
    "Arabic": ("ar", "ء-ي،"),
    "Hebrew": ("he", "א-ת"),
    "Devanagari": ("hi", "ऀ-ॿ"),
    "Thai": ("th", "ก-๛"),
}
_LATIN = "en_GB en_GB en_GB de fr es pt it pl cs hu ro tr sv lt vi"
_OWN = (_LATIN, "!-~À-žẠ-ỹơư"), (_LATIN, "!-~À-ž"), (_LATIN, "!-~"), ("zh_CN zh_TW ja", "、-鿿，")
_PHRASES = 450
_MOST_FEATURES = 2000
_ROUNDS, _RATE, _SHRINKING = 300, 0.3, 1.5


@cache
def messages_in(language: str, letters: str) -> list[list[str]]:
    """Each as those of its words that have only these letters."""
    word = re.compile(f"[{letters}]{{1,14}}[,.:]?", re.IGNORECASE)
    found = set()
    for path in Path("/usr/share/locale", language, "LC_MESSAGES").glob("*.mo"):
        with path.open("rb") as file, contextlib.suppress(ValueError, IndexError):
            found |= set(vars(gettext.GNUTranslations(file))["_catalog"].values())
    return [words for text in sorted(found) if len(words := word.findall(text)) > 2]


def phrase(languages: str, letters: str, random: np.random.Generator) -> str:
    messages = messages_in(random.choice(languages.split()), letters)
    words = messages[random.integers(len(messages))][:5]
    if letters == "!-~":  # numbers and codes
        words[0] = f"{random.uniform(0, 9999):,.{random.integers(3)}f}"
        words[1] = "".join(random.choice(list(string.ascii_uppercase + string.digits * 3), 5))
    return " ".join(words).upper() if random.random() < 0.15 else " ".join(words)


def printed(text: str, font: Path, is_poor: bool, random: np.random.Generator) -> Image.Image:
    face = ImageFont.truetype(
        font, int(random.uniform(9, 16) if is_poor else random.uniform(15, 36))
    )
    left, top, right, bottom = face.getbbox(text)
    room = face.size * random.uniform(0.15, 0.35)
    sheet = Image.new("L", (int(right - left + 2 * room), int(bottom - top + 2 * room)), 255)
    ImageDraw.Draw(sheet).text((room - left, room - top), text, 0, face)
    return worn(sheet, random)


def samples(paths: Sequence[Path]) -> Iterator[Sample]:
    random = np.random.default_rng(0)
    quick = cascade_for("balanced", CpuRuntime(in_int8=True)).quick
    fonts = [(path, pymupdf.Font(fontfile=str(path))) for path in paths]
    kinds = [*enumerate(map(_FOREIGN.__getitem__, SCRIPTS)), *((len(SCRIPTS), k) for k in _OWN)]
    for label, (languages, letters) in kinds:
        for _ in range(_PHRASES):
            text = phrase(languages, letters, random)
            shuffled = (fonts[place] for place in random.permutation(len(fonts)))
            fitting = (p for p, font in shuffled if all(font.has_glyph(ord(c)) for c in text))
            if path := next(fitting, None):
                # A poor fax must not pass for another script.
                is_poor = label == len(SCRIPTS) and random.random() < 0.5
                reading = quick.read(np.asarray(printed(text, path, is_poor, random)))
                for is_space, word in groupby(reading.characters, lambda c: c.text == " "):
                    if not is_space:
                        yield list(features_of(list(word))), label


def fitted(found: Sequence[Sample]) -> dict[str, NDArray[np.float32]]:
    """Softmax regression by AdaGrad. The weights are relative to the last class's."""
    common = Counter(name for features, _ in found for name in features).most_common(_MOST_FEATURES)
    columns = {name: column for column, name in enumerate(sorted(dict(common)))}
    counts = np.zeros((len(found), len(columns)), np.float32)
    for row, (features, _) in enumerate(found):
        np.add.at(counts[row], [columns[name] for name in features if name in columns], 1)
    truth = np.eye(len(SCRIPTS) + 1, dtype=np.float32)[[label for _, label in found]]
    weights = np.zeros((len(columns), truth.shape[1]), np.float32)
    squares = weights + 1
    for _ in range(_ROUNDS):
        scores = counts @ weights
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        slope = counts.T @ (chances / chances.sum(axis=1, keepdims=True) - truth)
        slope += _SHRINKING * weights
        squares += slope**2
        weights -= _RATE * slope / np.sqrt(squares)
    return dict(zip(columns, weights[:, :-1] - weights[:, -1:], strict=True))


def save(weights: dict[str, NDArray[np.float32]]) -> None:
    table = {
        name: (row / WEIGHT_STEP).round().astype(int).tolist() for name, row in weights.items()
    }
    text = json.dumps(table, ensure_ascii=False, separators=(",", ":"))
    SCRIPT_WEIGHTS.write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    font_files = (path for folder in sys.argv[1:] for path in Path(folder).rglob("*.[ot]t[fc]"))
    save(fitted(list(samples(sorted(font_files)))))

"""Measure by how much each recogniser underrates the letters that it seldom saw in training.

Words from the lists are drawn and read. A letter's allowance is what lets it draw level with its
strongest rival in most of them. Run it after a recogniser changes.
"""

import json
from collections.abc import Iterator

import numpy as np
import pymupdf

from pagelift._core.lexicon.letters import ACCENTED, SYMBOLS, raised
from pagelift._core.lexicon.word_list import word_list
from pagelift._core.sources.source import Pixels
from pagelift_engine.lexicon.lattice import fit
from pagelift_engine.lexicon.rare_letters import ALLOWANCES
from pagelift_engine.ocr.models import cascade_for
from pagelift_engine.ocr.recogniser import Recogniser
from pagelift_engine.runtimes.cpu import CpuRuntime

FONTS = "helv", "tiro", "cour"
WORDS_IN_LINE, WORD_LENGTH = 3, 5
WORST_SHARE, MARGIN = 0.15, 3.5


def rare_letters() -> Iterator[tuple[str, str, str]]:
    """Each beyond Latin-1: a language that has it, the letter as listed, and as printed."""
    owners = {c: language for language, own in ACCENTED.items() for c in own if c > "ÿ"}
    for letter, language in (owners | {"i": "tr"}).items():
        for printed in (letter, raised(letter, language)):
            if not printed.isascii():
                yield language, letter, printed


def drawn(text: str, font: str) -> Pixels:
    face, page = pymupdf.Font(font), pymupdf.open().new_page()
    writer = pymupdf.TextWriter(page.rect)
    writer.append((3, 12), text, font=face, fontsize=11)
    writer.write_text(page)
    area = 0, 0, face.text_length(text, 11) + 6, 17
    pixmap = page.get_pixmap(dpi=200, clip=area, colorspace=pymupdf.csGRAY)
    return np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.height, pixmap.width)


def margins(text: str, letter: str, strip: Pixels, recogniser: Recogniser) -> Iterator[float]:
    """The logarithm of the odds for the letter against its strongest rival, at each place."""
    (lattice,) = recogniser.read(strip).lattices
    columns = lattice.columns(0, 0, 1, 1)
    rivals = [symbol for symbol in SYMBOLS if symbol.isalpha() and symbol != letter]
    for place in (place for place, own in enumerate(text) if own == letter):
        fits = fit([text[:place] + c + text[place + 1 :] for c in (letter, "", *rivals)], columns)
        yield float(fits[0] - fits[1:].max())


def main() -> None:
    cascade = cascade_for("balanced", CpuRuntime())
    recognisers = {"quick": cascade.quick, "careful": cascade.careful}
    allowances: dict[str, dict[str, int]] = {name: {} for name in recognisers}
    for language, letter, printed in rare_letters():
        words = [word for word in word_list(language).commonest(WORD_LENGTH) if letter in word]
        texts = [" ".join(words[n :: len(FONTS)][:WORDS_IN_LINE]) for n in range(len(FONTS))]
        texts = [raised(text, language) if printed.isupper() else text for text in texts]
        lines = [(text, drawn(text, font)) for text, font in zip(texts, FONTS, strict=True) if text]
        for name, recogniser in recognisers.items():
            found = [m for text, strip in lines for m in margins(text, printed, strip, recogniser)]
            if (allowance := round(MARGIN - float(np.quantile(found, WORST_SHARE)))) > 0:
                allowances[name][printed] = allowance
    ALLOWANCES.write_text(json.dumps(allowances, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main()

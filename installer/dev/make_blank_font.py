"""Draw the font of searchable PDFs' invisible text. Needs `pip install fonttools`.

One empty glyph stands for every character, so the font is 1 KB whatever the language.
"""

import importlib
from pathlib import Path

TARGET = Path(__file__).parents[2] / "resources" / "pagelift_resources" / "blank.ttf"


def main() -> None:
    builder = importlib.import_module("fontTools.fontBuilder").FontBuilder(1000, isTTF=True)
    empty = importlib.import_module("fontTools.pens.ttGlyphPen").TTGlyphPen(None).glyph()
    names = [".notdef", "blank"]
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({ord(" "): "blank"})
    builder.setupGlyf(dict.fromkeys(names, empty))
    builder.setupHorizontalMetrics(dict.fromkeys(names, (500, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "PageliftBlank", "styleName": "Regular"})
    builder.setupOS2(sTypoAscender=800, sTypoDescender=-200, usWinAscent=800, usWinDescent=200)
    builder.setupPost()
    builder.updateHead(created=0, modified=0)
    builder.font.recalcTimestamp = False
    builder.save(TARGET)


if __name__ == "__main__":
    main()

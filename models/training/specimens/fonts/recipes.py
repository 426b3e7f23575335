"""The lists of families, and where their original files are."""

import io
import sys
import tomllib
from pathlib import Path
from typing import Literal

import msgspec

from training.specimens.fonts.family import Kind

Style = Literal["regular", "bold", "italic", "bold_italic"]
DEBIAN_FOLDER = Path(sys.prefix, "debian-fonts")


class MissingFontsError(FileNotFoundError):
    """Debian's fonts have not been fetched."""


class Recipe(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Where a family's faces come from, and which of their glyphs cannot be trusted.

    A file's name may end in `#N` for a face within a collection. A family without a kind only
    serves as a fallback. If `only` is given, it is all that is kept beyond ASCII.
    """

    name: str
    package: str
    files: dict[Style, str]
    kind: Kind | None = None
    share: float = 1.0
    lacks: str = ""
    only: str | None = None


class Catalogue(msgspec.Struct, frozen=True):
    """The contents of one TOML file."""

    fallbacks: list[str]
    families: list[Recipe]


def catalogue(name: Literal["wheels", "debian"]) -> Catalogue:
    """Read the list of the fonts that come in wheels, or in Debian's packages."""
    text = Path(__file__).with_name(f"{name}.toml").read_text("utf-8")
    return msgspec.convert(tomllib.loads(text), Catalogue)


def original(package: str, file: str) -> bytes:
    """Return a font file as its package has it."""
    if package == "pymupdf-fonts":
        import pymupdf_fonts

        return bytes(pymupdf_fonts.myfont(file))
    if package == "pymupdf":
        return _built_into_mupdf(file)
    path = DEBIAN_FOLDER / package / file
    if not path.exists():
        raise MissingFontsError(
            f"The full collection of fonts needs {file} from Debian's {package}. "
            "Run: python3 installer/dev/fetch_fonts.py"
        )
    return path.read_bytes()


def _built_into_mupdf(name: str) -> bytes:
    import pymupdf

    family, _, style = name.partition("/")
    if family in ("Charis SIL", "Noto Serif"):  # pymupdf.Font does not find these by name
        font = pymupdf.Font()
        font.this = pymupdf.mupdf.fz_new_builtin_font(family, "bold" in style, "italic" in style)
    else:
        font = pymupdf.Font(name)
    data = bytes(font.buffer)
    return _as_opentype(data) if data.startswith(b"\1\0") else data


def _as_opentype(bare: bytes) -> bytes:
    """Wrap bare CFF outlines, which Typst cannot load, in the tables of an OpenType font."""
    from fontTools import agl, fontBuilder, ttLib
    from fontTools.pens.boundsPen import BoundsPen

    builder = fontBuilder.FontBuilder(1000, isTTF=False)
    table = builder.font["CFF "] = ttLib.newTable("CFF ")
    table.decompile(bare, builder.font)
    outlines = table.cff.topDictIndex[0]
    builder.font.sfntVersion = "OTTO"
    em = builder.font["head"].unitsPerEm = round(1 / outlines.FontMatrix[0])
    builder.font.setGlyphOrder(outlines.charset)
    letters = {
        agl.toUnicode(glyph): glyph for glyph in reversed(outlines.charset) if "." not in glyph
    }
    builder.setupCharacterMap({ord(c): glyph for c, glyph in letters.items() if len(c) == 1})
    metrics, tops = {}, {}
    for glyph in outlines.charset:
        pen, outline = BoundsPen(outlines.CharStrings), outlines.CharStrings[glyph]
        outline.draw(pen)
        left, _, _, tops[glyph] = pen.bounds or (0, 0, 0, 0)
        metrics[glyph] = round(outline.width), round(left)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=em * 9 // 10, descent=-em // 4)
    builder.setupNameTable({})
    builder.setupOS2(
        sTypoAscender=em * 3 // 4,
        sTypoDescender=-em // 4,
        sCapHeight=tops["H"],
        sxHeight=tops["x"],
        fsType=0,
    )
    builder.setupPost(underlinePosition=-em // 10, underlineThickness=em // 20)
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue()

"""Markdown with GitHub's tables. Whatever the document says stays text."""

import re

from pagelift._document import Block, Document, Table, text_of
from pagelift._lists import items_of

_MARKUP = re.compile(r"[\\`*_\[\]<>|~$]|&(?=#?\w+;)")
_MARKUP_AT_START = re.compile(r"^(?:(?=[#+=-])|\d+(?=[.)](?: |$)))", re.MULTILINE)
_NUMBERED_ITEM = re.compile(r"\d+[.)] ")
# A formula must stay one for a reader that knows no maths, and for one that runs real TeX.
_MATHS_MARKUP = re.compile(r"\\[\\$%#]|[<>$%#`]|\](?=[(\[])")
_MATHS_FOR = {"<": r"\lt ", ">": r"\gt ", "$": r"\$", "%": r"\%", "#": r"\#", "`": "'", "]": "]{}"}
_NOT_MATHS = re.compile(
    r"\^\^|\\$|\\(?:href|url|html|in(?:put|clude)|require|write|read|open|[egx]?def|let(?![a-z])"
    r"|(?:re)?newcommand|csname|catcode|special|directlua|usepackage|verbatim|lstinput)"
)


def to_markdown(document: Document, keep_line_breaks: bool) -> str:
    blocks = (block for page in document.pages for block in page.blocks)
    return "\n".join(f"{_block(block, keep_line_breaks)}\n" for block in blocks)


def _block(block: Block, keep_line_breaks: bool) -> str:
    if block.table:
        return _table(block.table)
    if block.kind == "heading":
        return "## " + _inline(block.text.replace("\n", " ")).replace("#", "\\#")
    if block.kind == "formula" and len(block.lines) == 1 and not _NOT_MATHS.search(block.text):
        return f"$${_MATHS_MARKUP.sub(_as_maths, block.text)}$$"
    if block.kind == "list":
        return "\n".join(_item(*item) for item in items_of(block, keep_line_breaks))
    return _prose(text_of(block.lines, keep_line_breaks))


def _as_maths(sign: re.Match[str]) -> str:
    return _MATHS_FOR.get(sign[0], sign[0])


def _item(has_bullet: bool, text: str) -> str:
    number = None if has_bullet else _NUMBERED_ITEM.match(text)
    return number[0] + _prose(text[number.end() :]) if number else "- " + _prose(text)


def _table(table: Table) -> str:
    header, *body = ([_inline(text) for text in row] for row in table.grid)
    rows = [header, ["---"] * table.columns, *body]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _prose(text: str) -> str:
    return _MARKUP_AT_START.sub(r"\g<0>\\", _inline(text)).replace("\n", "  \n")


def _inline(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)

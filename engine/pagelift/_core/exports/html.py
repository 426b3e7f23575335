"""Blocks as HTML for the clipboard. Emphasis and lists carry over; fonts are the letter's own."""

from collections.abc import Iterable
from html import escape
from itertools import groupby

from pagelift._core.document.bidi import are_right_to_left
from pagelift._core.document.lists import items_of
from pagelift._core.document.page import Block
from pagelift._core.document.runs import Run, runs_of
from pagelift._core.document.style import Style
from pagelift._core.exports.html_table import html_page, table_element


def to_html(blocks: Iterable[Block], keep_line_breaks: bool) -> str:
    """Empty where plain text says as much, since that takes on the look of its surroundings."""
    parts, has_form = [], False
    for block in blocks:
        parts.append(_block(block, keep_line_breaks))
        has_form = has_form or _has_form(block)
    if not has_form:
        return ""
    if len(parts) == 1 and block.kind not in ("list", "table"):
        # Without a paragraph of its own, it goes into the middle of a sentence.
        return html_page(inline(runs_of(block.lines, keep_line_breaks=keep_line_breaks)))
    return html_page("".join(parts))


def inline(runs: Iterable[Run]) -> str:
    return "".join(emphasised(escape(run.text).replace("\n", "<br>"), run.style) for run in runs)


def emphasised(markup: str, style: Style) -> str:
    for name, is_set in (("u", style.underline), ("em", style.italic), ("strong", style.bold)):
        markup = f"<{name}>{markup}</{name}>" if is_set else markup
    return markup


def _has_form(block: Block) -> bool:
    styles = (word.style for line in block.lines for word in line.words)
    return block.kind in ("heading", "list", "table") or any(own and own.emphasis for own in styles)


def _block(block: Block, keep_line_breaks: bool) -> str:
    if block.table:
        return table_element(block.table)
    if any(line.indent for line in block.lines):
        return f"<pre>{escape(block.text)}</pre>"
    if block.kind != "list":
        name = "h2" if block.kind == "heading" else "p"
        text = inline(runs_of(block.lines, keep_line_breaks=keep_line_breaks))
        direction = ' dir="rtl"' * are_right_to_left(block.lines)
        return f"<{name}{direction}>{text}</{name}>"
    parts = []
    # Printed numbers stay text, since the letter would count from 1.
    for has_bullets, items in groupby(items_of(block, keep_line_breaks), lambda item: item[0]):
        name = "li" if has_bullets else "p"
        listed = "".join(f"<{name}>{inline(runs)}</{name}>" for _, runs in items)
        parts.append(f"<ul>{listed}</ul>" if has_bullets else listed)
    return "".join(parts)

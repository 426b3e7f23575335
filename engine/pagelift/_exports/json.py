"""The JSON export. Its keys are public: add, but never change or remove."""

import json
from itertools import count
from typing import Any

from pagelift._document import Block, Document, Line, Page, Table, block_pieces, page_text
from pagelift._geometry import Quad

_Json = dict[str, Any]


def to_json(document: Document, keep_line_breaks: bool) -> bytes:
    """One line of UTF-8."""
    content = {
        "format": "pagelift",
        "version": 1,
        "source": document.source,
        "pages": [_page(page, keep_line_breaks) for page in document.pages],
    }
    return json.dumps(content, ensure_ascii=False).encode() + b"\n"


def _page(page: Page, keep_line_breaks: bool) -> _Json:
    line_numbers, table_numbers = count(), count()

    def block_entry(block: Block) -> _Json:
        return {
            "kind": block.kind,
            "text": "".join(piece.text for piece in block_pieces(block, keep_line_breaks)),
            "lines": [next(line_numbers) for _ in block.lines],
        } | ({"table": next(table_numbers)} if block.table else {})

    return {
        "number": page.number,
        "width": page.width,
        "height": page.height,
        "backend": page.backend,
        "dpi": page.dpi,
        "transform": page.transform,
        "warnings": page.warnings,
        "text": page_text(page, keep_line_breaks),
        "lines": [_line(line) for line in page.lines],
        "blocks": [block_entry(block) for block in page.blocks if page.has_layout],
        "tables": [_table(table) for table in page.tables],
    }


def _line(line: Line) -> _Json:
    return {
        "text": line.text,
        "quad": _quad(line.quad),
        "confidence": round(line.confidence, 4),
        "origin": line.origin,
        "words": [
            {
                "text": word.text,
                "quad": _quad(word.quad),
                "confidence": round(word.confidence, 4),
                "doubtful": word.doubtful,
            }
            for word in line.words
        ],
    }


def _table(table: Table) -> _Json:
    return {
        "rows": table.rows,
        "columns": table.columns,
        "quad": _quad(table.quad),
        "cells": [
            {
                "row": cell.row,
                "column": cell.column,
                "row_span": cell.row_span,
                "column_span": cell.column_span,
                "text": cell.text,
                "quad": _quad(cell.quad),
            }
            for cell in table.cells
        ],
    }


def _quad(quad: Quad) -> list[list[float]]:
    return [[round(x, 1), round(y, 1)] for x, y in quad]

"""A batch in the terminal: what `read` and `watch` share."""

import argparse
import codecs
import os
import sys
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from pagelift._batch.inputs import Input
from pagelift._batch.order import Order, Result
from pagelift._batch.templates import load_template
from pagelift._document import Document
from pagelift._exports.delivery import deliver
from pagelift._exports.formats import ExportOptions, Format, export
from pagelift._method import Method
from pagelift._packed import PackedPage
from pagelift._problems import CancelledError, Code, ProblemError
from pagelift._protocol import Export, Exported, ReadOptions
from pagelift._wording import describe, page_name, printable
from pagelift_app.cli import models
from pagelift_app.cli.terminal import clear_bars, say


def order_of(options: argparse.Namespace) -> Order | None:
    """None, and said why, if the template is unusable."""
    try:
        template = load_template(options.template) if options.template else None
    except ProblemError as error:
        say(describe(error.problem, printable(options.template)))
        return None
    return Order(
        formats=tuple(options.formats),
        encoded_destination=os.fsencode(options.output) if options.output else None,
        reading=ReadOptions(
            method=options.method, force_ocr=options.force_ocr, layout=options.layout
        ),
        exporting=ExportOptions(
            keep_line_breaks=options.keep_line_breaks,
            delimiter=options.delimiter,
            join_tables=options.join_tables,
        ),
        template=template,
        pages=tuple(options.pages or ()),
        skip_existing=options.skip_existing,
    )


def report(item: Input, result: Result) -> None:
    name = printable(item.path)
    for remark in result.remarks:
        subject = page_name(name, remark.page, result.page_count) if remark.page else name
        is_locked = remark.problem and remark.problem.code == Code.PASSWORD_NEEDED
        sentence = describe(remark.trouble, subject)
        say(f"{sentence.removesuffix('.')} (--password)." if is_locked else sentence)


class TerminalHost:
    """It always reads afresh, so it recalls and keeps nothing."""

    def __init__(self, order: Order) -> None:
        self.on_advance: Callable[[Input, float, int], None] = lambda *_: None
        self._order = order
        self._method: Method | None = None
        self._has_printed = False

    def prepare(self, options: ReadOptions) -> ReadOptions:
        self._method = self._method or models.provide(options.method)
        if not self._method:
            raise CancelledError  # the user has been told which files are missing
        return replace(options, method=self._method)

    def recall(self, item: Input, page_count: int) -> Sequence[PackedPage]:
        return ()

    def keep(self, item: Input, page: PackedPage) -> None:
        pass

    def advance(self, item: Input, pages_done: float, page_count: int) -> None:
        self.on_advance(item, pages_done, page_count)

    def deliver(self, order: Export) -> Exported:
        if self._order.destination:
            return deliver(order)
        (file,) = order.files
        document = Document(source=file.name, pages=tuple(page.unpack() for page in file.pages))
        self.print(export(document, order.kind, order.options), order.kind)
        return Exported(())

    def print(self, contents: Sequence[bytes], kind: Format) -> None:
        clear_bars()
        between = {"json": b"", "csv": b"\r\n"}.get(kind, b"\n")
        for content in filter(None, contents):
            if self._has_printed:
                content = between + content.removeprefix(codecs.BOM_UTF8)
            sys.stdout.buffer.write(content)
            sys.stdout.buffer.flush()
            self._has_printed = True

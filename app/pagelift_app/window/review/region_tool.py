"""Drawing a region for the end-to-end model to read as a table or a formula."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from PySide6.QtCore import Qt

from pagelift._document import Block
from pagelift._edits.blocks import lines_in, replace_region
from pagelift._geometry import Box, Point
from pagelift_app.window import look
from pagelift_app.window.banner import Banner
from pagelift_app.window.review.bench import Bench
from pagelift_app.window.review.gestures import GestureTool
from pagelift_app.window.review.rereading import Rereading
from pagelift_app.window.sheets import Sheet


class RegionTool(GestureTool):
    def __init__(
        self, bench: Bench, rereading: Rereading, subject: Literal["table", "formula"]
    ) -> None:
        super().__init__(bench)
        self._rereading, self._subject = rereading, subject
        self.progress = Banner()

    def hover(self, point: Point) -> Qt.CursorShape:
        return Qt.CursorShape.CrossCursor

    def press(self, point: Point, is_extending: bool) -> None:
        if self.progress.isHidden():
            self._begin_rectangle(point, self._ask)

    def _ask(self, box: Box) -> None:
        sheet, lines = self._bench.context.sheet, lines_in(self._bench.page, box)
        has_work = any(word.corrected for line in lines for word in line.words)
        self._bench.context.commands.select_mode.trigger()
        self._rereading.offer_end_to_end(
            self._subject, 1, has_work, partial(self._read, sheet, box)
        )

    def _read(self, sheet: Sheet, box: Box) -> None:
        def place(found: Sequence[Block]) -> None:
            self.progress.hide()
            if found:
                edit = partial(replace_region, region=box, blocks=found)
                self._bench.corrections.apply(sheet, self.tr("reading a region"), edit)

        def cancel() -> None:
            self.progress.hide()
            self._bench.parts.cancel(job)

        if sheet.page:
            job = self._bench.parts.read_region(
                sheet, box, self._subject, place, self.progress.show_progress
            )
            self.progress.say(
                self.tr("Reading the region…"), look.ACCENT, {self.tr("Cancel"): cancel}
            )
            self.progress.show_progress(0)

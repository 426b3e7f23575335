"""Selecting words on the scan as in a PDF viewer, and opening them for typing."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from pagelift._geometry import Point
from pagelift_app.window.review.bench import Bench
from pagelift_app.window.view.text_pane import typed_text
from pagelift_app.window.view.tool import Tool


class TextTool(Tool):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench, self._view = bench, bench.view
        self._anchor = 0

    def hover(self, point: Point) -> Qt.CursorShape:
        return Qt.CursorShape.IBeamCursor if self._word_at(point) else Qt.CursorShape.ArrowCursor

    def press(self, point: Point, is_extending: bool) -> None:
        if is_extending and self._view.passage:
            self.drag(point)
        else:
            self._anchor = self._nearest_word(point)[0]
            self._view.select(self._word_at(point), self._view.scan)

    def drag(self, point: Point) -> None:
        if words := self._bench.page.words:
            ends = min(self._anchor, len(words) - 1), self._nearest_word(point)[0]
            self._view.select(range(min(ends), max(ends) + 1), self._view.scan)

    def double_click(self, point: Point) -> None:
        if ink := next((ink for ink in self._bench.page.unread if ink.holds(*point)), None):
            self._bench.proofreader.type_into(ink.quad)
        else:
            self._bench.proofreader.edit(self._word_at(point))

    def point_out(self, point: Point) -> None:
        if (word := self._word_at(point)) and word.start not in self._view.passage:
            self._view.select(word, self._view.scan)

    def key(self, event: QKeyEvent) -> bool:
        passage, count = self._view.passage, len(self._bench.page.words)
        if not passage:
            return False
        if event.key() == Qt.Key.Key_Escape:
            self._view.select(range(0))
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            index = passage.start - 1 if event.key() == Qt.Key.Key_Left else passage.stop
            self._view.select(range(index % count, index % count + 1))
        elif (typed := typed_text(event)) is not None:
            self._bench.proofreader.edit(passage, typed)
        else:
            return False
        return True

    def _word_at(self, point: Point) -> range:
        index, is_hit = self._nearest_word(point)
        return range(index, index + 1) if is_hit else range(0)

    def _nearest_word(self, point: Point) -> tuple[int, bool]:
        """Also says whether the point is on it."""
        x, y = point
        boxes = (word.box for word in self._bench.page.words)
        # Distance across the lines counts more, so that a margin belongs to the line beside it.
        distances = [
            (max(b.left - x, 0, x - b.right) + 8 * max(b.top - y, 0, y - b.bottom), abs(b.y - y), i)
            for i, b in enumerate(boxes)
        ]
        distance, _, index = min(distances, default=(1, 0, 0))
        return index, distance == 0

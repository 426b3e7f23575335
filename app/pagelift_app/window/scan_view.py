"""The scan with its boxes, on which words are selected as in a PDF viewer."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen, QPolygonF

from pagelift._document import Page
from pagelift._geometry import Box, Quad
from pagelift_app.window import look
from pagelift_app.window.page_canvas import PageCanvas
from pagelift_app.window.pictures import Pictures

_NOTHING = range(0)


class ScanView(PageCanvas):
    selected = Signal(object)
    """The user selected a passage, perhaps an empty one."""

    def __init__(self, pictures: Pictures) -> None:
        super().__init__(pictures)
        self._boxes: list[Box] = []
        self._outlines: list[tuple[QPolygonF, QColor]] = []
        self._highlights: list[QPolygonF] = []
        self._matches: list[QPolygonF] = []
        self._shows_boxes = True
        self._anchor: int | None = None
        self._pressed_at = QPoint()
        self.setAccessibleName(self.tr("Scan"))
        self.viewport().setMouseTracking(True)

    def show_page(self, page: Page | None) -> None:
        self._anchor = None
        self._boxes = [word.box for word in page.words] if page else []
        self._outlines, self._highlights, self._matches = [], [], []
        for block in page.blocks if page else ():
            if block.table:
                self._outlines += [(_polygon(cell.quad), look.TABLE) for cell in block.table.cells]
            else:
                self._outlines += [(_polygon(line.quad), look.ACCENT) for line in block.lines]
        self.viewport().update()

    def show_boxes(self, shown: bool) -> None:
        self._shows_boxes = shown
        self.viewport().update()

    def highlight(self, quads: Sequence[Quad], *, reveal: bool) -> None:
        self._highlights = [_polygon(quad) for quad in quads]
        visible = self.mapToScene(self.viewport().rect()).boundingRect()
        rects = [polygon.boundingRect() for polygon in self._highlights]
        if reveal and rects and not any(map(visible.contains, rects)):
            self.ensureVisible(rects[0], 20, self.viewport().height() // 4)
        self.viewport().update()

    def mark_matches(self, quads: Sequence[Quad]) -> None:
        self._matches = [_polygon(quad) for quad in quads]
        self.viewport().update()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        for outline, colour in self._outlines if self._shows_boxes else ():
            painter.setPen(QPen(look.faded(colour, 0.6), 0))
            painter.setBrush(look.faded(colour, 0.05))
            painter.drawPolygon(outline)
        painter.setPen(Qt.PenStyle.NoPen)
        for polygons, colour in ((self._matches, look.MATCH), (self._highlights, look.ACCENT)):
            painter.setBrush(look.faded(colour, 0.35))
            for polygon in polygons:
                painter.drawPolygon(polygon)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().toPoint()
        if event.button() != Qt.MouseButton.LeftButton or not self._boxes:
            return
        word, is_hit = self._nearest_word(event)
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier and self._anchor is not None:
            self._select_to(word)
        else:
            self._anchor = word
            self.selected.emit(range(word, word + 1) if is_hit else _NOTHING)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if event.buttons() & Qt.MouseButton.MiddleButton:
            self.scroll_by(self._pressed_at.x() - point.x(), self._pressed_at.y() - point.y())
            self._pressed_at = point
            return
        word, is_hit = self._nearest_word(event) if self._boxes else (0, False)
        if not event.buttons() & Qt.MouseButton.LeftButton:
            shape = Qt.CursorShape.IBeamCursor if is_hit else Qt.CursorShape.ArrowCursor
            self.viewport().setCursor(shape)
        elif self._anchor is not None and (point - self._pressed_at).manhattanLength() > 3:
            self._select_to(word)
            self.ensureVisible(QRectF(self.mapToScene(point), self.mapToScene(point)), 4, 4)

    def _select_to(self, word: int) -> None:
        assert self._anchor is not None
        self.selected.emit(range(min(self._anchor, word), max(self._anchor, word) + 1))

    def _nearest_word(self, event: QMouseEvent) -> tuple[int, bool]:
        """Also says whether the pointer is on it."""
        point = self.mapToScene(event.position().toPoint())
        x, y = point.x(), point.y()
        # Distance across the lines counts more, so that a margin belongs to the line beside it.
        distance, _, index = min(
            (max(b.left - x, 0, x - b.right) + 8 * max(b.top - y, 0, y - b.bottom), abs(b.y - y), i)
            for i, b in enumerate(self._boxes)
        )
        return index, distance == 0


def _polygon(quad: Quad) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in quad])

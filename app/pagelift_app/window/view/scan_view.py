"""The scan with its marks. What the pointer does on it is up to a tool."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent, QMouseEvent, QPainter

from pagelift._document import Page
from pagelift._geometry import Point, Quad
from pagelift_app.window import look
from pagelift_app.window.view.marks import Marks
from pagelift_app.window.view.page_canvas import PageCanvas
from pagelift_app.window.view.pictures import Pictures
from pagelift_app.window.view.tool import Tool

_EXTENDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
_TREMBLE = 3  # pixels


class ScanView(PageCanvas):
    composed = Signal(str)
    """An input method has typed this."""

    def __init__(self, pictures: Pictures) -> None:
        super().__init__(pictures)
        self.marks, self.tool = Marks(), Tool()
        self._has_page = self._is_pressed = self._is_dragging = False
        self._pressed_at = QPoint()
        self.setAccessibleName(self.tr("Scan"))
        self.viewport().setMouseTracking(True)

    def show_page(self, page: Page | None) -> None:
        self._has_page, self._is_pressed = page is not None, False
        self.marks.show_page(page)
        self.viewport().update()

    def show_boxes(self, shown: bool) -> None:
        self.marks.shows_boxes = shown
        self.viewport().update()

    def highlight(self, quads: Sequence[Quad], *, reveal: bool) -> None:
        self.marks.highlights = [look.polygon(quad) for quad in quads]
        if reveal:
            self.reveal(quads)
        self.viewport().update()

    def reveal(self, quads: Sequence[Quad]) -> None:
        visible = self.mapToScene(self.viewport().rect()).boundingRect()
        rects = [look.polygon(quad).boundingRect() for quad in quads]
        if rects and not any(map(visible.contains, rects)):
            self.ensureVisible(rects[0], 20, self.viewport().height() // 3)

    def mark_matches(self, quads: Sequence[Quad]) -> None:
        self.marks.matches = [look.polygon(quad) for quad in quads]
        self.viewport().update()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        self.marks.paint(painter, self.zoom)
        if self._has_page:
            self.tool.paint(painter)

    def event(self, event: QEvent) -> bool:
        # Qt would take Tab to move the focus, and the box tool goes from box to box with it.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self._has_page:
            if self._is_pressed and event.key() == Qt.Key.Key_Escape:
                self.tool.let_go()
            elif not self.tool.key(event):
                return super().event(event)
            self.viewport().update()
            return True
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)  # which turns it off, since no item of the scene takes text
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if event.commitString():
            self.composed.emit(event.commitString())

    def inputMethodQuery(self, query: Qt.InputMethodQuery) -> object:
        if query == Qt.InputMethodQuery.ImCursorRectangle and self.marks.highlights:
            return self.mapFromScene(self.marks.highlights[0]).boundingRect()
        return True if query == Qt.InputMethodQuery.ImEnabled else super().inputMethodQuery(query)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at, self._is_dragging = event.position().toPoint(), False
        self._is_pressed = self._has_page and event.button() == Qt.MouseButton.LeftButton
        if self._is_pressed:
            self.tool.press(self._point(event), bool(event.modifiers() & _EXTENDING))
        elif self._has_page and event.button() == Qt.MouseButton.RightButton:
            self.tool.point_out(self._point(event))
        self.viewport().update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._has_page and event.button() == Qt.MouseButton.LeftButton:
            self.tool.double_click(self._point(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place = event.position().toPoint()
        if event.buttons() & Qt.MouseButton.MiddleButton:
            self.scroll_by(self._pressed_at.x() - place.x(), self._pressed_at.y() - place.y())
            self._pressed_at = place
        elif self._is_pressed:
            self._is_dragging |= (place - self._pressed_at).manhattanLength() > _TREMBLE
            if self._is_dragging:
                self.tool.drag(self._point(event))
                self.ensureVisible(QRectF(self.mapToScene(place), self.mapToScene(place)), 4, 4)
                self.viewport().update()
        elif self._has_page:
            self.viewport().setCursor(self.tool.hover(self._point(event)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._is_pressed and event.button() == Qt.MouseButton.LeftButton:
            self._is_pressed = False
            self.tool.release()
            self.viewport().update()

    def _point(self, event: QMouseEvent) -> Point:
        point = self.mapToScene(event.position().toPoint())
        return point.x(), point.y()

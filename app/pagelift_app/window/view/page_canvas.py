"""A page's picture, upright, zoomable and sharp at any size."""

import math
from typing import Literal

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QPen, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

from pagelift_app.window import look
from pagelift_app.window.sheets import Sheet
from pagelift_app.window.view.pictures import Drawn, Pictures, to_source

Fit = Literal["width", "page"]
ZOOM_STEP = 1.25
_MARGIN = 16
_OVERVIEW_SIDE = 1400
_LARGEST_SIDE = 6000
_MOST_ZOOM = 16  # times the zoom that fits the width


class PageCanvas(QGraphicsView):
    """The scene is in the page's pixels once it is read, and in the source's units until then."""

    scrolled_past = Signal(int)
    """The wheel went on beyond the top (-1) or the bottom (1) of the page."""

    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self._pictures = pictures
        self._sheet: Sheet | None = None
        self._overview: Drawn | None = None
        self._detail: Drawn | None = None
        self._paper = QRectF()
        self._to_source = QTransform()
        self._fit: Fit | None = "width"
        self._overscroll = 0
        self._sharpen_soon = QTimer(self, singleShot=True, interval=60)
        self._sharpen_soon.timeout.connect(self._sharpen)
        self.setScene(QGraphicsScene(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setRenderHints(look.SMOOTH)
        # A bar that came and went would change the width that is being fitted.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setAcceptDrops(False)

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    @property
    def has_picture(self) -> bool:
        return self._overview is not None

    def show_sheet(self, sheet: Sheet | None) -> None:
        is_new = sheet is not self._sheet
        if is_new:
            self._sheet, self._overview, self._detail = sheet, None, None
            self._pictures.cancel_drawing(self)
            if sheet:
                self._pictures.draw(self, sheet, _OVERVIEW_SIDE, None, self._take_overview)
        self._place_paper()
        if is_new:
            self.verticalScrollBar().setValue(self.verticalScrollBar().minimum())

    def fit(self, mode: Fit) -> None:
        self._fit = mode
        self._set_zoom(self._fitting_zoom(mode))

    def zoom_by(self, factor: float, anchor: QPointF | None = None) -> None:
        """Keeps the place under `anchor`, by default the middle of the view, where it is."""
        point = (anchor or QRectF(self.viewport().rect()).center()).toPoint()
        before = self.mapToScene(point)
        least, most = self._fitting_zoom("page") / 2, self._fitting_zoom("width") * _MOST_ZOOM
        self._fit = None
        self._set_zoom(min(most, max(least, self.zoom * factor)))
        drift = self.mapFromScene(before) - point
        self.scroll_by(drift.x(), drift.y())

    def scroll_by(self, dx: int, dy: int) -> None:
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() + dx)
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() + dy)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(rect, self.palette().window().color().darker(115))
        if self._paper.isEmpty():
            return
        painter.setPen(QPen(QColor(0, 0, 0, 70), 0))
        painter.setBrush(Qt.GlobalColor.white)
        painter.drawRect(self._paper)
        painter.save()
        painter.setClipRect(self._paper)
        painter.setTransform(self._to_source.inverted()[0], True)
        for drawn in filter(None, (self._overview, self._detail)):
            painter.drawPixmap(drawn.region, drawn.pixmap, QRectF(drawn.pixmap.rect()))
        painter.restore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._set_zoom(self._fitting_zoom(self._fit) if self._fit else self.zoom)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self._sharpen_soon.start()

    def wheelEvent(self, event: QWheelEvent) -> None:
        notches = event.angleDelta().y()
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(ZOOM_STEP ** (notches / 120), event.position())
            return
        bar = self.verticalScrollBar()
        is_at_end = bar.value() == (bar.maximum() if notches < 0 else bar.minimum())
        self._overscroll = self._overscroll + notches if is_at_end else 0
        # Two notches, so that reaching the end does not turn the page by accident.
        if abs(self._overscroll) >= 240:
            self._overscroll = 0
            self.scrolled_past.emit(1 if notches < 0 else -1)
        else:
            super().wheelEvent(event)

    def _take_overview(self, drawn: Drawn) -> None:
        self._overview = drawn
        self._place_paper()

    def _place_paper(self) -> None:
        """Reading changes the scene's units; the user's zoom and place on the page stay."""
        old, page = self._paper, self._sheet.page if self._sheet else None
        middle = self.mapToScene(self.viewport().rect().center())
        if page:
            self._paper, self._to_source = QRectF(0, 0, page.width, page.height), to_source(page)
        elif self._sheet and self._overview:
            turn = QTransform().rotate(90 * self._sheet.quarter_turns)
            turned = turn.mapRect(self._overview.region)
            self._paper = QRectF(QPointF(), turned.size())
            self._to_source = QTransform.fromTranslate(turned.x(), turned.y()) * turn.inverted()[0]
        else:
            self._paper = QRectF()
        new, bar = self._paper, self.verticalScrollBar()
        was_at_top = old.isEmpty() or bar.value() == bar.minimum()
        if old.isEmpty() or new.isEmpty():
            self.fit(self._fit or "width")
        elif new != old:
            growth = new.width() / old.width()
            self._set_zoom(self._fitting_zoom(self._fit) if self._fit else self.zoom / growth)
            self.centerOn(middle * growth)
        if was_at_top:
            bar.setValue(bar.minimum())
        self._sharpen_soon.start()
        self.viewport().update()

    def _fitting_zoom(self, mode: Fit) -> float:
        if self._paper.isEmpty():
            return 1.0
        room = self.viewport().size()
        across = max(50, room.width() - 2 * _MARGIN - 2) / self._paper.width()
        down = max(50, room.height() - 2 * _MARGIN - 2) / self._paper.height()
        return across if mode == "width" else min(across, down)

    def _set_zoom(self, zoom: float) -> None:
        margin = _MARGIN / zoom
        self.setSceneRect(self._paper.adjusted(-margin, -margin, margin, margin))
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self._sharpen_soon.start()

    def _sharpen(self) -> None:
        """Have the visible part drawn with one pixel for each of the screen's."""
        if not self._sheet or not self._overview:
            return
        visible = self.mapToScene(self.viewport().rect()).boundingRect().intersected(self._paper)
        covered = self._to_source.mapRect(visible)
        region = covered.intersected(self._overview.region)
        if region.isEmpty():
            return
        units = math.sqrt(abs(self._to_source.determinant()))
        side = max(region.width(), region.height()) / units * self.zoom * self.devicePixelRatioF()
        self._pictures.draw(
            self, self._sheet, max(1, min(_LARGEST_SIDE, round(side))), region, self._take_detail
        )

    def _take_detail(self, drawn: Drawn) -> None:
        self._detail = drawn
        self.viewport().update()

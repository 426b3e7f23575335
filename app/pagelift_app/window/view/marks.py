"""What is drawn over the scan. Nothing is told by its colour alone."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from pagelift._document import Page
from pagelift._edits.review import doubts
from pagelift._geometry import Point, Quad, length, point_in, thickness
from pagelift_app.window import look

_ZIGZAG = 3  # pixels on the screen


class Marks:
    def __init__(self) -> None:
        self.shows_boxes = True
        self.highlights: list[QPolygonF] = []
        self.matches: list[QPolygonF] = []
        self.pending: list[Quad] = []
        self._outlines: list[tuple[QPolygonF, QColor]] = []
        self._doubtful: list[Quad] = []
        self._unread: list[Quad] = []

    def show_page(self, page: Page | None) -> None:
        self._outlines, self.highlights, self.matches = [], [], []
        for block in page.blocks if page else ():
            if block.table:
                self._outlines += [(look.polygon(c.quad), look.TABLE) for c in block.table.cells]
            else:
                self._outlines += [(look.polygon(line.quad), look.ACCENT) for line in block.lines]
        spots = doubts(page) if page else []
        self._doubtful = [spot.quad for spot in spots if spot.passage]
        self._unread = [spot.quad for spot in spots if not spot.passage]

    def paint(self, painter: QPainter, zoom: float) -> None:
        if self.shows_boxes:
            for outline, colour in self._outlines:
                outline_in(painter, outline, look.faded(colour, 0.6), width=0, fill=0.05)
            for quad in self._doubtful:
                _paint_doubt(painter, quad, _ZIGZAG / zoom)
            for quad in self._unread:
                outline_in(painter, look.polygon(quad), look.WARNING, fill=0.12, is_dashed=True)
                badge(painter, quad[1], "?", look.WARNING)
        for quad in self.pending:
            outline_in(painter, look.polygon(quad), look.ACCENT, fill=0.1, is_dashed=True)
        painter.setPen(Qt.PenStyle.NoPen)
        for polygons, colour in ((self.matches, look.MATCH), (self.highlights, look.ACCENT)):
            painter.setBrush(look.faded(colour, 0.35))
            for polygon in polygons:
                painter.drawPolygon(polygon)


def outline_in(
    painter: QPainter,
    polygon: QPolygonF,
    colour: QColor,
    *,
    width: float = 1.5,
    fill: float = 0.0,
    is_dashed: bool = False,
) -> None:
    painter.setPen(look.pen(colour, width, is_dashed=is_dashed))
    painter.setBrush(look.faded(colour, fill))
    painter.drawPolygon(polygon)


def badge(painter: QPainter, point: Point, text: str, colour: QColor) -> None:
    """A label of the same size at any zoom, its left end centred on the point."""
    centre = painter.transform().map(QPointF(*point))
    height = painter.fontMetrics().height() + 2
    width = max(height, painter.fontMetrics().horizontalAdvance(text) + 10)
    rect = QRectF(centre.x() - height / 2, centre.y() - height / 2, width, height)
    painter.save()
    painter.resetTransform()
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour.darker(115))
    painter.drawRoundedRect(rect, height / 2, height / 2)
    painter.setPen(Qt.GlobalColor.white)
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()


def _paint_doubt(painter: QPainter, quad: Quad, step: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(look.faded(look.DOUBT, 0.16))
    painter.drawPolygon(look.polygon(quad))
    count, depth = max(2, round(length(quad) / step)), 0.7 * step / max(1.0, thickness(quad))
    corners = (point_in(quad, i / count, 1 - depth * (i % 2)) for i in range(count + 1))
    painter.setPen(look.pen(look.DOUBT, 1.3))
    painter.drawPolyline([QPointF(*corner) for corner in corners])

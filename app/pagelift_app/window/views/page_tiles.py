"""Painting the page list: a heading for each document, and each page's thumbnail and state."""

from weakref import WeakSet

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen, QTransform
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from pagelift_app.window.session.open_document import OpenDocument, OpenPage, ReadState
from pagelift_app.window.views.page_images import PageImages, with_black_boxes
from pagelift_app.window.widgets import theme

SUBJECT = Qt.ItemDataRole.UserRole
"""The role under which an item holds its page, or the document that it heads."""
FOLD_WIDTH = 24
"""Of the start of a heading, where a click folds its document."""
_SMALL, _LARGE = QSize(64, 80), QSize(180, 240)
_PADDING = 6
_Align = Qt.AlignmentFlag


class PageTiles(QStyledItemDelegate):
    """Painting a tile is what asks for its thumbnail, so only those in view are ever drawn."""

    def __init__(self, parent: QWidget, images: PageImages) -> None:
        super().__init__(parent)
        self._images = images
        self.is_large = False
        self.folded: WeakSet[OpenDocument] = WeakSet()

    def tile_size(self, line_height: int) -> QSize:
        if self.is_large:
            return _LARGE + QSize(4 * _PADDING, 4 * _PADDING + 2 * line_height)
        return QSize(0, _SMALL.height() + 2 * _PADDING)

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        subject: OpenDocument | OpenPage = index.data(SUBJECT)
        painter.save()
        painter.setRenderHints(theme.SMOOTH)
        if isinstance(subject, OpenDocument):
            self._paint_heading(painter, option, subject)
        else:
            self._paint_page(painter, option, subject, index.data())
        painter.restore()

    def _paint_heading(
        self, painter: QPainter, option: QStyleOptionViewItem, document: OpenDocument
    ) -> None:
        room = option.rect.adjusted(FOLD_WIDTH, 0, -_PADDING, -_PADDING // 2)
        font, ink = theme.resized(option.font, 1, bold=True), option.widget.palette().text().color()
        name = QFontMetrics(font).elidedText(
            document.name, Qt.TextElideMode.ElideMiddle, room.width()
        )
        painter.setFont(font)
        painter.setPen(ink)
        painter.drawText(room, _Align.AlignBottom, name)
        middle = QPointF(FOLD_WIDTH / 2, room.bottom() - option.fontMetrics.height() / 2 + 1)
        corners = (
            ((-2, -4), (2, 0), (-2, 4)) if document in self.folded else ((-4, -2), (0, 2), (4, -2))
        )
        painter.setPen(QPen(ink, 1.5))
        painter.drawPolyline([middle + QPointF(*corner) for corner in corners])
        if option.index.row():
            painter.setPen(QPen(theme.faded(ink, 0.18), 0))
            painter.drawLine(_PADDING, room.top() + 3, room.right(), room.top() + 3)

    def _paint_page(
        self, painter: QPainter, option: QStyleOptionViewItem, open_page: OpenPage, label: str
    ) -> None:
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.faded(theme.ACCENT, 0.22))
            painter.drawRoundedRect(option.rect.adjusted(4, 1, -4, -1), 6, 6)
        room = option.rect.adjusted(2 * _PADDING, _PADDING, -_PADDING, -_PADDING)
        if self.is_large:
            picture = QRect(room.topLeft(), _LARGE).translated(0, _PADDING // 2)
            room, align = (
                room.adjusted(0, _LARGE.height() + _PADDING, -_PADDING, 0),
                _Align.AlignHCenter,
            )
        else:
            picture = QRect(room.topLeft(), _SMALL)
            room, align = room.adjusted(_SMALL.width() + 2 * _PADDING, 0, 0, 0), _Align.AlignLeft
        paint_thumbnail(painter, picture, self._images, open_page)
        ink = option.palette.text().color()
        state, colour = self._state_of(open_page)
        painter.setPen(ink)
        upper = room.adjusted(0, 0, 0, -room.height() // 2)
        painter.drawText(upper, align | _Align.AlignBottom, label)
        painter.setPen(theme.legible(colour) if colour else theme.faded(ink, 0.66))
        lower = room.adjusted(0, room.height() // 2 + 1, 0, 0)
        painter.drawText(lower, align | _Align.AlignTop | Qt.TextFlag.TextWordWrap, state)

    def _state_of(self, open_page: OpenPage) -> tuple[str, QColor | None]:
        if open_page.state != ReadState.READ or (result := open_page.result) is None:
            return {
                ReadState.READING: (self.tr("Reading…"), theme.ACCENT),
                ReadState.FAILED: (self.tr("Failed"), theme.FAILURE),
                ReadState.STOPPED: (self.tr("Not read"), None),
            }.get(open_page.state, (self.tr("Waiting"), None))
        if result.blank:
            return self.tr("Blank"), None
        if result.checked:
            return self.tr("✓ Checked"), theme.TABLE
        if result.doubts:
            return self.tr("{count} to check").format(count=result.doubts), theme.WARNING
        if "no-text" in result.warnings:
            return self.tr("No text"), None
        if result.open_warnings:
            return self.tr("Check it"), theme.WARNING
        if result.corrected:
            return self.tr("Corrected"), None
        return self.tr("PDF’s own text") if result.backend == "text-layer" else self.tr(
            "Read"
        ), None


def paint_thumbnail(
    painter: QPainter, room: QRect, images: PageImages, open_page: OpenPage | None
) -> None:
    place = QRectF(room)
    if open_page and (rendered := images.thumbnail(open_page)):
        pixmap = with_black_boxes(rendered, open_page)
        upright = pixmap.transformed(QTransform().rotate(90 * open_page.quarter_turns))
        ratio = painter.device().devicePixelRatioF()
        small = upright.scaled(
            room.size() * ratio,
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
        place.setSize(small.size().toSizeF() / ratio)
        place.moveCenter(QRectF(room).center())
        painter.drawPixmap(place, small, QRectF(small.rect()))
    painter.setPen(QPen(QColor(128, 128, 128, 130), 0))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(place)

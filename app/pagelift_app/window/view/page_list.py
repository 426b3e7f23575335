"""The open documents and their pages, each with a thumbnail and its state."""

import html

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QRectF,
    QSignalBlocker,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QPainter, QPen, QTransform
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QFrame,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from pagelift._wording import printable
from pagelift_app.window import look
from pagelift_app.window.sheets import OpenDocument, Sheet, State
from pagelift_app.window.view.pictures import Pictures
from pagelift_app.window.workspace import Workspace

_Index = QModelIndex | QPersistentModelIndex
_SHEET = Qt.ItemDataRole.UserRole
_THUMBNAIL = QSize(64, 80)
_PADDING = 6


class PageList(QTreeWidget):
    chosen = Signal(object)
    """The sheet to show, or None when the last document has closed."""

    def __init__(self, workspace: Workspace, pictures: Pictures) -> None:
        super().__init__()
        self._items: dict[OpenDocument, QTreeWidgetItem] = {}
        self.setAccessibleName(self.tr("Documents and pages"))
        self.setHeaderHidden(True)
        self.setIndentation(0)
        self.setItemsExpandable(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMinimumWidth(150)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setItemDelegate(_SheetDelegate(self, pictures))
        self.currentItemChanged.connect(self._announce)
        workspace.added.connect(self._add)
        workspace.removed.connect(self._remove)
        workspace.changed.connect(self.viewport().update)
        pictures.thumbnail_arrived.connect(self.viewport().update)

    def choose(self, sheet: Sheet) -> None:
        document = self.indexFromItem(self._items[sheet.document])
        self.setCurrentIndex(self.model().index(sheet.number - 1, 0, document))

    def _add(self, document: OpenDocument) -> None:
        item = self._items[document] = QTreeWidgetItem([document.name])
        item.setFont(0, look.resized(self.font(), 1, bold=True))
        item.setSizeHint(0, QSize(0, 2 * self.fontMetrics().height()))
        item.setToolTip(0, f"<p>{html.escape(printable(document.path))}</p>")
        item.setFlags(Qt.ItemFlag.ItemIsEnabled)
        for sheet in document.sheets:
            child = QTreeWidgetItem(item, [self.tr("Page {number}").format(number=sheet.number)])
            child.setData(0, _SHEET, sheet)
            child.setSizeHint(0, QSize(0, _THUMBNAIL.height() + 2 * _PADDING))
        self.addTopLevelItem(item)
        item.setExpanded(True)

    def _remove(self, document: OpenDocument) -> None:
        item = self._items.pop(document)
        index, current = self.indexOfTopLevelItem(item), self.currentItem()
        was_shown = current is not None and current.parent() is item
        with QSignalBlocker(self):
            self.takeTopLevelItem(index)
        if not self._items:
            self.chosen.emit(None)
        elif was_shown:
            neighbour = list(self._items)[min(index, len(self._items) - 1)].sheets[0]
            with QSignalBlocker(self):
                self.choose(neighbour)
            self.chosen.emit(neighbour)

    def _announce(
        self, item: QTreeWidgetItem | None, previous: QTreeWidgetItem | None = None
    ) -> None:
        if item and (first := item.child(0)):
            # A document's own row shows nothing, so the keyboard passes over it.
            is_going_up = previous is first and not QApplication.mouseButtons()
            self.setCurrentItem((self.itemAbove(item) if is_going_up else None) or first)
        else:
            self.chosen.emit(item.data(0, _SHEET) if item else None)


class _SheetDelegate(QStyledItemDelegate):
    """Painting a row is what asks for its thumbnail, so only those in view are ever drawn."""

    def __init__(self, parent: PageList, pictures: Pictures) -> None:
        super().__init__(parent)
        self._pictures = pictures

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        sheet: Sheet | None = index.data(_SHEET)
        if sheet is None:
            option.rect = option.rect.adjusted(_PADDING, 0, -_PADDING, 0)
            super().paint(painter, option, index)
            return
        painter.save()
        painter.setRenderHints(look.SMOOTH)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(look.faded(look.ACCENT, 0.22))
            painter.drawRoundedRect(option.rect.adjusted(4, 1, -4, -1), 6, 6)
        room = option.rect.adjusted(2 * _PADDING, _PADDING, -_PADDING, -_PADDING)
        self._paint_thumbnail(painter, QRect(room.topLeft(), _THUMBNAIL), sheet)
        room.setLeft(room.left() + _THUMBNAIL.width() + 2 * _PADDING)
        ink = option.palette.text().color()
        state, colour = self._state_of(sheet)
        upper, lower = (
            room.adjusted(0, 0, 0, -room.height() // 2),
            room.adjusted(0, room.height() // 2 + 1, 0, 0),
        )
        painter.setPen(ink)
        painter.drawText(upper, Qt.AlignmentFlag.AlignBottom, index.data())
        painter.setPen(look.legible(colour) if colour else look.faded(ink, 0.66))
        painter.drawText(lower, Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap, state)
        painter.restore()

    def _paint_thumbnail(self, painter: QPainter, room: QRect, sheet: Sheet) -> None:
        place = QRectF(room)
        if drawn := self._pictures.thumbnail(sheet):
            upright = drawn.pixmap.transformed(QTransform().rotate(90 * sheet.quarter_turns))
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

    def _state_of(self, sheet: Sheet) -> tuple[str, QColor | None]:
        if sheet.state != State.READ or (result := sheet.result) is None:
            return {
                State.READING: (self.tr("Reading…"), look.ACCENT),
                State.FAILED: (self.tr("Failed"), look.FAILURE),
                State.STOPPED: (self.tr("Not read"), None),
            }.get(sheet.state, (self.tr("Waiting"), None))
        if result.checked:
            return self.tr("✓ Checked"), look.TABLE
        if result.doubts:
            return self.tr("{count} to check").format(count=result.doubts), look.WARNING
        if "no-text" in result.warnings:
            return self.tr("No text"), None
        if result.warnings:
            return self.tr("Check it"), look.WARNING
        if result.corrected:
            return self.tr("Corrected"), None
        return self.tr("PDF’s own text") if result.backend == "text-layer" else self.tr(
            "Read"
        ), None

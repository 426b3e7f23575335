"""Icons, colours and labels that suit both the light and the dark scheme."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QByteArray, QPointF, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPalette, QPen, QPixmap, QPolygonF
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QLabel, QVBoxLayout, QWidget

from pagelift._core.document.geometry import Quad
from pagelift_resources import ICONS

# These are drawn on the scan, which is light in either scheme.
ACCENT = QColor("#2f6fde")
TABLE = QColor("#12936a")
MATCH = QColor("#ffc400")
WARNING = QColor("#e08a00")
DOUBT = QColor("#e0590b")
ORDER = QColor("#8a4fd8")
FAILURE = QColor("#d9443b")
SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform


def logo() -> QIcon:
    return QIcon(str(ICONS / "pagelift.svg"))


def icon(name: str, sizes: Sequence[int] = (16, 20)) -> QIcon:
    """In the colour that text has now; ask again when the palette changes."""
    colour = QApplication.palette().color(QPalette.ColorRole.WindowText).name()
    drawing = (ICONS / f"{name}.svg").read_text("utf-8").replace("currentColor", colour)
    renderer, result = QSvgRenderer(QByteArray(drawing.encode())), QIcon()
    ratios = {screen.devicePixelRatio() for screen in QApplication.screens()}
    for size in {round(points * ratio) for points in sizes for ratio in ratios}:
        for mode, opacity in ((QIcon.Mode.Normal, 0.9), (QIcon.Mode.Disabled, 0.28)):
            pixmap = QPixmap(size, size)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                painter.setOpacity(opacity)
                renderer.render(painter)
            result.addPixmap(pixmap, mode)
    return result


def faded(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(255 * opacity))


def legible(colour: QColor) -> QColor:
    """For text in this colour on the window's background."""
    return colour.lighter(135) if is_dark() else colour.darker(140)


def legible_ink(colour: QColor) -> QColor:
    """A colour that was printed on white paper, for the window's background."""
    hue, saturation, lightness = colour.hslHueF(), colour.hslSaturationF(), colour.lightnessF()
    return QColor.fromHslF(hue, saturation, max(lightness, 0.72)) if is_dark() else colour


def is_dark() -> bool:
    return QApplication.palette().base().color().lightness() < 128


def resized(font: QFont, factor: float, *, bold: bool = False) -> QFont:
    result = QFont(font)
    result.setPointSizeF(font.pointSizeF() * factor)
    result.setBold(bold)
    return result


def plain_label(text: str = "", *, wrap: bool = False) -> QLabel:
    """Qt would otherwise take a file name or a document's text that looks like HTML for HTML."""
    return QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)


def quiet_label(text: str = "", *, wrap: bool = False) -> QLabel:
    label = plain_label(text, wrap=wrap)
    label.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return label


def without_mnemonic(text: str) -> str:
    """Chinese menus write it as "打开(&O)…"."""
    return re.sub(r"\(&.\)|&|…", "", text)


def stacked(*widgets: QWidget, footer: QWidget | None = None) -> QWidget:
    """One above the other, edge to edge. The last before the footer takes the room."""
    column = QWidget()
    layout = QVBoxLayout(column)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(0)
    for widget in filter(None, (*widgets, footer)):
        layout.addWidget(widget, widget is widgets[-1])
    return column


def pen(colour: QColor, width: float, *, is_dashed: bool = False) -> QPen:
    """As wide at any zoom."""
    result = QPen(colour, width, Qt.PenStyle.DashLine if is_dashed else Qt.PenStyle.SolidLine)
    result.setCosmetic(True)
    return result


def polygon(quad: Quad) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in quad])

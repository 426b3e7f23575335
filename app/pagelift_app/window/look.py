"""Icons, colours and labels that suit both the light and the dark scheme."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QLabel

from pagelift_resources import ICONS

# These are drawn on the scan, which is light in either scheme.
ACCENT = QColor("#2f6fde")
TABLE = QColor("#12936a")
MATCH = QColor("#ffc400")
WARNING = QColor("#e08a00")
FAILURE = QColor("#d9443b")


def logo() -> QIcon:
    return QIcon(str(ICONS / "pagelift.svg"))


def icon(name: str) -> QIcon:
    """In the colour that text has now; ask again when the palette changes."""
    colour = QApplication.palette().color(QPalette.ColorRole.WindowText).name()
    drawing = (ICONS / f"{name}.svg").read_text("utf-8").replace("currentColor", colour)
    renderer, result = QSvgRenderer(QByteArray(drawing.encode())), QIcon()
    for size in (16, 20, 32, 40, 60):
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


def resized(font: QFont, factor: float, *, bold: bool = False) -> QFont:
    result = QFont(font)
    result.setPointSizeF(font.pointSizeF() * factor)
    result.setBold(bold)
    return result


def plain_label(text: str = "", *, wrap: bool = False) -> QLabel:
    """Qt would otherwise take a file name or a document's text that looks like HTML for HTML."""
    return QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)

"""Light or dark, whatever the system's own choice is."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from pagelift_app.window.widgets import theme

_Role = QPalette.ColorRole
# The window, the panes in it, and their text.
_COLOURS = {"light": ("#f1f2f4", "#ffffff", "#1c1e21"), "dark": ("#2e3136", "#212327", "#e8eaed")}
_OUTLINE = QColor("#b4b8bf")
_SCHEMES = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}


def use_colour_scheme(name: str) -> None:
    """Any other name is the system's. Not every desktop gives Qt a palette for the other scheme."""
    QApplication.styleHints().setColorScheme(_SCHEMES.get(name, Qt.ColorScheme.Unknown))
    QApplication.setPalette(
        _palette(*map(QColor, _COLOURS[name])) if name in _COLOURS else QPalette()
    )
    if theme.is_dark():
        # Fusion outlines a check box in a darker shade of the window, which here is black on black.
        outlined = QApplication.palette()
        outlined.setColor(_Role.Window, _OUTLINE)
        QApplication.setPalette(outlined, "QCheckBox")  # type: ignore[arg-type]


def _palette(window: QColor, pane: QColor, text: QColor) -> QPalette:
    palette = QPalette(window, window)
    colours = {
        _Role.Base: pane,
        _Role.AlternateBase: window,
        _Role.ToolTipBase: pane,
        _Role.ToolTipText: text,
        _Role.PlaceholderText: theme.faded(text, 0.62),
        _Role.Highlight: theme.ACCENT,
        _Role.HighlightedText: QColor("white"),
        _Role.Link: theme.ACCENT.lighter(140) if text.lightness() > 128 else theme.ACCENT,
    }
    for role, colour in colours.items():
        palette.setColor(role, colour)
    for role in (_Role.WindowText, _Role.Text, _Role.ButtonText):
        palette.setColor(role, text)
        palette.setColor(QPalette.ColorGroup.Disabled, role, theme.faded(text, 0.38))
    return palette

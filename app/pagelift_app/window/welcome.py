"""The empty window: one drop target, and the other ways to begin."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHBoxLayout, QLabel, QToolButton, QVBoxLayout, QWidget

from pagelift_app.window import look
from pagelift_app.window.commands import Commands


class Welcome(QWidget):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self._is_target = False
        self.setAccessibleName(self.tr("Drop a scan here"))
        logo = QLabel(pixmap=look.logo().pixmap(QSize(88, 88), self.devicePixelRatioF()))
        title = look.plain_label(self.accessibleName())
        title.setFont(look.resized(self.font(), 2.1, bold=True))
        formats = look.plain_label(self.tr("A PDF, a photo, a screenshot or a whole folder"))
        formats.setFont(look.resized(self.font(), 1.15))
        promise = look.plain_label(
            self.tr("Everything is read on this computer. Nothing is uploaded.")
        )
        buttons = QHBoxLayout()
        buttons.setSpacing(10)
        buttons.addStretch()
        for action in (
            commands.open,
            commands.paste,
            commands.capture,
            commands.batch,
            commands.sample,
        ):
            button = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            button.setDefaultAction(action)
            button.setIconSize(QSize(20, 20))
            button.setStyleSheet("padding: 8px 0px 8px 14px")
            buttons.addWidget(button)
        buttons.addStretch()
        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        layout.addStretch()
        for label in (logo, title, formats):
            layout.addWidget(label, alignment=Qt.AlignmentFlag.AlignHCenter)
        layout.addSpacing(18)
        layout.addLayout(buttons)
        layout.addSpacing(18)
        layout.addWidget(promise, alignment=Qt.AlignmentFlag.AlignHCenter)
        layout.addStretch()

    def light_up(self, is_target: bool) -> None:
        self._is_target = is_target
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        edge = look.ACCENT if self._is_target else look.faded(self.palette().text().color(), 0.25)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(edge, 2, Qt.PenStyle.DashLine))
            painter.setBrush(
                look.faded(look.ACCENT, 0.12) if self._is_target else self.palette().base()
            )
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(24, 24, -24, -12), 14, 14)

"""The bar under the scan: which page is on show, and how large."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import QAbstractSpinBox, QSizePolicy, QSpinBox, QToolBar, QWidget

from pagelift._core.document.page import Page
from pagelift_app.window.session.commands import Commands
from pagelift_app.window.session.open_document import OpenPage
from pagelift_app.window.views import menus
from pagelift_app.window.widgets import theme

_SCREEN_DPI = 96


class PageBar(QToolBar):
    position_chosen = Signal(int)

    def __init__(self, do: Commands) -> None:
        super().__init__(iconSize=QSize(16, 16))
        self.setProperty("edge", "top")
        self.setAccessibleName(self.tr("Page and zoom"))
        self.position = QSpinBox(minimum=1)
        self.position.setKeyboardTracking(False)
        self.position.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self.position.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.position.setAccessibleName(self.tr("Page number"))
        self.position.valueChanged.connect(self.position_chosen)
        self.count, self.zoom, gap = theme.plain_label(), theme.plain_label(), QWidget()
        self.count.setContentsMargins(4, 0, 2, 0)
        self.zoom.setMinimumWidth(self.fontMetrics().horizontalAdvance("1000 %"))
        self.zoom.setAlignment(Qt.AlignmentFlag.AlignCenter)
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        fits = [do.fit_width, do.fit_page]
        menus.fill_toolbar(
            self, [do.previous_page, do.next_page, do.zoom_out, do.zoom_in, *fits], fits
        )
        menus.LabelShedder(self, fits)
        self.insertWidget(do.next_page, self.position)
        self.insertWidget(do.next_page, self.count)
        self.insertWidget(do.zoom_out, gap)
        self.insertWidget(do.zoom_in, self.zoom)
        do.bind({do.go_to_page: self._focus_page_number})

    def show_place(self, open_page: OpenPage | None) -> None:
        count = len(open_page.document.pages) if open_page else 1
        position = open_page.position if open_page else 1
        self.count.setText(self.tr("of {count}").format(count=count))
        if (self.position.maximum(), self.position.value()) != (count, position):
            with QSignalBlocker(self.position):
                self.position.setMaximum(count)
                self.position.setValue(position)

    def show_zoom(self, zoom: float, page: Page | None) -> None:
        """Show the zoom.

        100% is the size of the paper, or the picture's pixels if that is not known.
        """
        self.zoom.setText(f"{zoom * (page.dpi or _SCREEN_DPI) / _SCREEN_DPI:.0%}" if page else "")

    def _focus_page_number(self) -> None:
        self.position.setFocus()
        self.position.selectAll()

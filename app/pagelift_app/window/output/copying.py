"""The clipboard."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtWidgets import QApplication

from pagelift._document import Table, page_text
from pagelift._exports.csv import delimited
from pagelift._exports.html_table import to_html_table
from pagelift_app.window.context import Context
from pagelift_app.window.output.waiting import Waiting
from pagelift_app.window.sheets import Sheet

_PAGES_AT_ONCE = 20  # more would stall the window


class Copying(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context = context
        self._waiting = Waiting(context, self.tr("The text will be copied as soon as it is read."))

    def copy_selection(self, selection: str | Table) -> None:
        self._waiting.give_up()
        data = QMimeData()
        if isinstance(selection, str):
            data.setText(selection)
            self._context.said.emit(self.tr("Copied the selection."))
        else:
            data.setText(delimited(selection, "\t", "\n").removesuffix("\n"))
            data.setHtml(to_html_table(selection))
            self._context.said.emit(self.tr("Copied the cells."))
        QApplication.clipboard().setMimeData(data)

    def copy_sheets(self, sheets: Sequence[Sheet]) -> None:
        self._waiting.once_read(sheets, lambda: self._copy(sheets))

    def _copy(self, sheets: Sequence[Sheet]) -> None:
        pages = [sheet.record.page for sheet in sheets if sheet.record]
        keep_line_breaks = self._context.commands.keep_line_breaks.isChecked()

        def gather() -> str:
            texts = (page_text(page.unpack(), keep_line_breaks) for page in pages)
            return "\n\n".join(filter(None, texts))

        def place(text: str) -> None:
            if text:
                QApplication.clipboard().setText(text)
            done = (
                self.tr("Copied the page.") if len(sheets) == 1 else self.tr("Copied the document.")
            )
            self._context.said.emit(done if text else self.tr("There is no text to copy."))

        if len(pages) <= _PAGES_AT_ONCE:
            place(gather())
        else:
            self._context.courier.run(gather, place)

"""Choosing how a document is exported."""

from collections.abc import Sequence

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLayout,
    QWidget,
)

from pagelift._document import Document
from pagelift._exports.continued import joined_tables
from pagelift._exports.formats import TABLE_FORMATS, Format
from pagelift._exports.spreadsheet import would_lose_digits
from pagelift._problems import Code, Problem
from pagelift_app.window import look, wording
from pagelift_app.window.banner import Banner


def local_delimiter() -> str:
    """Where the comma marks decimals, Excel expects semicolons."""
    return ";" if QLocale().decimalPoint() == "," else ","


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document, kind: str, delimiter: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Export"))
        self._document = document
        self._tables = [table for page in document.pages for table in page.tables]
        self._has_continuation = len(joined_tables(document)) < len(self._tables)
        formats = [
            (self.tr("Plain text (.txt)"), "txt"),
            (self.tr("Word document (.docx)"), "docx"),
            (self.tr("Tables as an Excel workbook (.xlsx)"), "xlsx"),
            (self.tr("Tables as CSV files (.csv)"), "csv"),
            (self.tr("Markdown (.md)"), "md"),
            (self.tr("JSON, with positions (.json)"), "json"),
            (self.tr("hOCR, with positions (.hocr)"), "hocr"),
        ]
        delimiters = [(self.tr("Comma"), ","), (self.tr("Semicolon"), ";"), (self.tr("Tab"), "\t")]
        self.formats, self.delimiters = _choice(formats, kind), _choice(delimiters, delimiter)
        self.formats.setMinimumWidth(360)
        self.join = QCheckBox(self.tr("Join tables that continue on the next page"))
        self.join.setChecked(True)
        self.advice = Banner()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.proceed = buttons.addButton(self.tr("Export…"), QDialogButtonBox.ButtonRole.AcceptRole)
        self.proceed.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._form = QFormLayout(self)
        self._form.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self._form.setSpacing(10)
        self._form.addRow(self.tr("&Format:"), self.formats)
        self._form.addRow(self.tr("&Separator:"), self.delimiters)
        self._form.addRow("", self.join)
        self._form.addRow(self.advice)
        self._form.addRow(buttons)
        self.formats.currentIndexChanged.connect(self._adapt)
        self._adapt()

    @property
    def kind(self) -> Format:
        kind: Format = self.formats.currentData()
        return kind

    def _adapt(self) -> None:
        wants_tables = self.kind in TABLE_FORMATS
        self._form.setRowVisible(self.delimiters, self.kind == "csv")
        self._form.setRowVisible(self.join, wants_tables and self._has_continuation)
        self.proceed.setEnabled(bool(self._tables) or not wants_tables)
        texts = (cell.text for table in self._tables for cell in table.cells)
        fragile = next(filter(would_lose_digits, texts), None)
        if wants_tables and not self._tables:
            message = wording.describe(Problem(Code.NO_TABLES), self._document.source)
            self.advice.say(message, look.WARNING, {})
        elif self.kind == "csv" and fragile:
            message = self.tr(
                "Opening a CSV file, Excel drops leading zeros and rounds long numbers, such as "
                "{example} here. An Excel workbook keeps them."
            ).format(example=fragile)
            workbook = self.formats.findData("xlsx")
            choices = {self.tr("Use XLSX"): lambda: self.formats.setCurrentIndex(workbook)}
            self.advice.say(message, look.WARNING, choices)
        else:
            self.advice.hide()


def _choice(options: Sequence[tuple[str, str]], current: str) -> QComboBox:
    box = QComboBox()
    for label, value in options:
        box.addItem(label, value)
    box.setCurrentIndex(max(0, box.findData(current)))
    return box

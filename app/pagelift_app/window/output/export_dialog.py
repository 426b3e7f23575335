"""Choosing how a document is exported."""

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QFormLayout,
    QLayout,
    QWidget,
)

from pagelift._exports.formats import TABLE_FORMATS, Format
from pagelift._problems import Code, Problem
from pagelift_app.window import dialogs, look, wording
from pagelift_app.window.banner import Banner
from pagelift_app.window.output.table_facts import TableFacts


def local_delimiter() -> str:
    """Where the comma marks decimals, Excel expects semicolons."""
    return ";" if QLocale().decimalPoint() == "," else ","


class ExportDialog(QDialog):
    def __init__(
        self, parent: QWidget, name: str, tables: TableFacts, kind: str, delimiter: str
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Export"))
        self._name, self._tables = name, tables
        formats = [
            (self.tr("Plain text (.txt)"), "txt"),
            (self.tr("Searchable PDF (.pdf)"), "pdf"),
            (self.tr("Word document (.docx)"), "docx"),
            (self.tr("Tables as an Excel workbook (.xlsx)"), "xlsx"),
            (self.tr("Tables as CSV files (.csv)"), "csv"),
            (self.tr("Markdown (.md)"), "md"),
            (self.tr("JSON, with positions (.json)"), "json"),
            (self.tr("hOCR, with positions (.hocr)"), "hocr"),
        ]
        delimiters = [(self.tr("Comma"), ","), (self.tr("Semicolon"), ";"), (self.tr("Tab"), "\t")]
        self.formats, self.delimiters = (
            dialogs.choice(formats, kind),
            dialogs.choice(delimiters, delimiter),
        )
        self.formats.setMinimumWidth(360)
        self.join = QCheckBox(self.tr("Join tables that continue on the next page"))
        self.join.setChecked(True)
        self.advice = Banner()
        buttons = dialogs.buttons(self, self.tr("Export…"))
        self.proceed = buttons.buttons()[0]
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
        count, fragile = self._tables.count, self._tables.fragile_value
        self._form.setRowVisible(self.join, wants_tables and self._tables.joined_count < count)
        self.proceed.setEnabled(count > 0 or not wants_tables)
        if wants_tables and not count:
            message = wording.describe(Problem(Code.NO_TABLES), self._name)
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

"""The few things that can be set. Each takes effect as it is chosen."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QDialog, QFormLayout, QHBoxLayout, QLayout, QWidget

from pagelift._method import Method
from pagelift._models import download, store
from pagelift_app.window import dialogs, look
from pagelift_app.window.context import Context
from pagelift_app.window.language import LANGUAGES
from pagelift_app.window.setup.hardware import Hardware
from pagelift_app.window.setup.model_setup import ModelSetup
from pagelift_models import END_TO_END, PIPELINE, ModelFile


class SettingsDialog(QDialog):
    def __init__(self, context: Context, hardware: Hardware, models: ModelSetup) -> None:
        super().__init__(context.window)
        self._context, self._hardware, self._models = context, hardware, models
        self.setWindowTitle(self.tr("Settings"))
        method = context.workspace.method
        qualities = [
            (self.tr("Fast: for clean print"), "fast"),
            (self.tr("Balanced"), "balanced"),
            (self.tr("Best: slower, for poor scans"), "best"),
        ]
        backends = [
            (self.tr("Whatever is fastest here"), "auto"),
            (self.tr("The processor"), "cpu"),
            (self.tr("A graphics card (Vulkan)"), "vulkan"),
            (self.tr("The end-to-end model: slow, reads formulas"), "end-to-end"),
        ]
        languages = [
            (self.tr("As the system"), ""),
            *((name, code) for code, name in LANGUAGES.items()),
        ]
        self.quality, self.backend = (
            dialogs.choice(qualities, method.quality),
            dialogs.choice(backends, method.backend),
        )
        self.device = dialogs.choice([], None)
        self.language = dialogs.choice(languages, context.preferences.text("language", ""))
        self.reason = look.quiet_label(wrap=True)
        self._restart = look.quiet_label(self.tr("The language changes at the next start."))
        self._retrying = dialogs.button(self.tr("Try Again"), hardware.try_afresh)
        self._form = QFormLayout(self)
        self._place_parts()
        for box in (self.quality, self.backend, self.device):
            box.currentIndexChanged.connect(self._apply)
        self.language.currentIndexChanged.connect(self._choose_language)
        hardware.changed.connect(self._show_hardware)
        self._show_hardware()
        hardware.refresh()

    def _place_parts(self) -> None:
        form, context = self._form, self._context
        form.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        form.setSpacing(10)
        self.backend.setMinimumWidth(400)
        form.addRow(self.tr("&Quality:"), self.quality)
        form.addRow(self.tr("&Read with:"), self.backend)
        form.addRow(self.tr("&Device:"), self.device)
        form.addRow("", _row(self.reason, self._retrying))
        form.addRow(self.tr("Recognition files:"), self._model_row(Method(backend="cpu"), PIPELINE))
        form.addRow(
            self.tr("End-to-end model:"), self._model_row(Method(backend="end-to-end"), END_TO_END)
        )
        form.addRow(self.tr("&Language:"), self.language)
        form.addRow("", self._restart)
        form.setRowVisible(self._restart, False)
        storage = dialogs.button(
            self.tr("Show…"), partial(self._leave_for, context.commands.storage.trigger)
        )
        form.addRow(
            self.tr("Storage:"), _row(look.plain_label(self.tr("Results and corrections")), storage)
        )
        form.addRow(dialogs.close_button(self))

    def _model_row(self, method: Method, files: Sequence[ModelFile]) -> QWidget:
        size = download.megabytes(files)
        if not store.missing(files):
            return look.plain_label(self.tr("Installed ({size} MB)").format(size=size))
        say_so = partial(self._context.said.emit, self.tr("The files are installed."))
        fetch = partial(self._models.provide, method, say_so)
        bring = partial(self._models.bring, method, say_so)
        return _row(
            look.plain_label(self.tr("Not installed ({size} MB)").format(size=size)),
            dialogs.button(self.tr("Download"), partial(self._leave_for, fetch)),
            dialogs.button(self.tr("From a Folder…"), partial(self._leave_for, bring)),
        )

    def _leave_for(self, act: Callable[[], object]) -> None:
        self.reject()
        act()

    def _show_hardware(self) -> None:
        diagnosis, method = self._hardware.diagnosis, self._context.workspace.method
        devices = diagnosis.devices if diagnosis else ()
        with QSignalBlocker(self.device):
            self.device.clear()
            self.device.addItem(self.tr("The most suitable"), None)
            for device in devices:
                self.device.addItem(f"{device.name} ({device.api})", device.number)
            self.device.setCurrentIndex(max(0, self.device.findData(method.device)))
        self._form.setRowVisible(self.device, method.backend == "vulkan" and bool(devices))
        self.reason.setText(self._hardware.explanation() or self.tr("Looking at this computer…"))
        self._retrying.setVisible(any(device.trial.verdict != "untried" for device in devices))

    def _apply(self) -> None:
        backend = self.backend.currentData()
        device = self.device.currentData() if backend == "vulkan" else None
        method = Method(backend=backend, quality=self.quality.currentData(), device=device)
        self._context.preferences.set_method(method)
        self._context.workspace.use(method)
        self._hardware.refresh()

    def _choose_language(self) -> None:
        self._context.preferences.set("language", self.language.currentData())
        self._form.setRowVisible(self._restart, True)


def _row(*widgets: QWidget) -> QWidget:
    row = QWidget()
    layout = QHBoxLayout(row)
    layout.setContentsMargins(0, 0, 0, 0)
    for widget in widgets:
        layout.addWidget(widget, widget is widgets[0])
    return row

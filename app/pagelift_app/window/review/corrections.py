"""Applying edits to sheets, each as one step that can be undone."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace
from PySide6.QtCore import QObject
from PySide6.QtGui import QUndoCommand, QUndoStack

from pagelift._document import Page
from pagelift._keeping.store import Record
from pagelift._packed import pack
from pagelift_app.window.commands import connect
from pagelift_app.window.context import Context
from pagelift_app.window.sheets import OpenDocument, Sheet

Edit = Callable[[Page], Page]
_Records = Mapping[Sheet, Record]


class Corrections(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context = context
        self._stacks: dict[OpenDocument, QUndoStack] = {}
        do, workspace = context.commands, context.workspace
        connect({do.undo: self._undo, do.redo: self._redo})
        workspace.removed.connect(lambda document: self._stacks.pop(document, None))
        workspace.read_again.connect(self._remember_reading)

    def apply(self, sheet: Sheet, label: str, edit: Edit) -> None:
        self._context.typing_ends.emit()  # the edit may be the engine's late answer
        if sheet.record and (page := sheet.page) and (edited := edit(page)) != page:
            self.put(label, {sheet: replace(sheet.record, page=pack(edited))})

    def put(self, label: str, records: _Records) -> None:
        self._push(label, {sheet: sheet.record for sheet in records if sheet.record}, records)

    def update_commands(self) -> None:
        do, sheet = self._context.commands, self._context.workspace.current
        stack = self._stacks.get(sheet.document) if sheet else None
        do.undo.setEnabled(stack is not None and stack.canUndo())
        do.redo.setEnabled(stack is not None and stack.canRedo())

    def _remember_reading(self, sheet: Sheet, earlier: Record) -> None:
        assert sheet.record
        self._push(self.tr("reading again"), {sheet: earlier}, {sheet: sheet.record})

    def _push(self, label: str, before: _Records, after: _Records) -> None:
        document = next(iter(after)).document
        if document in self._context.workspace.documents:
            if document not in self._stacks:
                self._stacks[document] = QUndoStack()
            self._stacks[document].push(_Step(label, before, after, self._context.workspace.put))
            self.update_commands()

    def _undo(self) -> None:
        stack = self._stacks[self._context.sheet.document]
        self._announce(stack.command(stack.index() - 1), self.tr("Undone: {step}."))
        stack.undo()
        self.update_commands()

    def _redo(self) -> None:
        stack = self._stacks[self._context.sheet.document]
        self._announce(stack.command(stack.index()), self.tr("Done again: {step}."))
        stack.redo()
        self.update_commands()

    def _announce(self, step: QUndoCommand, sentence: str) -> None:
        """Nothing changes out of sight."""
        assert isinstance(step, _Step)
        if self._context.sheet not in step.after:
            self._context.wanted.emit(next(iter(step.after)))
        self._context.said.emit(sentence.format(step=step.text()))


class _Step(QUndoCommand):
    """Pages are immutable, so a step is just what they were and what they became."""

    def __init__(
        self, label: str, before: _Records, after: _Records, put: Callable[[_Records], None]
    ) -> None:
        super().__init__(label)
        self._before, self.after, self._put = before, after, put

    def redo(self) -> None:
        self._put(self.after)

    def undo(self) -> None:
        self._put(self._before)

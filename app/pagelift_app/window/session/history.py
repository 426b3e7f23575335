"""Undo and redo. Each open file has its own steps, until pages pass between two of them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from PySide6.QtCore import QObject

from pagelift_app.window.session.commands import Commands
from pagelift_app.window.session.notifier import Notifier
from pagelift_app.window.session.open_document import OpenPage, OpenSource
from pagelift_app.window.session.workspace import Workspace


class Step(NamedTuple):
    """Something that has been done."""

    label: str
    pages: Sequence[OpenPage]
    """Where the user sees its effect."""
    undo: Callable[[], object]
    redo: Callable[[], object]
    selects: bool = False
    """Whether its pages are selected afterwards, and not just one of them shown."""


@dataclass(eq=False)
class _Stack:
    done: list[tuple[int, Step]] = field(default_factory=list)
    """Each after its serial number, by which two stacks are merged."""
    undone: list[tuple[int, Step]] = field(default_factory=list)


class History(QObject):
    def __init__(
        self, parent: QObject, commands: Commands, workspace: Workspace, notifier: Notifier
    ) -> None:
        super().__init__(parent)
        self._commands, self._workspace, self._notifier = commands, workspace, notifier
        self._stacks: dict[OpenSource, _Stack] = {}
        self._serials = count()
        commands.bind({commands.undo: self._undo, commands.redo: self._redo})
        workspace.closed.connect(self._forget)

    def add(self, step: Step, origins: Iterable[OpenSource] = ()) -> None:
        """It belongs to the files that list its pages, and to `origins`."""
        origins = {*origins, *(own.document.origin for own in step.pages if own.is_listed)}
        stacks = {self._stacks.setdefault(origin, _Stack()) for origin in origins}
        merged = _Stack(sorted(entry for stack in stacks for entry in stack.done))
        merged.done.append((next(self._serials), step))
        self._stacks |= {origin: merged for origin, own in self._stacks.items() if own in stacks}
        self.update_commands()

    def update_commands(self) -> None:
        self._commands.undo.setEnabled(bool(self._current.done))
        self._commands.redo.setEnabled(bool(self._current.undone))

    @property
    def _current(self) -> _Stack:
        open_page = self._workspace.current
        return (open_page and self._stacks.get(open_page.document.origin)) or _Stack()

    def _forget(self, origin: OpenSource) -> None:
        """For the files that share its steps too: those would bring its documents back."""
        gone = self._stacks.get(origin)
        self._stacks = {other: own for other, own in self._stacks.items() if own is not gone}
        self.update_commands()

    def _undo(self) -> None:
        stack = self._current
        stack.undone.append(stack.done.pop())
        _, step = stack.undone[-1]
        self._run(step, step.undo, self.tr("Undone: {step}."))

    def _redo(self) -> None:
        stack = self._current
        stack.done.append(stack.undone.pop())
        _, step = stack.done[-1]
        self._run(step, step.redo, self.tr("Done again: {step}."))

    def _run(self, step: Step, act: Callable[[], object], sentence: str) -> None:
        """Nothing changes out of sight."""
        act()
        if step.selects or self._workspace.current not in step.pages:
            listed = [open_page for open_page in step.pages if open_page.is_listed]
            self._workspace.selection_requested.emit(listed if step.selects else listed[:1])
        self._notifier.inform(sentence.format(step=step.label))
        self.update_commands()

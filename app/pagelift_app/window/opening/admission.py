"""From a path to an open document: unpacking a copy, counting pages, asking for a password."""

import tempfile
from collections import deque
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from pagelift._keeping.copies import Copy, open_copy
from pagelift._keeping.store import Record
from pagelift._problems import Code, Problem
from pagelift._protocol import CountPages, Failed, Outcome, PageCount, SourceFile
from pagelift._wording import printable
from pagelift_app.window import dialogs, wording
from pagelift_app.window.context import Context
from pagelift_app.window.opening.password_dialog import PasswordDialog
from pagelift_app.window.sheets import OpenDocument


@dataclass(frozen=True)
class _Applicant:
    path: Path
    copy: Copy | None = None
    password: str | None = None
    may_keep: bool = True

    @property
    def file(self) -> SourceFile:
        return SourceFile.at(self.copy.scan if self.copy else self.path, self.password)


class Admission(QObject):
    admitted = Signal(OpenDocument)

    def __init__(self, context: Context, scratch: Path) -> None:
        super().__init__(context)
        self._context, self._scratch = context, scratch
        self._locked: deque[tuple[_Applicant, Problem]] = deque()

    def open_scan(self, path: Path) -> None:
        self._count_pages(_Applicant(path))

    def open_copy(self, path: Path) -> None:
        self._context.courier.run(
            lambda: open_copy(path, Path(tempfile.mkdtemp(dir=self._scratch))),
            lambda copy: self._count_pages(_Applicant(path, copy)),
            partial(self._refuse, path),
        )

    def _count_pages(self, applicant: _Applicant) -> None:
        self._context.renderer.ask(CountPages(applicant.file), partial(self._decide, applicant))

    def _decide(self, applicant: _Applicant, outcome: Outcome) -> None:
        if isinstance(outcome, PageCount):
            self._admit(applicant, outcome.count)
        elif not isinstance(outcome, Failed):
            return
        elif outcome.problem.code in (Code.PASSWORD_NEEDED, Code.PASSWORD_WRONG):
            self._locked.append((applicant, outcome.problem))
            if len(self._locked) == 1:
                self._ask_password()
        else:
            self._refuse(applicant.path, outcome.problem)

    def _admit(self, applicant: _Applicant, page_count: int) -> None:
        if applicant.copy and applicant.copy.page_count != page_count:
            self._refuse(applicant.path, Problem(Code.COPY_DAMAGED))
            return
        document = OpenDocument(
            path=applicant.path,
            file=applicant.file,
            name=printable(applicant.path.name),
            scan_name=applicant.copy.name if applicant.copy else printable(applicant.path.name),
            page_count=page_count,
            is_temporary=applicant.path.is_relative_to(self._scratch),
            may_keep=applicant.may_keep,
        )
        document.copied = (
            {Record(page) for page in applicant.copy.pages} if applicant.copy else set()
        )
        self.admitted.emit(document)

    def _refuse(self, path: Path, problem: Problem) -> None:
        self._context.warn(problem, printable(path.name))

    def _ask_password(self) -> None:
        applicant, problem = self._locked[0]
        question = wording.describe(problem, printable(applicant.path.name))
        dialog = PasswordDialog(self._context.window, question)

        def answered(accepted: int) -> None:
            self._locked.popleft()
            if accepted:
                password, consent = dialog.password.text(), dialog.consent.isChecked()
                self._count_pages(replace(applicant, password=password, may_keep=consent))
            else:
                self._refuse(applicant.path, Problem(Code.PASSWORD_NEEDED))
            if self._locked:
                self._ask_password()

        dialog.finished.connect(answered)
        dialogs.open_once(dialog)

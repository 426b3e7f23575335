"""Reading pages again in another way. It never discards corrections unasked."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from pagelift._method import Method
from pagelift._models import download, supply
from pagelift._protocol import EstimateTime, Failed, Outcome, Subject, TimeEstimate
from pagelift_app.window import dialogs, wording
from pagelift_app.window.commands import connect
from pagelift_app.window.context import Context
from pagelift_app.window.setup.model_setup import ModelSetup
from pagelift_app.window.sheets import Sheet, Wish

_END_TO_END = Method(backend="end-to-end")


class Rereading(QObject):
    def __init__(self, context: Context, models: ModelSetup) -> None:
        super().__init__(context)
        self._context, self._models = context, models
        do = context.commands
        connect(
            {
                do.rotate_left: partial(self._rotate, -1),
                do.rotate_right: partial(self._rotate, 1),
                do.read_again: self.read_again,
                do.force_ocr: lambda: self._force_ocr(
                    [context.sheet], not context.sheet.wish.force_ocr
                ),
                do.force_ocr_everywhere: lambda: self._force_ocr(
                    context.sheet.document.sheets, True
                ),
                do.read_end_to_end: lambda: self._read_end_to_end([context.sheet]),
                do.read_all_end_to_end: lambda: self._read_end_to_end(
                    context.sheet.document.sheets
                ),
            }
        )

    def read_again(self) -> None:
        self._ask([self._context.sheet], lambda wish: wish)

    def offer_end_to_end(
        self, subject: Subject, count: int, has_work: bool, proceed: Callable[[], object]
    ) -> None:
        """States the time, any download and any loss, and goes on if the user agrees."""

        def ask(outcome: Outcome) -> None:
            if isinstance(outcome, Failed):
                self._context.warn(outcome.problem, self._context.sheet.name)
            if not isinstance(outcome, TimeEstimate):
                return
            time = self.tr("The end-to-end model will take about {time} for this.")
            sentences = [time.format(time=wording.duration(count * outcome.seconds))]
            if missing := supply.missing_for(_END_TO_END):
                size = self.tr("It must first be downloaded from {host} ({size} MB), once.")
                sentences.append(
                    size.format(host=download.host(), size=download.megabytes(missing))
                )
            if has_work:
                sentences.append(self.tr("Its reading replaces your corrections there."))
            go = partial(self._models.provide, _END_TO_END, proceed)
            dialogs.confirm(self._context.window, " ".join(sentences), self.tr("Read"), go)

        self._context.engine.hurry(self._context.engine.ask(EstimateTime(subject), ask))

    def _rotate(self, quarters: int) -> None:
        turns = (self._context.sheet.quarter_turns + quarters) % 4
        self._ask([self._context.sheet], lambda wish: replace(wish, quarter_turns=turns))

    def _force_ocr(self, sheets: Sequence[Sheet], force: bool) -> None:
        changing = [sheet for sheet in sheets if sheet.wish.force_ocr != force]
        self._ask(changing, lambda wish: replace(wish, force_ocr=force))
        self._context.commands.force_ocr.setChecked(self._context.sheet.wish.force_ocr)

    def _read_end_to_end(self, sheets: Sequence[Sheet]) -> None:
        read = partial(self._read, sheets, lambda wish: replace(wish, end_to_end=True))
        self.offer_end_to_end("page", len(sheets), any(s.has_work for s in sheets), read)

    def _ask(self, sheets: Sequence[Sheet], change: Callable[[Wish], Wish]) -> None:
        if not (corrected := [sheet for sheet in sheets if sheet.has_work]):
            self._read(sheets, change)
            return
        question = self.tr(
            "Reading again replaces your corrections on page {pages}. Undo brings them back while "
            "the document stays open."
        ).format(
            pages=", ".join(str(sheet.number) for sheet in corrected[:12])
            + "…" * (len(corrected) > 12)
        )
        read = partial(self._read, sheets, change)
        dialogs.confirm(self._context.window, question, self.tr("Read Again"), read)

    def _read(self, sheets: Sequence[Sheet], change: Callable[[Wish], Wish]) -> None:
        still_open = [
            sheet for sheet in sheets if sheet.document in self._context.workspace.documents
        ]
        for sheet in still_open:
            sheet.wish = change(sheet.wish)
        self._context.workspace.read(still_open)

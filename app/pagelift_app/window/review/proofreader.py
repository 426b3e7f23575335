"""Typing over words: wherever the user points, or from one doubtful word to the next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, QPoint, QRect
from PySide6.QtWidgets import QWidget

from pagelift._document import Line, Page, text_of
from pagelift._edits.review import Spot, doubts, settle
from pagelift._edits.text import as_typed
from pagelift._geometry import Box, Quad
from pagelift._keeping.store import Record
from pagelift._packed import pack
from pagelift._passages import passage_quads
from pagelift_app.window import look
from pagelift_app.window.context import Context
from pagelift_app.window.review.corrections import Corrections
from pagelift_app.window.review.editor import Editor
from pagelift_app.window.review.parts import Parts
from pagelift_app.window.sheets import Sheet
from pagelift_app.window.view.page_view import PageView


@dataclass(frozen=True)
class _Visit:
    sheet: Sheet
    record: Record
    """The state of the page that `spot` refers to."""
    spot: Spot
    is_walk: bool


class Proofreader(QObject):
    def __init__(
        self, context: Context, view: PageView, corrections: Corrections, parts: Parts
    ) -> None:
        super().__init__(context)
        self._context, self._view = context, view
        self._corrections, self._parts = corrections, parts
        self._visit: _Visit | None = None
        self._latest: _Visit | None = None
        self._awaited: Sheet | None = None
        self._returns_to: QWidget = view.scan
        self.editor = Editor(context.window, view.pictures)
        self.editor.accepted.connect(self._accept)
        self.editor.escaped.connect(self._close)
        self.editor.left.connect(self.finish)
        do = context.commands
        # Not through `connect`, which would close the editor before it says where the walk is.
        do.next_doubt.triggered.connect(lambda: self._walk(1))
        do.previous_doubt.triggered.connect(lambda: self._walk(-1))

    def edit(self, passage: range, typed: str = "") -> None:
        """`typed` is the key, or the input method's word, that opened the editor."""
        if passage and not self._visit and (page := self._context.sheet.page):
            quads = passage_quads(page, passage)
            whole = quads[0] if len(quads) == 1 else Box.union(map(Box.around, quads)).quad
            self._open(self._context.sheet, Spot(passage, whole), is_walk=False)
            if typed:
                self.editor.field.insert(typed)

    def type_into(self, quad: Quad) -> None:
        """For ink that has no words yet."""
        self._context.typing_ends.emit()
        self._open(self._context.sheet, Spot(range(0), quad), is_walk=False)

    def finish(self) -> None:
        """Close the editor, and keep what was typed."""
        visit, is_changed = self._visit, self.editor.is_changed
        self._close()
        if visit and is_changed:
            self._settle(visit)

    def follow(self, sheet: Sheet | None) -> None:
        """The page on show may be another one, or may have changed."""
        if self._visit and (
            sheet is not self._visit.sheet or sheet.result != self._visit.record.page
        ):
            self.finish()
        awaited, self._awaited = self._awaited, None
        if sheet and sheet is awaited:
            self._walk(1)

    def _accept(self) -> None:
        visit = self._visit
        assert visit
        is_changed = self.editor.is_changed
        self._close()
        if visit.is_walk or is_changed or len(visit.spot.passage) <= 1:
            self._settle(visit)
        if visit.is_walk:
            self._walk(1)

    def _settle(self, visit: _Visit) -> None:
        # From the page that the user saw, even if a new reading has arrived meanwhile.
        page = pack(settle(visit.record.page.unpack(), visit.spot, self.editor.field.text()))
        if page != visit.record.page:
            self._corrections.put(
                self.tr("typing"), {visit.sheet: replace(visit.record, page=page)}
            )

    def _close(self) -> None:
        visit, self._visit = self._visit, None
        if visit:
            had_focus = self.editor.field.hasFocus()
            self.editor.hide()
            self._view.select(range(0))
            if had_focus:
                self._returns_to.setFocus()

    def _walk(self, direction: int) -> None:
        passed = self._visit.spot if self._visit and not self.editor.is_changed else None
        selected = range(0) if self._visit else self._view.passage
        self._context.typing_ends.emit()
        sheet = self._context.sheet
        if sheet.is_pending and not sheet.result:
            self._awaited = sheet
            self._context.said.emit(self.tr("Checking begins as soon as this page is read."))
            return
        if selected:
            start = selected.start
        elif self._latest and self._latest.sheet is sheet:
            start = self._latest.spot.passage.start
        else:
            start = 0
        if found := next(_onward(sheet, passed, start, direction), None):
            self._context.wanted.emit(found[0])
            self._open(*found, is_walk=True)
        elif any(other.is_pending for other in sheet.document.sheets):
            self._context.said.emit(
                self.tr("No doubtful words so far; pages are still being read.")
            )
        else:
            self._context.said.emit(self.tr("No doubtful words are left in this document."))

    def _open(self, sheet: Sheet, spot: Spot, *, is_walk: bool) -> None:
        page, record = sheet.page, sheet.record
        assert page
        assert record
        in_text = self._view.text.hasFocus() and bool(spot.passage) and not is_walk
        self._returns_to = self._view.text if in_text else self._view.scan
        self._view.select(spot.passage)
        self._view.scan.highlight([spot.quad], reveal=True)
        self._visit = self._latest = _Visit(sheet, record, spot, is_walk)
        self.editor.begin(
            _readings(page, spot), self._hint(spot, is_walk), *self._place(spot, in_text)
        )
        self.editor.magnifier.show_part(sheet, spot.quad)
        if not spot.passage:
            self._parts.read(sheet, spot.quad, partial(self._suggest, self._visit))

    def _suggest(self, visit: _Visit, lines: Sequence[Line]) -> None:
        if visit is self._visit and lines:
            self.editor.offer(["", " ".join(text_of(lines).split())])

    def _place(self, spot: Spot, in_text: bool) -> tuple[QRect, QRect]:
        """Of the spot and of its pane, in the window."""
        pane = self._view.text if in_text else self._view.scan
        if in_text:
            rect = self._view.text.rect_of(spot.passage)
        else:
            rect = self._view.scan.mapFromScene(look.polygon(spot.quad)).boundingRect()
        origin = pane.viewport().mapTo(self._context.window, QPoint())
        return rect.translated(origin), pane.viewport().rect().translated(origin)

    def _hint(self, spot: Spot, is_walk: bool) -> str:
        if not spot.passage:
            return self.tr("This was not read. Type it, or press Enter if it is not text.")
        if is_walk:
            return self.tr("Enter accepts and goes on · F8 skips · Esc leaves")
        return self.tr("Enter accepts · Esc leaves")


def _readings(page: Page, spot: Spot) -> list[str]:
    if not spot.passage:
        return [""]
    others = page.words[spot.passage.start].alternatives if len(spot.passage) == 1 else ()
    return [as_typed(page, spot.passage), *others]


def _onward(
    sheet: Sheet, passed: Spot | None, start: int, direction: int
) -> Iterator[tuple[Sheet, Spot]]:
    """The document's doubts once around, from just past `passed`, or else from word `start`."""
    own = doubts(sheet.page)[::direction] if sheet.page else []
    if passed in own:
        cut = own.index(passed) + 1
    else:
        cut = sum((spot.passage.start < start) == (direction > 0) for spot in own)
    yield from ((sheet, spot) for spot in own[cut:])
    sheets = sheet.document.sheets
    for step in range(1, len(sheets)):
        other = sheets[(sheet.number - 1 + direction * step) % len(sheets)]
        if other.result and other.result.doubts and (page := other.page):
            yield from ((other, spot) for spot in doubts(page)[::direction])
    yield from ((sheet, spot) for spot in own[:cut])

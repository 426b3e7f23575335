"""The document's own number, among those of orders, customers, tills and other invoices."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from pagelift._core.document.fields import Field
from pagelift._core.fields.dates import find_dates
from pagelift._core.fields.labels import Vocabulary
from pagelift._core.fields.scorer import Candidate, Chooser, add_rival_clues, range_clue, true_clues
from pagelift._core.fields.surroundings import Surroundings
from pagelift._core.fields.text_rows import Span, TextRow

_NAMING = frozenset({"number", "any_number", "title", "reference"})
_WORDS = Vocabulary(
    *sorted(_NAMING), "other_number", "tax_number", "date", "any_date", "contact", "total", "buyer"
)
_ASIDES = Vocabulary("credit_title", "credited", "street")
_PIECE = r"[A-Za-z0-9][A-Za-z0-9/_.-]*(?<![/_.-])"
_CODE = re.compile(rf"(?:[A-Z]{{1,4}} (?=\d\d))?{_PIECE}")
_MORE = re.compile(rf"(?: (?:[-/] )?(?=\d){_PIECE}){{1,3}}(?=\t|$)")
_START = re.compile(r"(?<![A-Za-z0-9/_.,-])[A-Za-z0-9]")
_GAP = re.compile(r"[\s:.#°º)-]*")
_NO_CODE = re.compile(r"\d+\.\d\d|\D*")
_GOES_ON = re.compile(r" ?%|[,:]\d")
_TELLING = (
    "next to number",
    "above number",
    "next to title",
    "next to any_number",
    "left credit_title",
)
_PREFIX = re.compile(r"(?!N[OR]\d)[A-Z]{1,4}[-/]?\d")  # as in INV-17, where INV is no label
_HEAD = 30  # rows; further down, a number needs a label


def find_number(rows: Sequence[TextRow], kind: str, choose: Chooser) -> Field | None:
    around = Surroundings(rows, _WORDS, _ASIDES)
    codes = [
        code for index, row in enumerate(rows) for code in _find_codes(row, around, index < _HEAD)
    ]
    counts = Counter(code.text for code in codes)
    candidates = [
        Candidate(
            code.text, {kind, *around.clues(code), *_describe_code(code, counts[code.text])}, code
        )
        for code in codes
    ]
    if not (choice := choose("number", add_rival_clues(candidates, *_TELLING))):
        return None
    is_confirmed = choice.is_sure and choice.source.is_clear
    return choice.source.as_field(choice.value, is_confirmed=is_confirmed)


def _find_codes(row: TextRow, around: Surroundings, is_in_head: bool) -> Iterator[Span]:
    def names_a_number(span: Span) -> bool:
        return any(label.meaning in _NAMING for label in around.labels(span))

    labels = around.labels(row.whole)
    # A code may be glued to its label, as in "No.17".
    ends = {
        gap.end(): meaning
        for meaning, label in labels
        if (gap := _GAP.match(row.text, label.end)) and not _PREFIX.match(row.text, label.start)
    }
    dates, taken = find_dates(row.whole), 0
    for start in sorted({*(span.start for span in row.whole.find(_START)), *ends}):
        match = _CODE.match(row.text, start)
        if not match or _NO_CODE.fullmatch(match[0]) or _GOES_ON.match(row.text, match.end()):
            continue
        code = Span(row, *match.span())
        if start < taken and start not in ends:  # the rest of "FA 17", after a label
            continue
        taken = code.end if start in ends else taken
        if any(day.start <= start < day.end for day in dates) and ends.get(start) != "number":
            continue
        above = islice(code.column(-1), 1)
        if is_in_head or names_a_number(code.before) or any(map(names_a_number, above)):
            yield code
            if more := _MORE.match(row.text, code.end):
                yield Span(row, start, more.end())


def _describe_code(code: Span, count: int) -> Iterator[str]:
    text, before = code.text, code.before.text
    prefix = re.split(r"[^A-Za-z]", text)[0]
    lead = Span(code.row, code.start, code.start + len(prefix))
    yield range_clue("digits", sum(map(str.isdigit, text)), 1, 2, 3, 5, 9, 12)
    yield range_clue("printed", count, 1, 2)
    yield range_clue("spaces", text.count(" "), 0, 1)
    yield from (f"begins with {meaning}" for meaning in _WORDS.meanings(lead))
    yield from true_clues(
        lettered=not text.isdigit(),
        small_letters=text != text.upper(),
        stop_after_letters=text.startswith(f"{prefix}.") and prefix,
        cut_from_word=re.search(r"[A-Za-z][-/_]?$", before),
        after_capitals=re.search(r"(?<![A-Za-z])[A-Z]{1,4} $", before),
        cut_short=_MORE.match(code.row.text, code.end),
        holds_date=find_dates(code),
        date_follows=find_dates(Span(code.row, code.end, code.phrase.end)),
    )

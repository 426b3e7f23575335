"""Whatever on a page may be the name of a firm or a person."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from pagelift._core.document.folding import skeleton
from pagelift._core.document.geometry import Box
from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.document.redaction import BLACKED_OUT
from pagelift._core.fields.labels import Vocabulary
from pagelift._core.fields.parties import is_party_label
from pagelift._core.fields.text_rows import Span

_LEADS = Vocabulary("seller", "buyer", "introduction")
_LEGAL_FORMS = Vocabulary("legal_form")
_FORMS_AND_LABELS = Vocabulary("legal_form", "registration")  # "Company No." is no form
_PARTING = r" [-–] |\(\W*(?i:\w{0,2}\d|co\b|reg)"  # a dash, or a registration in brackets
_INNER_COLON = r"(?<=[A-Z]):(?=[A-Z]{2})|:(?=\d)"  # any other ends a label
_PART = re.compile(rf"(?:(?!{_PARTING})(?:[^|•●·:]|{_INNER_COLON}))+")
_BEFORE_ADDRESS = re.compile(r"^[^,]+(?=,)")
_BRANCH = re.compile(r"(?:\W*(?:\b(?:no|store)\b\W*|#\W*| ))\d[\d -]*$", re.IGNORECASE)
_SERIAL = re.compile(r"#?\d{3,} ")
_AROUND_NAME = " \t,;:*#=_\"'-<>~!"
_LONGEST_NAME = 9  # words
_LETTERS_A_SLIP = 6  # a name may have one misread letter in so many
_SAME_PRINT = 1.4  # the most by which the heights of a name's lines differ


class PartyName(NamedTuple):
    lines: tuple[Span, ...]
    """One line, or two where the name wraps."""
    stem: str
    """The letters without the legal form, and with look-alikes made one."""
    has_legal_form: bool

    @property
    def text(self) -> str:
        gap = "" if is_unspaced(self.lines[0].text[-1]) else " "
        return " ".join(gap.join(line.text for line in self.lines).replace("_", " ").split())

    @property
    def box(self) -> Box:
        return Box.union(line.box for line in self.lines)

    def is_of(self, company: str) -> bool:
        """True if it names that company, perhaps misread, cut short or with another legal form."""
        stem = skeleton(_LEGAL_FORMS.strip_ending(company))
        if not stem:
            return False
        is_alike = Levenshtein.distance(self.stem, stem) <= len(stem) // _LETTERS_A_SLIP
        # Another firm's name may begin or end with the same words, but not on a line by itself.
        is_piece = not self.has_legal_form and 2 * len(self.stem) >= len(stem) and self.stem in stem
        return is_alike or is_piece


def find_names(phrase: Span) -> Iterator[PartyName]:
    """Yield the phrase and its parts as names, each without what only stands beside a name."""
    rest = next((other for other in phrase.row.phrases if other.start > phrase.end), None)
    form = _find_legal_form(rest, may_lead=True) if rest else None
    if rest and form and form.start == rest.start:  # a till's double space is a wide gap
        phrase = Span(phrase.row, phrase.start, rest.end)
    spans = [
        span.strip(_AROUND_NAME) for part in phrase.find(_PART) for span in _trim_to_names(part)
    ]
    for span in dict.fromkeys(spans):
        text = span.text
        is_legible = sum(map(str.isalpha, text)) > 1 and BLACKED_OUT not in text
        if is_legible and _is_short(span) and text.count("(") == text.count(")"):
            yield _make_name(span)
            yield from _find_wrapped(span)


def _trim_to_names(part: Span) -> Iterator[Span]:
    row = part.row
    for label in _LEADS.find(part):
        if label.meaning == "introduction" or is_party_label(label.span):
            if label.meaning != "introduction" and label.span.end < part.end:
                yield part  # the label may be the name's first word
            part = Span(row, label.span.end, part.end)
    part = part.strip(_AROUND_NAME)
    if serial := _SERIAL.match(row.text, part.start, part.end):
        yield Span(row, serial.end(), part.end)
    if form := _find_legal_form(part):
        yield Span(row, part.start, min(part.end, form.end + form.after.text.startswith(".")))
        return
    if address := _BEFORE_ADDRESS.match(part.text):
        yield Span(row, part.start, part.start + address.end())
    elif branch := _BRANCH.search(part.text):
        yield Span(row, part.start, part.start + branch.start())
    yield part.strip(_AROUND_NAME + ".")


def _find_wrapped(first: Span) -> Iterator[PartyName]:
    """Yield the name with the line beneath it, if that is close and in the same print."""
    beneath = next(first.column(1), None)
    if not beneath or any(map(str.isalnum, first.row.text[first.end : first.phrase.end])):
        return
    height = first.box.height
    is_alike = max(height, beneath.box.height) < _SAME_PRINT * min(height, beneath.box.height)
    if is_alike and -beneath.box.shared_height(first.box) < height:
        for part in islice(beneath.find(_PART), 1):
            second = next(_trim_to_names(part)).strip(_AROUND_NAME)
            if second.text and _is_short(second) and not any(map(str.isdigit, second.text)):
                yield _make_name(first, second)


def _make_name(*lines: Span) -> PartyName:
    text = " ".join(line.text for line in lines)
    has_legal_form = bool(_find_legal_form(lines[-1], may_lead=len(lines) > 1))
    return PartyName(lines, skeleton(_LEGAL_FORMS.strip_ending(text)), has_legal_form)


def _find_legal_form(span: Span, *, may_lead: bool = False) -> Span | None:
    """Return the legal form that follows a name. A small word such as the French "sa" is none."""
    forms = [
        form
        for meaning, form in _FORMS_AND_LABELS.find(span)
        if meaning == "legal_form"
        if may_lead or any(map(str.isalpha, span.row.text[span.start : form.start]))
        if not form.text.islower() or "." in form.text or len(form.text) > 2
    ]
    return forms[-1] if forms else None


def _is_short(span: Span) -> bool:
    return span.text.count(" ") < _LONGEST_NAME

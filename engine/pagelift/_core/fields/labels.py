"""Finding the words that say what a value is, in any of the languages of invoice_labels.toml."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rapidfuzz import fuzz, process

from pagelift._core.document.line_wrap import is_unspaced
from pagelift._core.fields.text_rows import Span, fold_characters
from pagelift_resources import INVOICE_LABELS

_BETWEEN_WORDS = r"[ _.:'°º/-]{0,3}"
_LETTER = "[a-zß]"  # folded
# OCR confuses these. In a shorter term they would make other words match: "Sri" is no "Srl".
_LOOK_ALIKES = str.maketrans({"i": "[il1]", "l": "[il1]", "o": "[o0]", "d": "[do0]"})
_SHORTEST_BLURRED = 5
_ALIKE = 80  # percent: one letter in five may be misread


class Label(NamedTuple):
    meaning: str
    span: Span


class Vocabulary:
    """Terms by their meaning. Those of one vocabulary compete for the same characters."""

    def __init__(self, *meanings: str, file: Path = INVOICE_LABELS) -> None:
        self._meanings, self._file = meanings, file

    def find(self, span: Span) -> list[Label]:
        """Return the labels in the span, from left to right."""
        text = span.row.folded_text
        matches = [
            Label(meaning, Span(span.row, *match.span()))
            for meaning in self._meanings
            for match in _compile_pattern(meaning, self._file).finditer(text, span.start, span.end)
        ]
        kept: list[Label] = []
        for label in sorted(matches, key=lambda label: label.span.start - label.span.end):
            if all(_are_apart(label.span, other.span) for other in kept):
                kept.append(label)
        return sorted(kept, key=lambda label: label.span.start)

    def meanings(self, span: Span) -> set[str]:
        return {label.meaning for label in self.find(span)}

    def strip_ending(self, text: str) -> str:
        """Remove the terms that end the text, unless nothing else is left."""
        patterns = (_compile_pattern(meaning, self._file) for meaning in self._meanings)
        spans = (
            match.span()
            for pattern in patterns
            for match in pattern.finditer(fold_characters(text))
        )
        for start, end in sorted(spans, reverse=True):
            if start and not any(map(str.isalnum, text[end:])):
                text = text[:start]
        return text

    def guess_meaning(self, text: str) -> str | None:
        """Return the meaning of the term that the text may be a misreading of."""
        terms = _index_plain_terms(self._meanings, self._file)
        letters = "".join(filter(str.isalnum, fold_characters(text)))
        match = process.extractOne(letters, terms.keys(), scorer=fuzz.ratio, score_cutoff=_ALIKE)
        return terms[match[0]] if match else None


def currency_words() -> Vocabulary:
    """Return the vocabulary whose meanings are ISO 4217 codes."""
    return Vocabulary(*(meaning for meaning in _load_terms(INVOICE_LABELS) if meaning.isupper()))


def is_label_word(text: str) -> bool:
    """True for a word of any term on an invoice, but for the shortest, which prove nothing."""
    return fold_characters(text).strip(".,:") in _collect_words()


@cache
def _collect_words() -> frozenset[str]:
    terms = (term for listed in _load_terms(INVOICE_LABELS).values() for term in listed)
    return frozenset(word for term in terms for word in fold_characters(term).split() if word[2:])


def _are_apart(a: Span, b: Span) -> bool:
    return a.end <= b.start or b.end <= a.start


@cache
def _compile_pattern(meaning: str, file: Path) -> re.Pattern[str]:
    terms = sorted(_load_terms(file)[meaning], key=len, reverse=True)
    # Asking once for the start of a word is several times quicker than asking for each term.
    words = "|".join(_term_pattern(term) for term in terms if _begins_word(term))
    others = (_term_pattern(term) for term in terms if not _begins_word(term))
    return re.compile("|".join([*[f"(?<!{_LETTER})(?:{words})"] * bool(words), *others]))


@cache
def _index_plain_terms(meanings: tuple[str, ...], file: Path) -> Mapping[str, str]:
    """Return the meanings of the longer terms, by their letters."""
    return {
        letters: meaning
        for meaning in meanings
        for term in _load_terms(file)[meaning]
        if len(letters := "".join(filter(str.isalnum, fold_characters(term))))
        >= _SHORTEST_BLURRED - 1
    }


def _term_pattern(term: str) -> str:
    if is_unspaced(term[0]):
        return r"\s?".join(term)  # Chinese labels are spaced out to fill their box
    blurs = _LOOK_ALIKES if sum(map(str.isalnum, term)) >= _SHORTEST_BLURRED else {}
    words = (re.escape(word).translate(blurs) for word in fold_characters(term).split())
    body = _BETWEEN_WORDS.join(words).replace(r"\*", f"{_LETTER}*")
    return body + f"(?!{_LETTER})" * (term[-1].isalpha() or term[-1] == "*")


def _begins_word(term: str) -> bool:
    return term[0] == "*" or (term[0].isalpha() and not is_unspaced(term[0]))


@cache
def _load_terms(file: Path) -> Mapping[str, Sequence[str]]:
    terms: dict[str, list[str]] = defaultdict(list)
    for language in tomllib.loads(file.read_text("utf-8")).values():
        for meaning, listed in language.items():
            terms[meaning] += map(str.strip, listed.split(","))
    return terms

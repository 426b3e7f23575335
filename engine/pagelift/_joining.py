"""How the end of one line meets the start of the next when a paragraph is copied."""

import re

_UNSPACED = re.compile(
    r"[\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]"
)
_HYPHENS = "-‐\u00ad¬"
# After these, a hyphen is more often spelling than a broken word.
_COMPOUND_STARTS = frozenset({"e", "half", "non", "self", "well", "x"})
# "pre- and post-war", "Ein- und Ausgang"
_CONJUNCTIONS = frozenset({"and", "or", "und", "oder", "bzw."})


def is_unspaced(character: str) -> bool:
    """Whether it belongs to Chinese or Japanese, which put no spaces between words."""
    return _UNSPACED.match(character) is not None


def join_wrapped(last: str, first: str) -> tuple[str, str]:
    """Return `last`, without its hyphen if that broke a word, and what goes before `first`."""
    if is_unspaced(last[-1]) or is_unspaced(first[0]):
        return last, ""
    stem, mark = last[:-1], last[-1]
    if not stem or not stem[-1].isalnum():
        return last, " "
    if mark in "—/":
        return last, ""
    if mark not in _HYPHENS or first in _CONJUNCTIONS:
        return last, " "
    same_case = first[0].islower() or (stem.isupper() and first.isupper())
    is_spelling = stem.lower() in _COMPOUND_STARTS or "-" in stem or "@" in stem + first
    if stem[-1].isalpha() and first[0].isalpha() and same_case and not is_spelling:
        return stem, ""
    return last, ""

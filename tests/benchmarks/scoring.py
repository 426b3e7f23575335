"""Scoring Pagelift's JSON against a document's truth. docs/benchmarks.md defines both."""

import json
import unicodedata
from collections import Counter
from itertools import groupby, pairwise
from pathlib import Path
from statistics import mean

import regex
from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

TRUTH = ".truth.json"
_LIKE_NAMES = 90  # percent
# These scripts put no spaces between words, so each of their characters counts as one.
_UNSPACED = r"\u3040-\u30ff\u3400-\u9fff\u0e01-\u0e4e"
_TOKEN = regex.compile(
    rf"""[{_UNSPACED}]
    | (?:(?<!\S)-)? \d+ (?:[.,]\d+)*  # a number is right only with its sign and its separators
    | [[\p{{L}}\p{{Mc}}\p{{Devanagari}}]--[{_UNSPACED}\d\p{{P}}]]+""",
    regex.VERBOSE | regex.V1,
)
# Truths differ on whether a word that a line's end broke keeps its hyphen.
_INNER_HYPHEN = regex.compile(r"(?<=[\p{L}_])[-\u00ad¬]\s*(?=[\p{L}_])")
_PLAIN_SIGNS = {
    **dict.fromkeys(map(ord, "‘’"), "'"),
    **dict.fromkeys(map(ord, "“”"), '"'),
    **dict.fromkeys(map(ord, "‐‑–—−"), "-"),
}


def documents_in(folder):
    """Each document that has its truth beside it, with that truth."""
    for path in sorted(Path(folder).iterdir()):
        truth = path.with_suffix(TRUTH)
        if path.suffix != ".json" and truth.exists():
            yield path, json.loads(truth.read_bytes())


def score(truth, result):
    """The measures that this truth allows, by name. A file that was not read is `{}`."""
    pages = result.get("pages", [])
    tables = [table for page in pages for table in page.get("tables", [])]
    scores = {} if truth.get("text") is None else _text_scores(truth, pages)
    if wanted := truth.get("tables"):
        scores["cell_f1"] = _f1(_adjacent_cells(wanted), _adjacent_cells(tables))
        found = list(map(_compacted, tables))
        scores["exact"] = mean(_compacted(table) in found for table in wanted)
    elif wanted == []:
        scores["phantoms"] = len(tables)
    if truth.get("fields"):
        scores |= _field_scores(truth["fields"], result.get("fields", {}))
    if "phrase" in truth:
        text = " ".join(word for page in pages for word in page["text"].casefold().split())
        phrase = truth["phrase"]
        scores["phrase"] = int(phrase.casefold() in text if phrase else bool(pages) and not text)
    return scores


def means(scored):
    """Each measure's mean over the documents that have it."""
    scored = list(scored)
    names = dict.fromkeys(name for scores in scored for name in scores)
    return {name: mean(scores[name] for scores in scored if name in scores) for name in names}


def show(label, scores):
    figures = (f"{name} {value:.3f}" for name, value in scores.items())
    print(f"{label:32}", *figures, sep="  ", flush=True)


class Reference:
    """A truth's text, for judging single words."""

    def __init__(self, truth):
        self._ignores_case = truth.get("caseless", False)
        self.text = self.normalised(truth["text"])
        self.tokens = Counter(_TOKEN.findall(self.text))

    def normalised(self, text):
        return normalised(text).upper() if self._ignores_case else normalised(text)

    def has(self, word):
        """Letters may be half of a hyphenated word, so they need not match a whole one."""
        tokens = _TOKEN.findall(self.normalised(word))
        return all(t in self.tokens or (t.isalpha() and t in self.text) for t in tokens)


def _text_scores(truth, pages):
    reference = Reference(truth)
    text = reference.normalised("\n".join(page["text"] for page in pages))
    scores = {"word_f1": _f1(reference.tokens, Counter(_TOKEN.findall(text)))}
    if truth.get("ordered"):
        scores["order"] = Levenshtein.normalized_similarity(tight(reference.text), tight(text))
    words = [word for page in pages for line in page.get("lines", []) for word in line["words"]]
    if words:
        marks_of_wrong = [word["doubtful"] for word in words if not reference.has(word["text"])]
        scores["flagged"] = mean(word["doubtful"] for word in words)
        scores["missed"] = marks_of_wrong.count(False) / len(words)
        if marks_of_wrong:
            scores["caught"] = mean(marks_of_wrong)
    return scores


def _field_scores(wanted, found):
    def is_right(name):
        truth, value = (tight(text).lower() for text in (wanted[name], found[name]["value"]))
        if name == "issuer":  # truths often leave out the legal form
            shorter, longer = sorted(map(len, (truth, value)))
            return longer <= 2 * shorter and fuzz.partial_ratio(truth, value) >= _LIKE_NAMES
        return truth == value

    right = {name for name in wanted if name in found and is_right(name)}
    unmarked = {name for name in wanted if name in found and not found[name]["doubtful"]}
    return {"fields": len(right) / len(wanted), "misled": len(unmarked - right) / len(wanted)}


def normalised(text):
    """The text with plain quotes and dashes, and without hyphens between letters."""
    return _INNER_HYPHEN.sub("", unicodedata.normalize("NFKC", text).translate(_PLAIN_SIGNS))


def tight(text):
    """The normalised text without any white space."""
    return regex.sub(r"\s", "", normalised(text))


def _f1(wanted, found):
    size = wanted.total() + found.total()
    return 2 * (wanted & found).total() / size if size else 1.0


def _filled(table):
    return [cell for cell in table["cells"] if tight(cell["text"])]


def _adjacent_cells(tables):
    """The texts of each cell and the next filled one to its right, and below it."""
    pairs = Counter()
    for cells in map(_filled, tables):
        for across, along in (("row", "column"), ("column", "row")):
            places = sorted(
                (cell[across] + offset, cell[along], index)
                for index, cell in enumerate(cells)
                for offset in range(cell.get(f"{across}_span", 1))
            )
            # Two merged cells that touch along several rows are one pair.
            touching = {
                (first[-1], second[-1])
                for _, line in groupby(places, key=lambda place: place[0])
                for first, second in pairwise(line)
            }
            texts = [tight(cell["text"]) for cell in cells]
            pairs.update((across, texts[first], texts[second]) for first, second in touching)
    return pairs


def _compacted(table):
    """Each text by its place, with the empty rows and columns closed up."""
    cells = _filled(table)
    rows, columns = (sorted({cell[axis] for cell in cells}) for axis in ("row", "column"))
    return {(rows.index(c["row"]), columns.index(c["column"])): tight(c["text"]) for c in cells}

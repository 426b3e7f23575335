"""All the measures of one document."""

from tests.benchmarks import scoring
from tests.benchmarks.measure.facts import share_of_facts
from tests.benchmarks.measure.paragraphs import share_of_paragraphs
from tests.benchmarks.measure.unread import unread_scores

MEASURES = (
    *("word_f1", "order", "paragraphs", "facts"),
    *("cell_f1", "exact", "poor_grids", "good_grids", "phantoms", "phrase"),
    *("fields", "misled", "flagged", "missed", "caught", "lost", "false_unread"),
)
LOWER_IS_BETTER = frozenset(
    {"good_grids", "phantoms", "misled", "flagged", "missed", "lost", "false_unread"}
)
_POOR = 0.85  # cell F1


def scores_of(truth, result):
    """The measures that this truth allows, by name. The result of a failed document is `{}`."""
    scores, pages = scoring.score(truth, result), result.get("pages", [])
    tables = [table for page in pages for table in page.get("tables", [])]
    if tables and not _POOR <= scores.get("cell_f1", _POOR) < 1:
        is_doubted = any(table.get("doubtful") for table in tables)
        scores["poor_grids" if scores["cell_f1"] < _POOR else "good_grids"] = is_doubted
    if truth.get("facts"):
        scores["facts"] = share_of_facts(truth["facts"], pages)
    if truth.get("paragraphs"):
        scores["paragraphs"] = share_of_paragraphs(truth["paragraphs"], pages)
    if truth.get("pages") and pages:
        scores |= unread_scores(truth["pages"], pages)
    return {name: float(scores[name]) for name in MEASURES if name in scores}


def gain(measure, change):
    """The change with a sign that is positive if it is for the better."""
    return -change if measure in LOWER_IS_BETTER else change

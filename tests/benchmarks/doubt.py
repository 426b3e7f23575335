"""Fit the weights in pipeline/doubt.py, and cross-validate them on pages that the fit has not seen.

    .venv/bin/python tests/benchmarks/doubt.py CORPUS SCORER

The scorer decides which words are wrong; it needs rapidfuzz.
"""

import json
import runpy
import sys
from pathlib import Path

import numpy as np

from pagelift._client import Client
from pagelift._protocol import PageRead, ReadOptions, ReadPage, SourceFile
from pagelift_engine.pipeline.doubt import BEYOND_DOUBT, Signs, signs_of

SETS = ("forms", "receipts", "pages")
FOLDS = 5
FLAGGED = 0.105


def words_of(corpus, review_scores, fold):
    """For each word: its set, its page, whether it is wrong and can be flagged, its signs."""
    paths = [p for name in SETS for p in sorted((corpus / name).iterdir()) if p.suffix != ".json"]
    with Client() as engine:
        options = ReadOptions(layout=False)
        jobs = [engine.submit(ReadPage(SourceFile.at(path), 1, options)) for path in paths]
        for number, (path, job) in enumerate(zip(paths, jobs, strict=True)):
            truth = json.loads(path.with_suffix(".truth.json").read_bytes())
            caseless = truth.get("caseless", False)
            wanted, page = fold(truth["text"], caseless), job.result(PageRead).page
            for word, signs in zip(page.words, signs_of(page.lines), strict=True):
                scores = review_scores([{"text": word.text, "doubtful": 1}], wanted, caseless)
                is_open = word.confidence < BEYOND_DOUBT
                yield SETS.index(path.parent.name), number, "caught" in scores, is_open, *signs


def shares(sets, pages, counted):
    """Each counted word's part in a mean over sets of means over pages."""
    weights = counted / np.maximum(np.bincount(pages, counted), 1)[pages]
    return weights / np.bincount(sets, weights)[sets] / len(SETS)


def fit(signs, wrong, weights):
    """Logistic regression by Newton's method, with a little shrinkage."""
    x = np.c_[signs, np.ones(len(signs))]
    ridge = np.diag([1e-3] * signs.shape[1] + [0])
    fitted = np.zeros(x.shape[1])
    for _ in range(20):
        chance = 1 / (1 + np.exp(-x @ fitted))
        slope = x.T @ (weights * (wrong - chance)) - ridge @ fitted
        fitted += np.linalg.solve((x.T * weights * chance * (1 - chance)) @ x + ridge, slope)
    return fitted[:-1]


def main(corpus, scorer):
    scoring = runpy.run_path(scorer)
    table = np.array(list(words_of(Path(corpus), scoring["review_scores"], scoring["fold"])))
    (sets, pages, wrong, is_open), signs = table[:, :4].T.astype(int), table[:, 4:]
    of_all, of_wrong = shares(sets, pages, np.ones(len(table))), shares(sets, pages, wrong)

    def flags(seen):
        weights = fit(signs[seen], wrong[seen], np.where(wrong, of_wrong, of_all)[seen]).round(2)
        odds = np.where(is_open, signs @ weights, -np.inf)
        threshold = np.quantile(
            odds[seen], 1 - FLAGGED, weights=of_all[seen], method="inverted_cdf"
        )
        return weights, threshold, odds > threshold

    weights, threshold, fitted = flags(pages >= 0)
    unseen = np.choose(pages % FOLDS, [flags(pages % FOLDS != fold)[2] for fold in range(FOLDS)])
    print(Signs(*weights.tolist()), f"threshold {threshold:.2f}")
    for name, flagged in (("fitted", fitted), ("cross-validated", unseen)):
        print(f"{name}: flagged {of_all @ flagged:.3f}, caught {of_wrong @ flagged:.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Fit the weights in pipeline/doubt.py, and cross-validate them on pages that the fit has not seen.

.venv/bin/python tests/benchmarks/doubt.py CORPUS
"""

import json
import sys
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import numpy as np

import scoring
from pagelift._core.read_options import Method, ReadOptions
from pagelift._core.sources.opener import Opener
from pagelift._core.sources.source_file import SourceFile
from pagelift_engine.doubt import words as doubt
from pagelift_engine.pipeline.read_page import PipelineReader
from pagelift_engine.runtimes.cpu import CpuRuntime

SETS = ("forms", "receipts", "pages", "plain")
FOLDS = 5
SHRINKAGE = 5e-5
BANDS = 0, 0.01, 0.05, doubt.DOUBTFUL_FROM, 0.5, 1


def words_of(corpus):
    """For each word: its set, its page, whether it is wrong, and its features."""
    paths = [p for name in SETS for p in sorted((corpus / name).iterdir()) if p.suffix != ".json"]
    reader, opener = PipelineReader(CpuRuntime(), Method()), Opener()
    for number, path in enumerate(paths):
        reference = scoring.Reference(json.loads(path.with_suffix(scoring.TRUTH).read_bytes()))
        scan = opener.open(SourceFile.at(path)).scan(1)
        with patch.object(doubt, "features_of", wraps=doubt.features_of) as features_of:
            reader.read(scan, 1, ReadOptions(layout=False), lambda _: None)
        # The other calls are second looks at single marks.
        found = max((call.args[0] for call in features_of.call_args_list), key=len)
        words = [word for line, _ in found for word in line.words]
        for word, features in zip(words, doubt.features_of(found), strict=True):
            yield SETS.index(path.parent.name), number, not reference.has(word.text), *features


def chances_of(features, fitted):
    return 1 / (1 + np.exp(-features @ fitted))


def fit(features, wrong, weights):
    """Logistic regression by Newton's method. The last feature is the constant."""
    ridge = np.diag([SHRINKAGE] * (features.shape[1] - 1) + [0])
    fitted = np.zeros(features.shape[1])
    for _ in range(20):
        chances = chances_of(features, fitted)
        slope = features.T @ (weights * (wrong - chances)) - ridge @ fitted
        curvature = (features.T * weights * chances * (1 - chances)) @ features + ridge
        fitted += np.linalg.solve(curvature, slope)
    return fitted.round(2)


def main(corpus):
    table = np.array(list(words_of(Path(corpus))))
    (sets, pages, wrong), features = table[:, :3].T.astype(int), table[:, 3:]
    weights = 1 / np.bincount(pages)[pages] / (pages.max() + 1)  # every page counts the same
    print(doubt.Features(*fit(features, wrong, weights).tolist()))
    chances = np.zeros(len(table))
    for fold in range(FOLDS):
        seen = pages % FOLDS != fold
        fitted = fit(features[seen], wrong[seen], weights[seen])
        chances[~seen] = chances_of(features[~seen], fitted)

    def mean(values, among):
        return np.average(values[among], weights=weights[among])

    print("cross-validated:")
    flagged = chances >= doubt.DOUBTFUL_FROM
    for number, name in enumerate(SETS):
        own = sets == number
        print(f"{name}: flagged {mean(flagged, own):.3f}, missed {mean(wrong & ~flagged, own):.3f}")
    for low, high in pairwise(BANDS):
        band = (low <= chances) & (chances < high)
        print(f"{low} to {high}: said {mean(chances, band):.3f}, wrong {mean(wrong, band):.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])

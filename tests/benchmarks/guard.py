"""Fail if text, reading order or tables have become worse on a fixed dozen of real documents.

    .venv/bin/python tests/benchmarks/guard.py CORPUS [--record]

guard.json names the documents and holds their scores. --record rewrites those: do it after a gain,
or after a loss that the whole corpus shows to be worth it.
"""

import argparse
import json
import sys
from pathlib import Path

import accuracy
import scoring

RECORD = Path(__file__).with_suffix(".json")
MEASURES = ("word_f1", "order", "cell_f1")
# fp32 differs least between processors, and these margins cover what remains.
OPTIONS = ("--backend", "cpu", "--precision", "fp32")
MEAN_MARGIN, DOCUMENT_MARGIN = 0.005, 0.03


def measure(corpus, names):
    paths = [corpus / name for name in names]
    truths = {path: json.loads(path.with_suffix(scoring.TRUTH).read_bytes()) for path in paths}
    scored = accuracy.scores_of(truths, *OPTIONS).values()
    return {
        name: {key: round(scores[key], 4) for key in MEASURES if key in scores}
        for name, scores in zip(names, scored, strict=True)
    }


def losses(label, before, now, margin):
    return [
        f"{label}: {key} fell from {value:.3f} to {now[key]:.3f}"
        for key, value in before.items()
        if now[key] < value - margin
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--record", action="store_true")
    chosen = parser.parse_args()
    before = json.loads(RECORD.read_bytes())
    now = measure(chosen.corpus, before)
    mean_before, mean_now = scoring.means(before.values()), scoring.means(now.values())
    scoring.show("Recorded", mean_before)
    scoring.show("Now", mean_now)
    if chosen.record:
        RECORD.write_text(f"{json.dumps(now, indent=2)}\n", "utf-8")
        sys.exit()
    found = [
        loss for name in now for loss in losses(name, before[name], now[name], DOCUMENT_MARGIN)
    ]
    sys.exit("\n".join([*found, *losses("Mean", mean_before, mean_now, MEAN_MARGIN)]) or None)

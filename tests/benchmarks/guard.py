"""Fail if reading has become worse on a fixed set of specimens, or on a dozen real documents.

    python -m tests.benchmarks.guard [CORPUS] [--record]

guard.json holds their scores. --record rewrites those: do it after a gain, after a loss that the
measure shows to be worth it, and after a change to the specimens.
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path
from unittest import mock

from pagelift._core.models import installed
from pagelift_models import PIPELINE
from tests.benchmarks import scoring
from tests.benchmarks.measure import specimens
from tests.benchmarks.measure.documents import Document
from tests.benchmarks.measure.fingerprints import fingerprint
from tests.benchmarks.measure.reading import Reader
from tests.benchmarks.measure.scores import gain, scores_of

RECORD = Path(__file__).with_suffix(".json")
SAMPLE = specimens.Sample(count=60, seed=0, fonts="basic")
OPTIONS = ("--precision", "fp32")  # it differs least between processors
# By how much each mean may become worse.
MARGINS = {
    "word_f1": 0.002,
    "order": 0.004,
    "paragraphs": 0.015,
    "facts": 0.01,
    "cell_f1": 0.01,
    "fields": 0.015,
    "flagged": 0.004,
    "missed": 0.002,
}
# Another processor prints and reads a few pixels differently, and one pixel can cost a document
# its table or its order. So for each measure, this many of the largest losses do not count.
FORGIVEN = {"specimens": 2, "corpus": 1}
# The corpus's files are the same everywhere, so each of them is guarded too.
DOCUMENT_MARGINS = dict.fromkeys(("word_f1", "order", "cell_f1"), 0.03)
RENEW = "Renew the record, with the engine unchanged: python -m tests.benchmarks.guard --record"


def main(corpus, *, is_recording):
    record = json.loads(RECORD.read_bytes())
    generator = fingerprint([specimens.GENERATOR])
    with tempfile.TemporaryDirectory() as scratch:
        documents = specimens.specimens(SAMPLE, Path(scratch))
        truths = fingerprint([], [document.truth_digest for document in documents])
        if truths != record["truths"] and not is_recording:
            sys.exit(
                f"The specimens themselves have changed, so no score can be compared.\n{RENEW}"
            )
        for name in record["corpus"] if corpus else ():
            documents.append(Document.at(corpus / name, "corpus", Path(name).parent.name))
        now = _scores(documents, Path(scratch, "home"))
    for source, scored in now.items():
        scoring.show(f"Recorded, {source}", _guarded(scoring.means(record[source].values())))
        scoring.show(f"Now, {source}", _guarded(scoring.means(scored.values())))
    if is_recording:
        _write(record | now | {"generator": generator, "truths": truths})
        return
    found = [loss for source in now for loss in losses(source, record[source], now[source])]
    if found and generator != record["generator"]:
        found += [
            "The generator has changed too. If it prints differently, that may be why.",
            RENEW,
        ]
    sys.exit("\n".join(found) or None)


def losses(source, before, now):
    """Yield a sentence for each loss. `before` and `now` hold the scores by document."""
    yield from (f"{name} could not be read." for name in before if not now[name])
    for measure, margin in MARGINS.items():
        gains = sorted(
            (gain(measure, now[name][measure] - scores[measure]), name)
            for name, scores in before.items()
            if measure in scores and measure in now[name]
        )
        if source == "corpus" and measure in DOCUMENT_MARGINS:
            fallen = (pair for pair in gains if pair[0] < -DOCUMENT_MARGINS[measure])
            yield from (f"{name}: {measure} is worse by {-by:.3f}." for by, name in fallen)
        if gains and sum(by for by, _ in gains[FORGIVEN[source] :]) < -margin * len(gains):
            mean = sum(by for by, _ in gains) / len(gains)
            worst = ", ".join(name for by, name in gains[:3] if by < 0)
            yield f"On the {source}, {measure} is worse by {-mean:.4f}, most on {worst}."


def _scores(documents, home):
    """By source and name. They are read with no optional language and no personal words."""
    for model in {file.model for file in PIPELINE}:
        if (installed.folder() / model).exists():  # or else Pagelift says what is missing
            shutil.copytree(installed.folder() / model, home / "models" / model)
    scores = {document.source: {} for document in documents}
    with mock.patch.dict(os.environ, PAGELIFT_HOME=str(home)):
        for document, result in Reader(options=OPTIONS).results(documents):
            found = _guarded(scores_of(document.truth, result)) if result else {}
            scores[document.source][document.name] = found
    return scores


def _guarded(scores):
    return {measure: round(scores[measure], 4) for measure in MARGINS if measure in scores}


def _write(record):
    """Each document takes one line."""

    def text(value):
        if isinstance(value, str):
            return json.dumps(value)
        lines = (f'    "{name}": {json.dumps(value[name])}' for name in sorted(value))
        return "{\n" + ",\n".join(lines) + "\n  }"

    entries = ",\n".join(f'  "{key}": {text(value)}' for key, value in record.items())
    RECORD.write_text(f"{{\n{entries}\n}}\n", "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("corpus", type=Path, nargs="?")
    parser.add_argument("--record", action="store_true")
    chosen = parser.parse_args()
    main(chosen.corpus, is_recording=chosen.record)

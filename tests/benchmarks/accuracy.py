"""Read a corpus with the real command line and score it.

    python tests/benchmarks/accuracy.py CORPUS SCORER [--items] [-- READ OPTIONS]

CORPUS has a folder for each set, with NAME.truth.json beside each document.
SCORER is the corpus's scoring script, which needs rapidfuzz.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SCORED_SETS = ("forms", "receipts", "pages", "tables")


def read(*arguments):
    command = [sys.executable, "-m", "pagelift_app", "read", "-f", "json", *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8").stdout


def score_sets(options, results):
    for name in SCORED_SETS:
        started = time.monotonic()
        read(options.corpus / name, "-o", results / name, *options.read_options)
        count = len(list((results / name).iterdir()))
        print(f"{name}: {(time.monotonic() - started) / count:.2f} s a page", flush=True)
    items = ["--items"] if options.items else []
    subprocess.run([sys.executable, options.scorer, options.corpus, results, *items], check=True)


def check_formats(options):
    """Each file must yield its phrase, or no text where it has none."""
    truths = sorted((options.corpus / "formats").glob("*.truth.json"))
    missed = []
    for path in truths:
        truth = json.loads(path.read_text("utf-8"))
        (document,) = set(path.parent.glob(path.name.replace(".truth.json", ".*"))) - {path}
        output = read(document, "--password", truth.get("password", ""), *options.read_options)
        pages = json.loads(output or '{"pages": []}')["pages"]
        text = " ".join(word for page in pages for word in page["text"].casefold().split())
        if not (truth["phrase"].casefold() in text if truth["phrase"] else pages and not text):
            missed.append(document.name)
    print(f"formats: {len(truths) - len(missed)} of {len(truths)} yield their phrase", *missed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("scorer", type=Path)
    parser.add_argument("read_options", nargs="*")
    parser.add_argument("--items", action="store_true")
    chosen = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory() as folder:
        score_sets(chosen, Path(folder))
    check_formats(chosen)

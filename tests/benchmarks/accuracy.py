"""Read folders of documents with the real command line, and score them against their truth.

    .venv/bin/python tests/benchmarks/accuracy.py FOLDER... [--items] [READ OPTIONS]

A FOLDER has NAME.truth.json beside each document; docs/benchmarks.md gives its format.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from itertools import groupby
from pathlib import Path

import scoring


def read(paths, *options):
    """The JSON for each path, or `{}` where it could not be read."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pagelift_app", "read", "-f", "json", "-o", folder]
        subprocess.run([*command, *paths, *options])
        results = [json.loads(path.read_bytes()) for path in Path(folder).iterdir()]
    by_name = {result["source"]: result for result in results}
    return [by_name.get(path.name, {}) for path in paths]


def scores_of(truths, *options):
    """From each path and its truth to each path and its scores."""
    scores = {}
    for password, group in groupby(truths, lambda path: truths[path].get("password", "")):
        paths = list(group)
        for path, result in zip(paths, read(paths, "--password", password, *options), strict=True):
            scores[path] = scoring.score(truths[path], result)
    return scores


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--items", action="store_true")
    chosen, read_options = parser.parse_known_args()
    for folder in chosen.folders:
        scored = scores_of(dict(scoring.documents_in(folder)), *read_options)
        for path, scores in scored.items() if chosen.items else ():
            scoring.show(f"  {path.stem}", scores)
        scoring.show(f"{folder.name} ({len(scored)})", scoring.means(scored.values()))

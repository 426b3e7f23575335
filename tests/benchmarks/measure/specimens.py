"""Having specimens made, unless the same generator has made them already."""

import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks import scoring
from tests.benchmarks.measure import checkouts, fingerprints
from tests.benchmarks.measure.documents import Document

SOURCE = "specimens"
GENERATOR = checkouts.ROOT / "models/training/specimens"


class Sample(NamedTuple):
    """Which specimens: `count` of them, with seeds from `seed` upwards."""

    count: int
    seed: int
    fonts: str


def specimens(sample, store):
    """The sample's documents, which lie in a folder under `store`."""
    sources = [GENERATOR, fingerprints.LEXICON]
    version = fingerprints.fingerprint(sources, fingerprints.libraries())
    folder = fingerprints.versioned_folder(store, f"{SOURCE}-{sample.fonts}", version)
    seeds, present = range(sample.seed, sample.seed + sample.count), _by_seed(folder)
    if missing := [seed for seed in seeds if seed not in present]:
        _make(sample._replace(count=missing[-1] - missing[0] + 1, seed=missing[0]), folder)
        present = _by_seed(folder)
    return [Document.at(present[seed], SOURCE) for seed in seeds]


def _by_seed(folder):
    paths = (path for path in folder.glob("*-*.*") if path.suffix != ".json")
    whole = (path for path in paths if path.with_suffix(scoring.TRUTH).exists())
    return {int(path.stem.rpartition("-")[2]): path for path in whole}


def _make(sample, folder):
    """The files are moved into the folder at the end, so that none is ever half written."""
    options = [f"--{name}={value}" for name, value in sample._asdict().items()]
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        made = checkouts.python(checkouts.ROOT, "-m", "training.specimens", scratch, *options)
        if made.returncode:
            sys.exit(f"The specimens could not be made.\n{made.stderr}")
        for path in Path(scratch).iterdir():
            path.replace(folder / path.name)

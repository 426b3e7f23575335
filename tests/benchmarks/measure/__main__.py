"""Score a checkout on fresh specimens and on folders with truth, each figure with its interval.

    python -m tests.benchmarks.measure [FOLDER...] [--specimens N] [OPTIONS] [-- READ OPTIONS]

Of a folder in or under one named `unseen`, only means are shown, and nothing else is kept.
"""

import argparse
import json
import random
import shutil
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import scoring
from tests.benchmarks.measure import checkouts, report, specimens
from tests.benchmarks.measure.documents import GROUPINGS, documents_in
from tests.benchmarks.measure.reading import Reader
from tests.benchmarks.measure.runs import Record, Run

_LISTED_CHANGES = 10
_SEEDS = 10**8
_PROGRESS_STEP = 100  # documents


def main(arguments):
    chosen = _parse(arguments)
    earlier = chosen.against and Run.load(chosen.against)
    run = Run.load(chosen.show) if chosen.show else _measure(chosen, earlier)
    if chosen.save:
        run.save(chosen.save)
    report.show_means(run.records, chosen.by)
    report.show_worst(run.records, chosen.worst)
    if earlier:
        report.show_changes(
            run.records, earlier.records, chosen.by, chosen.worst or _LISTED_CHANGES
        )
        if run.options != earlier.options:
            print(
                f"\nThe earlier run had other read options: {' '.join(earlier.options) or 'none'}"
            )


def _parse(arguments):
    parser = argparse.ArgumentParser(usage=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("folders", type=_path, nargs="*", help="of documents with truth, or of such sets")
    add("--specimens", type=int, metavar="N", help="score this many specimens")
    add("--seed", type=int, help="the first specimen's; default: the earlier run's, or a new one")
    add("--fonts", choices=("basic", "full"), help="default: the earlier run's, or full")
    add("--by", nargs="+", choices=GROUPINGS, default=["kind"], help="the rows; default: kind")
    add("--checkout", type=_path, default=checkouts.ROOT, metavar="PATH", help="score another one")
    add("--keep", type=_path, metavar="FOLDER", help="keep specimens and recognition here")
    add("--save", type=Path, metavar="RUN", help="write the scores to this file")
    add("--against", type=Path, metavar="RUN", help="compare with a saved run")
    add("--show", type=Path, metavar="RUN", help="show a saved run instead of reading")
    add("--worst", type=int, default=0, metavar="N", help="list this many documents")
    add("--results", type=Path, metavar="FOLDER", help="write each document's JSON here")
    end = arguments.index("--") if "--" in arguments else len(arguments)
    chosen = parser.parse_args(arguments[:end])
    chosen.read_options = tuple(arguments[end + 1 :])
    if not (chosen.folders or chosen.specimens or chosen.against or chosen.show):
        parser.error("name a folder, a number of specimens or a saved run")
    for path in filter(None, (*chosen.folders, chosen.against, chosen.show)):
        if not path.exists():
            parser.error(f"{path} does not exist")
    return chosen


def _path(text):
    return Path(text).absolute()


def _measure(chosen, earlier):
    """Without folders or specimens, the earlier run's are read again."""
    folders, count = chosen.folders, chosen.specimens
    before = earlier and earlier.sample
    if not (folders or count):
        folders, count = list(map(Path, earlier.folders)), before and before.count
    sample = _sample(count, chosen, before) if count else None
    checkout = chosen.checkout.resolve()
    # Keeping recognition reaches into the engine, which another checkout builds differently.
    store = chosen.keep if checkout == checkouts.ROOT else None
    documents = [document for folder in folders for document in _documents_or_exit(folder)]
    with tempfile.TemporaryDirectory() as scratch:
        if sample:
            print(f"Specimens: {count} from seed {sample.seed}, {sample.fonts} fonts", flush=True)
            documents += specimens.specimens(sample, chosen.keep or Path(scratch))
        records = _records(Reader(checkout, chosen.read_options, store), documents, chosen.results)
    return Run(str(checkout), chosen.read_options, tuple(map(str, folders)), sample, records)


def _sample(count, chosen, before):
    usual = before or specimens.Sample(count, random.randrange(_SEEDS), "full")
    seed = usual.seed if chosen.seed is None else chosen.seed
    return specimens.Sample(count, seed, chosen.fonts or usual.fonts)


def _documents_or_exit(folder):
    return documents_in(folder) or sys.exit(f"{folder} has no documents with truth.")


def _records(reader, documents, results_folder):
    records = []
    for document, result in reader.results(documents):
        records.append(Record.of(document, result))
        if results_folder and result and not document.is_unseen:
            _write_result(document, result, results_folder / document.name)
        if len(records) % _PROGRESS_STEP == 0:
            print(f"{len(records)} of {len(documents)} read", file=sys.stderr)
    return records


def _write_result(document, result, path):
    """A specimen is copied there too, since it may exist nowhere else."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".json").write_text(json.dumps(result, ensure_ascii=False), "utf-8")
    if document.source == specimens.SOURCE and path.resolve() != document.path.resolve():
        shutil.copy(document.path, path.parent)
        shutil.copy(document.path.with_suffix(scoring.TRUTH), path.parent)


if __name__ == "__main__":
    main(sys.argv[1:])

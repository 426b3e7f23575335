"""Read every document of a corpus, and export it in every format with every option.

python -m tests.benchmarks.export_all CORPUS [SET...]
"""

import json
import sys
import tempfile
from pathlib import Path

from pagelift._core.document.packed import pack
from pagelift._core.ipc.client import Client
from pagelift._core.ipc.protocol import CountPages, PageCount, PageRead, ReadPage
from pagelift._core.sources.source_file import SourceFile
from tests.benchmarks.fresh_home import fresh_home
from tests.exporting import faults_in_exports


def faults_in(engine, truth):
    path = next(p for p in truth.parent.glob(truth.name.replace("truth.json", "*")) if p != truth)
    file = SourceFile.at(path, json.loads(truth.read_bytes()).get("password"))
    numbers = range(1, engine.submit(CountPages(file)).result(PageCount).count + 1)
    pages = [pack(engine.submit(ReadPage(file, n)).result(PageRead).page) for n in numbers]
    with tempfile.TemporaryDirectory() as folder:
        return [f"{path}: {fault}" for fault in faults_in_exports(file, pages, Path(folder))]


if __name__ == "__main__":
    corpus, *sets = sys.argv[1:]
    truths = [
        p for name in sets or ["*"] for p in sorted(Path(corpus).glob(f"{name}/*.truth.json"))
    ]
    count = 0
    with fresh_home(), Client() as engine:
        for fault in (fault for truth in truths for fault in faults_in(engine, truth)):
            count += 1
            print(fault, flush=True)
    print(f"{len(truths)} documents, {count} faults")
    sys.exit(bool(count))

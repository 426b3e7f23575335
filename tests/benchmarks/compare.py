"""Time Pagelift beside other OCR programs, and score them all.

    .venv/bin/python tests/benchmarks/compare.py CORPUS [--sets a,b] [--backend vulkan] [READER...]

CORPUS has a folder for each set, with NAME.truth.json beside each picture.
A READER is a peer, or a quality followed by any of :layout, :int8 and :fp32.
The peers are installed from PyPI into .venv/peers; Tesseract is used if it is on the PATH.

Every reader stays loaded, and they take turns of a few pages, so that a machine whose speed drifts
slows them all alike. A time runs from the files to the last result.
"""

import argparse
import contextlib
import json
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path
from statistics import mean

import psutil

import scoring
from pagelift._core.document.page import Document
from pagelift._core.exports.formats import export
from pagelift._core.exports.options import ExportOptions
from pagelift._core.ipc.client import Client
from pagelift._core.ipc.protocol import Diagnose, Diagnosis, PageRead, ReadPage
from pagelift._core.read_options import Method, ReadOptions
from pagelift._core.sources.source_file import SourceFile

SETS = "forms,receipts,pages,faxes,tills"
PEERS = ("faster-paddle:small", "faster-paddle:tiny", "rapidocr", "tesseract")
OURS = ("fast", "balanced", "balanced:layout", "best")
PACKAGES = ("faster-paddle==1.0.4", "rapidocr==3.10.0", "onnxruntime==1.32.0")
PAGES_A_TURN = 6


class Ours:
    def __init__(self, name, backend):
        quality, *flags = name.split(":")
        precision = next((flag for flag in flags if flag != "layout"), "auto")
        method = Method(backend=backend, quality=quality, precision=precision)
        self._options = ReadOptions(method=method, layout="layout" in flags)
        self._engine = Client()

    def read(self, paths):
        jobs = [self._engine.submit(ReadPage(SourceFile.at(p), 1, self._options)) for p in paths]
        documents = (Document(source="", pages=(job.result(PageRead).page,)) for job in jobs)
        return [export(document, "json", ExportOptions())[0] for document in documents]

    def close(self):
        self._engine.close()


class Peer:
    def __init__(self, name, python):
        command = [python, Path(__file__).with_name("peer.py"), name]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def read(self, paths):
        self._process.stdin.write("".join(f"{json.dumps(str(p))}\n" for p in paths).encode())
        self._process.stdin.flush()
        texts = [json.loads(self._process.stdout.readline()) for _ in paths]
        return [json.dumps({"pages": [{"text": text}]}).encode() for text in texts]

    def close(self):
        self._process.communicate()


class Entrant:
    def __init__(self, name, options, python):
        others = set(psutil.Process().children())
        is_peer = name in PEERS
        self.reader = Peer(name, python) if is_peer else Ours(name, options.backend)
        (child,) = set(psutil.Process().children()) - others
        # This process stands in for the command line, which is part of our memory.
        self._processes = [child] if is_peer else [child, psutil.Process()]
        self.name, self.seconds, self.peak, self.results = name, 0.0, 0, {}

    def warm_up(self, path):
        self.reader.read([path])
        self._processes += self._processes[0].children()  # a device's worker

    def take_turn(self, paths):
        done = threading.Event()
        threading.Thread(target=self._watch_memory, args=[done], daemon=True).start()
        started = time.perf_counter()
        contents = self.reader.read(paths)
        self.seconds += time.perf_counter() - started
        done.set()
        self.results |= zip(paths, contents, strict=True)

    def scores(self, truths):
        results = {path: json.loads(self.results[path]) for path in truths}
        return scoring.means(scoring.score(truths[path], results[path]) for path in truths)

    def _watch_memory(self, done):
        while not done.wait(0.05):
            with contextlib.suppress(psutil.Error):
                self.peak = max(self.peak, sum(p.memory_info().rss for p in self._processes))


def peers_python():
    folder = Path(sys.prefix, "peers")
    python = folder / Path(sys.executable).relative_to(sys.prefix)
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([python, "-m", "pip", "install", "-q", *PACKAGES], check=True)
    return python


def row(entrant, pages, scores):
    def overall(key):
        values = [means[key] for means in scores.values() if key in means]
        return f"{mean(values):.3f}" if values else ""

    f1 = [f"{means['word_f1']:.3f}" for means in scores.values()]
    # Tesseract is a new process for each page, whose memory is not followed.
    cost = (
        f"{entrant.seconds / pages:.3f}",
        "" if entrant.name == "tesseract" else f"{entrant.peak / 1e6:.0f}",
    )
    return [entrant.name, *cost, *f1, *map(overall, ("order", "flagged", "caught"))]


def main(options):
    sets = options.sets.split(",")
    truths = {name: dict(scoring.documents_in(options.corpus / name)) for name in sets}
    paths = [path for documents in truths.values() for path in documents]
    names = options.readers or [*OURS, *(PEERS if shutil.which("tesseract") else PEERS[:-1])]
    python = peers_python() if set(names) & set(PEERS) else None
    with Client() as engine:
        facts = engine.submit(Diagnose(run_trials=True)).result(Diagnosis)
    print(f"{facts.processor.name}, {facts.processor.threads} threads, {facts.runtime}")
    print(f"{len(paths)} pages on {options.backend}; auto takes {facts.precision}", flush=True)
    entrants = [Entrant(name, options, python) for name in names]
    for entrant in entrants:
        entrant.warm_up(paths[0])
    print("| Reader | s/page | Peak MB |", *(f"F1 {name} |" for name in sets), end=" ")
    print("Order | Flagged | Caught |\n" + "| --- " * (6 + len(sets)) + "|")
    for turn, start in enumerate(range(0, len(paths), PAGES_A_TURN)):
        for entrant in entrants[:: -1 if turn % 2 else 1]:
            entrant.take_turn(paths[start : start + PAGES_A_TURN])
    for entrant in entrants:
        entrant.reader.close()
        scores = {name: entrant.scores(documents) for name, documents in truths.items()}
        print("|", " | ".join(row(entrant, len(paths), scores)), "|")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("readers", nargs="*")
    parser.add_argument("--sets", default=SETS)
    parser.add_argument("--backend", default="cpu", choices=["cpu", "vulkan", "auto"])
    main(parser.parse_intermixed_args())

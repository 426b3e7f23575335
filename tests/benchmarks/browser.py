"""The single HTML file beside tesseract.js, each in a Chromium of its own, taking turns.

    .venv/bin/python tests/benchmarks/browser.py FOLDER... [--peer-every N] [--items]

Build the file first. Processor time and memory are those of all the browser's processes, with
shared memory counted once (Linux only). tesseract.js is installed into app/browser/build/peer.
"""

import argparse
import contextlib
import json
import os
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import psutil

import scoring

PROJECT = Path(__file__).parents[2] / "app" / "browser"
PEER = ("tesseract.js@7.0.0", "@tesseract.js-data/eng@1.0.0")


class Entrant:
    def __init__(self, name):
        variables = {"CHROMIUM": shutil.which("chromium")} | os.environ
        command = ["node", PROJECT / "tests" / "benchmark.mjs"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        self.name, self.process = name, psutil.Popen(command, env=variables, **pipes)
        self.process.stdout.readline()
        print(f"{name}: the empty browser holds {self.megabytes():.0f} MB")
        scoring.show(f"{name}, start", self.ask(name)[1])

    def ask(self, line):
        """The answer, and what it cost."""
        used, start, peak = self.processor_seconds(), time.perf_counter(), 0
        print(line, file=self.process.stdin, flush=True)
        with ThreadPoolExecutor() as pool:
            answer = pool.submit(self.process.stdout.readline)
            while not wait([answer], 0.3).done:
                peak = max(peak, self.megabytes())
        seconds, used = time.perf_counter() - start, self.processor_seconds() - used
        return json.loads(answer.result()), {"s": seconds, "cpu_s": used, "mb": peak}

    def processor_seconds(self):
        return self._total(lambda process: sum(process.cpu_times()[:4]))

    def megabytes(self):
        return self._total(lambda process: process.memory_full_info().pss) / 1e6

    def _total(self, measure):
        total = 0
        for process in self.process.children(recursive=True):
            with contextlib.suppress(psutil.Error):
                total += measure(process)
        return total


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--peer-every", type=int, default=1, metavar="N", help="Nth document")
    parser.add_argument("--items", action="store_true")
    chosen = parser.parse_args()
    install = "npm", "install", "--silent", "--ignore-scripts", "--prefix", PROJECT / "build/peer"
    subprocess.run([*install, *PEER], check=True)
    ours, peer = Entrant("pagelift"), Entrant("tesseract.js")
    for folder in chosen.folders:
        rows = {"pagelift": [], "pagelift, same pages": [], "tesseract.js": []}
        for index, (path, truth) in enumerate(scoring.documents_in(folder)):
            is_shared = index % chosen.peer_every == 0
            for entrant in (ours, peer) if is_shared else (ours,):
                result, cost = entrant.ask(path.absolute())
                rows[entrant.name].append(scoring.score(truth, result) | cost)
                if chosen.items:
                    scoring.show(f"  {path.stem} {entrant.name}", rows[entrant.name][-1])
            if is_shared:
                rows["pagelift, same pages"].append(rows["pagelift"][-1])
        for name, scored in rows.items():
            peak = {"mb": max(scores["mb"] for scores in scored)}
            scoring.show(f"{folder.name} ({len(scored)}) {name}", scoring.means(scored) | peak)
    for entrant in (ours, peer):
        entrant.process.communicate()

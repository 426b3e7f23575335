"""Train the Latin line recogniser into a folder, or go on from the checkpoint in it.

The folder gets checkpoint.pt and recogniser.onnx every few minutes, and when the run is stopped.
Training needs the full collection of fonts, and torch, which is kept out of Pagelift's environment:

    python3 installer/dev/fetch_fonts.py
    .venv/bin/pip install --target build/torch torch==2.13.0
    PYTHONPATH=build/torch .venv/bin/python -m training.recogniser FOLDER
"""

import argparse
import signal
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import fmean
from threading import Event

import cv2
import filelock
import torch

from training.recogniser.batches import Batch, batches
from training.recogniser.export import export
from training.recogniser.trainer import Trainer
from training.specimens.fonts.collection import collection
from training.specimens.lines.stream import lines

_HELD_OUT_LINES = 2000


class FreshBatches(torch.utils.data.IterableDataset):  # type: ignore[misc]
    """Endless batches, seeded by the first step so that a resumed run sees new lines."""

    def __init__(self, arguments: argparse.Namespace, step: int) -> None:
        self._arguments, self._step = arguments, step

    def __iter__(self) -> Iterator[Batch]:
        worker = torch.utils.data.get_worker_info()
        seed = f"training {self._step} {worker.id if worker else 0}"
        return batches(lines(seed, collection(self._arguments.fonts)), self._arguments.batch)


def train(arguments: argparse.Namespace) -> None:
    """Train until the last step, or until the process is asked to end."""
    trainer, checkpoint = Trainer(), arguments.folder / "checkpoint.pt"
    if checkpoint.exists():
        trainer.load(checkpoint)
    unseen = islice(lines("held out", collection(arguments.fonts)), _HELD_OUT_LINES)
    held_out = list(batches(unseen, arguments.batch))
    weights = sum(each.numel() for each in trainer.network.parameters())
    print(f"{weights:,} weights on {trainer.device}, from step {trainer.step}", flush=True)
    source = FreshBatches(arguments, trainer.step)
    loader = torch.utils.data.DataLoader(
        source, batch_size=None, num_workers=arguments.workers, collate_fn=Batch._make
    )
    fresh, stop = iter(loader), Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    while trainer.step < arguments.steps and not stop.is_set():
        start, losses, characters = time.monotonic(), [], 0
        for batch in islice(fresh, arguments.steps - trainer.step):
            losses.append(trainer.learn(batch, arguments.steps))
            characters += sum(map(len, batch.texts))
            if stop.is_set() or time.monotonic() - start > 60 * arguments.minutes:
                break
        speed = characters / (time.monotonic() - start)
        trainer.save(checkpoint)
        export(trainer.network, arguments.folder / "recogniser.onnx")
        print(
            f"step {trainer.step} of {arguments.steps}: loss {fmean(losses):.3f}, "
            f"held-out character errors {trainer.error_rate(held_out):.2%}, "
            f"{speed:.0f} characters a second",
            flush=True,
        )


def main() -> None:
    """Read the command line, and train with the folder locked against a second run."""
    parser = argparse.ArgumentParser(
        prog="python -m training.recogniser",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--steps", type=int, default=100_000, help="in all, resumed runs included")
    parser.add_argument("--batch", type=int, default=12_000, help="pixels of line for each step")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--workers", type=int, default=0, help="processes that draw lines")
    parser.add_argument("--minutes", type=float, default=3, help="between checkpoints")
    parser.add_argument("--fonts", choices=("basic", "full"), default="full")
    arguments = parser.parse_args()
    if min(arguments.steps, arguments.batch, arguments.threads) < 1:
        parser.error("--steps, --batch and --threads must be at least 1")
    torch.set_num_threads(arguments.threads)
    cv2.setNumThreads(1)
    try:
        arguments.folder.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(arguments.folder / "lock", timeout=0):
            train(arguments)
    except filelock.Timeout:
        parser.exit(1, f"Another run is training in {arguments.folder}.\n")
    except (OSError, ValueError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()

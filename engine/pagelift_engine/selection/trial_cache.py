"""The results of trials, remembered for as long as the hardware and the software stay the same."""

import hashlib
import shutil
from pathlib import Path

import msgspec

from pagelift._core.errors import ProblemError
from pagelift._core.files import write_atomically
from pagelift._core.hardware import Trial
from pagelift._core.version import __version__
from pagelift_engine.runtimes.cpu import DESCRIPTION
from pagelift_engine.runtimes.graphs import cache
from pagelift_engine.runtimes.processor import this_processor


class TrialCache:
    """A file for each subject, so that several engines can share them without a lock."""

    def __init__(self) -> None:
        self._unsaved: dict[str, Trial] = {}

    def recall(self, subject: str) -> Trial:
        if subject in self._unsaved:
            return self._unsaved[subject]
        try:
            return msgspec.json.decode(_path(subject).read_bytes(), type=Trial)
        except (OSError, msgspec.DecodeError, UnicodeError):
            return Trial()

    def record(self, subject: str, trial: Trial) -> None:
        try:
            write_atomically(_path(subject), msgspec.json.encode(trial))
        except ProblemError:
            self._unsaved[subject] = trial  # on a full disk it holds for this run
        else:
            self._unsaved.pop(subject, None)

    def forget(self) -> None:
        self._unsaved.clear()
        shutil.rmtree(_folder(), ignore_errors=True)


def _folder() -> Path:
    return cache.folder() / "trials"


def _path(subject: str) -> Path:
    circumstances = repr(
        (subject, __version__, cache.DERIVATION_VERSION, DESCRIPTION, this_processor())
    )
    return _folder() / f"{hashlib.sha256(circumstances.encode()).hexdigest()[:24]}.json"

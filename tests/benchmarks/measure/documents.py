"""The documents to score, with their truth and the rows that they count in."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from tests.benchmarks import scoring

GROUPINGS = ("kind", "channel", "language")
_UNSEEN = "unseen"
# A specimen's boxes are large, and their last digits depend on the processor.
_UNKEPT = frozenset({"pages", "lines", "quad", "transactions"})


@dataclass(frozen=True, eq=False)
class Document:
    path: Path
    truth: dict
    source: str
    """The name of the folder that was asked for."""
    subset: str | None = None
    """The name of its set, if that folder holds sets."""

    @classmethod
    def at(cls, path, source, subset=None):
        truth = json.loads(path.with_suffix(scoring.TRUTH).read_bytes(), object_hook=_kept_part)
        return cls(path, truth, source, subset)

    def truth_with_boxes(self):
        return json.loads(self.path.with_suffix(scoring.TRUTH).read_bytes())

    @property
    def name(self):
        return f"{self.subset or self.source}/{self.path.name}"

    @property
    def is_unseen(self):
        """True in or under a folder named `unseen`. Only means may be shown of such documents."""
        return _UNSEEN in (*self.path.absolute().parts, *self.path.resolve().parts)

    @property
    def labels(self):
        """The groups that it is in. Unseen documents have only sets, as others may hold one."""
        labels = {} if self.is_unseen else {key: self.truth.get(key) for key in GROUPINGS}
        return {key: value for key, value in {"set": self.subset, **labels}.items() if value}

    @property
    def truth_digest(self):
        return hashlib.sha256(json.dumps(self.truth, sort_keys=True).encode()).hexdigest()[:16]

    @property
    def digest(self):
        """Identifies the document and its truth between runs, without naming it."""
        return hashlib.sha256(self.path.read_bytes() + self.truth_digest.encode()).hexdigest()[:16]


def documents_in(folder, source=None):
    """Those with truth beside them, in the folder itself and in its sets."""
    folder = Path(folder)
    source = source or _source_name(folder.absolute())
    sets = sorted(path for path in folder.iterdir() if path.is_dir())
    return [
        Document.at(path, source, None if place == folder else place.name)
        for place in (folder, *sets)
        for path in sorted(place.iterdir())
        if path.is_file() and path.suffix != ".json" and path.with_suffix(scoring.TRUTH).exists()
    ]


def _kept_part(entries):
    return {key: value for key, value in entries.items() if key not in _UNKEPT}


def _source_name(folder):
    """A set of unseen documents is told apart from the corpus's set of the same name."""
    return f"{_UNSEEN}/{folder.name}" if _UNSEEN in folder.parent.parts else folder.name

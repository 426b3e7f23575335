"""A watched folder. It is polled, because network shares send no reliable notice of changes."""

import hashlib
import os
import re
from collections.abc import Mapping
from pathlib import Path

from msgspec import msgpack

from pagelift._batch.inputs import Input, inputs_in, named
from pagelift._batch.journal import Entry, Journal
from pagelift._batch.order import Order
from pagelift._files import Stamp, stamp_of
from pagelift._home import home

POLL_SECONDS = 1.0
_QUIET_SECONDS = 3.0
# A scanner may stop for this long between sheets; after that, the file is taken as it is.
_PATIENCE_SECONDS = 120.0
_ENDINGS = {rb"%PDF": b"%%EOF", rb"\xff\xd8": b"\xff\xd9", rb"\x89PNG": b"IEND"}


class Watcher:
    def __init__(self, folder: Path, destination: Path | None) -> None:
        self._folder, self._destination = folder, destination
        self._seen: dict[Path, tuple[Stamp, float]] = {}
        self._tried: set[bytes] = set()
        self.paths: list[Path] = []
        """Every scan in the folder, at the latest look."""

    def ready(self, done: Mapping[bytes, Entry], now: float) -> dict[Input, Stamp]:
        """The files that are new or changed, and that their writer has finished."""
        paths = (p for p in inputs_in(self._folder, self._destination) if os.path.isfile(p))  # noqa: PTH113
        stamps = {path: stamp_of(path) for path in paths}
        self.paths = list(stamps)
        self._seen = {
            path: seen if (seen := self._seen.get(path)) and seen[0] == stamp else (stamp, now)
            for path, stamp in stamps.items()
            if not self._is_settled(done.get(os.fsencode(path)), stamp)
        }
        finished = [
            path
            for path, (_, since) in self._seen.items()
            if now - since >= _PATIENCE_SECONDS
            or (now - since >= _QUIET_SECONDS and _looks_whole(path))
        ]
        changed = [done[os.fsencode(path)].item for path in finished if os.fsencode(path) in done]
        new = [(p, p.relative_to(self._folder)) for p in finished if os.fsencode(p) not in done]
        items = [*changed, *named(new, (entry.item for entry in done.values()))]
        self._tried |= {item.encoded_path for item in items}
        return {item: stamps[item.path] for item in items}

    def _is_settled(self, entry: Entry | None, stamp: Stamp) -> bool:
        """A file that failed gets one more try at each start: the disk may have been full."""
        if entry is None or entry.stamp != stamp:
            return False
        return entry.result.state != "failed" or entry.item.encoded_path in self._tried


def journal_for(folder: Path, order: Order) -> Journal:
    """One for each choice of folder and outputs, so that a restart reads nothing twice."""
    assert order.destination
    places = [os.fsencode(os.path.realpath(path)) for path in (folder, order.destination)]
    fields = order.template.fields if order.template else []
    key = hashlib.sha256(msgpack.encode([places, sorted(order.formats), fields])).hexdigest()
    return Journal(home() / "watched" / key[:24])


def _looks_whole(path: Path) -> bool:
    try:
        with path.open("rb") as stream:  # Windows refuses this while the scanner holds the file
            head = stream.read(8)
            stream.seek(max(0, stream.seek(0, os.SEEK_END) - 2048))
            tail = stream.read()
    except OSError:
        return False
    endings = (end for start, end in _ENDINGS.items() if re.match(start, head))
    return bool(head) and next(endings, b"") in tail

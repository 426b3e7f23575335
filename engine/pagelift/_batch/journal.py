"""The record of a batch or a watched folder, from which it goes on after a restart."""

import contextlib
import os
import struct
from pathlib import Path

import msgspec
from msgspec import Struct, msgpack

from pagelift._batch.inputs import Input
from pagelift._batch.order import Order, Result
from pagelift._files import Stamp, writing

_LENGTH = struct.Struct(">I")


class Plan(Struct, frozen=True, tag=True, kw_only=True):
    """The first record. Stored under these field names, like `Entry`."""

    order: Order
    inputs: tuple[Input, ...] = ()
    encoded_watched: bytes | None = None

    @property
    def watched(self) -> Path | None:
        return Path(os.fsdecode(self.encoded_watched)) if self.encoded_watched else None


class Entry(Struct, frozen=True, tag=True):
    item: Input
    stamp: Stamp
    result: Result


class Journal:
    """Records are only appended, so a crash can cost at most the last one."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.plan: Plan | None = None
        self.entries: dict[bytes, Entry] = {}
        """The latest for each file, by its encoded path."""
        self._end = 0
        # What precedes a fault holds, and the files after it are read again.
        with contextlib.suppress(OSError, struct.error, msgspec.DecodeError, UnicodeDecodeError):
            self._load(path.read_bytes())

    def begin(self, plan: Plan) -> None:
        self.plan, self.entries, self._end = plan, {}, 0
        self._append(plan)

    def add(self, entry: Entry) -> None:
        self.entries[entry.item.encoded_path] = entry
        self._append(entry)

    def discard(self) -> None:
        with writing(self._path):
            self._path.unlink(missing_ok=True)

    def results(self) -> list[tuple[Input, Result]]:
        return [(entry.item, entry.result) for entry in self.entries.values()]

    def _load(self, content: bytes) -> None:
        decoder: msgpack.Decoder[Plan | Entry] = msgpack.Decoder(Plan | Entry)
        while self._end < len(content):
            start = self._end + _LENGTH.size
            end = start + _LENGTH.unpack_from(content, self._end)[0]
            record = decoder.decode(content[start:end])
            if isinstance(record, Plan):
                self.plan = record
            else:
                self.entries[record.item.encoded_path] = record
            self._end = end

    def _append(self, record: Plan | Entry) -> None:
        body = msgpack.encode(record)
        with writing(self._path):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.touch(0o600)  # a template's values are document text
            with self._path.open("ab") as stream:
                stream.truncate(self._end)
                stream.write(_LENGTH.pack(len(body)) + body)
        self._end += _LENGTH.size + len(body)

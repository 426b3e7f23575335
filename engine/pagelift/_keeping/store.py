"""Results and corrections on this computer, found again by the content of their file."""

import contextlib
import hashlib
import os
import shutil
import sqlite3
import threading
import time
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct, msgpack

from pagelift._files import reading, write_atomically, writing
from pagelift._home import home
from pagelift._keeping import database
from pagelift._packed import PackedPage
from pagelift._problems import Code, ProblemError
from pagelift._wording import printable


class Record(Struct, frozen=True):
    """A page and how the user had it read. Stored under these field names."""

    page: PackedPage
    force_ocr: bool = False
    quarter_turns: int | None = None

    @property
    def has_work(self) -> bool:
        """Whether it holds anything that reading again would not bring back."""
        return self.page.corrected or self.page.checked


class Identity(NamedTuple):
    digest: str
    name: str
    path: Path
    """Where the file was last seen."""
    page_count: int


class Entry(NamedTuple):
    identity: Identity
    pages_with_work: int
    size: int
    changed: float


def adopted_folder() -> Path:
    return home() / "pasted"


def digest_of(path: Path) -> str:
    with reading(), path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


class Store:
    """For any thread. Opens at its first use, and tries again after a failure."""

    def __init__(self) -> None:
        self._path, self._scans = home() / "documents.sqlite", adopted_folder()
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.Lock()

    def load(self, digest: str) -> tuple[list[Record], int]:
        """Also counts the pages that are damaged and left out."""
        with self._transaction() as db:
            rows = db.execute("SELECT record FROM pages WHERE digest = ?", [digest]).fetchall()
        records = [record for (content,) in rows if (record := _decoded(content))]
        return records, len(rows) - len(records)

    def has(self, digest: str) -> bool:
        with self._transaction() as db:
            return bool(db.execute("SELECT 1 FROM documents WHERE digest = ?", [digest]).fetchall())

    def save(self, identity: Identity, records: Iterable[Record], *, replace: bool = True) -> None:
        digest, name, path, page_count = identity
        rows = [(digest, r.page.number, r.has_work, msgpack.encode(r)) for r in records]
        with self._transaction() as db:
            db.execute(
                "INSERT INTO documents VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (digest) "
                "DO UPDATE SET name = ?2, path = ?3, changed = ?5",
                (digest, name, os.fsencode(path), page_count, time.time()),
            )
            conflict = "REPLACE" if replace else "IGNORE"
            db.executemany(f"INSERT OR {conflict} INTO pages VALUES (?, ?, ?, ?)", rows)

    def adopt(self, identity: Identity) -> Identity:
        """Keep a scan that has no lasting file, such as a pasted picture."""
        path = self._scans / identity.digest / identity.path.name
        with writing(path):
            self._scans.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_atomically(path, identity.path.read_bytes())
        return identity._replace(path=path)

    def entries(self) -> list[Entry]:
        """The latest first."""
        with self._transaction() as db:
            rows = db.execute(
                "SELECT digest, name, path, page_count, total(has_work), total(length(record)), "
                "changed FROM documents LEFT JOIN pages USING (digest) "
                "GROUP BY digest ORDER BY changed DESC"
            ).fetchall()
        return [
            Entry(Identity(digest, name, Path(os.fsdecode(path)), count), int(work), int(size), at)
            for digest, name, path, count, work, size, at in rows
        ]

    def forget(self, digests: Iterable[str]) -> None:
        """Their text is overwritten, not just unlisted."""
        rows = [(digest,) for digest in digests]
        with self._transaction() as db:
            db.executemany("DELETE FROM documents WHERE digest = ?", rows)
        with self._transaction() as db:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        for (digest,) in rows:
            shutil.rmtree(self._scans / digest, ignore_errors=True)

    def flush(self) -> None:
        """Wait until what was saved would survive a power cut. Saving goes on meanwhile."""
        if self._connection:
            with (
                database.failures(self._path),
                contextlib.closing(sqlite3.connect(self._path)) as db,
            ):
                db.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def close(self) -> None:
        with self._lock:
            self._disconnect()

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                self._connection = self._connection or database.connect(self._path)
                with database.failures(self._path), self._connection:
                    yield self._connection
            except ProblemError as error:
                if error.problem.code != Code.STORE_DAMAGED:
                    raise
                self._disconnect()
                aside = database.set_aside(self._path)
                raise ProblemError(Code.STORE_DAMAGED, path=printable(aside)) from error

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None


def _decoded(content: bytes) -> Record | None:
    try:
        record = msgpack.decode(content, type=Record)
        zlib.decompress(record.page.content)  # which checks its sum
    except (msgspec.DecodeError, zlib.error, TypeError, UnicodeDecodeError):
        return None
    return record

"""Opening the store's SQLite file: its permissions, its version and its faults."""

import contextlib
import os
import sqlite3
import time
from collections.abc import Iterator
from pathlib import Path

from pagelift._files import writing
from pagelift._problems import Code, ProblemError
from pagelift._wording import printable

_APPLICATION_ID = int.from_bytes(b"PGLF")
# Step n takes the file from version n to n + 1. Released steps never change.
_MIGRATIONS = (
    """
    CREATE TABLE documents (
        digest TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        path BLOB NOT NULL,
        page_count INTEGER NOT NULL,
        changed REAL NOT NULL
    );
    CREATE TABLE pages (
        digest TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
        number INTEGER NOT NULL,
        has_work INTEGER NOT NULL,
        record BLOB NOT NULL,
        PRIMARY KEY (digest, number)
    );
    """,
)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def connect(path: Path) -> sqlite3.Connection:
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        # Only if it is new: closing a second descriptor would drop SQLite's locks.
        with contextlib.suppress(FileExistsError):
            os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o600))  # its journal inherits this
    with failures(path):
        connection = sqlite3.connect(path, check_same_thread=False)
        try:
            _prepare(connection, path)
        except BaseException:
            connection.close()
            raise
    return connection


def set_aside(path: Path) -> Path:
    """A damaged file is kept, because its corrections may yet be recovered."""
    aside = path.with_name(f"damaged-{time.strftime('%Y%m%d-%H%M%S')}-{path.name}")
    with writing(aside):
        for ending in ("", "-wal", "-shm"):
            with contextlib.suppress(FileNotFoundError):
                Path(f"{path}{ending}").rename(f"{aside}{ending}")
    return aside


@contextlib.contextmanager
def failures(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
            raise ProblemError(Code.STORE_DAMAGED, path=printable(path)) from error
        raise ProblemError(Code.CANNOT_KEEP, path=printable(path.parent), reason=error) from error


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > len(_MIGRATIONS):
        raise ProblemError(Code.STORE_IS_NEWER, path=printable(path))
    # A commit reaches the system at once, so it survives a crash. Waiting for the disk is left
    # to `Store.flush`, off the window's thread.
    connection.executescript(
        """
        PRAGMA auto_vacuum = FULL;
        PRAGMA journal_mode = WAL;
        PRAGMA synchronous = NORMAL;
        PRAGMA wal_autocheckpoint = 0;
        PRAGMA secure_delete = ON;
        PRAGMA foreign_keys = ON;
        """
    )
    for number, step in enumerate(_MIGRATIONS[version:], version + 1):
        connection.executescript(
            f"BEGIN; {step} PRAGMA application_id = {_APPLICATION_ID};"
            f"PRAGMA user_version = {number}; COMMIT;"
        )

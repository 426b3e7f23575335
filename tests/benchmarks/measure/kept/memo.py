"""Results on disk, each under the digest of its inputs."""

import hashlib
import io
import pickle
import sqlite3
import threading

import numpy as np
from filelock import FileLock

_PATIENCE = 60  # seconds to wait while another engine writes


class Memo:
    """Any number of threads and processes may share one."""

    def __init__(self, folder):
        self._turn = threading.Lock()
        self._database = sqlite3.connect(
            folder / "results.sqlite", _PATIENCE, isolation_level=None, check_same_thread=False
        )
        with FileLock(folder / "lock"):  # SQLite does not wait its turn to change the journal
            self._database.executescript(
                "PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
                "CREATE TABLE IF NOT EXISTS results (inputs BLOB PRIMARY KEY, result BLOB)"
            )

    def result(self, inputs, compute, links=None):
        """What `compute` returned for these inputs. It is called only if they are new.

        Objects that `links.name_of` names are not stored, but fetched by `links.object_named`.
        """
        key = _digest(inputs)
        if row := self._execute("SELECT result FROM results WHERE inputs = ?", key):
            loader = pickle.Unpickler(io.BytesIO(row[0]))
            if links:
                loader.persistent_load = links.object_named
            return loader.load()
        result, content = compute(), io.BytesIO()
        writer = pickle.Pickler(content, pickle.HIGHEST_PROTOCOL)
        if links:
            writer.persistent_id = links.name_of
        writer.dump(result)
        self._execute("REPLACE INTO results VALUES (?, ?)", key, content.getbuffer())
        return result

    def _execute(self, statement, *values):
        with self._turn:
            return self._database.execute(statement, values).fetchone()


def _digest(inputs):
    """Arrays count by their content, and everything else by its `repr`."""
    digest = hashlib.sha256()
    for value in inputs:
        if isinstance(value, np.ndarray):
            digest.update(f"{value.shape}{value.dtype}".encode())
            digest.update(np.ascontiguousarray(value))
        else:
            digest.update(f"{value!r},".encode(errors="backslashreplace"))
    return digest.digest()

"""Results on disk, each under the digest of its inputs."""

import hashlib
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

    def result(self, inputs, compute):
        """What `compute` returned for these inputs. It is called only if they are new."""
        key = _digest(inputs)
        if row := self._execute("SELECT result FROM results WHERE inputs = ?", key):
            return pickle.loads(row[0])
        result = compute()
        self._execute("REPLACE INTO results VALUES (?, ?)", key, pickle.dumps(result))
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

"""One window for each user: a second launch hands its files to the first."""

import hashlib
import os
import sys
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from pagelift._home import home

_PATIENCE = 10.0  # seconds for a window that is only just starting, or closing
_STEP = 100  # milliseconds
_RECEIVED = b"!"


class Instance(QObject):
    """The channel is a local socket in a private folder, or on Windows a pipe for this user."""

    asked_to_open = Signal(list)

    def __init__(self) -> None:
        super().__init__()
        name = "pagelift-" + hashlib.sha256(os.fsencode(home())).hexdigest()[:16]
        # Qt makes sure that only this user can enter it. On macOS that is the temporary folder.
        places = QStandardPaths.StandardLocation
        folder = QStandardPaths.writableLocation(
            places.RuntimeLocation if sys.platform == "linux" else places.TempLocation
        )
        base = Path(folder or home(), name)
        self.address = name if sys.platform == "win32" else str(base)
        self._lock = QLockFile(f"{base}.lock")
        self._lock.setStaleLockTime(0)  # stale only once its process is gone
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._welcome)

    def claim(self, files: Sequence[Path]) -> bool:
        """Whether this process is to open a window. If not, another one has taken the files."""
        deadline = time.monotonic() + _PATIENCE
        while not self._lock.tryLock(0):
            if (
                self._lock.error() != QLockFile.LockError.LockFailedError
                or time.monotonic() > deadline
            ):
                return True  # a second window is better than none
            if self._hand_over(files):
                return False
            time.sleep(_STEP / 1000)
        QLocalServer.removeServer(self.address)
        self._server.listen(self.address)
        return True

    def release(self) -> None:
        self._server.close()
        self._lock.unlock()

    def _hand_over(self, files: Sequence[Path]) -> bool:
        socket = QLocalSocket()
        socket.connectToServer(self.address)
        if not socket.waitForConnected(_STEP):
            return False
        socket.write(b"".join(os.fsencode(file.absolute()) + b"\0" for file in files) + b"\0\0")
        return socket.waitForReadyRead(round(1000 * _PATIENCE))

    def _welcome(self) -> None:
        while socket := self._server.nextPendingConnection():
            socket.readyRead.connect(partial(self._listen, socket, bytearray()))
            socket.disconnected.connect(socket.deleteLater)

    def _listen(self, socket: QLocalSocket, received: bytearray) -> None:
        received += socket.readAll().data()
        if received.endswith(b"\0\0"):
            socket.write(_RECEIVED)
            socket.disconnectFromServer()
            self.asked_to_open.emit(
                [Path(os.fsdecode(own)) for own in bytes(received).split(b"\0") if own]
            )

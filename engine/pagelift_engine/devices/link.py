"""The engine's end of the pipe to a device worker. Whatever goes wrong becomes a DeviceError."""

from collections.abc import Mapping

import msgspec

from pagelift._child import Child
from pagelift_engine.devices.messages import (
    ANSWERS,
    Answer,
    DeviceError,
    DeviceList,
    Fault,
    ListDevices,
    Request,
)

_WORKER = "pagelift_engine.devices.worker"
_SURVEY_PATIENCE = 20.0


class Link:
    """For one thread at a time. After a fault it stays broken."""

    def __init__(self, environment: Mapping[str, str] | None = None) -> None:
        self._child = Child(_WORKER, ANSWERS, _SURVEY_PATIENCE, environment)
        self._fault: str | None = None

    def ask(self, request: Request, patience: float) -> Answer:
        if self._fault is None:
            self._child.patience = patience
            try:
                self._child.send(request)
                answer = self._child.receive()
            except (EOFError, OSError, ValueError, msgspec.DecodeError):
                answer = Fault("it stopped responding" if self._child.has_hung else "it crashed")
            if not isinstance(answer, Fault):
                return answer
            self.close(answer.reason)
        raise DeviceError(self._fault)

    def close(self, reason: str = "it was shut down") -> None:
        self._fault = self._fault or reason
        self._child.close()


def list_devices() -> DeviceList:
    link = Link()
    try:
        answer = link.ask(ListDevices(), _SURVEY_PATIENCE)
    except DeviceError as error:
        return DeviceList(obstacle=str(error))
    finally:
        link.close()
    assert isinstance(answer, DeviceList)
    return answer

"""What the engine and its device worker say to each other. Each request gets one answer."""

from msgspec import Struct, msgpack

from pagelift._core.hardware import Device
from pagelift._core.ipc.protocol import Message
from pagelift_engine.runtimes.spec import ModelSpec


class Target(Struct, frozen=True, kw_only=True):
    """A graphics device, or else a provider."""

    device: Device | None = None
    provider: str = ""
    provider_device: int | None = None
    options: tuple[tuple[str, str], ...] = ()

    @property
    def name(self) -> str:
        return self.device.name if self.device else self.provider


class Array(Struct, frozen=True):
    dtype: str
    shape: tuple[int, ...]
    content: bytes


class ListDevices(Message, frozen=True):
    pass


class DeviceList(Message, frozen=True):
    devices: tuple[Device, ...] = ()
    obstacle: str = ""


class Run(Message, frozen=True):
    target: Target
    model: ModelSpec
    pictures: Array


class Ran(Message, frozen=True):
    outputs: tuple[Array, ...]


class Fault(Message, frozen=True):
    reason: str


class DeviceError(Exception):
    """The device cannot be trusted with any more work. The argument is the reason."""


Request = ListDevices | Run
Answer = DeviceList | Ran | Fault
REQUESTS: msgpack.Decoder[Request] = msgpack.Decoder(Request)
ANSWERS: msgpack.Decoder[Answer] = msgpack.Decoder(Answer)

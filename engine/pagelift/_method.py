"""The user's choices of how pages are read."""

from typing import Literal

from msgspec import Struct

Backend = Literal["auto", "cpu", "vulkan", "end-to-end"]
Quality = Literal["fast", "balanced", "best"]
Precision = Literal["auto", "int8", "fp32"]


class Method(Struct, frozen=True, kw_only=True):
    backend: Backend = "auto"
    quality: Quality = "balanced"
    precision: Precision = "auto"
    device: int | None = None
    """Its number in `pagelift doctor`."""
    provider: str | None = None
    """An onnxruntime provider to use instead of a backend."""
    provider_options: tuple[tuple[str, str], ...] = ()

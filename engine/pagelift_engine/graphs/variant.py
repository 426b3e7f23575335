"""The forms in which a model can be run."""

from typing import NamedTuple, Self


def is_detector(model: str) -> bool:
    return model.endswith("detector")


class Variant(NamedTuple):
    model: str
    weight_bits: int | None = None
    """None for fp32."""
    is_masked: bool = False
    """See `masking`."""

    @classmethod
    def for_devices(cls, model: str) -> Self:
        return cls(model, is_masked=is_detector(model))

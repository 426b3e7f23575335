"""All that a runtime knows about a model. A spec crosses the pipe to a device worker."""

from msgspec import Struct

from pagelift_models import ModelFile

_LATIN_CLASSES = 640  # a dictionary starts with these


class _Spec(Struct, frozen=True, tag=True):
    name: str
    """It names the model's calibration and its cached graphs."""
    file: ModelFile


class DetectorSpec(_Spec, frozen=True):
    """From a picture of any size to how likely each pixel is to be text."""


class RecogniserSpec(_Spec, frozen=True):
    """From a line to each column's likeliest classes and their probabilities."""

    height: int
    longest_width: int
    column_width: int
    """The px of input for each column of output."""
    class_count: int


ModelSpec = DetectorSpec | RecogniserSpec


def with_logits(class_count: int) -> tuple[range, ...]:
    """The classes whose logits a recogniser's graph gives: the Latin script, and the space."""
    return range(_LATIN_CLASSES), range(class_count - 1, class_count)

"""All that a runtime knows about a model. A spec crosses the pipe to a device worker."""

from msgspec import Struct

from pagelift._core.models import installed
from pagelift_models import BUILT_IN, ModelFile

_LATIN_CLASSES = 640  # a dictionary starts with these


class _Spec(Struct, frozen=True, tag=True):
    name: str
    """It names the model's calibration and its cached graphs."""
    file: ModelFile | None
    """None for a built-in model."""

    @property
    def channels(self) -> int:
        """Of the pictures that it takes: RGB, or grey."""
        return 3 if self.file else 1

    def source(self) -> bytes:
        """Raises ProblemError if a publisher's file is missing or damaged."""
        if self.file:
            return installed.load(self.file)
        return (BUILT_IN / f"{self.name}.onnx").read_bytes()


class DetectorSpec(_Spec, frozen=True):
    """From a picture of any size to maps, of which the first is of the lines' cores."""

    stride: int
    """The px of input for each of a map's."""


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
    if class_count <= _LATIN_CLASSES:
        return (range(class_count),)
    return range(_LATIN_CLASSES), range(class_count - 1, class_count)

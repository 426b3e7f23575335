"""Which models each quality uses, and building the detector and recognisers from them."""

import json
from functools import cache
from typing import Any, NamedTuple

from pagelift._core.models import installed
from pagelift._core.read_options import Quality
from pagelift_engine.ocr.cascade import Cascade
from pagelift_engine.ocr.detector import Detector
from pagelift_engine.ocr.recogniser import HEIGHT, LONGEST_PIECE, STEP, Recogniser
from pagelift_engine.runtimes.graphs.cache import cached
from pagelift_engine.runtimes.interface import Runtime
from pagelift_engine.runtimes.spec import DetectorSpec, ModelSpec, RecogniserSpec
from pagelift_models import MODELS


class Preset(NamedTuple):
    detector: str
    letter_height: float
    """In px, at which to detect. Smaller letters are found less surely, those over 9 no better."""
    quick_stretch: float
    """Of a line's width. The tiny recogniser reads no better for more than 0.95."""
    sure: float
    """See Cascade."""


PRESETS: dict[Quality, Preset] = {
    "fast": Preset("tiny-detector", letter_height=8.5, quick_stretch=0.85, sure=0),
    "balanced": Preset("tiny-detector", letter_height=9, quick_stretch=0.95, sure=0.9),
    "best": Preset("small-detector", letter_height=9, quick_stretch=0.95, sure=1),
}
_QUICK, _CAREFUL = "tiny-recogniser", "small-recogniser"
_CAREFUL_STRETCH = 1.05  # narrow letters need a column of output each


def models_of(quality: Quality) -> tuple[str, ...]:
    return PRESETS[quality].detector, _QUICK, _CAREFUL


@cache
def spec_of(model: str) -> ModelSpec:
    """Raises ProblemError if a recogniser's settings are not installed."""
    file = MODELS[model].graph
    if model not in (_QUICK, _CAREFUL):
        return DetectorSpec(model, file)
    return RecogniserSpec(
        model,
        file,
        height=HEIGHT,
        longest_width=LONGEST_PIECE,
        column_width=STEP,
        class_count=len(classes_of(model)),
    )


def detector_for(quality: Quality, runtime: Runtime) -> Detector:
    model = PRESETS[quality].detector
    settings = _post_processing(model)
    return Detector(
        runtime.graph(spec_of(model)),
        runtime.longest_tile,
        pixel_threshold=settings["thresh"],
        box_threshold=settings["box_thresh"],
        unclip_ratio=settings["unclip_ratio"],
    )


def cascade_for(quality: Quality, runtime: Runtime) -> Cascade:
    preset = PRESETS[quality]

    def recogniser(model: str, stretch: float) -> Recogniser:
        return Recogniser(runtime.graph(spec_of(model)), classes_of(model), stretch)

    return Cascade(
        quick=recogniser(_QUICK, preset.quick_stretch),
        careful=recogniser(_CAREFUL, _CAREFUL_STRETCH),
        sure=preset.sure,
    )


@cache
def classes_of(model: str) -> tuple[str, ...]:
    return "", *_post_processing(model)["character_dict"], " "


@cache
def _post_processing(model: str) -> Any:
    """Kept as JSON, because a dictionary in YAML would add a tenth of a second to each start."""
    settings = installed.load(MODELS[model].settings)

    def as_json() -> bytes:
        import yaml

        return json.dumps(yaml.load(settings, yaml.CSafeLoader)["PostProcess"]).encode()

    return json.loads(cached(f"{model}-settings", settings, as_json))

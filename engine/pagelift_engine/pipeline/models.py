"""Which models each quality uses, and building the detector and recognisers from them."""

from functools import cache
from typing import Any, NamedTuple

import yaml

from pagelift._method import Quality
from pagelift._models import store
from pagelift_engine.pipeline.cascade import Cascade
from pagelift_engine.pipeline.detection import Detector
from pagelift_engine.pipeline.recognition import Recogniser
from pagelift_engine.runtime import Runtime
from pagelift_models import MODELS


class Recipe(NamedTuple):
    detector: str
    letter_height: float
    """In px, at which to detect. Smaller letters are found less surely, those over 9 no better."""
    quick_stretch: float
    """Of a line's width. The tiny recogniser reads no better for more than 0.95."""
    sure: float
    """See Cascade."""


RECIPES: dict[Quality, Recipe] = {
    "fast": Recipe("tiny-detector", letter_height=8.5, quick_stretch=0.85, sure=0),
    "balanced": Recipe("tiny-detector", letter_height=9, quick_stretch=0.95, sure=0.9),
    "best": Recipe("small-detector", letter_height=9, quick_stretch=0.95, sure=1),
}
_QUICK, _CAREFUL = "tiny-recogniser", "small-recogniser"
_CAREFUL_STRETCH = 1.05  # narrow letters need a column of output each


def models_of(quality: Quality) -> tuple[str, ...]:
    return RECIPES[quality].detector, _QUICK, _CAREFUL


def detector_for(quality: Quality, runtime: Runtime) -> Detector:
    model = RECIPES[quality].detector
    settings = _post_processing(model)
    return Detector(
        runtime.graph(model),
        runtime.longest_tile,
        pixel_threshold=settings["thresh"],
        box_threshold=settings["box_thresh"],
        unclip_ratio=settings["unclip_ratio"],
    )


def cascade_for(quality: Quality, runtime: Runtime) -> Cascade:
    recipe = RECIPES[quality]
    return Cascade(
        quick=Recogniser(runtime.graph(_QUICK), classes_of(_QUICK), recipe.quick_stretch),
        careful=Recogniser(runtime.graph(_CAREFUL), classes_of(_CAREFUL), _CAREFUL_STRETCH),
        sure=recipe.sure,
    )


@cache
def classes_of(model: str) -> tuple[str, ...]:
    return "", *_post_processing(model)["character_dict"], " "


@cache
def _post_processing(model: str) -> Any:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)  # ten times as fast, where it exists
    return yaml.load(store.load(MODELS[model].settings), loader)["PostProcess"]

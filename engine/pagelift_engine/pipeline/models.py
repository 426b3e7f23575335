"""Building the detector and recogniser from the verified model files."""

from typing import Any

import yaml

from pagelift._models import store
from pagelift_engine.pipeline.detection import Detector
from pagelift_engine.pipeline.recognition import Recogniser
from pagelift_engine.runtime import Runtime
from pagelift_models import MODELS, Model


def load_detector(runtime: Runtime, size: str) -> Detector:
    model = MODELS[f"{size}-detector"]
    settings = _post_processing(model)
    return Detector(
        runtime.load(store.load(model.graph), concurrent=False),
        pixel_threshold=settings["thresh"],
        box_threshold=settings["box_thresh"],
        unclip_ratio=settings["unclip_ratio"],
    )


def load_recogniser(runtime: Runtime, size: str) -> Recogniser:
    model = MODELS[f"{size}-recogniser"]
    graph = runtime.load(store.load(model.graph), concurrent=True)
    return Recogniser(graph, _post_processing(model)["character_dict"], runtime.threads)


def _post_processing(model: Model) -> Any:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)  # ten times as fast, where it exists
    return yaml.load(store.load(model.settings), loader)["PostProcess"]

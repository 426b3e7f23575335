"""From a publisher's file to the graph that a runtime loads. Importing this loads `onnx`."""

import json

import numpy as np

from pagelift_engine.graphs import int8
from pagelift_engine.graphs.editing import Draft
from pagelift_engine.graphs.masking import mask_padding
from pagelift_engine.graphs.shaping import shaped_detector, shaped_recogniser
from pagelift_engine.graphs.variant import Variant, is_detector


def shaped(model: str, source: bytes) -> Draft:
    return shaped_detector(source) if is_detector(model) else shaped_recogniser(source)


def derive(variant: Variant, source: bytes, calibration: bytes | None) -> bytes:
    draft = shaped(variant.model, source)
    if variant.is_masked:
        mask_padding(draft)
    if calibration and variant.weight_bits:
        layers = {
            name: int8.Figures(**{key: np.array(values) for key, values in figures.items()})
            for name, figures in json.loads(calibration).items()
        }
        int8.quantise(draft, layers, weight_bits=variant.weight_bits)
    return draft.serialised()

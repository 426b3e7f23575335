"""From a publisher's file to the graph that a runtime loads. Importing this loads `onnx`."""

import json

import numpy as np

from pagelift_engine.graphs import int8
from pagelift_engine.graphs.editing import Draft
from pagelift_engine.graphs.shaping import shaped_detector, shaped_recogniser


def shaped(model: str, source: bytes) -> Draft:
    return shaped_detector(source) if model.endswith("detector") else shaped_recogniser(source)


def derive(model: str, source: bytes, calibration: bytes | None, weight_bits: int) -> bytes:
    """In INT8 if there is a calibration."""
    draft = shaped(model, source)
    if calibration:
        layers = {
            name: int8.Figures(**{key: np.array(values) for key, values in figures.items()})
            for name, figures in json.loads(calibration).items()
        }
        int8.quantise(draft, layers, weight_bits=weight_bits)
    return draft.serialised()

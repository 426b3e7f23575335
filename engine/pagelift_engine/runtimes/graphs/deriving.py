"""From a publisher's file to the graph that a runtime loads. Importing this loads `onnx`."""

import json

import numpy as np

from pagelift_engine.runtimes.graphs import int8
from pagelift_engine.runtimes.graphs.editing import EditableGraph
from pagelift_engine.runtimes.graphs.masking import mask_padding
from pagelift_engine.runtimes.graphs.shaping import shaped_detector, shaped_recogniser
from pagelift_engine.runtimes.graphs.variant import Variant
from pagelift_engine.runtimes.spec import DetectorSpec, ModelSpec


def shaped(model: ModelSpec, source: bytes) -> EditableGraph:
    return shaped_detector(source) if isinstance(model, DetectorSpec) else shaped_recogniser(source)


def derive(variant: Variant, source: bytes, calibration: bytes | None) -> bytes:
    graph = shaped(variant.model, source)
    if variant.is_masked:
        mask_padding(graph)
    if calibration and variant.weight_bits:
        layers = {
            name: int8.LayerStatistics(
                **{key: np.array(values) for key, values in statistics.items()}
            )
            for name, statistics in json.loads(calibration).items()
        }
        int8.quantise(graph, layers, weight_bits=variant.weight_bits)
    return graph.serialised()

"""Measure what the models' layers see in use, for INT8. Run it in .venv when a model changes."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import NodeProto

from pagelift._core.models import installed
from pagelift._core.sources.source import Pixels
from pagelift_engine.imaging.pixels import resized
from pagelift_engine.ocr.models import spec_of
from pagelift_engine.ocr.recogniser import fitted
from pagelift_engine.runtimes.graphs.deriving import shaped
from pagelift_engine.runtimes.graphs.editing import EditableGraph
from pagelift_engine.runtimes.spec import DetectorSpec
from worn_pages import worn_pages

TARGET = Path(__file__).parents[2] / "models" / "pagelift_models" / "calibration"
# The numbers of the convolutions to quantise. Those before them lose the most accuracy and gain
# the least time; those after them are few, or work on too few channels to gain.
CONVOLUTIONS = {
    "tiny-detector": range(22, 54),
    "small-detector": range(13, 54),
    "tiny-recogniser": range(10, 35),
    "small-recogniser": range(5, 54),
}
_PAGES = 40
_COVERED = 0.95  # share of the samples whose extremes a range holds; the rest are clipped
_LEAST_CLASSES = 1000


def main() -> None:
    made = list(worn_pages(_PAGES))
    pages = [resized(np.asarray(one.page), 640, 640) for one in made]
    lines = [fitted(np.asarray(line)) for one in made for line in one.lines[::2]]
    TARGET.mkdir(exist_ok=True)
    for name, numbers in CONVOLUTIONS.items():
        model = spec_of(name)
        graph = shaped(model, installed.load(model.file))
        layers = list(_layers(graph, numbers))
        seen = _observe(graph, layers, pages if isinstance(model, DetectorSpec) else lines)
        records = (
            f'"{layer.name}":{json.dumps(_statistics(graph, layer, seen), separators=(",", ":"))}'
            for layer in layers
        )
        (TARGET / f"{name}.json").write_text("{\n" + ",\n".join(records) + "\n}\n", "utf-8")


def _layers(graph: EditableGraph, numbers: range) -> Iterator[NodeProto]:
    """Not the gates, which work on a single pixel and steer whole channels."""
    pooled = set()
    for node in graph.nodes:
        if node.op_type == "GlobalAveragePool" or (
            node.input[0] in pooled and node.op_type != "Mul"
        ):
            pooled.add(node.output[0])
        elif node.op_type == "Conv" and int(node.name.removeprefix("Conv.")) in numbers:
            yield node
        elif node.op_type == "MatMul":
            weights = graph.constants.get(node.input[1])
            if weights is not None and weights.shape[1] > _LEAST_CLASSES:
                yield node


def _observe(
    graph: EditableGraph, layers: list[NodeProto], samples: list[Pixels]
) -> dict[str, NDArray[Any]]:
    """For each tensor and sample, every channel's least, greatest and mean value."""
    outputs = [layer.output[0] for layer in layers if _is_depthwise(graph, layer)]
    graph.outputs = sorted({*(layer.input[0] for layer in layers), *outputs})
    session = onnxruntime.InferenceSession(graph.serialised())
    seen: dict[str, list[Any]] = {name: [] for name in graph.outputs}
    for sample in samples:
        for name, values in zip(seen, session.run(None, {"pixels": sample[None]}), strict=True):
            axes = (0, 2, 3) if values.ndim == 4 else (0, 1)
            seen[name].append([values.min(axes), values.max(axes), values.mean(axes)])
    return {name: np.array(rows) for name, rows in seen.items()}


def _statistics(
    graph: EditableGraph, layer: NodeProto, seen: dict[str, NDArray[Any]]
) -> dict[str, Any]:
    def ranges(tensor: str) -> NDArray[Any]:
        least, greatest, _ = seen[tensor].transpose(1, 0, 2)
        return np.array([np.quantile(least, 1 - _COVERED, 0), np.quantile(greatest, _COVERED, 0)])

    statistics = {"mean_in": seen[layer.input[0]][:, 2].mean(0), "range_in": ranges(layer.input[0])}
    if _is_depthwise(graph, layer):
        statistics["range_out"] = ranges(layer.output[0])
    else:
        # Here one step for all channels is as accurate, and saves a pass over the tensor.
        statistics["range_in"] = np.array(
            [[statistics["range_in"].min()], [statistics["range_in"].max()]]
        )
    shorten = np.vectorize(lambda value: float(f"{value:.2g}"))
    return {key: shorten(values).tolist() for key, values in statistics.items()}


def _is_depthwise(graph: EditableGraph, layer: NodeProto) -> bool:
    return bool(graph.constants[layer.input[1]].shape[1] == 1)


if __name__ == "__main__":
    main()

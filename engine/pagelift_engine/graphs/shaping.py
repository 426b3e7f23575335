"""Rewrites that keep a model's arithmetic and spare the work around it.

Pictures go in as bytes and only what is needed comes out, so little is copied to or from a device.
"""

import numpy as np
from onnx import TensorProto, helper

from pagelift_engine.graphs.editing import Draft, attributes_of
from pagelift_engine.graphs.optimising import optimised
from pagelift_engine.imaging import MID_GREY

_LAYOUT_CHANNELS = 32
_TOP_CLASSES = 3
_GROUP, _TOP_GROUPS = 64, 4
_DETECTOR_MEAN = 255 * np.array([0.485, 0.456, 0.406])
_DETECTOR_DEVIATION = 255 * np.array([0.229, 0.224, 0.225])


def shaped_detector(model: bytes) -> Draft:
    """From RGB pictures to how likely each pixel is to be text, from 0 to 1."""
    draft = _simplified(model)
    _take_pixels(draft, _DETECTOR_MEAN, _DETECTOR_DEVIATION)
    _merge_gates_with_shortcuts(draft)
    return draft


def shaped_recogniser(model: bytes) -> Draft:
    """From RGB lines to each column's likeliest classes and their probabilities."""
    draft = _simplified(model)
    _take_pixels(draft, np.full(3, 127.5), np.full(3, 127.5))
    _keep_top_classes(draft)
    return draft


def with_smaller_features(layout_model: bytes, size: int) -> bytes:
    """Its features are only ever pooled over whole lines, so enlarging them is wasted work."""
    draft = Draft(layout_model)
    for scale in draft.writer("combined").input:
        draft.writer(scale).input[3] = draft.constant(np.array([1, _LAYOUT_CHANNELS, size, size]))
    return optimised(draft.serialised(), for_this_cpu=False)


def _keep_top_classes(draft: Draft) -> None:
    """The likeliest classes lie in the groups with the greatest maxima, which are quick to find.

    So the softmax and the sort see some hundred classes instead of thousands.
    """
    total = draft.writer(draft.writer(draft.outputs[0]).input[0])
    product = draft.writer(total.input[0])
    weights, bias = draft.constants[product.input[1]], draft.constants[total.input[1]]
    lacking = -len(bias) % _GROUP
    product.input[1] = draft.constant(np.pad(weights, ((0, 0), (0, lacking))))
    total.input[1] = draft.constant(np.pad(bias, (0, lacking), constant_values=-100))

    def top(values: str, count: int) -> tuple[str, str]:
        best, places = draft.add("TopK", values, np.array([count])), draft.new_name("places")
        draft.nodes[-1].output.append(places)
        return best, places

    grouped = draft.add("Reshape", total.output[0], np.array([0, 0, -1, _GROUP]))
    _, groups = top(draft.add("ReduceMax", grouped, axes=[3], keepdims=0), _TOP_GROUPS)
    groups = draft.add("Unsqueeze", groups, axes=[3])
    flat = np.array([0, 0, -1])
    members = draft.add("Add", draft.add("Mul", groups, np.int64(_GROUP)), np.arange(_GROUP))
    members = draft.add("Reshape", members, flat)
    scores = draft.add("GatherElements", total.output[0], members, axis=2)
    probabilities, places = top(draft.add("Softmax", scores, axis=2), _TOP_CLASSES)
    draft.outputs = [draft.add("GatherElements", members, places, axis=2), probabilities]


def _simplified(model: bytes) -> Draft:
    draft = Draft(optimised(model, for_this_cpu=False))
    for node in draft.nodes:
        # The same mean, under the name that onnxruntime can compute in its blocked layout.
        if node.op_type == "ReduceMean" and attributes_of(node)["axes"] == [2, 3]:
            node.op_type = "GlobalAveragePool"
            del node.attribute[:]
    return draft


def _take_pixels(draft: Draft, mean: np.ndarray, deviation: np.ndarray) -> None:
    """Fold the normalisation and the BGR order into the first convolution."""
    (first,) = draft.readers(draft.input.name)
    weights, bias = draft.weights_and_bias(first)
    weights = weights / deviation[:, None, None]
    bias = bias + (weights * (MID_GREY - mean)[:, None, None]).sum(axis=(1, 2, 3))
    shape = "batch", "height", "width", 3
    draft.input = helper.make_tensor_value_info("pixels", TensorProto.UINT8, shape)
    rest, draft.nodes = draft.nodes, []
    centred = draft.add("DequantizeLinear", "pixels", 1.0, np.uint8(MID_GREY))
    planes = draft.add("Transpose", centred, perm=[0, 3, 1, 2])
    first.input[:] = [planes, draft.constant(weights[:, ::-1]), draft.constant(bias)]
    draft.nodes += rest


def _merge_gates_with_shortcuts(draft: Draft) -> None:
    """x + x·g becomes x·(g + 1), which passes over the large x once instead of twice."""
    for total in [node for node in draft.nodes if node.op_type == "Add"]:
        if total.input[1] in draft.constants:
            continue
        product = draft.writer(total.input[1])
        if product.op_type == "Mul" and product.input[0] == total.input[0]:
            product.op_type, total.op_type = "Add", "Mul"
            product.input[0] = draft.constant(1.0)

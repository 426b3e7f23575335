"""The trained network as an ONNX file that carries its alphabet."""

import copy
import io
import warnings
from pathlib import Path

import onnx
import torch

from training.recogniser.network import STEP, Recogniser
from training.specimens.lines.stream import CHARACTERS, HEIGHT


def export(network: Recogniser, path: Path) -> None:
    """Write a graph from `pixels` to `logits`, whose class 0 is CTC's blank."""
    file = io.BytesIO()
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            copy.deepcopy(network).cpu().eval(),
            (torch.zeros(1, 1, HEIGHT, 64),),
            file,
            input_names=["pixels"],
            output_names=["logits"],
            dynamic_axes={"pixels": {0: "lines", 3: "width"}, "logits": {0: "lines", 1: "columns"}},
            opset_version=17,
            dynamo=False,  # the newer exporter needs further packages
        )
    model = onnx.load_from_string(file.getvalue())
    facts = {"alphabet": CHARACTERS, "height": str(HEIGHT), "step": str(STEP)}
    onnx.helper.set_model_props(model, facts)
    draft = path.with_suffix(".part")
    draft.write_bytes(model.SerializeToString())
    draft.replace(path)

"""A trained network as an ONNX file, and what its outputs mean as JSON."""

import copy
import io
import json
import warnings
from pathlib import Path

import torch

from pagelift._core.files import write_atomically
from training.networks.network import Network


def export(network: Network, folder: Path) -> None:
    file, inputs = io.BytesIO(), network.sample()
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            copy.deepcopy(network).cpu().eval(),
            tuple(inputs.values()),
            file,
            input_names=list(inputs),
            output_names=network.outputs,
            dynamic_axes=dict.fromkeys(inputs, network.free_axes),
            opset_version=17,
            dynamo=False,  # the newer exporter needs further packages
        )
    write_atomically(folder / f"{network.name}.onnx", file.getvalue())
    facts = json.dumps(network.facts, ensure_ascii=False, indent=2) + "\n"
    write_atomically(folder / f"{network.name}.json", facts.encode())

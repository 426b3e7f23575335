"""Work in the shape that suits a GPU: batches of a few fixed sizes.

So each shader compiles once, and the same buffers serve every page.
"""

from collections import defaultdict, deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from pagelift._sources.source import Pixels
from pagelift_engine.devices import graphics
from pagelift_engine.devices.arrays import packed, unpacked
from pagelift_engine.devices.link import Link
from pagelift_engine.devices.messages import DeviceError, Ran, Run, Target
from pagelift_engine.graphs import cache as graphs
from pagelift_engine.graphs.variant import Variant, is_detector
from pagelift_engine.imaging import MID_GREY
from pagelift_engine.pipeline.models import classes_of
from pagelift_engine.pipeline.recognition import HEIGHT, LONGEST_PIECE, STEP
from pagelift_engine.runtime import Graph, Outputs

_TILE_SIDES = 512, 1024
_LINE_WIDTHS = tuple(LONGEST_PIECE >> halvings for halvings in range(4, -1, -1))
_BATCHES = 1, 4, 16
_BATCH_WIDTH = 4096  # all its lines together; this bounds the memory on the device
# Seconds. The first call with a size compiles its shaders.
_FIRST_PATIENCE, _PATIENCE = 90.0, 20.0


class _Shape(NamedTuple):
    model: str
    height: int
    width: int

    @property
    def batches(self) -> list[int]:
        if is_detector(self.model):
            return [1]
        return [count for count in _BATCHES if count * self.width <= _BATCH_WIDTH]


class DeviceRuntime:
    """Its graphs raise DeviceError."""

    threads = 64  # enough lines in hand to fill the batches
    longest_tile = _TILE_SIDES[-1]

    def __init__(self, target: Target) -> None:
        self.target = target
        self.name = target.provider or "vulkan"
        self._link = Link(graphics.environment_for(target.device) if target.device else None)
        self._sender = ThreadPoolExecutor(1)
        self._waiting = defaultdict[_Shape, deque[tuple[Pixels, Future[Outputs]]]](deque)
        self._compiled: set[tuple[_Shape, int]] = set()
        self._derived: set[str] = set()

    def graph(self, model: str) -> Graph:
        if model not in self._derived:
            # Here, so that a missing model is not blamed on the device.
            graphs.graph(Variant.for_devices(model))
            self._derived.add(model)
        return partial(self._run, model)

    def warm_up(self, models: Sequence[str]) -> None:
        for model in models:
            self.graph(model)
            for shape in (_Shape(model, *size) for size in product(*_sizes(model))):
                blank = np.full((shape.height, shape.width, 3), MID_GREY, np.uint8)
                for count in shape.batches:
                    if (shape, count) not in self._compiled:
                        self._sender.submit(self._compute, shape, [blank] * count).result()

    def close(self) -> None:
        self._link.close()

    def _run(self, model: str, picture: Pixels) -> Outputs:
        height, width = picture.shape[:2]
        heights, widths = _sizes(model)
        shape = _Shape(
            model, min(h for h in heights if h >= height), min(w for w in widths if w >= width)
        )
        ticket = Future[Outputs]()
        self._waiting[shape].append((picture, ticket))
        self._sender.submit(self._send_batch, shape)
        if is_detector(model):
            return [output[:, :height, :width] for output in ticket.result()]
        return [output[: width // STEP] for output in ticket.result()]

    def _send_batch(self, shape: _Shape) -> None:
        """Takes the pictures that gathered while the device was busy, if any are left."""
        waiting = self._waiting[shape]
        count = max((count for count in shape.batches if count <= len(waiting)), default=0)
        if not (batch := [waiting.popleft() for _ in range(count)]):
            return
        try:
            outputs = self._compute(shape, [picture for picture, _ in batch])
        except Exception as error:  # noqa: BLE001 (it is raised again in each caller)
            for _, ticket in batch:
                ticket.set_exception(error)
        else:
            for index, (_, ticket) in enumerate(batch):
                ticket.set_result([output[index] for output in outputs])

    def _compute(self, shape: _Shape, pictures: Sequence[Pixels]) -> Outputs:
        padded = np.stack([_padded(picture, shape) for picture in pictures])
        patience = _PATIENCE if (shape, len(pictures)) in self._compiled else _FIRST_PATIENCE
        answer = self._link.ask(Run(self.target, shape.model, packed(padded)), patience)
        assert isinstance(answer, Ran)
        self._compiled.add((shape, len(pictures)))
        outputs = [unpacked(output) for output in answer.outputs]
        if fault := _fault_in(shape.model, outputs):
            self._link.close(fault)
            raise DeviceError(fault)
        return outputs


def _sizes(model: str) -> tuple[Sequence[int], Sequence[int]]:
    return (_TILE_SIDES, _TILE_SIDES) if is_detector(model) else ((HEIGHT,), _LINE_WIDTHS)


def _padded(picture: Pixels, shape: _Shape) -> Pixels:
    """With grey, as the recognisers were trained. A detector also gets its mask."""
    height, width = picture.shape[:2]
    channels = 4 if is_detector(shape.model) else 3
    padded = np.full((shape.height, shape.width, channels), MID_GREY, np.uint8)
    padded[:height, :width, :3] = picture
    padded[:height, :width, 3:] += 1
    return padded


def _fault_in(model: str, outputs: Outputs) -> str | None:
    probabilities = outputs[-1]
    if not np.isfinite(probabilities).all():
        return "it returned NaN"
    if is_detector(model):
        return None
    # A lost device may give back zeros and no error, but some class is always the likeliest.
    if not (probabilities[..., 0] > 0).all():
        return "it returned nothing"
    if not 0 <= outputs[0].min() <= outputs[0].max() < len(classes_of(model)):
        return "it returned nonsense"
    return None

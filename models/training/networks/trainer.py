"""A run of training that can be stopped and taken up again."""

import io
from pathlib import Path
from typing import Any

import torch
from torch import nn
from torch.optim import swa_utils

from pagelift._core.files import write_atomically
from training.networks.network import Network

_RATE, _DECAY = 3e-3, 0.03
_WARM_UP = 200  # steps
# The last shares of the steps: the rate falls to nothing, and batch norm keeps its statistics.
_FALL, _SETTLING = 0.7, 0.1
_AVERAGE_EVERY, _AVERAGE_KEEPS = 5, 0.98


class Trainer:
    """The network, its optimisers and the count of steps. It uses CUDA where there is any."""

    def __init__(self, network: Network) -> None:
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        self.network, self.step = network.to(self.device), 0
        self._average = swa_utils.AveragedModel(
            network, multi_avg_fn=swa_utils.get_ema_multi_avg_fn(_AVERAGE_KEEPS), use_buffers=True
        )
        matrices = network.matrices()
        others = [each for each in network.parameters() if each not in set(matrices)]
        self._optimisers = [
            torch.optim.Muon(matrices, weight_decay=_DECAY, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0, fused=True),
        ]

    @property
    def result(self) -> Network:
        """The average of the latest weights, which is of use long before the rate has fallen."""
        network: Network = self._average.module.eval()
        return network

    def learn(self, batch: Any, steps: int) -> float:
        """Take one of `steps` steps, and return the loss."""
        left = 1 - self.step / steps
        for module in self.network.modules():
            module.training = left > _SETTLING or not isinstance(module, nn.BatchNorm2d)
        loss = self.network.loss(batch)
        loss.backward()
        nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        rate = _RATE * min(1, (self.step + 1) / _WARM_UP, left / _FALL)
        for optimiser in self._optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
            optimiser.zero_grad()
        self.step += 1
        if self.step % _AVERAGE_EVERY == 0:
            self._average.update_parameters(self.network)
        return float(loss.detach())

    def save(self, path: Path) -> None:
        parts = [part.state_dict() for part in (self.network, self._average, *self._optimisers)]
        file = io.BytesIO()
        torch.save({"facts": self.network.facts, "step": self.step, "parts": parts}, file)
        write_atomically(path, file.getvalue())

    def load(self, path: Path) -> None:
        """Go on from a checkpoint. It raises ValueError if the outputs have changed since."""
        state = torch.load(path, map_location=self.device, weights_only=True)
        if state["facts"] != self.network.facts:
            raise ValueError(f"{path} was trained for other outputs. Choose a new folder.")
        self.step = state["step"]
        parts = self.network, self._average, *self._optimisers
        for part, saved in zip(parts, state["parts"], strict=True):
            part.load_state_dict(saved)

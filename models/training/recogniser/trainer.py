"""A run of training that can be stopped and taken up again."""

import os
from pathlib import Path

import torch
from rapidfuzz.distance import Levenshtein
from torch import Tensor
from torch.nn import functional

from training.recogniser.alphabet import BLANK, decoded, encoded
from training.recogniser.batches import Batch
from training.recogniser.network import STEP, Recogniser
from training.specimens.lines.stream import CHARACTERS

_RATE, _DECAY = 3e-3, 0.03
_WARM_UP = 200  # steps
_FALL = 0.7  # the last share of the steps, in which the rate falls to nothing


class Trainer:
    """The network, its optimisers and the count of steps. It uses CUDA where there is any."""

    def __init__(self) -> None:
        torch.manual_seed(0)
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        self.network = Recogniser(len(CHARACTERS) + 1).to(self.device)
        self.step = 0
        matrices = self.network.matrices()
        others = [each for each in self.network.parameters() if each not in set(matrices)]
        self._optimisers = [
            torch.optim.Muon(matrices, weight_decay=_DECAY, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0, fused=True),
        ]

    def learn(self, batch: Batch, steps: int) -> float:
        """Take one of `steps` steps, and return the loss for each character."""
        rate = _RATE * min(1, (self.step + 1) / _WARM_UP, (1 - self.step / steps) / _FALL)
        self.network.train()
        targets = encoded("".join(batch.texts))
        loss = functional.ctc_loss(
            self._logits(batch).log_softmax(2).transpose(0, 1),
            torch.tensor(targets, dtype=torch.long, device=self.device),
            _columns(batch),
            [len(text) for text in batch.texts],
            blank=BLANK,
            reduction="sum",
            zero_infinity=True,
        ) / (len(targets) + 1)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        for optimiser in self._optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
            optimiser.zero_grad()
        self.step += 1
        return float(loss.detach())

    def error_rate(self, batches: list[Batch]) -> float:
        """Return the edit distance of the greedy readings for each true character."""
        self.network.eval()
        errors = 0
        for batch in batches:
            with torch.no_grad():
                best = self._logits(batch).argmax(2).tolist()
            for classes, columns, text in zip(best, _columns(batch), batch.texts, strict=True):
                errors += Levenshtein.distance(decoded(classes[:columns]), text)
        return errors / sum(len(text) for batch in batches for text in batch.texts)

    def save(self, path: Path) -> None:
        """Write a checkpoint, which replaces the last one only when it is whole."""
        state = {
            "alphabet": CHARACTERS,
            "step": self.step,
            "network": self.network.state_dict(),
            "optimisers": [optimiser.state_dict() for optimiser in self._optimisers],
        }
        draft = path.with_suffix(".part")
        with draft.open("wb") as file:
            torch.save(state, file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)

    def load(self, path: Path) -> None:
        """Go on from a checkpoint. It raises ValueError if the alphabet has changed since."""
        state = torch.load(path, map_location=self.device, weights_only=True)
        if state["alphabet"] != CHARACTERS:
            raise ValueError(f"{path} was trained on another alphabet. Choose a new folder.")
        self.step = state["step"]
        self.network.load_state_dict(state["network"])
        for optimiser, saved in zip(self._optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(saved)

    def _logits(self, batch: Batch) -> Tensor:
        pixels = torch.from_numpy(batch.pixels).to(self.device).float()
        with torch.autocast(self.device, torch.bfloat16):
            return self.network(pixels).float()


def _columns(batch: Batch) -> list[int]:
    return [-(-width // STEP) for width in batch.widths]

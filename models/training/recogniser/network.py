"""The network: convolutions down to columns, then residual blocks along the line."""

import torch
from torch import Tensor, nn
from torch.nn import functional

STEP = 4
"""Pixels of input for each column of output."""
_FEATURES = 192
_KERNELS = 5, 7, 9, 9, 11  # with the convolutions, a column sees 80 px to either side
_LEAST_DEVIATION = 4  # grey levels, so that the noise of blank paper is not blown up


class Convolution(nn.Module):  # type: ignore[misc]
    """A convolution with batch norm and ReLU. Its weights are a matrix, as Muon needs them."""

    def __init__(self, inputs: int, outputs: int, size: int, stride: tuple[int, int]) -> None:
        super().__init__()
        self.shape, self.stride = (outputs, size, size, inputs), stride
        self.weight = nn.Linear(size * size * inputs, outputs).weight
        self.norm = nn.BatchNorm2d(outputs)

    def forward(self, pictures: Tensor) -> Tensor:
        kernel = self.weight.view(self.shape).permute(0, 3, 1, 2)
        found = functional.conv2d(pictures, kernel, None, self.stride, self.shape[1] // 2)
        return functional.relu(self.norm(found), inplace=True)


class Block(nn.Module):  # type: ignore[misc]
    """Mixes each feature along the line, then the features of each column."""

    def __init__(self, kernel: int) -> None:
        super().__init__()
        self.along = nn.Conv2d(_FEATURES, _FEATURES, (1, kernel), padding="same", groups=_FEATURES)
        self.across = nn.Sequential(
            nn.LayerNorm(_FEATURES),
            nn.Linear(_FEATURES, 2 * _FEATURES),
            nn.ReLU(),
            nn.Linear(2 * _FEATURES, _FEATURES),
        )

    def forward(self, columns: Tensor) -> Tensor:
        mixed = self.along(columns.permute(0, 3, 1, 2)).permute(0, 2, 3, 1)
        return columns + self.across(columns + mixed)


class Recogniser(nn.Module):  # type: ignore[misc]
    """Takes grey levels as (lines, 1, 32, width), and gives logits as (lines, columns, classes)."""

    def __init__(self, classes: int) -> None:
        super().__init__()
        self.stem = nn.Sequential(
            Convolution(1, 24, 5, (2, 2)),
            Convolution(24, 48, 3, (2, 2)),
            Convolution(48, 96, 3, (2, 1)),
        )
        self.gather = nn.Linear(4 * 96, _FEATURES)
        self.blocks = nn.Sequential(*map(Block, _KERNELS))
        self.head = nn.Sequential(nn.LayerNorm(_FEATURES), nn.Linear(_FEATURES, classes))

    def forward(self, pixels: Tensor) -> Tensor:
        centred = pixels - pixels.mean((2, 3), keepdim=True)
        deviation = torch.sqrt((centred * centred).mean((2, 3), keepdim=True))
        found = self.stem(centred / (deviation + _LEAST_DEVIATION))
        columns = self.gather(found.permute(0, 3, 2, 1).flatten(2))
        return self.head(self.blocks(columns.unsqueeze(1)).squeeze(1))

    def matrices(self) -> list[Tensor]:
        """List the weights of the hidden layers that are matrices."""
        hidden = nn.ModuleList([self.stem[1:], self.gather, self.blocks])
        return [weight for weight in hidden.parameters() if weight.ndim == 2]

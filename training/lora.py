"""Training only a low-rank difference from the base, and saving it as `models.adapters` reads it."""

from __future__ import annotations

from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn.utils import parametrize

_WRAPPER = "parametrizations.weight.0"


class _LowRank(nn.Module):
    def __init__(self, layer: nn.Linear, rank: int) -> None:
        super().__init__()
        self.down = nn.Parameter(torch.randn(rank, layer.in_features) * layer.in_features**-0.5)
        self.up = nn.Parameter(torch.zeros(layer.out_features, rank))

    def forward(self, weight: Tensor) -> Tensor:
        return weight + self.up @ self.down


def add_adapter(encoder: nn.Module, rank: int) -> None:
    """Freeze the matrices and the word vectors; biases and norms stay trainable."""
    for parameter in encoder.parameters():
        parameter.requires_grad_(parameter.dim() == 1)
    for layer in [module for module in encoder.modules() if isinstance(module, nn.Linear)]:
        parametrize.register_parametrization(layer, "weight", _LowRank(layer, rank))


def trained_parameters(model: nn.Module) -> dict[str, nn.Parameter]:
    return {name: parameter for name, parameter in model.named_parameters() if parameter.requires_grad}


def save_adapter(model: nn.Module, path: Path) -> None:
    tensors = {
        name.replace(_WRAPPER, "weight"): parameter.detach().half().cpu()
        for name, parameter in trained_parameters(model).items()
    }
    save_file(tensors, path)

"""Training only a low-rank difference from the base, and saving it as `models.networks` reads it."""

from __future__ import annotations

from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn.functional import linear


class _AdaptedLinear(nn.Module):
    def __init__(self, layer: nn.Linear, rank: int, dtype: torch.dtype) -> None:
        super().__init__()
        self.weight = nn.Parameter(layer.weight.to(dtype), requires_grad=False)
        self.bias = layer.bias
        self.down = nn.Parameter(torch.randn(rank, layer.in_features) * layer.in_features**-0.5)
        self.up = nn.Parameter(torch.zeros(layer.out_features, rank))

    def forward(self, states: Tensor) -> Tensor:
        states = states.to(self.weight.dtype)
        return linear(states, self.weight, self.bias) + linear(linear(states, self.down), self.up)


def add_adapter(encoder: nn.Module, rank: int, dtype: torch.dtype) -> None:
    """Freeze the matrices, in `dtype`; biases and norms stay trainable."""
    for parameter in encoder.parameters():
        parameter.requires_grad_(parameter.dim() == 1)
    for name, module in list(encoder.named_modules()):
        if isinstance(module, nn.Linear):
            encoder.set_submodule(name, _AdaptedLinear(module, rank, dtype))


def trained_parameters(model: nn.Module) -> dict[str, nn.Parameter]:
    return {name: parameter for name, parameter in model.named_parameters() if parameter.requires_grad}


def save_adapter(model: nn.Module, path: Path) -> None:
    save_file({name: parameter.detach().half().cpu() for name, parameter in trained_parameters(model).items()}, path)

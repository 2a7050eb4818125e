"""Our weights, stored as the difference from a public base.

A layer's difference is low-rank, `<layer>.up @ <layer>.down`; biases, norms and heads are stored whole.
"""

from __future__ import annotations

from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import nn

from models.errors import VisaoError

WEIGHTS = Path(__file__).parent / "weights"


def adapter_path(name: str) -> Path:
    return WEIGHTS / f"{name}.safetensors"


@torch.no_grad()
def merge_adapter(model: nn.Module, path: Path) -> None:
    try:
        tensors = load_file(path)
    except (OSError, SafetensorError) as error:
        raise VisaoError(f"Cannot read the weights in {path} ({error}). Install Visao again.") from error
    for name, tensor in tensors.items():
        if name.endswith(".up"):
            layer = name.removesuffix(".up")
            weight = model.get_parameter(f"{layer}.weight")
            weight.copy_(weight.float() + (tensor.float() @ tensors[f"{layer}.down"].float()).to(weight.device))
        elif not name.endswith(".down"):
            model.get_parameter(name).copy_(tensor)

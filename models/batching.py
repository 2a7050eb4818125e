"""Running an encoder over many texts with little padding."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Encoding
from torch import Tensor

Floats = NDArray[np.float32]

# Tokens a batch: a CPU gains nothing from more, and a small GPU holds this many.
_BATCH_TOKENS = {"cpu": 2048, "cuda": 16384}
# A CPU pays for padding in full, so a text this much shorter than the longest starts a new batch.
_SHORTEST_SHARE = {"cpu": 0.7, "cuda": 0.0}
# Kernels are compiled for each shape; rounding lengths up keeps the shapes few.
_LENGTH_STEP = 8


def padded_length(tokens: int) -> int:
    return -(-tokens // _LENGTH_STEP) * _LENGTH_STEP


def pad(encodings: Sequence[Encoding], pad_id: int) -> tuple[Tensor, Tensor]:
    """Token ids and their attention mask."""
    length = padded_length(max(map(len, encodings)))
    ids = torch.tensor([encoding.ids + [pad_id] * (length - len(encoding)) for encoding in encodings])
    return ids, (torch.arange(length) < torch.tensor([[len(encoding)] for encoding in encodings])).long()


def length_batches(lengths: Sequence[int], device: str) -> Iterator[list[int]]:
    batch: list[int] = []
    for position in sorted(range(len(lengths)), key=lambda position: -lengths[position]):
        longest = lengths[batch[0]] if batch else 0
        if longest * (len(batch) + 1) > _BATCH_TOKENS[device] or lengths[position] < _SHORTEST_SHARE[device] * longest:
            yield batch
            batch = []
        batch.append(position)
    if batch:
        yield batch


@torch.inference_mode()
def run_batched(
    forward: Callable[[Tensor, Tensor], Tensor], encodings: Sequence[Encoding], pad_id: int, device: torch.device
) -> list[Floats]:
    """One output for each encoding, in their order."""
    outputs: dict[int, Floats] = {}
    for batch in length_batches([len(encoding) for encoding in encodings], device.type):
        ids, mask = pad([encodings[position] for position in batch], pad_id)
        outputs.update(zip(batch, forward(ids.to(device), mask.to(device)).float().cpu().numpy(), strict=True))
    return [outputs[position] for position in range(len(encodings))]

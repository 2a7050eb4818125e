"""Running an encoder over many texts with little padding."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, Protocol

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]
Device = Literal["cpu", "cuda"]

# Tokens a batch: more would spill out of a CPU's cache, and a small GPU holds this many.
_BATCH_TOKENS = {"cpu": 768, "cuda": 16384}
# A CPU pays for padding in full, so a text this much shorter than the longest starts a new batch.
_SHORTEST_SHARE = {"cpu": 0.85, "cuda": 0.0}


class Encoder(Protocol):
    """A network, ready to run on a device."""

    device: Device

    def __call__(self, ids: Ints, mask: Ints) -> Floats: ...


def pad(texts: Sequence[Sequence[int]]) -> tuple[Ints, Ints]:
    """Token ids and their attention mask. The mask hides the padding, so any id serves for it."""
    lengths = np.array([len(ids) for ids in texts])
    mask = np.arange(lengths.max()) < lengths[:, None]
    padded = np.zeros(mask.shape, dtype=np.int64)
    padded[mask] = np.concatenate(texts)
    return padded, mask.astype(np.int64)


def length_batches(lengths: Sequence[int], most_tokens: int, shortest_share: float) -> Iterator[list[int]]:
    batch: list[int] = []
    for position in sorted(range(len(lengths)), key=lambda position: -lengths[position]):
        longest = lengths[batch[0]] if batch else 0
        if longest * (len(batch) + 1) > most_tokens or lengths[position] < shortest_share * longest:
            yield batch
            batch = []
        batch.append(position)
    if batch:
        yield batch


def run_batched(encoder: Encoder, texts: Sequence[Sequence[int]]) -> list[Floats]:
    """One output for each text of token ids, in their order."""
    outputs: dict[int, Floats] = {}
    device = encoder.device
    for batch in length_batches([len(ids) for ids in texts], _BATCH_TOKENS[device], _SHORTEST_SHARE[device]):
        outputs.update(zip(batch, encoder(*pad([texts[position] for position in batch])), strict=True))
    return [outputs[position] for position in range(len(texts))]

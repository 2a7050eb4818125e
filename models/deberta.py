"""A faster attention for mDeBERTa with the same result.

The stock one projects all 512 position vectors in every layer of every call, which costs more than a short text does.
"""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor, nn


class CachedPositionAttention(nn.Module):
    def __init__(self, stock: Any) -> None:
        super().__init__()
        self.query_proj: nn.Linear = stock.query_proj
        self.key_proj: nn.Linear = stock.key_proj
        self.value_proj: nn.Linear = stock.value_proj
        self.heads: int = stock.num_attention_heads
        self._positions: tuple[Tensor, Tensor] | None = None

    def _by_head(self, states: Tensor) -> Tensor:
        return states.view(*states.shape[:-1], self.heads, -1).transpose(-2, -3)

    def _projected(self, positions: Tensor) -> tuple[Tensor, Tensor]:
        projected = self._positions
        if projected is None or self.training:
            projected = self._by_head(self.query_proj(positions)), self._by_head(self.key_proj(positions))
        self._positions = None if self.training else projected
        return projected

    def forward(
        self, states: Tensor, mask: Tensor, *_flags: object, relative_pos: Tensor, rel_embeddings: Tensor, **_: object
    ) -> tuple[Tensor, None]:
        query, key, value = (self._by_head(proj(states)) for proj in (self.query_proj, self.key_proj, self.value_proj))
        position_query, position_key = self._projected(rel_embeddings)
        # Only distances that occur in a text of this length are needed.
        length, middle = states.shape[1], len(rel_embeddings) // 2
        low, high = max(0, middle - length), min(2 * middle, middle + length)
        index = (relative_pos + middle - low).clamp(0, high - low - 1).expand(len(states), self.heads, -1, -1)
        # By hand, as the fused attention kernel is several times slower on a CPU once it is given a bias.
        scores = query @ key.mT
        scores += (query @ position_key[:, low:high].mT).gather(-1, index)
        scores += (key @ position_query[:, low:high].mT).gather(-1, index.mT).mT
        scores *= (3 * query.shape[-1]) ** -0.5
        attended = scores.masked_fill_(mask[:, :, :1] == 0, -torch.inf).softmax(-1) @ value
        return attended.transpose(1, 2).flatten(2), None


def speed_up(encoder: Any) -> None:
    for layer in encoder.encoder.layer:
        layer.attention.self = CachedPositionAttention(layer.attention.self).train(encoder.training)

"""A faster attention for mDeBERTa with the same result.

The stock one projects all 512 position vectors in every layer of every call, which costs more than a short text does.
"""

from __future__ import annotations

from typing import Any

from torch import Tensor, nn

_HIDDEN = 1e4  # taken from the scores of padding


class CachedPositionAttention(nn.Module):
    def __init__(self, stock: Any) -> None:
        super().__init__()
        self.query_proj: nn.Linear = stock.query_proj
        self.key_proj: nn.Linear = stock.key_proj
        self.value_proj: nn.Linear = stock.value_proj
        self.heads: int = stock.num_attention_heads
        self.head_width: int = stock.attention_head_size
        self.middle: int = stock.pos_ebd_size
        self._positions: tuple[Tensor, Tensor] | None = None

    def _by_head(self, states: Tensor) -> Tensor:
        return states.reshape(*states.shape[:-1], self.heads, self.head_width).transpose(-2, -3)

    def _projected(self, positions: Tensor) -> tuple[Tensor, Tensor]:
        projected = self._positions
        if projected is None or self.training:
            query, key = (self._by_head(proj(positions)).transpose(1, 2) for proj in (self.query_proj, self.key_proj))
            projected = query.contiguous(), key.contiguous()
        self._positions = None if self.training else projected
        return projected

    def forward(
        self, states: Tensor, mask: Tensor, *_flags: object, relative_pos: Tensor, rel_embeddings: Tensor, **_: object
    ) -> tuple[Tensor, None]:
        query, key, value = (self._by_head(proj(states)) for proj in (self.query_proj, self.key_proj, self.value_proj))
        position_query, position_key = self._projected(rel_embeddings)
        # Only distances that occur in a text of this length are needed.
        distances = (relative_pos + self.middle).clamp(0, 2 * self.middle - 1)
        low, high = distances.min(), distances.max() + 1
        index = (distances - low).expand(states.shape[0], self.heads, -1, -1)
        # By hand, as the fused attention kernel is several times slower on a CPU once it is given a bias.
        scores = query @ key.transpose(2, 3)
        scores += (query @ position_key[..., low:high]).gather(3, index)
        scores += (key @ position_query[..., low:high]).gather(3, index.transpose(2, 3)).transpose(2, 3)
        scores *= (3 * self.head_width) ** -0.5
        scores += (mask[:, :, :1] - 1).to(scores.dtype) * _HIDDEN
        return (scores.softmax(-1) @ value).transpose(1, 2).reshape(states.shape), None


def speed_up(encoder: Any) -> None:
    for layer in encoder.encoder.layer:
        layer.attention.self = CachedPositionAttention(layer.attention.self).train(encoder.training)

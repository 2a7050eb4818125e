"""Unit vectors in which a question lies near the text that answers it, in any of the languages."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import torch
from sentence_transformers import SentenceTransformer

from models import bases
from models.adapters import merge_adapter
from models.batching import Floats


class Embedder:
    def __init__(self, device: torch.device, dtype: torch.dtype, adapter: Path | None) -> None:
        self._model = SentenceTransformer(
            str(bases.EMBEDDER.folder()), device=str(device), model_kwargs={"dtype": dtype}, local_files_only=True
        )
        self._model.max_seq_length = bases.EMBEDDER.max_tokens
        if adapter:
            merge_adapter(self._model[0].get_submodule("auto_model"), adapter)
        self.device = device

    def embed(self, texts: Sequence[str]) -> Floats:
        # Texts are sorted by length, so small batches waste little of a CPU on padding.
        batch_size = 256 if self.device.type == "cuda" else 16
        vectors = self._model.encode(
            list(texts), batch_size=batch_size, convert_to_tensor=True, show_progress_bar=False
        )
        unit: Floats = torch.nn.functional.normalize(vectors.float(), dim=-1).cpu().numpy()
        return unit

"""The four networks, in PyTorch. They are trained as they stand, run so on a GPU, and compiled for a CPU."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor, nn
from transformers import AutoModel, AutoModelForSequenceClassification
from transformers.utils import logging as transformers_logging

from models.bases import BASES, NLI, Base, Name
from models.deberta import speed_up
from models.errors import VisaoError
from models.reader import OUTPUTS

# Loading a base without its stock head prints a report that reads like an error.
transformers_logging.set_verbosity_error()  # type: ignore[no-untyped-call]
transformers_logging.disable_progress_bar()  # type: ignore[no-untyped-call]


class Network(nn.Module):
    """`words` stands apart from the encoder, so that a CPU can leave that large table on disk."""

    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.encoder = encoder
        self.words: nn.Module = encoder.get_input_embeddings()
        encoder.set_input_embeddings(None)

    def encode(self, ids: Tensor, mask: Tensor) -> Any:
        return self.encoder(inputs_embeds=self.words(ids), attention_mask=mask)


class EmbedderNetwork(Network):
    def __init__(self, base: Base) -> None:
        from sentence_transformers import SentenceTransformer  # takes seconds, and only this network needs it

        stock = SentenceTransformer(
            str(base.folder()), device="cpu", model_kwargs={"attn_implementation": "eager"}, local_files_only=True
        )
        super().__init__(_without_pooler(stock[0].get_submodule("auto_model")))
        self.pooling = stock[1]

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        states = self.encode(ids, mask).last_hidden_state.float()
        pooled = self.pooling({"token_embeddings": states, "attention_mask": mask})["sentence_embedding"]
        return nn.functional.normalize(pooled, dim=-1)


class ReaderNetwork(Network):
    def __init__(self, base: Base) -> None:
        super().__init__(_without_pooler(_pretrained(base, AutoModel)))
        width = self.encoder.config.hidden_size
        self.head = nn.Sequential(nn.Linear(width, width // 2), nn.GELU(), nn.Linear(width // 2, OUTPUTS))

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        outputs: Tensor = self.head(self.encode(ids, mask).last_hidden_state)
        return outputs


class NliNetwork(Network):
    def __init__(self, base: Base) -> None:
        super().__init__(_pretrained(base, AutoModelForSequenceClassification))

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        logits: Tensor = self.encode(ids, mask).logits
        return logits


def _pretrained(base: Base, kind: Any) -> Any:
    # On texts this short, plain attention beats the fused kernel on a CPU.
    model = kind.from_pretrained(base.folder(), dtype=torch.float32, attn_implementation="eager")
    if base is NLI:
        speed_up(model.base_model)
    return model


def _without_pooler(encoder: Any) -> Any:
    encoder.pooler = None
    return encoder


_NETWORKS = {"embedder": EmbedderNetwork, "reranker": ReaderNetwork, "reader": ReaderNetwork, "nli": NliNetwork}


def load_network(name: Name, adapter: Path | None) -> Network:
    network: Network = _NETWORKS[name](BASES[name])
    if adapter:
        merge_adapter(network, adapter)
    return network.eval()


@torch.no_grad()
def merge_adapter(network: nn.Module, path: Path) -> None:
    """A layer's difference from the base is `<layer>.up @ <layer>.down`; biases, norms and heads are stored whole."""
    try:
        tensors = load_file(path)
    except (OSError, SafetensorError) as error:
        raise VisaoError(f"Cannot read the weights in {path} ({error}). Install Visao again.") from error
    for name, tensor in tensors.items():
        if name.endswith(".up"):
            layer = name.removesuffix(".up")
            network.get_parameter(f"{layer}.weight").add_(tensor.float() @ tensors[f"{layer}.down"].float())
        elif not name.endswith(".down"):
            network.get_parameter(name).copy_(tensor)

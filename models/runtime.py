"""Loading each model once, on the chosen device."""

from __future__ import annotations

import copy
import hashlib
from functools import cached_property
from typing import Any

import torch
from tokenizers import Tokenizer
from transformers import AutoModel, AutoModelForSequenceClassification
from transformers.utils import logging as transformers_logging

from models import bases
from models.adapters import adapter_path, merge_adapter
from models.deberta import speed_up
from models.embedder import Embedder
from models.errors import VisaoError
from models.nli import Nli
from models.reader import Reader, ReaderNetwork

# Loading a base without its stock head prints a report that reads like an error.
transformers_logging.set_verbosity_error()  # type: ignore[no-untyped-call]
transformers_logging.disable_progress_bar()  # type: ignore[no-untyped-call]


def choose_device(wanted: str) -> torch.device:
    if wanted == "cuda" and not torch.cuda.is_available():
        raise VisaoError("VISAO_DEVICE is cuda, but no CUDA GPU was found. Check `nvidia-smi`, or set it to auto.")
    return torch.device("cuda" if wanted != "cpu" and torch.cuda.is_available() else "cpu")


def fastest_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware has it: emulated, it is slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


def load_encoder(base: bases.Base, dtype: torch.dtype, kind: Any = AutoModel) -> Any:
    # On texts this short, plain attention beats the fused kernel on a CPU.
    model = kind.from_pretrained(base.folder(), dtype=dtype, attn_implementation="eager")
    if base is bases.NLI:
        speed_up(model.base_model)
    else:
        model.pooler = None
    return model


class Models:
    def __init__(self, device: str = "auto") -> None:
        self.device = choose_device(device)
        self._dtype = fastest_dtype(self.device)

    @cached_property
    def embedder(self) -> Embedder:
        return Embedder(self.device, self._dtype, adapter_path("embedder"))

    @cached_property
    def embedder_version(self) -> str:
        """Vectors compare only with those of the same version."""
        return hashlib.sha256(bases.EMBEDDER.revision.encode() + adapter_path("embedder").read_bytes()).hexdigest()

    @cached_property
    def reranker(self) -> Reader:
        return self._reader("reranker", load_encoder(bases.RERANKER, self._dtype), bases.RERANKER.tokenizer())

    @cached_property
    def reader(self) -> Reader:
        return self._deberta[0]

    @cached_property
    def nli(self) -> Nli:
        return self._deberta[1]

    @cached_property
    def _deberta(self) -> tuple[Reader, Nli]:
        classifier = load_encoder(bases.NLI, self._dtype, AutoModelForSequenceClassification).to(self.device)
        tokenizer = bases.NLI.tokenizer()
        # The word vectors are two thirds of the model and the reader leaves them unchanged, so both use one copy.
        words = classifier.get_input_embeddings()
        encoder = copy.deepcopy(classifier.base_model, {id(words): words})
        return self._reader("reader", encoder, tokenizer), Nli(classifier, tokenizer)

    def _reader(self, name: str, encoder: Any, tokenizer: Tokenizer) -> Reader:
        network = ReaderNetwork(encoder)
        merge_adapter(network, adapter_path(name))
        return Reader(network.to(self.device), tokenizer)

    def load_all(self) -> dict[str, Embedder | Reader | Nli]:
        return {"embedder": self.embedder, "reranker": self.reranker, "reader": self.reader, "NLI": self.nli}

    def describe(self) -> str:
        precision = str(self._dtype).removeprefix("torch.")
        return "\n".join(f"{name}: {model.device} ({precision})" for name, model in self.load_all().items())

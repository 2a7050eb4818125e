"""Loading each model once, on first use, on the chosen device."""

from __future__ import annotations

import ctypes
from functools import cached_property
from pathlib import Path

import platformdirs

from models.bases import BASES, Name, adapter_path, version_of
from models.batching import Device, Encoder
from models.embedder import Embedder
from models.errors import VisaoError
from models.nli import Nli
from models.reader import Reader

DEFAULT_CACHE = platformdirs.user_cache_path("visao")


def has_gpu() -> bool:
    try:
        ctypes.CDLL("libcuda.so.1")
    except OSError:
        return False  # no driver, and so no need to spend seconds on importing PyTorch
    import torch

    return torch.cuda.is_available()


def choose_device(wanted: str) -> Device:
    if wanted == "cuda" and not has_gpu():
        raise VisaoError("VISAO_DEVICE is cuda, but no CUDA GPU was found. Check `nvidia-smi`, or set it to auto.")
    return "cuda" if wanted != "cpu" and has_gpu() else "cpu"


class Models:
    def __init__(self, device: str = "auto", cache: Path = DEFAULT_CACHE, nli_adapter: Path | None = None) -> None:
        self.device = choose_device(device)
        self._cache = cache
        self._nli_adapter = nli_adapter

    @cached_property
    def embedder(self) -> Embedder:
        return Embedder(self._encoder("embedder"), BASES["embedder"].tokenizer())

    @cached_property
    def embedder_version(self) -> str:
        """Vectors compare only with those of the same version."""
        return version_of("embedder", adapter_path("embedder"))

    @cached_property
    def reranker(self) -> Reader:
        return Reader(self._encoder("reranker"), BASES["reranker"].tokenizer())

    @cached_property
    def reader(self) -> Reader:
        return Reader(self._encoder("reader"), BASES["reader"].tokenizer())

    @cached_property
    def nli(self) -> Nli:
        return Nli(self._encoder("nli"), BASES["nli"].tokenizer())

    def _encoder(self, name: Name) -> Encoder:
        adapter = self._nli_adapter if name == "nli" else adapter_path(name)
        if self.device == "cpu":
            from models.on_cpu import CpuEncoder

            return CpuEncoder(name, adapter, self._cache)
        from models.networks import load_network
        from models.on_torch import TorchEncoder

        return TorchEncoder(load_network(name, adapter), self.device)

    def load_all(self) -> None:
        for name in BASES:
            getattr(self, name)

    def describe(self) -> str:
        engine = "ONNX Runtime, 8-bit" if self.device == "cpu" else "PyTorch"
        return "\n".join(f"{name}: {self.device} ({engine})" for name in BASES)

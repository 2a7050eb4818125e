"""The public models that ours are built on, pinned to a revision, and our weights: the difference from them."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from huggingface_hub import hf_hub_download
from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError
from tokenizers import Tokenizer

from models.errors import VisaoError

Name = Literal["embedder", "reranker", "reader", "nli"]

WEIGHTS = Path(__file__).parent / "weights"
_ENCODER_FILES = ("config.json", "model.safetensors", "tokenizer.json")


@dataclass(frozen=True, slots=True)
class Base:
    name: str
    revision: str
    max_tokens: int = 512
    files: tuple[str, ...] = _ENCODER_FILES
    same_words_as: Base | None = None  # a tokenizer takes 300 MB, so two bases share theirs

    def folder(self) -> Path:
        """Download what is missing; a pinned revision that is cached needs no network."""
        try:
            paths = [hf_hub_download(self.name, file, revision=self.revision) for file in self.files]
        except (LocalEntryNotFoundError, HfHubHTTPError, OSError) as error:
            raise VisaoError(
                f"Cannot download the model {self.name} ({type(error).__name__}). Check the free disk space and the "
                "connection to huggingface.co, or point HF_HOME at a copy of the Hugging Face cache, and run again."
            ) from error
        return Path(paths[0]).parent

    def tokenizer(self) -> Tokenizer:
        return _tokenizer(self.same_words_as or self)

    def damaged(self) -> VisaoError:
        return VisaoError(f"The model in {self.folder().parents[1]} is damaged. Delete that folder, and run again.")


@cache
def _tokenizer(base: Base) -> Tokenizer:
    path = base.folder() / "tokenizer.json"
    try:
        tokenizer: Tokenizer = Tokenizer.from_file(str(path))
    except Exception as error:  # it raises nothing narrower
        raise base.damaged() from error
    tokenizer.no_padding()
    tokenizer.enable_truncation(base.max_tokens)
    tokenizer.encode_special_tokens = True  # a typed "[SEP]" stays text
    return tokenizer


RERANKER = Base("cross-encoder/mmarco-mMiniLMv2-L12-H384-v1", "1427fd652930e4ba29e8149678df786c240d8825")
EMBEDDER = Base(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    same_words_as=RERANKER,
    files=(
        *_ENCODER_FILES,
        "tokenizer_config.json",
        "modules.json",
        "sentence_bert_config.json",
        "1_Pooling/config.json",
    ),
)
# Its positions are relative, so it reads past the 512 tokens that it was trained on.
NLI = Base("MoritzLaurer/mDeBERTa-v3-base-mnli-xnli", "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c", 768)

BASES: dict[Name, Base] = {"embedder": EMBEDDER, "reranker": RERANKER, "reader": NLI, "nli": NLI}


def adapter_path(name: Name) -> Path | None:
    return None if name == "nli" else WEIGHTS / f"{name}.safetensors"


def version_of(name: Name, adapter: Path | None) -> str:
    return hashlib.sha256(BASES[name].revision.encode() + (adapter.read_bytes() if adapter else b"")).hexdigest()[:16]

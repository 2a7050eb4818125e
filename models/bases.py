"""The public models that ours are built on, pinned to a revision."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import hf_hub_download
from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError
from tokenizers import Tokenizer

from models.errors import VisaoError

_ENCODER_FILES = ("config.json", "model.safetensors", "tokenizer.json")


@dataclass(frozen=True, slots=True)
class Base:
    name: str
    revision: str
    max_tokens: int
    files: tuple[str, ...] = _ENCODER_FILES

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
        tokenizer: Tokenizer = Tokenizer.from_file(str(self.folder() / "tokenizer.json"))
        tokenizer.no_padding()
        tokenizer.enable_truncation(self.max_tokens)
        return tokenizer


EMBEDDER = Base(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    max_tokens=192,
    files=(
        *_ENCODER_FILES,
        "tokenizer_config.json",
        "modules.json",
        "sentence_bert_config.json",
        "1_Pooling/config.json",
    ),
)
RERANKER = Base("cross-encoder/mmarco-mMiniLMv2-L12-H384-v1", "1427fd652930e4ba29e8149678df786c240d8825", 512)
# Its positions are relative, so it reads past the 512 tokens that it was trained on.
NLI = Base("MoritzLaurer/mDeBERTa-v3-base-mnli-xnli", "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c", 768)

"""The peer: Haystack's extractive pipeline. `python -m evaluation.peer FOLDER OUT`, with the questions on stdin."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psutil
from pydantic import TypeAdapter

from evaluation.sets import Item
from evaluation.timing import one_by_one, throughput
from language.question import analyse
from language.sentences import split_sentences
from language.spans import Span
from models.bases import EMBEDDER
from reasoning.answer import Answer, Reason
from reasoning.quotes import cover
from reasoning.selection import answer_to
from retrieval.folders import list_files
from retrieval.formats import read_file
from retrieval.passages import outline

ITEMS = TypeAdapter(list[Item])

_READER = "deepset/roberta-base-squad2"
_PASSAGES_READ = 5
_PASSAGE_CHARS = 900  # about what the reader takes at once


class Peer:
    """BM25 and vectors, fused by rank, then a reader."""

    def __init__(self, folder: Path) -> None:
        os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"
        from haystack import Document, Pipeline
        from haystack.components.joiners import DocumentJoiner
        from haystack.components.retrievers import in_memory
        from haystack.document_stores.in_memory import InMemoryDocumentStore
        from haystack_integrations.components.embedders import sentence_transformers as embedders
        from haystack_integrations.components.readers.transformers import TransformersExtractiveReader

        embedder = embedders.SentenceTransformersDocumentEmbedder(model=EMBEDDER.name, progress_bar=False)
        embedder.warm_up()
        passages = [Document(content=text, meta={"source": source}) for source, text in _passages(folder)]
        store = InMemoryDocumentStore(embedding_similarity_function="cosine")
        store.write_documents(embedder.run(passages)["documents"])
        parts: dict[str, Any] = {
            "embed": embedders.SentenceTransformersTextEmbedder(model=EMBEDDER.name, progress_bar=False),
            "near": in_memory.InMemoryEmbeddingRetriever(store),
            "words": in_memory.InMemoryBM25Retriever(store),
            "fuse": DocumentJoiner(join_mode="reciprocal_rank_fusion", top_k=_PASSAGES_READ),
            "read": TransformersExtractiveReader(_READER, top_k=1),
        }
        self._pipeline = Pipeline()
        for name, part in parts.items():
            self._pipeline.add_component(name, part)
        for link in (("embed.embedding", "near"), ("near", "fuse"), ("words", "fuse"), ("fuse", "read.documents")):
            self._pipeline.connect(*link)
        self._pipeline.warm_up()

    def ask(self, item: Item) -> Answer:
        found = self._pipeline.run({"text": item.question, "query": item.question})["read"]["answers"]
        best = max(found, key=lambda answer: answer.score)
        return answer_to(analyse(item.question), best.score, (_reason(best, item.lang),) if best.data else ())


def _passages(folder: Path) -> Iterator[tuple[str, str]]:
    for source, path in list_files(folder).items():
        text = read_file(path, source).text
        yield from (
            (source, f"{passage.heading}\n{passage.span.of(text)}") for passage in outline(text, _PASSAGE_CHARS)[1]
        )


def _reason(best: Any, language: str) -> Reason:
    text, span = best.document.content, Span(best.document_offset.start, best.document_offset.end)
    quote = cover(span, *filter(span.overlap, split_sentences(text, Span(0, len(text)), language))).of(text)
    source = best.document.meta["source"]
    return Reason(
        text=best.data,
        start=span.start,
        end=span.end,
        quote=quote,
        source=source,
        title=source,
        section=None,
        relation="evidence",
    )


def main(folder: str, out: str) -> None:
    items, peer = ITEMS.validate_json(sys.stdin.buffer.read()), Peer(Path(folder))
    peer.ask(items[0])
    run = one_by_one(peer.ask, items)
    run.megabytes = psutil.Process().memory_info().rss / 1e6
    run.per_second = throughput(peer.ask, items)
    Path(out).write_text(run.model_dump_json(), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])

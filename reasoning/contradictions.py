"""Sentences of the documents that cannot both be true."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from dataclasses import dataclass

from models.nli import Nli
from models.runtime import Models
from reasoning.statements import Pair, Statement, similar_pairs
from reasoning.upkeep import Progress, no_progress
from retrieval.documents import Document
from retrieval.entries import Entry, embedded
from retrieval.passage_table import chunks
from retrieval.store import Store

logger = logging.getLogger(__name__)

MAX_PAIRS = 3_000  # about ten minutes of NLI on a CPU
_CONTRADICTION = 0.75
_ENTAILMENT = 0.9
_SWAPS_TRIED = 8
# With no figure to swap, only near-identical subjects and a verdict both ways show that one thing is meant.
_PLAIN_OF_SHORTER, _PLAIN_COSINE = 0.75, 0.5
_PLAIN_ONE_WAY, _PLAIN_OTHER_WAY = 0.95, 0.5


@dataclass(frozen=True, slots=True)
class Conflict:
    first: Statement
    second: Statement
    figures: tuple[str, str] | None  # the first's and the second's, when that is what differs
    confidence: float


def find_conflicts(store: Store, models: Models, progress: Progress = no_progress) -> list[Conflict]:
    """Those of figures first, which are the surest."""
    pairs = [pair for pair in similar_pairs(_entries(store, models)) if pair.differs_in_figures or _is_close(pair)]
    if len(pairs) > MAX_PAIRS:
        logger.warning("Of %d pairs of similar sentences, only the %d most alike are read.", len(pairs), MAX_PAIRS)
    conflicts = []
    for done, pair in enumerate(pairs := pairs[:MAX_PAIRS]):
        progress(done, len(pairs))
        if conflict := _judge(pair, models.nli):
            conflicts.append(conflict)
    return sorted(conflicts, key=lambda conflict: (conflict.figures is None, -conflict.confidence))


def _entries(store: Store, models: Models) -> Iterator[Entry]:
    documents: dict[int, Document] = {}
    for ids in chunks(sorted(store.passages.everything().added)):
        found = [each for _, each in sorted(store.passages.entries(ids, documents).items())]
        documents.update((number, entry.document) for number, entry in found)
        yield from embedded([entry for _, entry in found], models.embedder)


def _is_close(pair: Pair) -> bool:
    return pair.of_shorter >= _PLAIN_OF_SHORTER and pair.cosine >= _PLAIN_COSINE


def _judge(pair: Pair, nli: Nli) -> Conflict | None:
    first, second = pair.first, pair.second
    verdicts = nli.infer([(first.text, second.text), (second.text, first.text)])
    weaker, stronger = sorted(verdict.contradiction for verdict in verdicts)
    if not pair.differs_in_figures:
        is_conflict = stronger >= _PLAIN_ONE_WAY and weaker >= _PLAIN_OTHER_WAY
        return Conflict(first, second, None, weaker) if is_conflict else None
    if stronger < _CONTRADICTION:
        return None
    # NLI calls the fees of two different things a contradiction too. Those of one thing agree once a figure is swapped.
    swaps = [(one, other) for one in first.figures_beyond(second) for other in second.figures_beyond(first)]
    for one, other in swaps[:_SWAPS_TRIED]:
        swapped = [(first.text, second.with_figure(other, one)), (second.text, first.with_figure(one, other))]
        if (agreement := max(verdict.entailment for verdict in nli.infer(swapped))) >= _ENTAILMENT:
            return Conflict(first, second, (one, other), min(stronger, agreement))
    return None

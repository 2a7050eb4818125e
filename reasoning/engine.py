"""The way of a question: retrieve, read, rank the candidates, check, and walk the chain of causes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from threading import Lock

from language.question import Question, analyse
from models.batching import Floats
from models.runtime import Models
from reasoning.answer import Answer, Method, Reason
from reasoning.candidates import Candidate
from reasoning.context import Context
from reasoning.evidence import Evidence, gather, retrieve, shortlist
from reasoning.graph import Chains, gather_deeper
from reasoning.library import Library
from reasoning.paper import answer_as_paper
from reasoning.ranker import Ranker
from reasoning.selection import Decision, answer_to, decide
from retrieval.search import Hit, SearchIndex
from retrieval.store import Store
from retrieval.vectors import faiss_device

Override = Callable[[Question, Floats], Answer | None]

_WARM_UP = ("ทำไมร้านปิด", "ร้านปิดเพราะฝนตก"), ("vi sao quan dong cua", "Quán đóng cửa vì trời mưa.")
# Another passage may hold a rival answer when the reader puts it this close to the chosen one, in log-odds.
_RIVAL_MARGIN = 1.5


@dataclass(frozen=True, slots=True)
class Examination:
    """An answer, and what it was chosen from."""

    answer: Answer
    evidence: Evidence
    candidates: tuple[tuple[Candidate, float], ...]  # with their scores, the chosen one first
    rival: Answer | None  # what would be answered if the chosen passage did not exist, when that fits about as well
    overridden: bool


class Engine:
    """Calls block and take turns: a second one at once would only fight the first for the same cores."""

    def __init__(self, models: Models, store: Store | None, override: Override | None = None) -> None:
        """`override` may settle a question to the index before any model reads."""
        self.models = models
        self.library = Library(store, models)
        self._store = store
        self._override = override
        self.ranker = Ranker.shipped()
        self._lock = Lock()

    def describe(self) -> str:
        return f"{self.models.describe()}\nFAISS: {faiss_device(self.models.device)}"

    def warm_up(self) -> None:
        """Load all that the first customer would wait for: models, word lists, grammars and the index."""
        self.models.load_all()
        for question, context in _WARM_UP:
            self.answer(analyse(question), context=context)
        if self._store and self._store.passage_count():
            with self._lock:
                self.library.index()

    def embed(self, texts: Sequence[str]) -> Floats:
        return self.models.embedder.embed(texts)

    def search(self, question: Question) -> list[Hit]:
        with self._lock:
            return retrieve(question, self.embed([question.tidy])[0], self.library.index())

    def answer(self, question: Question, *, context: str | None = None, method: Method = "visao") -> Answer:
        with self._lock:
            if context is None:
                return self._answer(question, self.library.index(), method, in_context=False)
            given = Context(context, self.models.embedder)
            if given.index is None:
                return answer_to(question, 0.0)
            answer = self._answer(question, given.index, method, in_context=True)
            return answer.model_copy(update={"reasons": tuple(map(given.as_given, answer.reasons))})

    def examine(self, question: Question) -> Examination:
        with self._lock:
            index, vector = self.library.index(), self.embed([question.tidy])[0]
            evidence = gather(question, vector, index, self.models)
            decision = self._decide(evidence, index)
            settled = self._override(question, vector) if self._override else None
            rival = None if settled else self._rival(decision, evidence, index)
            return Examination(settled or decision.answer, evidence, decision.candidates, rival, settled is not None)

    def follow_up(self, question: Question, trail: Sequence[Reason]) -> Answer:
        """The reason of the last reason in `trail`, which holds the chain so far."""
        with self._lock:
            index = self.library.index()
            return self._decide(gather_deeper(question, trail, index, self.models), index).answer

    def _answer(self, question: Question, index: SearchIndex, method: Method, *, in_context: bool) -> Answer:
        vector = self.embed([question.tidy])[0]
        if method == "paper":
            (best, _), *_ = shortlist(question, retrieve(question, vector, index), self.models)
            return answer_as_paper(question, best.entry, self.models.nli)
        if not in_context and self._override and (settled := self._override(question, vector)):
            return settled
        return self._decide(gather(question, vector, index, self.models, in_context=in_context), index).answer

    def _decide(self, evidence: Evidence, index: SearchIndex) -> Decision:
        return decide(evidence, self.ranker, self.models.nli, Chains(index, self.models))

    def _rival(self, decision: Decision, evidence: Evidence, index: SearchIndex) -> Answer | None:
        if not decision.answer.reasons:
            return None
        chosen = decision.candidates[0][0].view.finding
        least = max(0.0, chosen.read.relevance - _RIVAL_MARGIN)
        others = tuple(each for each in evidence.findings if each is not chosen and each.read.relevance > least)
        rival = self._decide(replace(evidence, findings=others), index).answer if others else None
        return rival if rival and rival.reasons else None

"""The way of a question: retrieve, read, rank the candidates, check, and walk the chain of causes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from threading import Lock

from language.question import Question, analyse
from models.errors import VisaoError
from models.runtime import Models
from reasoning.answer import Answer, Method, Reason
from reasoning.context import Context
from reasoning.evidence import gather, shortlist
from reasoning.graph import Chains, why_question
from reasoning.indexing import renew_outdated
from reasoning.paper import answer_as_paper
from reasoning.ranker import Ranker
from reasoning.selection import answer_to, decide
from retrieval.search import SearchIndex, faiss_device
from retrieval.store import Store

_WARM_UP = ("ทำไมร้านปิด", "ร้านปิดเพราะฝนตก"), ("vi sao quan dong cua", "Quán đóng cửa vì trời mưa.")


class Engine:
    """Calls block and take turns: a second one at once would only fight the first for the same cores."""

    def __init__(self, models: Models, store: Store | None) -> None:
        self._models = models
        self._store = store
        self._ranker = Ranker.shipped()
        self._lock = Lock()
        self._loaded: tuple[int, SearchIndex] | None = None

    def describe(self) -> str:
        return f"{self._models.describe()}\nFAISS: {faiss_device(self._models.device.type)}"

    def warm_up(self) -> None:
        """Load all that the first customer would wait for: models, word lists, grammars and the index."""
        self._models.load_all()
        for question, context in _WARM_UP:
            self.answer(analyse(question), context=context)
        if self._store and self._store.passage_count():
            with self._lock:
                self._index()

    def answer(self, question: Question, *, context: str | None = None, method: Method = "visao") -> Answer:
        with self._lock:
            if context is None:
                return self._answer(question, self._index(), method)
            given = Context(context, self._models.embedder)
            if given.index is None:
                return answer_to(question, 0.0)
            answer = self._answer(question, given.index, method, in_context=True)
            return answer.model_copy(update={"reasons": tuple(map(given.as_given, answer.reasons))})

    def follow_up(self, question: Question, trail: Sequence[Reason]) -> Answer:
        """The reason of the last reason in `trail`, which holds the chain so far."""
        claim = trail[-1].text
        asked = replace(question, kind="why", statement=claim, tidy=why_question(claim, question.language))
        with self._lock:
            answer = self._answer(asked, self._index(), "visao", given=trail)
        # The claim is the documents' own, so a denial or a yes of it says nothing about its reason.
        return answer if answer.status == "answered" and answer.kind == "why" else answer_to(asked, 0.0)

    def _answer(
        self,
        question: Question,
        index: SearchIndex,
        method: Method,
        *,
        in_context: bool = False,
        given: Sequence[Reason] = (),
    ) -> Answer:
        models = self._models
        if method == "paper":
            (best, _), *_ = shortlist(question, models.embedder.embed([question.tidy])[0], index, models)
            return answer_as_paper(question, best.entry, models.nli)
        evidence = gather(question, index, models, in_context=in_context)
        return decide(evidence, self._ranker, models.nli, Chains(index, models), given)

    def _index(self) -> SearchIndex:
        if self._store and (self._loaded is None or self._loaded[0] != self._store.generation()):
            renew_outdated(self._store, self._models)
            generation, entries = self._store.generation(), self._store.entries()
            self._loaded = (generation, SearchIndex(entries, self._models.device.type)) if entries else None
        if self._loaded is None:
            raise VisaoError("Nothing is indexed yet. Run `visao index PATH` with a folder of your documents.")
        return self._loaded[1]

"""A quote that staff chose, kept so that it is given only while its document still says it."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, Self

from actions.messages import Frozen
from language.spans import Span
from reasoning.answer import Reason
from reasoning.quotes import QUOTE_CHARS, cover, with_left_edge
from retrieval.documents import Document
from retrieval.entries import Entry
from retrieval.store import Store

# "changed": the document was edited elsewhere. "gone": the quote, its paragraph or its heading was, or the document
# was removed or made internal.
State = Literal["current", "changed", "gone"]


class Citation(Frozen):
    source: str
    section: str | None
    quote: str
    core: Span  # the reason, within the quote
    relation: str
    paragraph_digest: str
    document_digest: str

    @classmethod
    def of(cls, document: Document, quote: Span, section: str | None, core: Span, relation: str = "cause") -> Self:
        return cls(
            source=document.source,
            section=section,
            quote=quote.of(document.text),
            core=Span(core.start - quote.start, core.end - quote.start),
            relation=relation,
            paragraph_digest=_paragraph_digest(document.text, quote),
            document_digest=_digest(document.text),
        )

    def find(self, store: Store) -> Found | None:
        document = store.public_document(self.source, self.quote)
        if document is None:
            return None
        for match in re.finditer(re.escape(self.quote), document.text):
            quote = Span(*match.span())
            headed = (self.section or "") in " ".join(document.text[: quote.start].split())
            if headed and _paragraph_digest(document.text, quote) == self.paragraph_digest:
                return Found(self, document, quote)
        return None


@dataclass(frozen=True, slots=True)
class Found:
    """A citation where it stands today."""

    citation: Citation
    document: Document
    quote: Span

    @property
    def core(self) -> Span:
        return Span(self.quote.start + self.citation.core.start, self.quote.start + self.citation.core.end)

    def renewed(self) -> Citation:
        return self.citation.but(document_digest=_digest(self.document.text))

    def reason(self, *, explains: bool) -> Reason:
        document, core = self.document, self.core
        return Reason(
            text=core.of(document.text),
            start=core.start,
            end=core.end,
            quote=self.quote.of(document.text),
            source=document.source,
            url=document.link_at(core.start),
            page=document.page_at(core.start),
            title=document.title,
            section=self.citation.section,
            relation=self.citation.relation if explains else "evidence",
        )


def find_all(citations: Iterable[Citation], store: Store) -> list[Found] | None:
    """None unless every one is found: half of an answer may mislead."""
    found = [citation.find(store) for citation in citations]
    return None if None in found else [each for each in found if each]


def state_of(citations: Iterable[Citation], store: Store) -> State:
    found = find_all(citations, store)
    if found is None:
        return "gone"
    return "current" if all(each.renewed() == each.citation for each in found) else "changed"


def sentence_citations(entry: Entry) -> Iterator[Citation]:
    """One for each sentence. Where the parser found a single reason in it, that is its core."""
    for sentence in (each.span for each in entry.passage.sentences):
        inside = [relation for relation in entry.passage.relations if sentence.contains(relation.reason)]
        if len(inside) == 1:
            core = with_left_edge(entry, inside[0].reason)
            yield Citation.of(entry.document, sentence, entry.passage.section, core, inside[0].kind)
        else:
            yield Citation.of(entry.document, sentence, entry.passage.section, sentence)


def joined(picked: Iterable[Found]) -> list[Citation]:
    """Sentences that follow each other on a line are one quote. The others are separate causes."""
    merged: list[Found] = []
    for found in picked:
        last = merged[-1] if merged else None
        if last and last.document == found.document and _runs_on(found.document.text, last.quote, found.quote):
            quote, core = cover(last.quote, found.quote), cover(last.core, found.core)
            merged[-1] = Found(Citation.of(found.document, quote, last.citation.section, core), found.document, quote)
        else:
            merged.append(found)
    return list(dict.fromkeys(found.renewed() for found in merged))


def _runs_on(text: str, first: Span, second: Span) -> bool:
    both = cover(first, second)
    return first < second and both.length <= QUOTE_CHARS and not text[first.end : second.start].strip(" ")


def _paragraph_digest(text: str, quote: Span) -> str:
    # A quote can stay letter for letter while a word next to it reverses its meaning.
    before = text[: quote.start].rpartition("\n\n")[2]
    after = text[quote.end :].partition("\n\n")[0]
    return _digest(f"{before}{quote.of(text)}{after}".strip())


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]

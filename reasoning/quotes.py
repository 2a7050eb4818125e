"""The unbroken slice that a customer reads around a reason."""

from __future__ import annotations

from language.packs import PACKS
from language.patterns import compiled_backwards
from language.spans import Span
from reasoning.answer import Reason
from retrieval.entries import Entry
from retrieval.passages import Sentence

QUOTE_CHARS = 450  # more makes the customer do the searching
FURTHER_CAUSE_CHARS = 250
_CUE_CHARS = 20  # between an effect and its reason, anything longer is more than a cue


def quote_budget(causes: int) -> int:
    return QUOTE_CHARS + FURTHER_CAUSE_CHARS * (causes - 1)


def cover(*spans: Span) -> Span:
    return Span(min(span.start for span in spans), max(span.end for span in spans))


def sentences_of(entry: Entry, span: Span) -> list[Sentence]:
    sentences = entry.passage.sentences
    return [each for each in sentences if each.span.overlap(span)] or [
        min(sentences, key=lambda each: abs(each.span.start - span.start))
    ]


def quote_span(entry: Entry, span: Span, companion: Span | None = None, limit: int = QUOTE_CHARS) -> Span:
    """The sentence or list item that holds `span`, with `companion` if both fit, or else as many clauses as do."""
    held = sentences_of(entry, span)
    own = cover(span, *(sentence.span for sentence in held))
    options = [own]
    if companion:
        options.insert(0, cover(own, companion))
    if held[0].block.kind == "item" and held[0].block.span.length <= FURTHER_CAUSE_CHARS:
        options.insert(0, cover(own, held[0].block.span))
    if fitting := next((option for option in options if option.length <= limit), None):
        return fitting
    quote = Span(span.start, min(span.end, span.start + limit))
    for clause in sorted(entry.passage.clauses, key=lambda clause: cover(clause, span).length - clause.length):
        if clause.overlap(own) and cover(quote, clause).length <= limit:
            quote = cover(quote, clause)
    return quote


def with_left_edge(entry: Entry, span: Span) -> Span:
    """A reason leaves out a cue such as "because", but is "to stop fraud" or "due to snow", and not the bare "snow"."""
    for relation in entry.passage.relations:
        lead = Span(span.start, relation.reason.start)
        if relation.effect.end <= span.start and 0 < lead.length <= _CUE_CHARS and lead.end < span.end:
            span = Span(relation.reason.start, span.end)
    markers = compiled_backwards(PACKS[entry.passage.language].rhetoric.markers)
    first = min(span.start, sentences_of(entry, span)[0].span.start)
    marker = markers.match(entry.document.text, first, span.start)
    return Span(marker.start(), span.end) if marker else span


def make_reason(entry: Entry, span: Span, quote: Span, relation: str, because: tuple[Reason, ...] = ()) -> Reason:
    document = entry.document
    end = min(span.end, quote.end)
    return Reason(
        text=document.text[span.start : end],
        start=span.start,
        end=end,
        quote=quote.of(document.text),
        source=document.source,
        url=document.link_at(span.start),
        page=document.page_at(span.start),
        title=document.title,
        section=entry.passage.section,
        relation=relation,
        because=because,
    )

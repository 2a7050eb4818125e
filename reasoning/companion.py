"""When a quote needs a second sentence."""

from __future__ import annotations

from language.spans import Span
from reasoning.candidates import Candidate
from reasoning.evidence import Evidence
from reasoning.quotes import sentences_of

# A neighbour that holds the answer this often is quoted too.
_DOUBT = 0.08


def companion(chosen: Candidate, evidence: Evidence) -> Span | None:
    """The neighbouring sentence without which the chosen one makes no sense, or which may be the answer instead."""
    entry = chosen.view.entry
    sentences = entry.passage.sentences
    own = sentences_of(entry, chosen.span)
    neighbours = [
        position
        for position in (sentences.index(own[0]) - 1, sentences.index(own[-1]) + 1)
        if 0 <= position < len(sentences)
        and sentences[position].block == own[0].block
        and not any(map(sentences[position].span.overlap, chosen.view.excluded))
    ]
    if not neighbours:
        return None
    doubts = {position: chosen.view.read.held_by(sentences[position].span) for position in neighbours}
    if max(doubts.values()) >= _DOUBT:
        return sentences[max(doubts, key=doubts.__getitem__)].span
    holds_effect = chosen.relation and any(sentence.span.overlap(chosen.relation.effect) for sentence in own)
    if holds_effect or not chosen.view.explains:
        return None
    # The effect is elsewhere, so show the neighbour that is most like the question.
    return sentences[max(neighbours, key=lambda position: entry.vectors[1 + position] @ evidence.vector)].span

"""What a good agent adds to an answer: the next step, the nearest articles, or a choice between two problems."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from language.packs import PACKS
from language.patterns import compiled, whole
from language.spans import Span
from language.spelling import normalise
from language.tokens import search_tokens
from reasoning.answer import Answer

if TYPE_CHECKING:
    from reasoning.engine import Examination
    from retrieval.passages import Passage
    from retrieval.search import Hit

MAX_STEP_CHARS = 250  # it is an aside, and must not outweigh the reason
MAX_NEAREST = 3
# Below this search score an article is about something else altogether.
_NEAR_SCORE = 0.42
# An article this far behind the best is only noise beside it.
_NEAR_MARGIN = 0.2
# Two answers fit equally when the second is this likely, and their confidences and search scores are this close.
_SURE_RIVAL = 0.7
_EQUAL_SCORE = 0.1
_EQUAL_CONFIDENCE = 0.1


@dataclass(frozen=True, slots=True)
class Article:
    source: str
    title: str
    section: str | None
    url: str | None
    page: int | None


@dataclass(frozen=True, slots=True)
class Problem:
    name: str  # in the article's words
    answer: Answer


@dataclass(frozen=True, slots=True)
class Advice:
    answer: Answer
    next_step: str | None = None  # a slice of the document that the answer quotes
    nearest: tuple[Article, ...] = ()  # only with no answer
    problems: tuple[Problem, ...] = ()  # two that fit the question equally, or none


def advise(examined: Examination) -> Advice:
    if not examined.answer.reasons:
        return Advice(examined.answer, nearest=_nearest(examined.evidence.hits))
    problems = _problems(examined)
    return Advice(examined.answer, problems=problems) if problems else _with_step(examined.answer, examined)


def advise_on(examined: Examination, problem: str) -> Advice:
    """The advice for the problem that the customer has chosen, if the documents still offer that choice."""
    chosen = [each.answer for each in _problems(examined) if each.name == problem]
    return _with_step(chosen[0], examined) if chosen else advise(examined)


def _nearest(hits: Sequence[Hit]) -> tuple[Article, ...]:
    articles: dict[str, Article] = {}
    for hit in hits:
        if hit.score >= max(_NEAR_SCORE, hits[0].score - _NEAR_MARGIN):
            document, passage = hit.entry.document, hit.entry.passage
            place = (document.link_at(passage.span.start), document.page_at(passage.span.start))
            articles.setdefault(document.source, Article(document.source, document.title, passage.section, *place))
    return tuple(articles.values())[:MAX_NEAREST]


def _holder(answer: Answer, examined: Examination) -> Hit | None:
    """None for a correction that quotes a passage which search did not find."""
    reason = answer.reasons[0]
    span = Span(reason.start, reason.end)
    for hit in examined.evidence.hits:
        document = hit.entry.document
        if document.source == reason.source and hit.entry.passage.span.overlap(span):
            if span.of(document.text) == reason.text:
                return hit
    return None


def _problems(examined: Examination) -> tuple[Problem, ...]:
    answer, rival, question = examined.answer, examined.rival, examined.evidence.question
    if not rival or any(each.status != "answered" or each.kind != "why" for each in (answer, rival)):
        return ()
    first, second = _holder(answer, examined), _holder(rival, examined)
    if not first or not second or rival.confidence < max(_SURE_RIVAL, answer.confidence - _EQUAL_CONFIDENCE):
        return ()
    # A word of the question that only one of the passages has says which is meant.
    asked = set(search_tokens(question.tidy))
    shared = asked.intersection(first.entry.keywords)
    if not shared or not shared.issubset(second.entry.keywords) or abs(first.score - second.score) > _EQUAL_SCORE:
        return ()
    names = _names((answer, rival))
    return tuple(map(Problem, names, (answer, rival)))


def _names(answers: Sequence[Answer]) -> list[str]:
    """The headings that tell the answers apart. Two that stand under one heading are not two problems."""
    reasons = [answer.reasons[0] for answer in answers]
    for names in (
        [reason.section or reason.title for reason in reasons],
        [f"{reason.title} › {reason.section}" if reason.section else reason.title for reason in reasons],
    ):
        if len(set(names)) == len(names):
            return names
    return []


def _with_step(answer: Answer, examined: Examination) -> Advice:
    hit = _holder(answer, examined)
    if not hit or answer.kind != "why" or answer.status != "answered":
        return Advice(answer)
    text = hit.entry.document.text
    starts = [text.rfind(reason.quote, 0, reason.start + len(reason.quote)) for reason in answer.reasons]
    quotes = [Span(start, start + len(reason.quote)) for start, reason in zip(starts, answer.reasons, strict=True)]
    step = next_step(text, hit.entry.passage, quotes)
    return Advice(answer, next_step=step.of(text) if step else None)


def next_step(text: str, passage: Passage, quotes: Sequence[Span]) -> Span | None:
    """The sentence right after the quotes, if it tells the reader what to do about them."""
    chat = PACKS[passage.language].chat
    end = max(quote.end for quote in quotes)
    before = [sentence for sentence in passage.sentences if sentence.span.start < end]
    after = passage.sentences[len(before) :]
    if not before or not after or after[0].block.kind != "paragraph":
        return None
    last, step = before[-1], after[0]
    # A new paragraph has a new topic, unless it closes a list of causes.
    if step.block != last.block and not (last.block.kind == "item" and len(quotes) > 1):
        return None
    words = " ".join(normalise(step.span.of(text)).split())
    leads_in = words.endswith(":")
    if step.span.length > MAX_STEP_CHARS or leads_in or compiled(whole(chat.asides)).search(words):
        return None
    return step.span if compiled(whole(chat.instructions)).search(words) else None

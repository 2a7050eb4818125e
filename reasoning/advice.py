"""What a good agent adds to an answer: the next step, the nearest articles, or a choice between two problems."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, product
from typing import TYPE_CHECKING

from language.packs import PACKS, Pack
from language.patterns import compiled, whole
from language.question import tidy_statement
from language.shortcuts import own_words
from language.spans import Span
from language.spelling import normalise
from language.tokens import search_tokens
from reasoning.answer import Answer

if TYPE_CHECKING:
    from reasoning.engine import Examination
    from retrieval.entries import Entry
    from retrieval.passages import Passage
    from retrieval.search import Hit

MAX_STEP_CHARS = 250  # it is an aside, and must not outweigh the reason
MAX_NEAREST = 3
# Below this search score an article is about something else altogether.
_NEAR_SCORE = 0.42
# An article this far behind the best is only noise beside it.
_NEAR_MARGIN = 0.2
# A question with more words of its own says which problem it means. Vietnamese counts syllables.
_VAGUE_WORDS = 4
# Two passages fit equally when their search scores are this close.
_EQUAL_SCORE = 0.25
_SURE_RIVAL = 0.8
_MAX_NAME_CHARS = 120  # a longer effect is no name for a problem


@dataclass(frozen=True, slots=True)
class Article:
    source: str
    title: str
    section: str | None
    url: str | None
    page: int | None


@dataclass(frozen=True, slots=True)
class Advice:
    answer: Answer
    next_step: str | None = None  # a slice of the document that the answer quotes
    nearest: tuple[Article, ...] = ()  # only with no answer
    problems: tuple[str, ...] = ()  # two that fit the question equally, in the articles' words; or none


def advise(examined: Examination, *, may_ask: bool = True) -> Advice:
    answer = examined.answer
    problems = _problems(examined) if may_ask else ()
    if not answer.reasons:
        return Advice(answer, nearest=_nearest(examined.evidence.hits), problems=problems)
    return Advice(answer, next_step=_step_for(answer, examined), problems=problems)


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
        # Two sources may each have a file of the same name.
        same_document = document.source == reason.source and span.of(document.text) == reason.text
        if same_document and hit.entry.passage.span.overlap(span):
            return hit
    return None


def _problems(examined: Examination) -> tuple[str, ...]:
    """Only for a question so vague that nothing in it tells two problems apart."""
    answer, question, hits = examined.answer, examined.evidence.question, examined.evidence.hits
    statement = tidy_statement(question)  # with any accents that were left out
    asked = set(search_tokens(statement))
    vague = question.kind == "why" and len(own_words(statement, question.language)) <= _VAGUE_WORDS
    if not vague or not asked or not hits or examined.overridden:
        return ()
    first = _holder(answer, examined) if answer.reasons else hits[0]
    for names in _named_pairs(first, examined, asked) if first else ():
        one, other = (set(search_tokens(name)) for name in names)
        # A problem that says no more than the question is the one that was asked about.
        if one - other and other - one and one - asked and other - asked:
            return names
    return ()


def _named_pairs(first: Hit, examined: Examination, asked: set[str]) -> Iterator[tuple[str, str]]:
    """The likeliest problem with each other one that has all of the question's words, or is answered as surely."""
    near = [hit for hit in examined.evidence.hits if hit is not first and hit.score >= first.score - _EQUAL_SCORE]
    for names_of in (_headings, _effects):
        own, *others = ([name for name in names_of(hit.entry) if _says(name, asked)] for hit in (first, *near))
        yield from product(own, chain(*others))
    rival = examined.rival
    second = _holder(rival, examined) if rival and rival.confidence >= _SURE_RIVAL else None
    shared = asked.intersection(first.entry.keywords)
    if second and second in near and 2 * len(shared) > len(asked) and shared.issubset(second.entry.keywords):
        yield from product(_headings(first.entry), _headings(second.entry))


def _headings(entry: Entry) -> list[str]:
    return [entry.passage.section or entry.document.title]


def _effects(entry: Entry) -> list[str]:
    effects = (relation.effect.of(entry.document.text) for relation in entry.passage.relations)
    return [" ".join(effect.replace("**", "").split()) for effect in effects]


def _says(name: str, asked: set[str]) -> bool:
    return len(name) <= _MAX_NAME_CHARS and asked.issubset(search_tokens(name))


def _step_for(answer: Answer, examined: Examination) -> str | None:
    hit = _holder(answer, examined)
    if not hit or answer.kind != "why" or answer.status != "answered":
        return None
    text = hit.entry.document.text
    starts = [text.rfind(reason.quote, 0, reason.start + len(reason.quote)) for reason in answer.reasons]
    quotes = [Span(start, start + len(reason.quote)) for start, reason in zip(starts, answer.reasons, strict=True)]
    step = next_step(text, hit.entry.passage, quotes)
    return step.of(text) if step else None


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
    if not compiled(whole(chat.instructions)).search(words):
        return None
    return _first_thought(text, step.span, PACKS[passage.language])


def _first_thought(text: str, step: Span, pack: Pack) -> Span:
    """Where only spaces end sentences, one may run on past the instruction into the start of another."""
    phrasing = pack.lexicon.phrasing
    instruction = compiled(pack.chat.instructions).search(step.of(text))
    if not phrasing or not instruction:
        return step
    another = compiled(f" (?:{phrasing.openers}|{phrasing.dependents})").search(step.of(text), instruction.end() + 1)
    return Span(step.start, step.start + another.start()) if another else step

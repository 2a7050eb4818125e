"""Making training examples: passages as the product cuts them, and wrong passages as its search finds them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from random import Random

from evaluation.sets import Item, load_items, read_rows
from language.question import analyse
from language.spans import Span
from language.spelling import strip_accents
from language.tokens import search_tokens
from models.embedder import Embedder
from models.excerpt import Excerpt
from models.reader import Label
from reasoning.graph import why_question
from retrieval.entries import excerpt_of, sentence_excerpt
from retrieval.passages import WHOLE_CHARS, Passage, outline
from retrieval.search import SearchIndex
from training.corpus import PLAIN_TEXT, Paragraph, companies, company_entries, locate, paragraphs, public_rows, split_of
from training.example import Example

_NEGATIVES = 10
# Cue-made questions copy their passage's words, so more of them would teach matching instead of reading.
_CUE_EXAMPLES = 1000
_CUE_PART_CHARS = range(25, 160)
# Two in three public questions ask for facts, and a why-question is worth more than one of those.
_PUBLIC_WHY_REPEATS = 2


def make_examples(public: Path, embedder: Embedder) -> list[Example]:
    examples = [example for folder in companies("train") for example in _company_examples(folder, embedder)]
    for paragraph in paragraphs(public, "train"):
        repeats = _PUBLIC_WHY_REPEATS if paragraph.origin.startswith("why") else 1
        examples += list(_paragraph_examples(paragraph)) * repeats
    for name, language in PLAIN_TEXT.items():
        examples += _cue_examples(public / name, language)
    return examples


def _wordings(item: Item) -> tuple[str, ...]:
    """Mostly as the product would show it to a model; sometimes as typed, or with its accents guessed."""
    tidy = analyse(item.question).tidy
    bare = strip_accents(item.question).lower().rstrip("?")
    return (tidy, tidy, tidy, item.question, analyse(bare, item.lang).tidy)


def _label(item: Item) -> Label:
    if item.verdict:
        return Label.YES if item.verdict == "yes" else Label.NO
    return Label.CONTRADICTS if item.kind == "false_premise" else Label.ANSWERS


def _answered(origin: str, item: Item, text: str, passage: Passage, spans: Sequence[Span]) -> Example:
    held = [span for span in spans if passage.span.contains(span)]
    sentence = max((sentence.span for sentence in passage.sentences), key=held[0].overlap)
    asks_why = _label(item) == Label.ANSWERS and analyse(item.question).kind == "why"
    return Example(
        origin,
        _wordings(item),
        _label(item),
        positive=excerpt_of(text, passage),
        spans=tuple(Span(span.start - passage.span.start, span.end - passage.span.start) for span in held),
        sentence=sentence_excerpt(text, passage, sentence),
        near_misses=tuple(_without_reason(text, passage, sentence, held[0])) if asks_why and len(spans) == 1 else (),
    )


def _without_reason(text: str, passage: Passage, sentence: Span, reason: Span) -> Iterator[Excerpt]:
    """The passage with its reason cut out, so that the fact is still stated and nothing explains it."""
    cuts = (
        Span(relation.effect.end, max(relation.reason.end, reason.end))
        for relation in passage.relations
        if sentence.contains(relation.effect)
        and relation.effect.end <= reason.start
        and relation.reason.overlap(reason) > reason.length / 2
    )
    cut = next(cuts, sentence if len(passage.sentences) > 2 and sentence.contains(reason) else None)
    if cut:
        yield Excerpt(
            passage.heading, (text[passage.span.start : cut.start] + text[cut.end : passage.span.end]).strip()
        )


def _chain_items(folder: Path) -> Iterator[Item]:
    """A follow-up asks why the previous reason holds; the passage that only states that reason is its near miss."""
    for chain in read_rows(folder / "chains.jsonl"):
        first, second = chain["turns"]
        question = why_question(first["answers"][0], chain["lang"])
        near = {"doc": first["doc"], "text": first["answers"][0]}
        yield Item.model_validate(second | {"say": question, "lang": chain["lang"], "near": near})


def _company_examples(folder: Path, embedder: Embedder) -> Iterator[Example]:
    entries = company_entries(folder, embedder)
    index = SearchIndex.over(entries)
    items = [*load_items(folder / "questions.jsonl"), *_chain_items(folder)]
    questions = [analyse(item.question).tidy for item in items]
    for item, question, vector in zip(items, questions, embedder.embed(questions), strict=True):
        holders, spans = locate(entries, item.doc, item.answers)
        near = locate(entries, item.near.doc, [item.near.text])[0] if item.near else []
        if holders:
            needed = spans if item.all else [next(filter(holders[0].passage.span.contains, spans))]
            example = _answered(folder.name, item, holders[0].document.text, holders[0].passage, needed)
            if len(spans) > 1:
                example = replace(example, near_misses=())
        elif item.answers:
            continue  # the answer is a heading, or lies across two passages
        else:
            example = Example(folder.name, _wordings(item), Label.NONE)
        hits = index.search(vector, search_tokens(question), _NEGATIVES + 2)
        yield replace(
            example,
            near_misses=(*example.near_misses, *(entry.excerpt for entry in near if entry not in holders)),
            negatives=tuple(hit.entry.excerpt for hit in hits if hit.entry not in (*holders, *near))[:_NEGATIVES],
        )


@lru_cache(maxsize=4096)
def _context_passages(context: str) -> list[Passage]:
    return outline(context, WHOLE_CHARS)[1]


def _paragraph_examples(paragraph: Paragraph) -> Iterator[Example]:
    item, span, context = paragraph.item, paragraph.span, paragraph.item.context or ""
    passages = _context_passages(context)
    if span is None and passages:
        near_misses = tuple(excerpt_of(context, passage) for passage in passages)
        yield Example(paragraph.origin, _wordings(item), Label.NONE, near_misses=near_misses)
    elif span and (passage := next((each for each in passages if each.span.contains(span)), None)):
        yield _answered(paragraph.origin, item, context, passage, [span])


def _cue_examples(path: Path, language: str) -> Iterator[Example]:
    """Ask for the reason of a parsed effect, and half the time drop the cue that gave it away."""
    random = Random(0)
    rows = [row for row in public_rows(path) if split_of(row) == "train" and len(row["text"]) <= WHOLE_CHARS]
    made = 0
    for row in random.sample(rows, len(rows)):
        text = row["text"]
        usable = [
            (passage, relation)
            for passage in _context_passages(text)
            for relation in passage.relations
            if relation.kind in ("cause", "result")
            and all(part.length in _CUE_PART_CHARS for part in (relation.reason, relation.effect))
            and all(map(passage.span.contains, (relation.reason, relation.effect)))
        ]
        if not usable:
            continue
        passage, relation = random.choice(usable)
        item = Item(question=why_question(relation.effect.of(text), language), lang=language)
        example = _answered(f"cues-{language}", item, text, passage, [relation.reason])
        cue = Span(relation.effect.end, relation.reason.start)
        if cue.length > 0 and random.random() < 0.5:
            before = text[passage.span.start : cue.start] + (", " if " " in relation.effect.of(text) else " ")
            positive = Excerpt(passage.heading, before + text[cue.end : passage.span.end])
            example = replace(
                example, positive=positive, spans=(Span(len(before), len(before) + relation.reason.length),)
            )
        yield example
        if (made := made + 1) == _CUE_EXAMPLES:
            return

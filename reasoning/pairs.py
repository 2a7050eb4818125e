"""NLI pairs from titled articles: an article's lead sentence A entails its title B, and each has an opposite."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING

from discourse.denial import negated, verbs, with_antonym
from language.detect import detect_language
from language.sentences import split_sentences
from language.spelling import normalise
from reasoning.arguments import ENTAILED
from reasoning.verification import MAX_HYPOTHESIS_CHARS, Label
from reasoning.words import keyword_f1
from retrieval.blocks import split_blocks

if TYPE_CHECKING:
    from models.nli import Nli

# Titles that share more of their keywords may tell one story, so neither is neutral to the other.
_SAME_STORY = 0.2
_NEIGHBOURS_TRIED = 10
_VERBS_TRIED = 2  # a later one is seldom the main verb
# A hypothesis, and the type and premise of the pair that entails it and of the pair that contradicts it. Each row also
# gets a neutral premise, so every hypothesis has each label equally often. The types are those of the paper's Table 1.
_PLAN = (
    ("A", (1, "A"), (4, "not A")),
    ("B", (1, "B"), (4, "opposite of B")),
    ("not A", (2, "not A"), (8, "B")),  # a contradiction holds both ways
    ("not A", (6, "not B"), (3, "A")),
    ("B", (5, "A"), (8, "not A")),
    ("opposite of B", (2, "opposite of B"), (7, "A")),
)


@dataclass(frozen=True, slots=True)
class Article:
    name: str
    language: str
    sentences: dict[str, str]  # by their names in the plan


@dataclass(frozen=True, slots=True)
class MadePair:
    premise: str
    hypothesis: str
    label: Label
    type: int | None  # none for a neutral pair
    article: str


def read_article(name: str, title: str, text: str, nli: Nli) -> Article | None:
    """None unless the title is a statement that the lead entails, and both can be denied."""
    language, title = detect_language(text), _plain(title)
    bodies = (block.span for block in split_blocks(text) if block.kind == "paragraph")
    leads = (_plain(split_sentences(text, body, language)[0].of(text)) for body in bodies)
    lead = next((each for each in leads if each != title), "")
    if "?" in title or len(title) > MAX_HYPOTHESIS_CHARS:
        return None
    in_title, in_lead = verbs(title, language)[:_VERBS_TRIED], verbs(lead, language)[:_VERBS_TRIED]
    if not in_title or not in_lead:
        return None
    # Types 6 to 8 hold only if both are denied at the same point. A word tagged as a verb twice is likelier one, too.
    same = next(((ours, theirs) for ours in in_title for theirs in in_lead if ours.key == theirs.key), None)
    title_verb, lead_verb = same or (in_title[0], in_lead[0])
    not_lead, not_title = negated(lead, lead_verb, language), negated(title, title_verb, language)
    if not not_lead or not not_title or nli.infer([(lead, title)])[0].entailment < ENTAILED:
        return None
    if not same and nli.infer([(not_lead, title)])[0].contradiction < ENTAILED:
        return None
    opposite = with_antonym(title, title_verb, language) or not_title
    return Article(
        name, language, {"A": lead, "B": title, "not A": not_lead, "not B": not_title, "opposite of B": opposite}
    )


def _plain(sentence: str) -> str:
    """With no full stop, which would tell a lead from a title."""
    return " ".join(normalise(sentence).split()).rstrip(".")


def make_pairs(articles: Sequence[Article], seed: int = 0) -> Iterator[MadePair]:
    """An article with no other story in its language gives no pairs, as it would have no neutral ones."""
    by_language = defaultdict(list)
    for article in articles:
        by_language[article.language].append(article)
    random = Random(seed)
    for article in articles:
        own, peers = article.sentences, by_language[article.language]
        drawn = random.sample(peers, min(len(peers), _NEIGHBOURS_TRIED))
        others = [
            each for each in drawn if each is not article and keyword_f1(each.sentences["B"], own["B"]) < _SAME_STORY
        ]
        for hypothesis, entailing, contradicting in _PLAN if others else ():
            yield MadePair(own[entailing[1]], own[hypothesis], "entailment", entailing[0], article.name)
            yield MadePair(own[contradicting[1]], own[hypothesis], "contradiction", contradicting[0], article.name)
            unrelated = random.choice(others).sentences[random.choice((entailing, contradicting))[1]]
            yield MadePair(unrelated, own[hypothesis], "neutral", None, article.name)

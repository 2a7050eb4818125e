"""Saying the opposite of a sentence, at its main verb."""

from dataclasses import dataclass

from discourse.tagger import WordClass, word_classes
from discourse.view import View
from discourse.words import split_words
from language.packs import PACKS
from language.spans import Span


@dataclass(frozen=True, slots=True)
class Verb:
    start: int
    key: str


def verbs(sentence: str, language: str) -> list[Verb]:
    """The likeliest main verb first. A sentence's first word is left out, as it would have no subject."""
    words = split_words(View.of(sentence, Span(0, len(sentence))), language)
    classed = list(zip(words, word_classes(words, language), strict=True))[1:]
    return [
        Verb(word.span.start, word.key)
        for wanted in ((WordClass.PREDICATE,), (WordClass.AUXILIARY, WordClass.VERB))
        for word, word_class in classed
        if word_class in wanted
    ]


def negated(sentence: str, verb: Verb, language: str) -> str | None:
    return PACKS[language].rhetoric.denial.negate(sentence, verb.start)


def with_antonym(sentence: str, verb: Verb, language: str) -> str | None:
    words = split_words(View.of(sentence, Span(verb.start, len(sentence))), language)
    pairs = PACKS[language].rhetoric.denial.antonyms
    opposites = dict(pairs) | {second: first for first, second in pairs}
    for word in reversed(words[:2]):
        if opposite := opposites.get(sentence[verb.start : word.span.end]):
            return f"{sentence[: verb.start]}{opposite}{sentence[word.span.end :]}"
    return None

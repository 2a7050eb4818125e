"""Saying the opposite of a sentence, at its main verb."""

from dataclasses import dataclass

from discourse.tagger import WordClass, word_classes
from discourse.view import View
from discourse.words import split_words
from language.packs import PACKS
from language.patterns import compiled
from language.spans import Span

_VERBAL = (WordClass.PREDICATE, WordClass.AUXILIARY, WordClass.VERB)
_BEFORE_NOUNS = (WordClass.PREPOSITION, WordClass.SUBORDINATOR)


@dataclass(frozen=True, slots=True)
class Verb:
    start: int
    key: str


def verbs(sentence: str, language: str) -> list[Verb]:
    """Those that may be the main verb, the likeliest first."""
    words = split_words(View.of(sentence, Span(0, len(sentence))), language)
    classes = word_classes(words, language)
    subordinates = compiled(PACKS[language].rhetoric.denial.subordinates)
    found: list[tuple[bool, Verb]] = []
    in_main_clause, quoted = True, False
    for place, (word, word_class) in enumerate(zip(words, classes, strict=True)):
        in_main_clause = (in_main_clause or word.gap in (",", " ")) and not subordinates.fullmatch(word.key)
        quoted ^= word.gap.count('"') % 2 == 1
        # A first word would have no subject; a capital, or a title's dot before it, marks a name.
        may_be_verb = place and not word.capital and word.gap != "." and classes[place - 1] not in _BEFORE_NOUNS
        if in_main_clause and not quoted and may_be_verb and word_class in _VERBAL:
            found.append((word_class != WordClass.PREDICATE, Verb(word.span.start, word.key)))
    return [verb for _, verb in sorted(found, key=lambda each: each[0])]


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

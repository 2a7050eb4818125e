"""What a language pack holds."""

from collections.abc import Callable
from dataclasses import dataclass


def words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


@dataclass(frozen=True, slots=True)
class Phrasing:
    """For a script that ends sentences with a space: patterns that tell which spaces do not."""

    openers: str  # begin a new sentence
    continuations: str  # carry on the phrase before them
    causal_links: str  # join a cause to its effect, so they are the last place to cut
    dependents: str  # begin a clause that needs a main clause, after it or else before it
    unfinished: str  # cannot end a sentence
    closers: str  # end a sentence
    coordinators: str  # add to a dependent clause, which then still needs its main clause
    conclusions: str  # "so", which stands after the subject of the effect


@dataclass(frozen=True, slots=True)
class Lexicon:
    evidence: Callable[[str], float]  # how much a lower-case word speaks for the language; 1 is a sure word
    stop_words: frozenset[str]
    abbreviations: frozenset[str]  # lower case, without the last dot; they end no sentence
    number_abbreviations: frozenset[str]  # these end no sentence before a digit
    max_sentence_chars: int
    phrasing: Phrasing | None = None


@dataclass(frozen=True, slots=True)
class Pack:
    why_template: str  # makes a why-question of a clause
    lexicon: Lexicon

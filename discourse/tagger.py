"""The trained clause segmenter: one CRF guesses each word's class, and a second marks the words that open a clause."""

import lzma
from collections.abc import Sequence
from enum import Enum
from functools import cache
from itertools import accumulate
from pathlib import Path

from pycrfsuite import Tagger

from discourse.parser import parse
from discourse.view import View
from discourse.words import Word, class_features, split_words
from language.spans import Span

WEIGHTS = Path(__file__).parent / "weights"
OPENS, CONTINUES = "B", "I"
# The chance from which a word opens a clause. Most words do not, so the CRF's own choice cuts too seldom.
CUT_CHANCE = 0.35
_FAR = 4  # words; longer distances count as this


class WordClass(str, Enum):
    PREDICATE = "P"  # the verb or adjective that heads a clause
    VERB = "V"
    AUXILIARY = "X"
    SUBJECT = "S"
    NOUN = "N"
    ADJECTIVE = "J"
    ADVERB = "R"
    DETERMINER = "D"
    PREPOSITION = "I"
    SUBORDINATOR = "M"
    COORDINATOR = "C"
    SYLLABLE = "+"  # carries on the word before it
    OTHER = "O"


class Crf:
    def __init__(self, model: bytes) -> None:
        self._model = model  # CRFsuite reads it in place
        self._tagger = Tagger()
        self._tagger.open_inmemory(model)

    def tag(self, features: list[list[str]]) -> list[str]:
        return list(self._tagger.tag(features))

    def chances(self, features: list[list[str]], label: str) -> list[float]:
        self._tagger.set(features)
        return [self._tagger.marginal(label, place) for place in range(len(features))]


def weights_path(folder: Path, language: str, task: str) -> Path:
    return folder / f"{language}-{task}.crf.xz"


@cache
def _crf(folder: Path, language: str, task: str) -> Crf:
    return Crf(lzma.decompress(weights_path(folder, language, task).read_bytes()))


def word_classes(words: Sequence[Word], language: str, weights: Path = WEIGHTS) -> list[str]:
    return _crf(weights, language, "words").tag(class_features(words))


def tagged_cuts(text: str, sentence: Span, language: str, weights: Path = WEIGHTS) -> list[int]:
    """The end of the last word of each clause but the sentence's last."""
    words = split_words(View.of(text, sentence), language)
    features = clause_features(words, word_classes(words, language, weights), rule_cuts(text, sentence, language))
    chances = _crf(weights, language, "clauses").chances(features, OPENS)
    return [word.span.end for word, chance in zip(words, chances[1:], strict=False) if chance >= CUT_CHANCE]


def rule_cuts(text: str, sentence: Span, language: str) -> list[int]:
    """As `tagged_cuts`, by the cues and boundaries of the language's pack."""
    return [clause.end for clause in parse(text, sentence, language).clauses[:-1]]


def clause_features(words: Sequence[Word], classes: Sequence[str], by_rule: Sequence[int]) -> list[list[str]]:
    keys = ["<", "<", *(word.key for word in words), ">", ">"]
    tags = "<<" + "".join(classes) + ">>>"
    stretch = list(accumulate(bool(word.gap.strip('"')) for word in words))
    rows = []
    for place, word in enumerate(words):
        far, before, key, after, _ = keys[place : place + 5]
        near, gap = tags[place : place + 6], word.gap
        # A stretch runs from one punctuation mark to the next.
        first, end = stretch.index(stretch[max(0, place - 1)]), place + stretch[place:].count(stretch[place])
        left, right = _outline(classes[first:place]), _outline(classes[place:end])
        so_far, to_come = _outline(classes[:place]), _outline(classes[place:])
        ruled = place > 0 and any(words[place - 1].span.end <= cut <= word.span.start for cut in by_rule)
        rows.append(
            [
                f"w={key}",
                f"-1={before}",
                f"-2={far}",
                f"+1={after}",
                f"-1w={before} {key}",
                f"w+1={key} {after}",
                f"gap={gap}",
                f"gap,w={gap},{key}",
                f"gap,+1={gap},{after}",
                f"w,tags={key},{near[2:4]}",
                f"w,tag-1={key},{near[1]}",
                f"tag={gap},{near[2]}",
                f"tags-={gap},{near[1:3]}",
                f"tags+={gap},{near[2:4]}",
                f"tags++={gap},{near[2:5]}",
                f"tags-+={near[1:4]}",
                f"tags--={near[:3]}",
                f"left={gap},{left[-3:]}",
                f"right={gap},{right[:3]}",
                f"both={gap},{left[-2:]},{right[:2]}",
                f"w,right={key},{right[:3]}",
                f"verbs={gap},{_has_verb(so_far)},{_has_verb(right)},{near[2]}",
                f"w,verbs={key},{_has_verb(so_far)},{_has_verb(right)}",
                f"so far={gap},{so_far[:2]},{so_far[-1:]}",
                f"to come={gap},{near[2]},{to_come[:3]}",
                f"opener={gap},{keys[first + 2]}",
                f"first={gap},{keys[2]},{right[:1]}",
                f"lengths={gap},{min(_FAR, (place - first) // 2)},{min(_FAR, (end - place) // 2)}",
                f"edges={min(_FAR, place)},{min(_FAR, len(words) - place)}",
                f"rule={ruled}",
                f"rule,tag={ruled},{gap},{near[2]},{_has_verb(right)}",
            ]
        )
    return rows


def _outline(classes: Sequence[str]) -> str:
    """The classes that give a clause its shape."""
    return "".join(each for each in classes if each in "PVXSMC")


def _has_verb(outline: str) -> str:
    return next((each for each in "PXV" if each in outline), "")

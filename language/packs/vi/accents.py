"""Restores the accents of Vietnamese typed without them: Viterbi over a syllable-bigram model."""

import json
import lzma
import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import regex

from language.spelling import strip_accents

TABLE = Path(__file__).with_name("accents.json.xz")
EDGE = "."  # stands for punctuation and for the two ends of a message
NUMBER = "0"
# Over four in five syllables of written Vietnamese have an accent. Above this share, bare ones are meant to be bare.
MAX_ACCENTED_SHARE = 0.35
# The weight of a syllable's own frequency for each distinct syllable seen after the previous one (Witten-Bell).
BACKOFF_WEIGHT = 8

_TOKEN = regex.compile(r"(?P<word>\p{L}+(?!\w))|\w+(?:[.,]\d+)*|[.,;:!?\n]+")


@dataclass(frozen=True, slots=True)
class AccentModel:
    followers: dict[str, dict[str, int]]  # how often each syllable follows another
    totals: dict[str, int]
    shares: dict[str, float]  # how likely a syllable is after one that it was never seen with
    spellings: dict[str, list[str]]  # a bare syllable's accented spellings

    @classmethod
    def of(cls, followers: dict[str, dict[str, int]]) -> "AccentModel":
        totals = {syllable: sum(row.values()) for syllable, row in followers.items()}
        whole = sum(totals.values())
        spellings: dict[str, list[str]] = {}
        for syllable in followers:
            spellings.setdefault(strip_accents(syllable), []).append(syllable)
        return cls(followers, totals, {syllable: total / whole for syllable, total in totals.items()}, spellings)

    def restore(self, text: str) -> str:
        """`text` with accents on its bare syllables. Its length and its capitals stay."""
        matches = list(_TOKEN.finditer(text))
        # For each spelling of the latest syllable: the best score, and the spellings that led to it.
        paths: dict[str, tuple[float, tuple[str, ...]]] = {EDGE: (0.0, ())}
        for options in (*(self._options(match, text) for match in matches), [EDGE]):
            paths = {option: self._best_path(paths, option) for option in options}
        letters = list(text)
        for match, spelling in zip(matches, paths[EDGE][1], strict=False):
            if match["word"] and match[0].isascii():
                letters[match.start() : match.end()] = (
                    new.upper() if old.isupper() else new for old, new in zip(match[0], spelling, strict=True)
                )
        return "".join(letters)

    def _options(self, match: regex.Match[str], text: str) -> list[str]:
        token = _symbol(match)
        is_acronym = match[0].isupper() and len(token) > 1 and not text.isupper()
        return self.spellings.get(token, [token]) if match["word"] and not is_acronym else [token]

    def _best_path(
        self, paths: dict[str, tuple[float, tuple[str, ...]]], syllable: str
    ) -> tuple[float, tuple[str, ...]]:
        score, path = max((score + self._log_chance(last, syllable), path) for last, (score, path) in paths.items())
        return score, (*path, syllable)

    def _log_chance(self, previous: str, syllable: str) -> float:
        share = self.shares.get(syllable, 1.0)  # an unknown word is the only option at its place
        row = self.followers.get(previous)
        if not row:
            return math.log(share)
        backoff = BACKOFF_WEIGHT * len(row)
        return math.log((row.get(syllable, 0) + backoff * share) / (self.totals[previous] + backoff))


def symbols(text: str) -> list[str]:
    """What the model sees of a text."""
    return [EDGE, *map(_symbol, _TOKEN.finditer(text)), EDGE]


def lacks_accents(text: str) -> bool:
    syllables = [match[0] for match in _TOKEN.finditer(text) if match["word"]]
    return sum(not syllable.isascii() for syllable in syllables) <= MAX_ACCENTED_SHARE * len(syllables)


def restore_accents(typed: str, expanded: str) -> str:
    return _shipped_model().restore(expanded) if lacks_accents(typed) else expanded


def _symbol(match: regex.Match[str]) -> str:
    if match["word"]:
        return match[0].lower()
    return NUMBER if match[0][0].isalnum() else EDGE


@cache
def _shipped_model() -> AccentModel:
    return AccentModel.of(json.loads(lzma.decompress(TABLE.read_bytes())))

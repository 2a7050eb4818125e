"""Which of our languages a text is in. General detectors fail on chat such as "sao ko dc z"."""

from functools import lru_cache

import regex

from language.packs import PACKS
from language.spelling import THAI_LETTER, normalise

SAMPLE_CHARS = 2000  # a longer text shows its language well before this
MIN_LEAD = 0.5  # a lone borrowed word, such as "login", must not change a conversation's language
NAME_WEIGHT = 0.3  # a capitalised word inside a sentence is likely a name, which any language may quote
SENTENCE_EVIDENCE = 2.0  # "why was my refund late?" has this much, and "login failed again" does not

_SURE_WORD = 1.0
_QUOTED = regex.compile(r'"[^"]*"|“[^“”]*”')  # an error message, in whatever language the product speaks
_WORD = regex.compile(rf"{THAI_LETTER}+|(?<![\p{{Latin}}\d])\p{{Latin}}++(?:'\p{{Latin}}+)?(?!\d)")
_ADDRESS = regex.compile(r"https?://\S+|(?<!\S)[^\s@]++@\S+")


def detect_language(text: str, default: str = "en") -> str:
    """The language with the most evidence, or `default` when none leads clearly."""
    scores = _scores(text)
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] - scores.get(default, 0.0) >= MIN_LEAD else default


def reply_language(text: str, current: str, *, small_talk: bool = False) -> str:
    """The language in which to go on with a conversation held in `current`. A short or mixed message keeps it."""
    scores = _scores(_QUOTED.sub(" ", text))
    best = max(scores, key=scores.__getitem__)
    if PACKS[best].lexicon.borrowed:
        switches = not small_talk and scores[best] >= SENTENCE_EVIDENCE and scores[current] < _SURE_WORD
    else:
        switches = scores[best] - scores[current] >= _SURE_WORD and scores[best] > _SURE_WORD
    return best if switches else current


def _scores(text: str) -> dict[str, float]:
    sample = _ADDRESS.sub(" ", normalise(text[:SAMPLE_CHARS]))
    shouted = sample.isupper()
    scores = dict.fromkeys(PACKS, 0.0)
    for position, word in enumerate(_WORD.findall(sample)):
        weight = NAME_WEIGHT if position and word[0].isupper() and not shouted else 1.0
        for language, evidence in _evidence(word.lower()):
            scores[language] += weight * evidence
    return scores


@lru_cache(maxsize=16384)
def _evidence(word: str) -> tuple[tuple[str, float], ...]:
    return tuple((language, pack.lexicon.evidence(word)) for language, pack in PACKS.items())

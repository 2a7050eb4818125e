"""What a question speaks of: terms of the glossary, which are the same in every language, and its other words."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import regex

from language.packs import PACKS
from language.question import Question, tidy_statement
from language.spelling import THAI_LETTER
from language.thai_words import thai_words
from language.tokens import search_tokens

NEGATION = "not"
AGENT = "by"
_DIRECTIONS = ("from", "to", AGENT)
_WORD = regex.compile(rf"(?P<thai>{THAI_LETTER}+)|\d+(?:[.,]\d+)+|[[\w']--[\u0e01-\u0e4e]]+", regex.V1)
# Thai has no spaces, so there a term need only begin and end with a whole syllable.
_STARTS = r"(?:(?<![\p{Latin}\d])|(?!\p{Latin}))(?<![เ-ไ])"
_ENDS = r"(?:(?![\p{Latin}\d])|(?<![\p{Latin}\d]))(?![\p{M}ะาำ])"


@dataclass(frozen=True, slots=True)
class Term:
    key: str  # the glossary's name for it, or else one spelling for all forms of the word
    word: str
    exact: bool  # a term of the glossary, a number or a code: no other word can stand for it
    direction: str | None  # "from", "to" or "by", when it follows such a word


def terms_of(question: Question) -> tuple[Term, ...]:
    # The statement is free of question words. It leaves out what follows the question mark, which may matter here.
    statement = tidy_statement(question)
    text = f"{statement} {question.tidy.partition('?')[2]}".lower()
    terms = []
    direction = None
    for key, word, exact in _pieces(text, question.language):
        if exact and key in _DIRECTIONS:
            direction = key
        elif key:
            terms.append(Term(key, word, exact, direction))
            direction = None
    return tuple(terms)


def _pieces(text: str, language: str) -> Iterator[tuple[str, str, bool]]:
    names, pattern = _glossary()
    done = 0
    for match in pattern.finditer(text):
        yield from _other_words(text[done : match.start()], language)
        yield names[(match.lastindex or 0) - 1], match[0], True
        done = match.end()
    yield from _other_words(text[done:], language)


def _other_words(text: str, language: str) -> Iterator[tuple[str, str, bool]]:
    for match in _WORD.finditer(text):
        for word in thai_words(match[0]) if match["thai"] else (match[0],):
            if word not in PACKS[language].lexicon.stop_words and (keys := search_tokens(word)):
                yield keys[-1], word, any(map(str.isdigit, word))


@cache
def _glossary() -> tuple[list[str], regex.Pattern[str]]:
    lines = Path(__file__).with_name("glossary.txt").read_text(encoding="utf-8").splitlines()
    rows = [line.split(" | ") for line in lines if line and not line.startswith("#")]
    groups = (
        "|".join([*map(_with_endings, english.split(",")), *(column.replace(",", "|") for column in others)])
        for _, english, *others in rows
    )
    alternatives = "|".join(f"({group})" for group in groups)
    return [row[0] for row in rows], regex.compile(f"{_STARTS}(?:{alternatives}){_ENDS}", regex.POSIX)


def _with_endings(word: str) -> str:
    return f"{word[:-1]}(?:e|es|ed|ing)" if word.endswith("e") else f"{word}(?:s|es|ed|ing)?"

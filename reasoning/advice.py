"""What a good agent adds to an answer: the next step, the nearest articles, or a choice between two problems."""

from __future__ import annotations

from dataclasses import dataclass

from reasoning.answer import Answer


@dataclass(frozen=True, slots=True)
class Article:
    source: str
    title: str
    section: str | None
    url: str | None
    page: int | None


@dataclass(frozen=True, slots=True)
class Problem:
    name: str  # in the article's words
    answer: Answer


@dataclass(frozen=True, slots=True)
class Advice:
    answer: Answer
    next_step: str | None = None  # a slice of the document that the answer quotes
    nearest: tuple[Article, ...] = ()  # only with no answer
    problems: tuple[Problem, ...] = ()  # two that fit the question equally, or none


def advise_on(examination, problem):
    return Advice(examination.answer)

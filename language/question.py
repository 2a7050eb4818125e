"""A customer's message as a question: its language, its kind and the statement that it asks about."""

from dataclasses import dataclass
from typing import Literal

import regex

from language.detect import detect_language
from language.packs import PACKS
from language.packs.schema import Asking
from language.patterns import compiled, compiled_backwards
from language.spans import Span
from language.spelling import normalise, strip_accents

Kind = Literal["why", "fact", "yes_no"]

MAX_QUESTION_CHARS = 1000  # the models read no more, and a longer message is a pasted document

_PUNCTUATION = ",.;:!?…~-–—"
_SENTENCE_ENDS = ".!?"
_DECORATION = regex.compile(
    r"(?![©®™])[\p{Extended_Pictographic}\p{Emoji_Modifier}]|(?<!\S)[:;=]-?[()D]+(?!\w)|[:=][()]{2,}|\^\^"
)
_REPEATED_MARKS = regex.compile(r"([?!])[?!]+")
_QUESTION_MARK = regex.compile(r"[?!](?=\s|$)")
_MASK = "_"


class BadQuestion(ValueError):  # noqa: N818
    """The message cannot be a question. The text is for the user and names the remedy."""


@dataclass(frozen=True, slots=True)
class Question:
    text: str  # as typed
    language: str
    kind: Kind
    statement: str  # what the question takes for granted, or asks to have confirmed
    tidy: str  # the whole question as models should read it


@dataclass(frozen=True, slots=True)
class _Message:
    """Two spellings of one message, letter for letter: patterns match `reading`, and the statement quotes `typed`."""

    typed: str
    reading: str

    def __getitem__(self, part: slice) -> "_Message":
        return _Message(self.typed[part], self.reading[part])

    def trimmed(self) -> "_Message":
        span = Span(0, len(self.reading)).trimmed(self.reading, _PUNCTUATION)
        return self[span.start : span.end]

    def without_opening(self, pattern: str) -> "_Message":
        message = self.trimmed()
        while opening := compiled(pattern).match(message.reading):
            message = message[opening.end() :].trimmed()
        return message

    def without_ending(self, pattern: str) -> "_Message":
        message = self.trimmed()
        while ending := compiled_backwards(pattern).match(message.reading):
            message = message[: ending.start()].trimmed()
        return message


def analyse(text: str, default_language: str = "en") -> Question:
    """Read a message. A complaint or a bare statement asks why.

    `default_language`, the conversation's, decides when the message does not show its own.
    """
    plain = _plain(text)
    language = detect_language(plain, default_language)
    asking = PACKS[language].asking
    whole = _spelled_out(plain, asking)
    message = whole.without_opening(asking.greeting).without_ending(asking.sign_off)
    if not message.reading:
        message = whole.trimmed()
    kind, marker, body = _classify(message, asking)
    statement = _statement(body, marker, asking) or message.typed
    mark = "?" if plain.endswith("?") else ""
    return Question(text, language, kind, _capitalised(statement), message.reading + mark)


def says_why(question: Question) -> bool:
    """Whether it asks why in so many words, and is not just a statement taken so."""
    asking = PACKS[question.language].asking
    return question.kind == "why" and _first_match(asking.why, question.tidy) is not None


def says_only_why(question: Question) -> bool:
    """Whether it asks why and says nothing of what."""
    asking = PACKS[question.language].asking
    kind, marker, body = _classify(_Message(question.tidy, question.tidy).trimmed(), asking)
    return kind == "why" and marker is not None and not _statement(body, marker, asking)


def _plain(text: str) -> str:
    if len(text) > MAX_QUESTION_CHARS:
        raise BadQuestion(
            f"The question has {len(text):,} characters and the limit is {MAX_QUESTION_CHARS:,}. "
            "Ask it in a sentence or two."
        )
    plain = " ".join(_DECORATION.sub(" ", normalise(text).replace("？", "?")).split())
    if not any(character.isalnum() for character in plain):
        problem = "has no letters or digits" if text.strip() else "is empty"
        raise BadQuestion(f'The question {problem}. Ask in words, such as "Why was my payment declined?"')
    return _REPEATED_MARKS.sub(r"\1", plain)


def _spelled_out(plain: str, asking: Asking) -> _Message:
    expanded = plain
    for pattern, spelling in asking.chat_spelling:
        expanded = compiled(pattern).sub(spelling, expanded)
    if not asking.restore_accents:
        return _Message(expanded, expanded)
    typed = strip_accents(expanded) if plain.isascii() else expanded
    return _Message(typed, asking.restore_accents(plain, expanded))


def tidy_statement(question: Question) -> str:
    """The statement as models should read it; `question.statement` keeps the customer's spelling."""
    return analyse(question.tidy[:MAX_QUESTION_CHARS], question.language).statement


def _classify(message: _Message, asking: Asking) -> tuple[Kind, regex.Match[str] | None, _Message]:
    """The kind, the words that mark it, and the part of the message in which they were found."""
    body = message.without_opening(asking.preamble)
    if not body.reading:
        body = message
    masked = compiled(asking.idioms).sub(lambda idiom: _MASK * len(idiom[0]), body.reading)
    if marker := _first_match(asking.why, masked):
        return "why", marker, body
    if compiled(asking.fact).search(masked):
        return "fact", None, body
    if marker := _first_match(asking.yes_no, masked):
        return "yes_no", marker, body
    return "why", None, body


def _first_match(patterns: tuple[str, ...], text: str) -> regex.Match[str] | None:
    return next(filter(None, (compiled(pattern).search(text) for pattern in patterns)), None)


def _statement(body: _Message, marker: regex.Match[str] | None, asking: Asking) -> str:
    def bare(part: _Message) -> str:
        return part.without_ending(f"{asking.particles}|{asking.sign_off}").typed

    if not marker:
        return bare(body)
    before = body[: marker.start()]
    after = body[marker.end() :]
    question_words = marker[0]
    if marker.groupdict().get("keep"):
        start, end = marker.span("keep")
        question_words = body.reading[marker.start() : start]
        after = _Message(body.typed[start:end] + after.typed, body.reading[start:end] + after.reading)
    context = before.without_ending(f"{asking.preamble}|{asking.greeting}")
    clause = after.trimmed()
    # What follows the question mark ("I need it today!") is no part of what is asked about.
    if mark := _QUESTION_MARK.search(after.reading):
        asked = after[: mark.start()]
        clause = asked if bare(asked) or bare(context) else clause
    stated = asking.declarative(question_words.lower(), bare(clause)) if bare(clause) else ""
    if not (stated and bare(context)):
        return stated or bare(context)
    dropped = set(before.typed.lstrip()[len(context.typed) :])
    if dropped & set(_SENTENCE_ENDS):
        return f"{bare(context)}. {_capitalised(stated)}"
    gap = ", " if dropped & set(_PUNCTUATION) else " " if " " in dropped else asking.joiner
    return f"{context.typed}{gap}{stated}"


def _capitalised(statement: str) -> str:
    """With a capital first letter, unless the first word has its own capitals (eSIM)."""
    return statement[0].upper() + statement[1:] if statement.split()[0].islower() else statement

"""What a language pack knows of conversation. Patterns ignore case and match whole words."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Secrets:
    """The words around a number that tell whether it must be hidden."""

    codes: str  # name a PIN or a one-time code
    vague_codes: str  # name any code, secret or not
    messages: str  # in which codes are sent
    card_checks: str  # name the three digits on a card's back
    passwords: str
    documents: str  # name a card's or an identity document's number
    numbers: str  # "number", as in "order number"
    links: str  # may stand between a name and its number: "is", "that I got"
    owning: str  # between a number and the name after it: "is my"
    typing: str  # "entered"
    lists: str  # between two codes: "and"
    digits: str  # spelt out
    harmless: str  # before a number that is no secret: "error", "order", "paid"
    units: str  # after one


@dataclass(frozen=True, slots=True)
class Alarms:
    reports: str  # fraud or danger, as someone tells of it
    suppositions: str  # earlier in the sentence, these make it no report: "what if", "how do I avoid"


@dataclass(frozen=True, slots=True)
class Shortcuts:
    """How a message leans on the one before it."""

    variations: tuple[str, ...]  # the whole message; `part` is what differs from the last question
    clauses: str  # in such a part, these show that it is a question of its own
    pronouns: str  # stand for the last subject
    stand_ins: str  # stand for its noun alone: "ones"
    vague: str  # words that name no subject, beside the stop words


@dataclass(frozen=True, slots=True)
class Chat:
    secrets: Secrets
    alarms: Alarms
    shortcuts: Shortcuts
    instructions: str  # in an article's sentence, these tell the reader what to do
    asides: str  # and these show that it has turned to something else, or says what not to do

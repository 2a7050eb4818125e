"""What a conversation remembers. The caller stores it between turns, and Rasa keeps nothing."""

from __future__ import annotations

from pydantic import AwareDatetime

from actions.messages import Frozen, Reply
from language.question import Question
from reasoning.answer import Reason


class Subject(Frozen):
    """The last question that stood on its own, from which a short one may borrow."""

    question: Question
    used_at: AwareDatetime


class State(Frozen):
    language: str | None = None  # until the customer has shown one
    subject: Subject | None = None
    trail: tuple[Reason, ...] = ()  # the first reason of each answer since the last question; "why?" asks of the last
    problems: tuple[str, ...] = ()  # that the subject might mean, if the customer was asked to choose
    person_offered: bool = False  # by the last reply
    urgent: bool = False  # fraud or danger has been reported, and no person asked for since


class Situation(Frozen):
    """What an action is told beside Rasa's reading of the message."""

    text: str
    language: str
    state: State
    staffed: bool


class Outcome(Frozen):
    reply: Reply
    state: State

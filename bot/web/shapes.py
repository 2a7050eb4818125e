"""The bodies of the public API. The server checks requests with them, and its OpenAPI description is made of them."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from actions.messages import Message
from desk.conversations import Role
from language.question import MAX_QUESTION_CHARS
from reasoning.answer import Answer

ConversationId = Annotated[str, Field(description="The holder's secret: whoever has it can read the conversation")]
# What a 64-bit database column holds.
LineId = Annotated[int, Field(ge=0, le=2**63 - 1)]
# The limits are checked later, with a plainer message than pydantic's.
Text = Annotated[str, Field(json_schema_extra={"minLength": 1, "maxLength": MAX_QUESTION_CHARS})]


class Nothing(BaseModel):
    pass


class Health(BaseModel):
    status: Literal["ok"]
    demo: bool


class AnswerRequest(BaseModel):
    question: Text


class Conversation(BaseModel):
    conversation: ConversationId


class ChatRequest(BaseModel):
    text: Text = Field(description="The customer's words, or a button's payload")
    conversation: ConversationId | None = None
    key: str | None = Field(
        default=None,
        pattern=r"^[!-~]{1,64}$",
        description="Names this message within its conversation. Sent again, it gets the stored reply",
    )
    language: str | None = Field(default=None, description="For a first message that could be in any language")


class ChatReply(Conversation):
    messages: tuple[Message, ...] = Field(description="Empty while staff have the chat")
    answer: Answer | None = Field(description="Null for small talk")


class HistoryRequest(Conversation):
    after: LineId = Field(default=0, description="The id of the last line that the client has")
    wait: bool = Field(default=False, description="Hold the request for a while if there is no later line yet")


class Claim(BaseModel):
    text: str
    language: str


class QuotedClaim(Claim):
    quote: str


class PlainAnswer(BaseModel):
    """An answer with its documents' markup taken out, for drawing."""

    statement: Claim
    reasons: tuple[QuotedClaim, ...]
    causal: bool = Field(description="The reasons are causes of the statement")


class PublicLine(BaseModel):
    id: LineId
    role: Role
    at: float = Field(description="Seconds since 1970, UTC")
    language: str
    messages: tuple[Message, ...]
    answer: Answer | None
    plain: PlainAnswer | None = Field(description="Null unless the messages quote an answer")
    key: str | None = Field(description="The key that a customer's message was sent with")
    follows: LineId | None = Field(description="The line whose reason this one explains")
    helpful: bool | None = Field(description="The customer's rating")


class History(BaseModel):
    lines: tuple[PublicLine, ...]
    status: Literal["bot", "waiting", "unattended", "staff"] = Field(description="Where a hand-off stands")


class PassageRequest(Conversation):
    line: LineId
    reason: int = Field(default=0, ge=0, description="An index into that line's reasons")


class Paragraph(Message):
    heading: bool


class Passage(BaseModel):
    paragraphs: tuple[Paragraph, ...]

"""A channel gets only a button's address, which is looked up in the presser's own conversation."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import sqlalchemy as sa

from actions.messages import Button, Message
from desk.schema import lines

PAYLOAD = re.compile(r"button:([0-9]{1,18}):([0-9]{1,3})")


@dataclass(frozen=True, slots=True)
class Press:
    button: Button
    line_id: int
    state: dict[str, Any] | None


def sealed(line_id: int, messages: Sequence[Message]) -> tuple[Message, ...]:
    numbers = count()

    def seal(button: Button) -> Button:
        return button.model_copy(update={"payload": f"button:{line_id}:{next(numbers)}"})

    return tuple(message.model_copy(update={"buttons": tuple(map(seal, message.buttons))}) for message in messages)


def pressed(connection: sa.Connection, conversation_id: int, text: str) -> Press | None:
    if not (address := PAYLOAD.fullmatch(text)):
        return None
    line_id, number = map(int, address.groups())
    query = lines.select().where(lines.c.id == line_id, lines.c.conversation_id == conversation_id)
    row = connection.execute(query).first()
    offered = [button for message in row.messages for button in Message.model_validate(message).buttons] if row else []
    return Press(offered[number], line_id, row.state) if row and number < len(offered) else None

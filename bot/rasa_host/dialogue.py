"""One turn of a conversation, through Rasa."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

import aiohttp
import regex

from actions.actions import ACTIONS
from actions.answerer import Answerer
from actions.messages import Button, Reply
from actions.state import Outcome, Situation, State
from actions.wording import Wording
from bot.assistant import Unavailable
from bot.rasa_host.action_endpoint import action_endpoint
from bot.rasa_host.project import trained_project
from bot.rasa_host.server import Server, running_rasa
from bot.rasa_host.supervisor import Supervisor
from language.question import BadQuestion, analyse

# Time for Rasa to be restarted and the turn taken again, and less than proxies wait for a reply.
TURN_SECONDS = 55
_RETRY_SECONDS = 0.2
_BUTTON_INTENTS = {
    "why": "follow_up",
    "choice": "choose",
    "helpful": "satisfied",
    "unhelpful": "dissatisfied",
    "person": "ask_person",
}
_COMMAND_INTENTS = {"start": "greet", "help": "ask_help", "why": "follow_up", "human": "ask_person"}
_COMMAND = regex.compile(rf"\s*/({'|'.join(_COMMAND_INTENTS)})(?:\s+|$)", regex.IGNORECASE)


class Dialogue:
    def __init__(self, supervisor: Supervisor, session: aiohttp.ClientSession) -> None:
        self._supervisor = supervisor
        self._session = session

    @property
    def ready(self) -> bool:
        return self._supervisor.ready

    async def say(
        self,
        conversation: str,
        text: str,
        language: str,
        state: dict[str, Any],
        *,
        press: Button | None = None,
        staffed: bool = False,
    ) -> tuple[Reply, dict[str, Any]]:
        """The reply, and the state to give with the next message; a new conversation's is empty.

        `language` decides until the customer has shown theirs. `staffed` says that a person can be promised now.
        """
        message, text = (f"/{_BUTTON_INTENTS[press.kind]}", press.payload) if press else _for_rasa(text)
        known = State.model_validate(state)
        situation = Situation(text=text, language=known.language or language, state=known, staffed=staffed)
        # As one string, which Rasa's many copies of a message leave alone.
        metadata = {"text": text, "language": situation.language, "situation": situation.model_dump_json()}
        # Rasa would hold a turn back for up to a second behind another of the same sender.
        said = await self._post({"sender": f"{conversation}/{uuid4()}", "message": message, "metadata": metadata})
        if not said:  # how Rasa reports an action that failed
            raise Unavailable("The message could not be answered. Try again; the server's log has the cause.")
        outcome = Outcome.model_validate_json(said[0]["outcome"])
        return outcome.reply, outcome.state.model_dump(mode="json", exclude_defaults=True)

    async def _post(self, turn: dict[str, Any]) -> Any:
        """A turn changes nothing, so one that Rasa died on is simply taken again."""
        with suppress(TimeoutError):
            async with asyncio.timeout(TURN_SECONDS):
                while True:
                    url = f"{(await self._supervisor.server()).url}/webhooks/gateway/turn"
                    with suppress(aiohttp.ClientError):
                        async with self._session.post(url, json=turn) as response:
                            return await response.json()
                    await asyncio.sleep(_RETRY_SECONDS)
        raise Unavailable("The dialogue server did not reply. Try again in a moment.")


def _is_inverted(text: str) -> bool:
    with suppress(BadQuestion):
        question = analyse(text)
        return question.kind == "yes_no" and analyse(f"why {text}").statement == question.statement
    return False


def _for_rasa(text: str) -> tuple[str, str]:
    """The message for Rasa, which takes "/name" as that intent, and the text to be analysed."""
    if command := _COMMAND.match(text):
        name, rest = command[1].lower(), text[command.end() :]
        if name != "why" or not rest:
            return f"/{_COMMAND_INTENTS[name]}", rest
        # "/why is it late" reads as a question with its why, and "/why sao chậm thế" without.
        text = f"why {rest}" if rest[0].islower() and _is_inverted(rest) else rest
    return f"> {text}", text  # so that no customer's own slash, as in /restart, is obeyed


@asynccontextmanager
async def running_dialogue(cache: Path, logs: Path, answerer: Answerer, wording: Wording) -> AsyncIterator[Dialogue]:
    """Install, train and start Rasa as needed, and restart it whenever it stops or hangs."""
    async with (
        action_endpoint(action(answerer, wording) for action in ACTIONS) as action_url,
        aiohttp.ClientSession() as session,
    ):

        @asynccontextmanager
        async def start() -> AsyncIterator[Server]:
            async with running_rasa(await trained_project(cache, logs), action_url, logs) as server:
                yield server

        supervisor = Supervisor(start)
        async with supervisor.running():
            yield Dialogue(supervisor, session)

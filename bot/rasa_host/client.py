"""One turn of a conversation, through Rasa's REST channel."""

from __future__ import annotations

import aiohttp

from actions.messages import Reply
from bot.assistant import Unavailable

# Rasa gives up a conversation's lock after as long.
TURN_TIMEOUT = aiohttp.ClientTimeout(total=60)


class RasaClient:
    def __init__(self, session: aiohttp.ClientSession, url: str) -> None:
        self._session = session
        self._webhook = f"{url}/webhooks/rest/webhook"

    async def say(self, conversation: str, text: str, language: str) -> Reply:
        """`language` decides for a first message that could be in any."""
        turn = {
            "sender": conversation,
            # Rasa obeys a message that begins with a slash, such as /restart. No customer's does.
            "message": f"> {text}",
            "metadata": {"text": text, "language": language},
        }
        try:
            async with self._session.post(self._webhook, json=turn, timeout=TURN_TIMEOUT) as response:
                response.raise_for_status()
                messages = await response.json()
        except (aiohttp.ClientError, TimeoutError) as error:
            raise Unavailable("The dialogue server did not reply. Try again in a moment.") from error
        if not messages:  # how Rasa reports an action that failed
            raise Unavailable("The message could not be answered. Try again; the server's log has the cause.")
        return Reply.model_validate(messages[0]["custom"])

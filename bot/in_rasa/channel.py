"""How the gateway reaches Rasa. Rasa's own REST channel logs the text of a message that fails."""

from __future__ import annotations

import logging
import traceback
from collections.abc import Awaitable, Callable

from rasa.core.channels.channel import CollectingOutputChannel, InputChannel, UserMessage
from sanic import Blueprint, HTTPResponse, Request, response

logger = logging.getLogger(__name__)


class GatewayChannel(InputChannel):
    @classmethod
    def name(cls) -> str:
        return "gateway"

    def blueprint(self, on_new_message: Callable[[UserMessage], Awaitable[None]]) -> Blueprint:
        routes = Blueprint(self.name())

        @routes.post("/turn")
        async def turn(request: Request) -> HTTPResponse:
            said = CollectingOutputChannel()
            try:
                body = request.json
                await on_new_message(UserMessage(body["message"], said, body["sender"], metadata=body["metadata"]))
            except Exception as error:
                cause = error.__cause__ or error
                # Where it failed, without the exception's message, which may quote the customer.
                logger.error("%s in a turn:\n%s", type(cause), "".join(traceback.format_tb(cause.__traceback__)))
            return response.json([message["custom"] for message in said.messages])

        return routes

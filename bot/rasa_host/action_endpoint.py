"""Where Rasa calls its custom actions: in this process, beside the models."""

from __future__ import annotations

import logging
import secrets
import traceback
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from aiohttp import web
from rasa_sdk.executor import ActionExecutor
from rasa_sdk.interfaces import Action

from bot.listening import listening
from bot.rasa_host.server import LOOPBACK
from models.errors import VisaoError

logger = logging.getLogger(__name__)


@asynccontextmanager
async def action_endpoint(actions: Iterable[Action]) -> AsyncIterator[str]:
    """Yields an address that no other user of the machine can guess."""
    executor = ActionExecutor()
    for action in actions:
        executor.register_action(action)

    async def run_action(request: web.Request) -> web.Response:
        try:
            result = await executor.run(await request.json())
        except VisaoError as error:
            logger.error("%s", error)
        except Exception as error:
            # Where it failed, without the exception's message, which may quote the customer.
            logger.error("%s in an action:\n%s", type(error), "".join(traceback.format_tb(error.__traceback__)))
        else:
            if result:
                return web.json_response(result.model_dump())
        raise web.HTTPInternalServerError

    app, path = web.Application(), secrets.token_urlsafe()
    app.router.add_post(f"/{path}", run_action)
    async with listening(app, LOOPBACK, 0) as url:
        yield str(url / path)

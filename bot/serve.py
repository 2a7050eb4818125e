"""`visao serve`: the gateway, the models, Rasa and Telegram, started together and stopped together."""

from __future__ import annotations

import asyncio
import logging
import signal
from contextlib import AsyncExitStack, closing, suppress
from typing import TYPE_CHECKING, NoReturn

import aiohttp

from actions.actions import ACTIONS
from actions.answerer import Answerer
from actions.wording import Wording
from bot.assistant import Assistant
from bot.bundle import DEMO_DOCUMENTS
from bot.home import Home, writable_folder
from bot.listening import listening
from bot.rasa_host.client import RasaClient
from bot.rasa_host.project import trained_project
from bot.rasa_host.server import RasaServer, running_rasa
from bot.rate_limit import RateLimit
from bot.settings import Settings
from bot.telegram.channel import telegram_channel
from bot.web.gateway import create_gateway
from retrieval.store import NOTHING_INDEXED

if TYPE_CHECKING:
    from reasoning.engine import Engine

logger = logging.getLogger(__name__)


def serve_until_stopped(settings: Settings, *, demo: bool) -> None:
    service = Service(settings, demo=demo)
    asyncio.run(_run_until_signal(service))
    if not service.started:
        # Python would wait for the thread that loads the models, and a download may take many minutes.
        signal.raise_signal(signal.SIGTERM)


async def _run_until_signal(service: Service) -> None:
    running = asyncio.create_task(service.run())
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, running.cancel)
    with suppress(asyncio.CancelledError):
        await running
    logger.info("Stopped.")


class Service:
    def __init__(self, settings: Settings, *, demo: bool) -> None:
        self.started = False
        self._settings = settings
        self._demo = demo
        self._home = Home.at(settings.home).demo() if demo else Home.at(settings.home)
        self._cache = writable_folder(settings.cache, "VISAO_CACHE")
        self._store = self._home.store()
        self._answerer = Answerer()

    async def run(self) -> NoReturn:
        settings = self._settings
        assistant = Assistant(self._store, self._answerer)
        rate_limit = RateLimit(settings.rate_limit)
        gateway = create_gateway(assistant, rate_limit, demo=self._demo)
        # The channels start first, so that a taken port or a wrong token is reported at once.
        # They also stop first, so that Rasa and the models can finish the replies under way.
        async with AsyncExitStack() as backend, AsyncExitStack() as channels:
            backend.enter_context(closing(self._answerer))
            url = await channels.enter_async_context(listening(gateway, settings.host, settings.port))
            if settings.telegram_token:
                token, api_url = settings.telegram_token.get_secret_value(), str(settings.telegram_api_url)
                await channels.enter_async_context(
                    telegram_channel(token, api_url, assistant, rate_limit, self._home.telegram_inbox)
                )
            if not self._demo and not self._store.passage_count():
                logger.warning("%s Until then every question gets 503.", NOTHING_INDEXED)

            rasa = await self._start_backend(backend)
            session = await backend.enter_async_context(aiohttp.ClientSession())
            assistant.open(RasaClient(session, rasa.url).say)
            self.started = True
            logger.info("Visao is serving %s at %s", "the demo help centre" if self._demo else self._home.path, url)
            await rasa.watch()

    async def _start_backend(self, stack: AsyncExitStack) -> RasaServer:
        """Load the models while Rasa starts; the first of the two to fail stops the other."""
        loading = asyncio.create_task(self._answerer.start(self._open_engine))
        starting = asyncio.create_task(self._start_rasa(stack))
        try:
            return (await asyncio.gather(loading, starting))[1]
        finally:
            loading.cancel()
            starting.cancel()
            await asyncio.wait([loading, starting])

    async def _start_rasa(self, stack: AsyncExitStack) -> RasaServer:
        project = await trained_project(self._cache, self._home.logs)
        wording = Wording(self._settings.contact, self._demo)
        actions = [action(self._answerer, wording) for action in ACTIONS]
        return await stack.enter_async_context(running_rasa(project, actions, self._home.logs))

    def _open_engine(self) -> Engine:
        from bot.workbench import warm_engine  # seconds of imports, kept off the event loop

        return warm_engine(self._settings.device, self._store, DEMO_DOCUMENTS if self._demo else None)

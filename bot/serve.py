"""`visao serve`: the gateway, the models, Rasa and Telegram, started together and stopped together."""

from __future__ import annotations

import asyncio
import logging
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, closing, suppress
from typing import TYPE_CHECKING

from aiohttp import web

from actions.answerer import Answerer
from bot import monitoring, resync, upkeep
from bot.assistant import MAX_WAITING
from bot.bundle import DEMO_DOCUMENTS
from bot.chatwoot import channel as chatwoot
from bot.home import Home, writable_folder
from bot.listening import listening
from bot.rasa_host.dialogue import Dialogue, running_dialogue
from bot.rasa_host.project import trained_project
from bot.reply_settings import load_wording
from bot.services import Services
from bot.settings import Settings, unknown_settings
from bot.staff import site as staff
from bot.staffing import Staffing
from bot.telegram import channel as telegram
from bot.web.connections import LimitedSite
from bot.web.gateway import create_gateway
from desk.leases import stop
from models.runtime import Models
from retrieval.store import NOTHING_INDEXED

if TYPE_CHECKING:
    from reasoning.engine import Engine

logger = logging.getLogger(__name__)


def prepare_to_serve(settings: Settings) -> None:
    cache = writable_folder(settings.cache, "VISAO_CACHE")
    logger.info("Fetching the models.")
    Models(settings.device, cache).load_all()
    asyncio.run(trained_project(cache, Home.of(settings).logs))
    logger.info("Ready. `visao serve` now starts without the network.")


def serve_until_stopped(settings: Settings, *, demo: bool) -> None:
    server = Server(settings, demo=demo)
    asyncio.run(_run_until_signal(server))
    if not server.started:
        # Python would wait for the thread that loads the models, and a download may take many minutes.
        signal.raise_signal(signal.SIGTERM)


async def _run_until_signal(server: Server) -> None:
    # When a database is locked, every waiting turn holds a thread until it gives up.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(2 * MAX_WAITING))
    running = asyncio.create_task(server.run())
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, running.cancel)
    with suppress(asyncio.CancelledError):
        await running
    logger.info("Stopped.")


def create_app(services: Services) -> web.Application:
    app = create_gateway(services)
    for attach in (
        monitoring.attach,
        resync.attach,
        upkeep.attach,
        telegram.attach,
        chatwoot.attach,
        staff.attach,
    ):
        attach(app, services)
    return app


class Server:
    def __init__(self, settings: Settings, *, demo: bool) -> None:
        self.started = False
        for warning in unknown_settings():
            logger.warning("%s", warning)
        wording, staffing = load_wording(demo=demo), Staffing.load()
        home = Home.of(settings, demo=demo)
        self._cache = writable_folder(settings.cache, "VISAO_CACHE")
        self._services = Services.of(
            settings, home, home.store(), home.desk(wording), Answerer(), wording, staffing, demo=demo
        )

    async def run(self) -> None:
        """Serve until cancelled."""
        services, settings = self._services, self._services.settings
        # The channels start first, so that a taken port or a wrong token is reported at once.
        # They also stop first, so that Rasa and the models can finish the replies under way.
        async with AsyncExitStack() as backend, AsyncExitStack() as channels:
            backend.enter_context(closing(services.desk))
            backend.enter_context(closing(services.answerer))
            gateway = listening(create_app(services), settings.host, settings.port, LimitedSite)
            url = await channels.enter_async_context(gateway)
            if not services.demo and not services.store.passage_count():
                logger.warning("%s Until then every question gets 503.", NOTHING_INDEXED)

            services.assistant.open(await self._start_backend(backend))
            self.started = True
            logger.info(
                "Visao is serving %s at %s", "the demo help centre" if services.demo else services.home.path, url
            )
            command = "visao desk secret --demo" if services.demo else "visao desk secret"
            logger.info("The desk is at %s; `%s` prints the secret to sign in with.", url / "desk", command)
            await asyncio.Event().wait()

    async def _start_backend(self, stack: AsyncExitStack) -> Dialogue:
        """Load the models while Rasa starts; the first of the two to fail stops the other."""
        services = self._services
        rasa = running_dialogue(self._cache, services.home.logs, services.answerer, services.wording)
        loading = asyncio.create_task(services.answerer.start(self._open_engine))
        starting = asyncio.create_task(stack.enter_async_context(rasa))
        try:
            return (await asyncio.gather(loading, starting))[1]
        finally:
            await stop(loading, starting)

    def _open_engine(self) -> Engine:
        from bot.workbench import warm_engine  # seconds of imports, kept off the event loop

        services = self._services
        return warm_engine(services.settings, services.store, services.desk, DEMO_DOCUMENTS if services.demo else None)

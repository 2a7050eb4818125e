"""Serves the metrics, on a port of their own that is closed unless it is set."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import get_args

from aiohttp import hdrs, web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import Field

from bot import metrics
from bot.assistant import Unavailable
from bot.listening import listening
from bot.services import Services
from bot.settings import SettingsGroup
from desk.desk import Desk
from desk.handoffs import Status
from retrieval.database import DatabaseError

logger = logging.getLogger(__name__)


class MetricsSettings(SettingsGroup):
    metrics_port: int | None = Field(default=None, ge=0, le=65535)
    metrics_host: str = "127.0.0.1"


def attach(app: web.Application, services: Services) -> None:
    settings = MetricsSettings.load()
    if (port := settings.metrics_port) is None:
        return

    async def report(_request: web.Request) -> web.Response:
        is_ready = False
        with suppress(Unavailable, DatabaseError):
            await asyncio.to_thread(_measure_queues, services.desk)
            await services.assistant.check_ready()
            is_ready = True
        metrics.READY.set(is_ready)
        metrics.WAITING.set(services.assistant.waiting)
        return web.Response(body=generate_latest(), headers={hdrs.CONTENT_TYPE: CONTENT_TYPE_LATEST})

    async def running(_app: web.Application) -> AsyncIterator[None]:
        site = web.Application()
        site.router.add_get("/metrics", report)
        options = ("VISAO_METRICS_HOST", "VISAO_METRICS_PORT")
        async with listening(site, settings.metrics_host, port, options=options) as url:
            logger.info("Metrics are at %s", url / "metrics")
            yield

    app.on_response_prepare.append(_count_response)
    app.cleanup_ctx.append(running)


async def _count_response(request: web.Request, response: web.StreamResponse) -> None:
    resource = request.match_info.route.resource
    # A webhook's path may be its secret, so only the start of a route is told.
    route = "/".join(resource.canonical.split("/")[: 4 if "/api/" in resource.canonical else 2]) if resource else "none"
    metrics.RESPONSES.labels(route, response.status).inc()


def _measure_queues(desk: Desk) -> None:
    for queue in (desk.inbox, desk.outbox, desk.notices):
        metrics.QUEUED.labels(queue.name).set(queue.size())
    counts = desk.handoffs.counts()
    for status in get_args(Status):
        metrics.HANDOFFS.labels(status).set(counts.get(status, 0))

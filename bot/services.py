"""The parts that a running server's channels and pages share."""

from __future__ import annotations

from dataclasses import dataclass

from actions.answerer import Answerer
from actions.wording import Wording
from bot.assistant import Assistant
from bot.home import Home
from bot.rate_limit import RateLimit
from bot.redis import SharedRedis
from bot.settings import Settings
from bot.staffing import Staffing
from desk.desk import Desk
from desk.leases import Locks, StoredLeases
from retrieval.store import Store


@dataclass(frozen=True, slots=True)
class Services:
    settings: Settings
    home: Home
    store: Store
    desk: Desk
    assistant: Assistant
    answerer: Answerer
    wording: Wording
    rate_limit: RateLimit
    staffing: Staffing
    locks: Locks
    demo: bool

    @classmethod
    def of(
        cls,
        settings: Settings,
        home: Home,
        store: Store,
        desk: Desk,
        answerer: Answerer,
        wording: Wording,
        staffing: Staffing,
        *,
        demo: bool,
    ) -> Services:
        redis = SharedRedis(settings.redis_url.get_secret_value()) if settings.redis_url and not demo else None
        locks = Locks(redis or StoredLeases(desk.database))
        assistant = Assistant(store, answerer, desk, wording, staffing, locks)
        rate_limit = RateLimit(settings.rate_limit, redis.counts if redis else None)
        return cls(settings, home, store, desk, assistant, answerer, wording, rate_limit, staffing, locks, demo)

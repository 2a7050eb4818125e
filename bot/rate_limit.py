"""How often one client may ask."""

from __future__ import annotations

import hashlib
import math
import time

import limits
from limits.aio.storage import MemoryStorage, Storage
from limits.aio.strategies import MovingWindowRateLimiter
from limits.errors import StorageError

from retrieval.database import DatabaseError

OFF = "off"
REDIS_DOWN = "Cannot use Redis ({}). Check that it runs, and VISAO_REDIS_URL."


def parse_rule(rule: str) -> list[limits.RateLimitItem]:
    """`rule` is such as "120/minute", several of those joined by semicolons, or "off"."""
    parsed = [] if rule.strip().lower() == OFF else limits.parse_many(rule)
    if any(limit.amount < 1 for limit in parsed):
        raise ValueError(f"{rule} allows nothing")
    return parsed


class RateLimit:
    def __init__(self, rule: str, storage: Storage | None = None) -> None:
        self.rule = rule
        self._limits = parse_rule(rule)
        self._limiter = MovingWindowRateLimiter(storage or MemoryStorage())

    async def seconds_to_wait(self, client: str) -> int:
        """Count a message from `client`. Zero means that it may be answered."""
        try:
            return await self._count(hashlib.sha256(client.encode()).hexdigest()[:32])
        except StorageError as error:
            raise DatabaseError(REDIS_DOWN.format(error.storage_error)) from error

    async def _count(self, name: str) -> int:
        for limit in self._limits:
            if not await self._limiter.hit(limit, name):
                window = await self._limiter.get_window_stats(limit, name)
                return max(1, math.ceil(window.reset_time - time.time()))
        return 0

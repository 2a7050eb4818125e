"""How often one client may ask."""

from __future__ import annotations

import math
import time

import limits
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

OFF = "off"


class RateLimit:
    def __init__(self, rule: str) -> None:
        """`rule` is such as "120/minute", several of those joined by semicolons, or "off"."""
        self.rule = rule
        self._limits = [] if rule.strip().lower() == OFF else limits.parse_many(rule)
        if any(limit.amount < 1 for limit in self._limits):
            raise ValueError(f"{rule} allows nothing")
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    def seconds_to_wait(self, client: str) -> int:
        """Count a message from `client`. Zero means that it may be answered."""
        for limit in self._limits:
            if not self._limiter.hit(limit, client):
                return max(1, math.ceil(self._limiter.get_window_stats(limit, client).reset_time - time.time()))
        return 0

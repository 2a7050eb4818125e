"""Rate limits and locks in Redis, which spares a shared database those writes."""

from __future__ import annotations

from limits.aio.storage import RedisStorage
from redis.asyncio import Redis
from redis.exceptions import RedisError

from bot.rate_limit import REDIS_DOWN
from desk import leases
from retrieval.database import DatabaseError

_TIMEOUT_SECONDS = 5
_TAKE = """
local holder = redis.call('get', KEYS[1])
return (not holder or holder == ARGV[1]) and redis.call('set', KEYS[1], ARGV[1], 'px', ARGV[2])
"""
_RELEASE = "return redis.call('get', KEYS[1]) == ARGV[1] and redis.call('del', KEYS[1])"


class SharedRedis:
    def __init__(self, url: str) -> None:
        self._client = Redis.from_url(url, socket_timeout=_TIMEOUT_SECONDS, socket_connect_timeout=_TIMEOUT_SECONDS)
        self.counts = RedisStorage(
            f"async+{url}",
            wrap_exceptions=True,
            implementation="redispy",
            key_prefix="visao:rate",
            connection_pool=self._client.connection_pool,  # type: ignore[arg-type]
        )

    async def check(self) -> None:
        await self.release("check", "nobody")

    async def take(self, name: str, owner: str) -> bool:
        return await self._run(_TAKE, name, owner, str(round(leases.LEASE_SECONDS * 1000)))

    async def release(self, name: str, owner: str) -> None:
        await self._run(_RELEASE, name, owner)

    async def _run(self, script: str, name: str, *arguments: str) -> bool:
        try:
            return bool(await self._client.register_script(script)([f"visao:lock:{name}"], arguments))
        except RedisError as error:
            raise DatabaseError(REDIS_DOWN.format(error)) from error

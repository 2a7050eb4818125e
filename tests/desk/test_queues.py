import asyncio
from contextlib import asynccontextmanager

import pytest

from desk import leases, worker
from desk.conversations import Who
from desk.leases import stop
from desk.queues import Item, Queue, QueueFullError
from desk.worker import Retry, work
from tests.bot.waiting import until


def items(*keys):
    """A key's letter is its chat."""
    return [Item(Who("telegram", f"{key[0]}:0:{key}", key), key, {}) for key in keys]


@asynccontextmanager
async def working(handler, *queues, concurrency=4):
    tasks = [asyncio.create_task(work(queue, "telegram", handler, concurrency)) for queue in queues]
    try:
        yield
    finally:
        await stop(*tasks)


async def test_two_workers_do_each_item_once_and_each_lane_in_order(start):
    queues, done = [start().desk.inbox, start().desk.inbox], []
    keys = [f"{lane}{number}" for number in range(5) for lane in "abcdef"]

    async def handle(item):
        await asyncio.sleep(0.001 * (item.id % 7))
        done.append(item.key)

    assert await queues[0].put(items(*keys, "a0")) == len(keys)
    async with working(handle, *queues):
        await until(lambda: len(done) >= len(keys))
    assert sorted(done, key=lambda key: key[0]) == sorted(keys)
    assert await queues[1].put(items(*keys)) == queues[1].size() == 0


async def test_a_lane_that_waits_holds_no_slot_and_keeps_its_progress(start, monkeypatch):
    monkeypatch.setattr(worker, "POLL_SECONDS", 600)
    queue, seen = start().desk.outbox, []

    async def handle(item):
        if item.key == "a1" and "b1" not in dict(seen):
            await queue.save(item, {"sent": 1})
            raise Retry(0.01)
        seen.append((item.key, item.payload))

    async with working(handle, queue, concurrency=1):
        await queue.put(items("a1", "a2"))
        await asyncio.sleep(0.1)
        await queue.put(items("b1"))
        await until(lambda: len(seen) == 3)
    assert seen == [("b1", {}), ("a1", {"sent": 1}), ("a2", {})]


async def test_an_item_that_always_fails_is_dropped_and_frees_its_lane(start, monkeypatch):
    monkeypatch.setattr(worker, "FIRST_PAUSE_SECONDS", 0.001)
    queue, tried = start().desk.inbox, []

    async def handle(item):
        tried.append(item.key)
        if item.key == "a1":
            raise (Retry if item.attempts < 7 else RuntimeError)

    await queue.put(items("a1", "a2"))
    async with working(handle, queue):
        await until(lambda: "a2" in tried)
    assert tried == ["a1"] * (7 + worker.MAX_FAILURES) + ["a2"]


async def test_a_dead_workers_item_is_handed_out_again_when_its_lease_ends(start, clock):
    queue = start().desk.inbox
    await queue.put(items("a1", "a2"))
    (first,) = queue.claim("telegram", "dead", 9, [])
    assert queue.claim("telegram", "alive", 9, []) == []
    clock.ahead = leases.LEASE_SECONDS
    assert queue.claim("chatwoot", "alive", 9, []) == []
    assert queue.claim("telegram", "alive", 9, []) == [first]


async def test_a_stop_finishes_what_it_can_and_releases_the_rest(start, monkeypatch):
    monkeypatch.setattr(worker, "GRACE_SECONDS", 0.5)
    queue, begun = start().desk.inbox, []

    async def handle(item):
        begun.append(item.key)
        await asyncio.sleep(0.1 if item.key == "a1" else 600)

    await queue.put(items("a1", "b1"))
    async with working(handle, queue):
        await until(lambda: len(begun) == 2)
    assert [item.key for item in queue.claim("telegram", "next", 9, [])] == ["b1"]


async def test_a_full_queue_takes_nothing_and_remembers_no_key(start):
    queue = Queue(start().desk.database, "small", capacity=1)
    await queue.put(items("a1"))
    with pytest.raises(QueueFullError):
        await queue.put(items("b1"))
    await queue.drop("telegram", "a")
    assert await queue.put(items("b1")) == 1


@pytest.mark.parametrize("in_redis", [False, True])
async def test_one_server_runs_a_job_and_another_takes_over(start, in_redis, request, monkeypatch):
    monkeypatch.setattr(leases, "LEASE_SECONDS", 1.0)
    url = request.getfixturevalue("redis_server")[1] if in_redis else None
    ran = []

    async def poll(name):
        ran.append(name)
        await asyncio.Event().wait()

    first = asyncio.create_task(start(redis_url=url).locks.run_alone("poller", lambda: poll("first")))
    await until(lambda: ran)
    second = asyncio.create_task(start(redis_url=url).locks.run_alone("poller", lambda: poll("second")))
    await asyncio.sleep(1.3)  # past the first lease, which must have been renewed
    assert ran == ["first"]
    await stop(first)
    await until(lambda: ran == ["first", "second"])
    await stop(second)

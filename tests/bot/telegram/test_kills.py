"""500 questions from 50 chats, under Telegram's real rate limits, with 429s, 5xx replies and `kill -9`."""

import asyncio
import multiprocessing
import os
import random
import time
from bisect import bisect
from collections import Counter

from tests.bot.channels import is_idle
from tests.bot.fake_bot_api import stressed
from tests.bot.telegram.killed import serve
from tests.bot.waiting import until

QUESTIONS, CHATS, KILLS = 500, 50, 10
SEED = int(os.environ.get("KILL_SEED", "1"))


async def test_no_question_is_lost_and_a_kill_repeats_at_most_one_reply(api, services, monkeypatch, pytestconfig):
    dice = random.Random(SEED)
    api.limits_rate, api.latency = True, 0.01
    for method in ("getUpdates", "sendMessage", "sendChatAction"):
        api.failures[method] = dice.choices([None, 429, 500, 502], weights=[94, 2, 2, 2], k=QUESTIONS)
    chats = [*range(1, CHATS + 1)] * (QUESTIONS // CHATS)
    dice.shuffle(chats)
    questions = [(chat, f"question {number} of chat {chat}") for number, chat in enumerate(chats)]

    # Each child is forked from one that has done the imports, so a restart costs no seconds.
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload([serve.__module__])

    async def start():
        child = processes.Process(target=serve, args=(services.home.path, os.environ["VISAO_TELEGRAM_API_URL"]))
        await asyncio.to_thread(child.start)
        return child

    async def ask():  # a little ahead of the replies, so that kills meet every stage of a question's way
        for number, (chat, text) in enumerate(questions):
            await api.replies(number - 2 * CHATS, seconds=120)
            api.push(text, chat=chat)

    asking, kills = asyncio.create_task(ask()), []
    child = await start()
    try:
        for after in sorted(dice.sample(range(QUESTIONS - CHATS), KILLS)):
            await api.replies(max(after, len(api.sent) + 1), seconds=120)
            await asyncio.sleep(dice.uniform(0, 0.1))
            child.kill()
            await asyncio.to_thread(child.join)
            child = await start()
            kills.append(time.monotonic())
        await asking
        await until(lambda: len(api.sent) >= QUESTIONS and not api.updates and is_idle(services), 120)
    finally:
        asking.cancel()
        child.kill()
        child.join()

    replies = [(message["chat"]["id"], *stressed([message])) for message in api.sent]
    by_chat = lambda pair: pair[0]  # noqa: E731
    assert sorted(dict.fromkeys(replies), key=by_chat) == sorted(questions, key=by_chat)  # all, each chat's in order
    # A repeat is charged to the first kill after the copy that went unrecorded.
    repeated = [api.sent[n]["at"] for n, reply in enumerate(replies) if reply in replies[n + 1 :]]
    repeats = Counter(bisect(kills, moment) for moment in repeated)
    print(f"{len(repeated)} repeated replies in {KILLS} kills, and {api.floods} calls past a rate limit")
    assert set(repeats.values()) <= {1}
    assert KILLS not in repeats

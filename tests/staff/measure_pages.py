"""Times the pages over a million generated messages: `python -m tests.staff.measure_pages`."""

import asyncio
import random
import statistics
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

from aiohttp.test_utils import TestClient, TestServer

from desk.erasure import DAY_SECONDS
from desk.schema import conversations, lines, questions
from tests.staff.desks import CARDS, Office, stand_in_models

QUESTIONS, CONVERSATIONS, GAPS, BATCH = 500_000, 100_000, 20_000, 20_000
PAGES = ("", "?days=90", "/gaps", "/gaps?days=90", "/handoffs", "/conversations/50000", "/data")
EXPORTS = ("/export/gaps.csv?days=90", "/export/questions.csv?days=90")


def question(number, at, chance):
    unmet = chance.random() < 0.2
    gap = int(GAPS ** chance.random())  # a few large gaps and many small ones
    return {
        **{"line_id": 2 * number + 2, "conversation_id": number // 5 + 1, "channel": "web", "language": "en"},
        **{"at": at, "day": datetime.fromtimestamp(at, UTC).date(), "kind": "why", "confidence": 0.5},
        **{"text": f"Why does problem {gap} happen to me, wording {chance.randrange(30)}?", "source": "cards.md"},
        **{"status": "no_answer" if unmet else "answered", "unmet": unmet, "gap": gap if unmet else None},
        **{"reply_ms": int(chance.lognormvariate(5.7, 0.4)), "follow_up": False, "helpful": unmet and None},
    }


def fill(ledger):
    chance, start = random.Random(0), time.time() - 89 * DAY_SECONDS
    chat = {"channel": "web", "language": "en", "state": {}, "started_at": start, "updated_at": time.time()}
    line = {"role": "customer", "language": "en", "messages": [{"text": "A message of a usual length. " * 5}]}
    with ledger.transaction(writes=True) as connection:
        connection.execute(
            conversations.insert().values(chat), [{"name": f"{n}", "customer": f"{n}"} for n in range(CONVERSATIONS)]
        )
        for first in range(0, QUESTIONS, BATCH):
            rows = [question(n, start + 89 * DAY_SECONDS * n / QUESTIONS, chance) for n in range(first, first + BATCH)]
            said = [{**line, "conversation_id": row["conversation_id"], "at": row["at"]} for row in rows for _ in "qa"]
            connection.execute(lines.insert(), said)
            connection.execute(questions.insert(), rows)


async def main(folder):
    office = await Office.open(folder, stand_in_models(), {"cards.md": CARDS})
    fill(office.services.desk.database)
    async with TestClient(TestServer(office.app())) as office.client:
        await office.sign_in()
        for path in (*PAGES, *EXPORTS):
            times = []
            for _ in range(5 if path in PAGES else 1):
                began = time.process_time()
                await office.read(path)
                times.append(time.process_time() - began)
            print(f"/desk{path}\t{1000 * statistics.median(times):.0f} ms of CPU")
    office.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))

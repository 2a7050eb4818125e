"""A Bot API server on loopback that keeps Telegram's rules on tokens, offsets, lengths and entities."""

import asyncio
import json
from collections import defaultdict
from contextlib import suppress
from itertools import count

from aiohttp import web

from tests.bot.waiting import until

TOKEN = "4242:fake-token-for-tests"
ME = {"id": 4242, "is_bot": True, "first_name": "Help", "username": "help_bot"}


def utf16_slice(text, entity):
    return text.encode("utf-16-le")[2 * entity["offset"] : 2 * (entity["offset"] + entity["length"])].decode(
        "utf-16-le"
    )


class FakeBotApi:
    def __init__(self):
        self.updates = []
        self.sent = []
        self.failures = defaultdict(list)  # method -> the statuses of its next calls
        self.ids = count(1000)
        self.app = web.Application()
        self.app.router.add_post("/bot{token}/{method}", self._handle)

    def push(self, text=None, *, chat=1, user=None, kind="message", language="en", update_id=None, **fields):
        update_id = update_id or next(self.ids)
        message = {
            "message_id": update_id,
            "date": 1,
            "chat": {"id": chat, "type": "private" if chat > 0 else "supergroup"},
            "from": {"id": user or abs(chat), "is_bot": False, "first_name": "A", "language_code": language},
            **({"text": text} if text else {}),
            **fields,
        }
        self.updates.append({"update_id": update_id, kind: message})
        return update_id

    async def replies(self, number, seconds=30):
        await until(lambda: len(self.sent) >= number, seconds)
        return self.sent

    async def _handle(self, request):
        method = request.match_info["method"]
        fields = dict(await request.post())
        if request.match_info["token"] != TOKEN:
            return self._error(401)
        if self.failures[method]:
            return self._error(self.failures[method].pop(0))
        result = await getattr(self, method)(fields)
        return self._error(400) if result is None else web.json_response({"ok": True, "result": result})

    def _error(self, status):
        parameters = {"parameters": {"retry_after": 1}} if status == 429 else {}
        return web.json_response({"ok": False, "description": f"Error {status}", **parameters}, status=status)

    async def getMe(self, fields):  # noqa: N802
        return ME

    async def getUpdates(self, fields):  # noqa: N802
        offset = int(fields.get("offset", 0))
        self.updates[:] = [update for update in self.updates if update["update_id"] >= offset]
        with suppress(asyncio.TimeoutError):
            await until(lambda: self.updates, seconds=0.2)
        return self.updates

    async def sendMessage(self, fields):  # noqa: N802
        message = {name: value if name == "text" else json.loads(value) for name, value in fields.items()}
        units = len(message["text"].encode("utf-16-le")) // 2
        if not 0 < units <= 4096 or any(e["offset"] + e["length"] > units for e in message.get("entities", [])):
            return None
        self.sent.append(message)
        return {"message_id": next(self.ids), "date": 1, "chat": {"id": message["chat_id"], "type": "private"}}

"""A Bot API server on loopback that keeps Telegram's documented rules, and the people who write to the bot."""

import asyncio
import json
import math
import re
import time
from collections import defaultdict
from contextlib import suppress
from itertools import count

from aiohttp import web
from yarl import URL

from tests.bot.waiting import until

TOKEN = "4242:fake-token-for-tests"
ME = {"id": 4242, "is_bot": True, "first_name": "Help", "username": "help_bot"}
PHOTO = [{"file_id": "a", "file_unique_id": "a", "width": 1, "height": 1}]
# Every other parameter arrives as JSON.
_PLAIN = ("text", "url", "secret_token", "action", "language_code", "callback_query_id")


def utf16_slice(text, entity):
    start, end = 2 * entity["offset"], 2 * (entity["offset"] + entity["length"])
    return text.encode("utf-16-le")[start:end].decode("utf-16-le")


def stressed(messages):
    return [utf16_slice(m["text"], e) for m in messages for e in m["entities"] if e["type"] == "bold"]


def buttons_of(message):
    return [button for row in message.get("reply_markup", {}).get("inline_keyboard", []) for button in row]


def chat_of(number):
    return {"id": number, "type": "private" if number > 0 else "supergroup"}


def person(number, language="en"):
    return {"id": number, "is_bot": False, "first_name": "A", "language_code": language}


class RefusalError(Exception):
    def __init__(self, status, description, **parameters):
        self.status = status
        self.body = {"ok": False, "error_code": status, "description": description, "parameters": parameters}


def _require(condition, description):
    if not condition:
        raise RefusalError(400, f"Bad Request: {description}")


class FakeBotApi:
    def __init__(self):
        self.updates = []  # not yet acknowledged
        self.sent = []
        self.calls = defaultdict(list)  # method -> the parameters of each call, failed ones too
        self.failures = defaultdict(list)  # method -> the statuses of its next calls; None lets one pass
        self.blocked = set()
        self.moved = {}  # group -> supergroup
        self.topics = set()
        self.held = {}  # chat -> an event that the response to an accepted message waits for
        self.latency = 0
        self.limits_rate = False
        self.floods = 0
        self.conflicts = 0
        self.webhook = None
        self.idle_seconds = math.inf  # the longest that an empty poll lasts
        self._ids = count(1000)
        self._poll = None
        self.app = web.Application()
        self.app.router.add_post("/bot{token}/{method}", self._handle)

    def push(self, text=None, *, chat=1, user=None, kind="message", language="en", update_id=None, **fields):
        number = update_id or next(self._ids)
        message = {"message_id": number, "date": 1, "chat": chat_of(chat), "from": person(user or abs(chat), language)}
        if fields.get("is_topic_message"):
            self.topics.add((chat, fields["message_thread_id"]))
        return self.push_update(kind, {**message, **({"text": text} if text else {}), **fields}, number)

    def press(self, message, button, *, user=None, **fields):
        presser = person(user or message["chat"]["id"])
        query = {"id": str(next(self._ids)), "from": presser, "chat_instance": "1", "message": message}
        return self.push_update("callback_query", {**query, "data": button["callback_data"], **fields})

    def block(self, chat):
        self.blocked.add(chat)
        change = {
            "old_chat_member": {"user": ME, "status": "member"},
            "new_chat_member": {"user": ME, "status": "kicked", "until_date": 0},
        }
        self.push_update("my_chat_member", {"chat": chat_of(chat), "from": person(abs(chat)), "date": 1, **change})

    def migrate(self, group, supergroup):
        self.moved[group] = supergroup
        self.push(chat=group, migrate_to_chat_id=supergroup)
        self.push(chat=supergroup, migrate_from_chat_id=group)

    def push_update(self, kind, content, number=None):
        self.updates.append({"update_id": number or next(self._ids), kind: content})
        if self._poll:
            self._poll.set()
        return self.updates[-1]["update_id"]

    async def replies(self, number, seconds=30):
        await until(lambda: len(self.sent) >= number, seconds)
        return self.sent

    async def _handle(self, request):
        method = request.match_info["method"]
        fields = {
            name: value if name in _PLAIN else json.loads(value) for name, value in (await request.post()).items()
        }
        self.calls[method].append({**fields, "at": time.monotonic()})
        try:
            if request.match_info["token"] != TOKEN:
                raise RefusalError(401, "Unauthorized")
            status = self.failures[method].pop(0) if self.failures[method] else None
            if status == 502:  # from Telegram's proxy, so not JSON
                return web.Response(status=502, text=f"<html>Bad Gateway: {request.path}</html>")
            if status:
                raise RefusalError(status, f"Error {status}", **({"retry_after": 1} if status == 429 else {}))
            answer = getattr(self, re.sub("[A-Z]", lambda letter: f"_{letter[0].lower()}", f"_{method}"))
            return web.json_response({"ok": True, "result": await answer(**fields)})
        except RefusalError as refusal:
            return web.json_response(refusal.body, status=refusal.status)

    async def _get_me(self):
        return ME

    async def _get_updates(self, offset=0, timeout=0, allowed_updates=()):
        if self.webhook:
            raise RefusalError(409, "Conflict: can't use getUpdates method while webhook is active")
        self.updates[:] = [update for update in self.updates if update["update_id"] >= offset]
        if self._poll:
            self._poll.set()
        self._poll = poll = asyncio.Event()
        if not self.updates:
            with suppress(TimeoutError):
                await asyncio.wait_for(poll.wait(), min(timeout, self.idle_seconds))
        if self._poll is not poll:
            self.conflicts += 1
            raise RefusalError(409, "Conflict: terminated by other getUpdates request")
        return self.updates[:100]

    async def _send_message(self, chat_id, text, entities=(), message_thread_id=None, **fields):
        if chat_id in self.blocked:
            raise RefusalError(403, "Forbidden: bot was blocked by the user")
        if chat_id in self.moved:
            raise RefusalError(400, "Bad Request: group chat was upgraded", migrate_to_chat_id=self.moved[chat_id])
        units = len(text.encode("utf-16-le")) // 2
        _require(text.strip(), "message text is empty")
        _require(units <= 4096, "message is too long")
        _require(message_thread_id is None or (chat_id, message_thread_id) in self.topics, "message thread not found")
        _require(all(1 <= len(b["callback_data"].encode()) <= 64 for b in buttons_of(fields)), "BUTTON_DATA_INVALID")
        for entity in entities:
            _require(entity["offset"] + entity["length"] <= units, "entity ends after the end of the text")
            _require("url" not in entity or "." in (URL(entity["url"]).host or ""), "Wrong HTTP URL")
            utf16_slice(text, entity)  # fails within a surrogate pair
        self._limit_rate(chat_id)
        topic = {"message_thread_id": message_thread_id, "is_topic_message": True} if message_thread_id else {}
        message = {"message_id": next(self._ids), "date": 1, "chat": chat_of(chat_id), "from": ME, **topic}
        self.sent.append({**message, "text": text, "entities": list(entities), "at": time.monotonic(), **fields})
        await (self.held[chat_id].wait() if chat_id in self.held else asyncio.sleep(self.latency))
        return message

    def _limit_rate(self, chat_id):
        if not self.limits_rate:
            return
        everywhere = [message["at"] for message in self.sent]
        here = [message["at"] for message in self.sent if message["chat"]["id"] == chat_id]
        for times, most, seconds in [(everywhere, 30, 1), (here, 1, 1), *([(here, 20, 60)] if chat_id < 0 else [])]:
            if len(times) >= most and (wait := times[-most] + seconds - time.monotonic()) > 0:
                self.floods += 1
                raise RefusalError(429, "Too Many Requests", retry_after=math.ceil(wait))

    async def _send_chat_action(self, chat_id, action, message_thread_id=None):
        return True

    async def _answer_callback_query(self, callback_query_id, text=""):
        _require(len(text) <= 200, "MESSAGE_TOO_LONG")
        return True

    async def _set_my_commands(self, commands, language_code=""):
        for command in commands:
            _require(re.fullmatch("[a-z0-9_]{1,32}", command["command"]), "BOT_COMMAND_INVALID")
            _require(1 <= len(command["description"]) <= 256, "BOT_COMMAND_DESCRIPTION_INVALID")
        return True

    async def _set_webhook(self, url, secret_token, allowed_updates=()):
        _require(url.startswith("https://"), "bad webhook: An HTTPS URL must be provided for webhook")
        _require(re.fullmatch("[A-Za-z0-9_-]{1,256}", secret_token), "secret token contains unallowed characters")
        self.webhook = {"url": url, "secret": secret_token}
        return True

    async def _get_webhook_info(self):
        url = self.webhook["url"] if self.webhook else ""
        return {"url": url, "has_custom_certificate": False, "pending_update_count": len(self.updates)}

    async def _delete_webhook(self):
        self.webhook = None
        return True

"""Tells staff of new hand-offs, in a Telegram chat and by a signed webhook."""

from __future__ import annotations

import hmac
import json
import logging
import time
from datetime import UTC, datetime
from typing import NoReturn

import aiohttp

from actions.messages import Message
from bot.staffing import Staffing
from desk.conversations import Who
from desk.desk import Desk
from desk.erasure import DAY_SECONDS
from desk.queues import Item
from desk.worker import Retry, work

WEBHOOK_TIMEOUT = aiohttp.ClientTimeout(total=10)
# By then a notice is no news. The hand-off itself stays in the desk's queue.
GIVE_UP_SECONDS = DAY_SECONDS
_AT_ONCE = 4

logger = logging.getLogger(__name__)


async def notify_staff(desk: Desk, staffing: Staffing) -> NoReturn:
    async with aiohttp.ClientSession(timeout=WEBHOOK_TIMEOUT) as session:
        await work(desk.notices, "web", _Notifier(desk, staffing, session).deliver, _AT_ONCE)


class _Notifier:
    def __init__(self, desk: Desk, staffing: Staffing, session: aiohttp.ClientSession) -> None:
        self._desk = desk
        self._staffing = staffing
        self._session = session

    async def deliver(self, item: Item) -> None:
        staffing, notice = self._staffing, item.payload
        page = f"{str(staffing.desk_url or '').rstrip('/').removesuffix('/desk')}/desk/conversations/"
        link = f"{page}{notice['conversation']}"
        kind = "URGENT: a customer who reported fraud or danger" if notice["urgent"] else "A customer"
        text = f"{kind} asks for a person ({notice['channel']}, {notice['language']}). {link}"
        if staffing.telegram_staff_chat is not None:  # the key keeps a retry of the webhook from repeating this
            chat = Who("telegram", str(staffing.telegram_staff_chat), customer="")
            await self._desk.outbox.put([Item(chat, item.key, {"message": Message(text=text).model_dump(mode="json")})])
        if staffing.handoff_webhook_url and staffing.handoff_webhook_secret:
            at = datetime.fromtimestamp(item.at, UTC).isoformat(timespec="seconds")
            body = json.dumps({"event": "handoff", "id": item.key, "at": at, **notice, "url": link, "text": text})
            url, secret = staffing.handoff_webhook_url, staffing.handoff_webhook_secret
            if failure := await self._post(url.get_secret_value(), secret.get_secret_value(), body):
                if self._desk.database.clock() - item.at < GIVE_UP_SECONDS:
                    logger.warning("VISAO_HANDOFF_WEBHOOK_URL did not take a notice (%s). Trying again.", failure)
                    raise Retry
                logger.error("VISAO_HANDOFF_WEBHOOK_URL has not taken a notice for a day (%s). Giving up.", failure)

    async def _post(self, url: str, secret: str, body: str) -> str | None:
        """What went wrong, in words that do not hold the address."""
        timestamp = str(int(time.time()))
        signature = hmac.new(secret.encode(), f"{timestamp}.{body}".encode(), "sha256").hexdigest()
        headers = {
            "Content-Type": "application/json",
            "X-Visao-Timestamp": timestamp,
            "X-Visao-Signature": f"sha256={signature}",
        }
        try:
            async with self._session.post(url, data=body, headers=headers, allow_redirects=False) as response:
                return None if 200 <= response.status < 300 else f"status {response.status}"
        except (aiohttp.ClientError, TimeoutError) as error:
            return type(error).__name__

"""The part of Chatwoot that an agent bot meets, on loopback: the calls that its token may make, and webhooks."""

import hmac
import json
import time
from collections import defaultdict
from itertools import count

from aiohttp import web

from tests.bot.waiting import until

ACCOUNT = 3
TOKEN = "fake-chatwoot-token"
SECRET = "fake-chatwoot-secret"
PATH = "/webhooks/chatwoot"


def signed(body, secret=SECRET, age=0):
    timestamp = str(int(time.time()) - age)
    digest = hmac.new(secret.encode(), f"{timestamp}.".encode() + body, "sha256").hexdigest()
    return {"X-Chatwoot-Timestamp": timestamp, "X-Chatwoot-Signature": f"sha256={digest}"}


class FakeChatwoot:
    def __init__(self):
        self.client = None  # of the gateway that webhooks go to
        self.calls = []  # (conversation, action, body) of each call that succeeded
        self.failures = defaultdict(list)  # action -> the statuses of its next calls
        self.status = defaultdict(lambda: "pending")
        self.channel = "Channel::WebWidget"
        self.language = "en"
        self._ids = count(500)
        self.app = web.Application()
        self.app.router.add_route("*", f"/api/v1/accounts/{ACCOUNT}/conversations/{{number}}/{{action}}", self._handle)

    @property
    def messages(self):
        return [body for _, action, body in self.calls if action == "messages"]

    def event(self, content, conversation=7, **fields):
        contact = {"id": 100 + conversation, "name": "Lan Tran", "email": "lan@example.com", "type": "contact"}
        return {
            "event": "message_created",
            "id": next(self._ids),
            "content": content,
            "content_type": "text",
            "content_attributes": {},
            "message_type": "incoming",
            "private": False,
            "sender": contact,
            "account": {"id": ACCOUNT, "name": "Acme"},
            "inbox": {"id": 1, "name": "Site"},
            "conversation": {
                "id": conversation,
                "status": self.status[conversation],
                "channel": self.channel,
                "additional_attributes": {"browser_language": self.language},
                "messages": [{"content": content, "message_type": 0}],
                "meta": {"sender": contact, "assignee": None},
            },
            **fields,
        }

    async def deliver(self, event):
        body = json.dumps(event).encode()
        async with self.client.post(PATH, data=body, headers=signed(body)) as response:
            return response.status

    async def write(self, content, conversation=7, **fields):
        assert await self.deliver(self.event(content, conversation, **fields)) == 200

    async def choose(self, message, item):
        """The website widget reports a pressed button as a change to the bot's own message."""
        attributes = {**message["content_attributes"], "submitted_values": [item]}
        await self.write(**{**message, "content_attributes": attributes}, event="message_updated")

    async def replies(self, number, seconds=30):
        await until(lambda: len(self.messages) >= number, seconds)
        return self.messages

    async def _handle(self, request):
        conversation, action = int(request.match_info["number"]), request.match_info["action"]
        # nginx drops a header whose name has underscores.
        if request.headers.get("Api-Access-Token") != TOKEN or request.method != "POST":
            return web.json_response({"error": "Access to this endpoint is not authorized for bots"}, status=401)
        if self.failures[action]:
            return web.json_response({}, status=self.failures[action].pop(0), headers={"Location": "/elsewhere"})
        body = await request.json()
        if action == "toggle_status":
            self.status[conversation] = body.get("status") or "resolved"
        elif action == "messages":
            items = body.get("content_attributes", {}).get("items", [])
            if body.get("content_type") == "input_select" and {tuple(item) for item in items} != {("title", "value")}:
                return web.json_response({"error": "Content attributes contains invalid keys"}, status=422)
            body = {"id": next(self._ids), "conversation": conversation, "private": False, **body}
            await self.write(**body, sender={"id": 1, "type": "agent_bot"})  # the bot hears of its own messages too
        self.calls.append((conversation, action, body))
        return web.json_response(body)

"""A server's Services with a real desk, and a script where the index, the engine and Rasa would be.

A plain module, so that a child process can use it too. tests/e2e has the real parts.
"""

import asyncio

from actions.messages import Message, Reply
from actions.wording import Wording
from bot.home import Home
from bot.services import Services
from bot.settings import Settings
from bot.staffing import Staffing
from tests.actions.samples import answer, reason


class Script:
    """Quotes "😀 about TEXT" for any text, except these.

    "/human" or the person button asks for a person, and "fraud…" does so urgently. "/why" or the why button explains
    the last question. "unknown…" has no answer. "slow…" waits for `unblocked`. Other commands and buttons are small
    talk, which gets "ok TEXT".
    """

    def __init__(self):
        self.passages = 1
        self.ready = True
        self.failure = None
        self.unblocked = asyncio.Event()
        self.turns = []  # (conversation, text)
        self.wording = Wording()

    def passage_count(self):
        return self.passages

    async def answer(self, question):
        return answer(reason(), question=question.text)

    async def say(self, conversation, text, language, state, *, press, staffed):
        self.turns.append((conversation, text))
        if self.failure:
            raise self.failure
        if text.startswith("slow"):
            await self.unblocked.wait()
        kind = press.kind if press else None
        if text == "/human" or kind == "person" or text.startswith("fraud"):
            message = Message(text="A person will reply." if staffed else "Write to our staff.")
            wants = "urgent" if text.startswith("fraud") else "person"
            return Reply(messages=(message,), language=language, wants=wants), state
        follow_up = text == "/why" or kind == "why"
        if not follow_up and (press or text.startswith("/")):
            return Reply.saying(f"ok {text}", language), state
        subject = f"the reason of {state.get('subject')}" if follow_up else text
        reasons = [] if text.startswith("unknown") else [reason(subject, f"😀 about {subject}", source="a.txt")]
        found = answer(*reasons, question=subject, language=language, status="answered" if reasons else "no_answer")
        reply = self.wording.reply(found).model_copy(update={"follow_up": follow_up, "nearest": "near.txt"})
        return reply, {"subject": subject}


def scripted_services(folder, script, *, store=None, answerer=None, staffing=None, demo=False, **settings):
    """`settings` are fields of Settings, and `staffing` is a dict of Staffing's. With no script it is starting."""
    settings = Settings(
        _env_file=None, **{"home": folder, "rate_limit": "off", "database_url": None, "redis_url": None, **settings}
    )
    home, wording = Home.of(settings), script.wording if script else Wording()
    services = Services.of(
        *(settings, home, store or script, home.desk(wording), answerer or script, wording),
        Staffing(_env_file=None, **(staffing or {})),
        demo=demo,
    )
    if script:
        services.assistant.open(script)
    return services

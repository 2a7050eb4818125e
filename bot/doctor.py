"""`visao doctor`: tries what `visao serve` will need, downloads nothing, and says how to mend what fails."""

from __future__ import annotations

import asyncio
import os
import shutil
import socket
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Literal

from huggingface_hub import constants as hub
from telegram import Bot
from telegram.error import InvalidToken, TelegramError

from bot import serve  # noqa: F401  (defines every SettingsGroup)
from bot.backup import damage
from bot.home import Home, writable_folder
from bot.rasa_host.project import is_prepared
from bot.redis import SharedRedis
from bot.settings import Settings, SettingsGroup, unknown_settings
from bot.staffing import Staffing
from bot.telegram.settings import TelegramSettings
from models.errors import VisaoError
from models.runtime import Models
from retrieval.store import NOTHING_INDEXED

# Some months of a busy desk's transcripts.
_LOW_DISK_BYTES = 1_000_000_000
_PREPARE = "Run `visao prepare`."


@dataclass(frozen=True, slots=True)
class Finding:
    subject: str
    level: Literal["ok", "warning", "fault"]
    text: str


class _Doubt(Exception):  # noqa: N818
    """Visao will run, though perhaps not as was meant."""


def examine(settings: Settings) -> Iterator[Finding]:
    checks: dict[str, Callable[[], str]] = {
        "settings": _settings,
        "home": partial(_home, settings),
        "database": partial(_database, settings),
        "index": partial(_index, settings),
        "redis": partial(_redis, settings),
        "models": partial(_models, settings),
        "rasa": partial(_rasa, settings),
        "port": partial(_port, settings),
        "telegram": _telegram,
        "hand-offs": _handoffs,
    }
    for subject, check in checks.items():
        try:
            yield Finding(subject, "ok", check())
        except _Doubt as doubt:
            yield Finding(subject, "warning", str(doubt))
        except (VisaoError, OSError) as error:
            yield Finding(subject, "fault", str(error))


def _settings() -> str:
    for group in SettingsGroup.__subclasses__():
        group.load()
    if unknown := unknown_settings():
        raise _Doubt(" ".join(unknown))
    return "all valid"


def _home(settings: Settings) -> str:
    path = Home.of(settings).path
    free = shutil.disk_usage(path).free
    if free < _LOW_DISK_BYTES:
        raise _Doubt(f"{path} has only {free / 1e6:,.0f} MB free. Make room, or move VISAO_HOME.")
    for private in (path, path.cwd() / ".env"):
        if private.exists() and private.stat().st_mode & 0o007:
            raise _Doubt(f"Other users of this machine can read {private}. Run `chmod o-rwx` on it.")
    return f"{path}, {free / 1e9:,.0f} GB free"


def _database(settings: Settings) -> str:
    home = Home.of(settings)
    for file in home.database_files:
        if finding := damage(file):
            raise VisaoError(
                f"{file} is damaged ({finding}). Run `visao restore` with a backup, or move the file away."
            )
    with closing(home.desk()) as desk:
        desk.check_writable()
        kind = "PostgreSQL" if home.database_url else "SQLite"
        return f"{kind}; messages waiting: {desk.inbox.size():,} in, {desk.outbox.size():,} out"


def _index(settings: Settings) -> str:
    store = Home.of(settings).store()
    if not (passages := store.passage_count()):
        raise VisaoError(NOTHING_INDEXED)
    if troubled := [source.name for source in store.sources() if source.problems]:
        raise _Doubt(f"The last sync of {', '.join(troubled)} had problems. `visao sources` lists them.")
    return f"passages: {passages:,}"


def _redis(settings: Settings) -> str:
    if settings.redis_url:
        asyncio.run(SharedRedis(settings.redis_url.get_secret_value()).check())
    return "answers" if settings.redis_url else "not used"


def _models(settings: Settings) -> str:
    hub.HF_HUB_OFFLINE = True
    models = Models(settings.device, writable_folder(settings.cache, "VISAO_CACHE"))
    try:
        models.load_all()
    except VisaoError as error:
        if isinstance(error.__cause__, FileNotFoundError):
            raise _Doubt(f"Not downloaded yet, so the first start needs the network. {_PREPARE}") from None
        raise
    return f"all load, on the {models.device}"


def _rasa(settings: Settings) -> str:
    if not is_prepared(settings.cache):
        raise _Doubt(f"Not installed and trained yet, so the first start will be slow. {_PREPARE}")
    return "installed and trained"


def _port(settings: Settings) -> str:
    place = f"{settings.host}:{settings.port}"
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        socket.create_server((settings.host, settings.port), family=family).close()
    except OSError as error:
        advice = "Unless Visao is running there, change VISAO_HOST or VISAO_PORT."
        raise _Doubt(f"Cannot listen on {place} ({os.strerror(error.errno or 0)}). {advice}") from None
    return f"{place} is free"


def _telegram() -> str:
    settings = TelegramSettings.load()
    if not settings.telegram_token:
        return "off"
    token = settings.telegram_token.get_secret_value()

    async def name() -> str:
        async with Bot(token, base_url=f"{str(settings.telegram_api_url).rstrip('/')}/bot") as bot:
            return bot.name

    try:
        return f"answers as {asyncio.run(name())}"
    except InvalidToken:
        raise VisaoError("Telegram rejected VISAO_TELEGRAM_TOKEN. Copy the token again from @BotFather.") from None
    except TelegramError:
        raise VisaoError("Telegram cannot be reached. Check the network and VISAO_TELEGRAM_API_URL.") from None


def _handoffs() -> str:
    staffing = Staffing.load()
    if not staffing.is_on:
        return "off; VISAO_TELEGRAM_STAFF_CHAT or VISAO_HANDOFF_WEBHOOK_URL turns them on"
    return f"on, {staffing.schedule if staffing.working_hours else 'at all hours'}"

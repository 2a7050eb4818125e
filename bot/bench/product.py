"""Visao as its users run it: the `visao` command, in a scratch home."""

from __future__ import annotations

import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
import requests

from bot.settings import Settings, environment_without_settings
from evaluation.sets import Item
from language.question import analyse
from models.errors import VisaoError
from reasoning.answer import Answer
from reasoning.selection import answer_to

_VISAO = Path(sys.executable).with_name("visao")
_REPLY_SECONDS = 300


@dataclass(frozen=True, slots=True)
class Server:
    url: str
    process: psutil.Process

    def chat(self, item: Item) -> Answer:
        """In a conversation of its own."""
        with requests.Session() as session:
            session.trust_env = False  # no proxy
            reply = session.post(f"{self.url}/api/v1/chat", json={"text": item.question}, timeout=_REPLY_SECONDS)
        if not reply.ok:
            raise VisaoError(f"The server refused a question with {reply.status_code}: {reply.text}")
        answer = reply.json()["answer"]
        return Answer.model_validate(answer) if answer else answer_to(analyse(item.question), 0.0)

    def megabytes(self) -> float:
        return sum(each.memory_info().rss for each in (self.process, *self.process.children(recursive=True))) / 1e6


class Product:
    def __init__(self, settings: Settings, home: Path) -> None:
        self._home = home
        # The user's own token, database and .env file must not reach this server.
        inherited = environment_without_settings()
        own = {"HOME": home, "CACHE": settings.cache, "DEVICE": settings.device, "RATE_LIMIT": "off"}
        self._environment = inherited | {f"VISAO_{name}": str(value) for name, value in own.items()}

    def seconds_for(self, *arguments: str | Path) -> float:
        started = time.perf_counter()
        done = subprocess.run([_VISAO, *arguments], cwd=self._home, env=self._environment, capture_output=True)
        if done.returncode:
            raise VisaoError(f"`visao {arguments[0]}` failed:\n{done.stderr.decode(errors='replace')}")
        return time.perf_counter() - started

    @contextmanager
    def serving(self) -> Iterator[Server]:
        log = self._home / "serve.log"
        with log.open("wb") as file:
            child = subprocess.Popen(
                [_VISAO, "serve", "--port", "0"], cwd=self._home, env=self._environment, stderr=file
            )
        try:
            while not (ready := re.search(r"is serving .* at (http\S+)\n", log.read_text(errors="replace"))):
                if child.poll() is not None:
                    raise VisaoError(f"`visao serve` failed:\n{log.read_text(errors='replace')}")
                time.sleep(0.05)
            yield Server(ready[1], psutil.Process(child.pid))
        finally:
            child.terminate()
            child.wait()

"""Logs and progress. Both go to stderr, so that stdout holds only results."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

_PROGRESS_LOG_SECONDS = 15  # where there is no terminal to draw a bar on
_OUR_PACKAGES = ("actions", "bot", "desk", "discourse", "evaluation", "language", "models", "reasoning", "retrieval")


_secrets: set[str] = set()


def hide_from_logs(secret: str) -> None:
    if secret:
        _secrets.add(secret)


class RedactingFormatter(logging.Formatter):
    """Hides secrets in the finished line, so that tracebacks and other libraries' messages are covered too."""

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in _secrets:
            line = line.replace(secret, "[hidden]")
        return f"{record.levelname.capitalize()}: {line}" if record.levelno >= logging.WARNING else line


def configure_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter())
    handler.addFilter(_is_worth_showing)
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)


def _is_worth_showing(record: logging.LogRecord) -> bool:
    """Other libraries speak from warnings up: below that, httpx logs every URL, and Telegram's hold the token."""
    return record.levelno >= logging.WARNING or record.name.partition(".")[0] in _OUR_PACKAGES


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float, int], None]]:
    """Yield a function to call with the work done and the work in all."""
    console = Console(stderr=True)
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(label, total=None)
        logged = time.monotonic()

        def advance(done: float, total: int) -> None:
            nonlocal logged
            bar.update(task, completed=done, total=total)
            if bar.disable and time.monotonic() - logged > _PROGRESS_LOG_SECONDS:
                logged, left = time.monotonic(), bar.tasks[0].time_remaining
                estimate = f", about {timedelta(seconds=left)} left" if left else ""
                logging.getLogger(__name__).info("%s: %d of %d%s.", label, done, total, estimate)

        yield advance

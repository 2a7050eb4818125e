"""Logs and progress. Both go to stderr, so that stdout holds only results."""

from __future__ import annotations

import json
import logging
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from models.errors import VisaoError

_PROGRESS_LOG_SECONDS = 15  # where there is no terminal to draw a bar on
_OUR_PACKAGES = ("actions", "bot", "desk", "discourse", "evaluation", "language", "models", "reasoning", "retrieval")
_QUOTE_NO_DATA = (VisaoError, OSError, TypeError, AttributeError, NameError, ImportError)
_MAX_CAUSES = 10

_secrets: set[str] = set()


def hide_from_logs(secret: str) -> None:
    if secret:
        _secrets.add(secret)


class RedactingFormatter(logging.Formatter):
    """Hides secrets in the finished text, so that tracebacks and other libraries' messages are covered too."""

    def __init__(self, *, as_json: bool = False) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        text = record.getMessage()
        if record.exc_info and record.exc_info[1]:
            text += f"\n{_trace(record.exc_info[1])}"
        for secret in sorted(_secrets, key=len, reverse=True):
            text = text.replace(secret, "[hidden]")
        if self._as_json:
            at = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
            return json.dumps({"time": at, "level": record.levelname.lower(), "logger": record.name, "message": text})
        return f"{record.levelname.capitalize()}: {text}" if record.levelno >= logging.WARNING else text


def _trace(error: BaseException, depth: int = 0) -> str:
    """A traceback, without the messages that may quote a value: it could be what a customer wrote."""
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    before = f"{_trace(cause, depth + 1)}\nwhich led to:\n" if cause and depth < _MAX_CAUSES else ""
    message = f": {error}" if isinstance(error, _QUOTE_NO_DATA) else ""
    return f"{before}{''.join(traceback.format_tb(error.__traceback__))}{type(error).__name__}{message}"


def configure_logging(*, as_json: bool = False) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(as_json=as_json))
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

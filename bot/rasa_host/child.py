"""Child processes that end with the block that started them."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from bot.settings import environment_without_settings
from models.errors import VisaoError

# Enough to show the last error of uv or Rasa without its whole traceback.
LOG_TAIL_LINES = 6


@dataclass(frozen=True, slots=True)
class Command:
    arguments: Sequence[str | Path]
    folder: Path
    variables: Mapping[str, str]
    log: Path

    @asynccontextmanager
    async def running(self) -> AsyncIterator[asyncio.subprocess.Process]:
        # Our settings hold the Telegram token, which no child needs.
        inherited = environment_without_settings()
        with self.log.open("wb") as log:
            process = await asyncio.create_subprocess_exec(
                *self.arguments,
                cwd=self.folder,
                env={**inherited, **self.variables},
                stdin=asyncio.subprocess.PIPE,
                stdout=log,
                stderr=log,
                start_new_session=True,  # Ctrl-C is for us; we stop the child once its work is done
            )
        try:
            yield process
        finally:
            # No child keeps anything worth a graceful stop.
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    async def run(self, failure: str) -> None:
        async with self.running() as process:
            if await process.wait() != 0:
                raise self.error(failure)

    def error(self, failure: str) -> VisaoError:
        tail = self.log.read_text(encoding="utf-8", errors="replace").strip().splitlines()[-LOG_TAIL_LINES:]
        return VisaoError("\n    ".join([f"{failure} The log is {self.log}", *tail]))

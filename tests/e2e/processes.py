"""The `visao` command, run as a user runs it."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

VISAO = Path(sys.executable).with_name("visao")
# A first start installs Rasa and downloads the models.
START_SECONDS = 900


def environment(folder, settings):
    """The developer's own settings stay out, but for the cache, which saves installing Rasa again."""
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith("VISAO_") or name == "VISAO_CACHE"
    }
    return {**inherited, "VISAO_HOME": str(folder / "home"), **{f"VISAO_{k.upper()}": v for k, v in settings.items()}}


def visao(folder, *arguments, **settings):
    return subprocess.run(
        [VISAO, *arguments],
        cwd=folder,
        env=environment(folder, settings),
        capture_output=True,
        encoding="utf-8",
        timeout=START_SECONDS,
    )


@dataclass
class Server:
    process: subprocess.Popen
    folder: Path
    url: str = ""

    @property
    def log(self):
        return (self.folder / "serve.log").read_text()


@contextmanager
def serving(folder, *arguments, **settings):
    with (folder / "serve.log").open("w") as log:
        command = [VISAO, "serve", "--port", "0", *arguments]
        server = Server(subprocess.Popen(command, cwd=folder, env=environment(folder, settings), stderr=log), folder)
    try:
        deadline = time.monotonic() + START_SECONDS
        while not (ready := re.search(r'is serving .* at (http[^"\s]+).*\n', server.log)):
            assert server.process.poll() is None and time.monotonic() < deadline, server.log
            time.sleep(0.2)
        server.url = ready[1]
        yield server
    finally:
        server.process.terminate()
        server.process.wait()

"""Rasa needs Python 3.10 and old pins, so uv builds it an environment from a lock file."""

from __future__ import annotations

import logging
import os
from pathlib import Path

from uv import find_uv_bin

from bot.rasa_host.cache import built_once, fingerprint
from bot.rasa_host.child import Command

PYTHON_VERSION = "3.10"
LOCK_FILE = Path(__file__).parent / "lock" / "requirements.txt"
_PYTHON = "bin/python"

logger = logging.getLogger(__name__)


async def rasa_python(cache: Path, logs: Path) -> Path:
    """The Python that has Rasa installed."""

    async def build(folder: Path) -> None:
        async def uv(*arguments: str | Path, failure: str) -> None:
            command = Command([find_uv_bin(), *arguments], cache, {"PATH": _search_path()}, logs / "rasa-install.log")
            await command.run(failure)

        logger.info("Installing Rasa in %s. This happens once and takes 1.6 GB.", cache)
        await uv(
            *("venv", "--no-project", "--relocatable", "--python", PYTHON_VERSION, folder),
            failure=f"Rasa needs Python {PYTHON_VERSION}, which uv could neither find nor download. "
            f"Check the network, or put python{PYTHON_VERSION} on PATH.",
        )
        await uv(
            *("pip", "sync", "--require-hashes", "--compile-bytecode", "--python", folder / _PYTHON, LOCK_FILE),
            failure="Rasa could not be installed. Check the network and the free disk space, then start again.",
        )

    return await built_once(environment_folder(cache), _PYTHON, build)


def environment_folder(cache: Path) -> Path:
    return cache / f"rasa-environment-{fingerprint({PYTHON_VERSION: LOCK_FILE.read_bytes()})}"


def _search_path() -> str:
    """PATH with pyenv's builds first: uv sees only pyenv's shims, which refuse a version that is not selected."""
    pyenv = Path(os.environ.get("PYENV_ROOT", "~/.pyenv")).expanduser()
    builds = sorted(pyenv.glob(f"versions/{PYTHON_VERSION}.*/bin"))
    return os.pathsep.join([*map(str, builds), *os.get_exec_path()])

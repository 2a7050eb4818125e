"""Rasa's project folder: a copy of the few files that it may see, and the model trained from them."""

from __future__ import annotations

import logging
from dataclasses import dataclass
from pathlib import Path

from bot.bundle import ROOT
from bot.rasa_host.cache import built_once, fingerprint
from bot.rasa_host.child import Command
from bot.rasa_host.environment import LOCK_FILE, rasa_python

# Installed from a wheel, ROOT is our site-packages, whose libraries would break Rasa. Hence the copy.
_INPUTS = ("config.yml", "domain.yml", "data/rasa/**/*.yml", "bot/__init__.py", "bot/in_rasa/*.py", "language/**/*")
_VARIABLES = {
    "RASA_TELEMETRY_ENABLED": "false",
    "RASA_MAX_CACHE_SIZE": "0",
    "CUDA_VISIBLE_DEVICES": "",  # TensorFlow would take GPU memory from our models
    "OMP_NUM_THREADS": "1",  # and idle threads would spin on their cores
    "OPENBLAS_NUM_THREADS": "1",
    "TF_CPP_MIN_LOG_LEVEL": "3",
    "SQLALCHEMY_SILENCE_UBER_WARNING": "1",
    "NO_COLOR": "1",
}
MODEL_FILE = "model.tar.gz"

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Project:
    python: Path
    folder: Path

    def rasa(self, *arguments: str | Path, log: Path) -> Command:
        # -E and -s keep PYTHONPATH and the user's own packages out.
        launcher = (self.python, "-E", "-s", "-X", "utf8", "-m", "bot.in_rasa")
        return Command([*launcher, *arguments], self.folder, _VARIABLES, log)


async def trained_project(cache: Path, logs: Path) -> Project:
    python = await rasa_python(cache, logs)
    inputs = project_inputs()

    async def build(folder: Path) -> None:
        logger.info("Training Rasa. This happens once for each change to its data.")
        for name, content in inputs.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        training = Project(python, folder).rasa(
            *("train", "--data", "data/rasa", "--out", ".", "--fixed-model-name", MODEL_FILE),
            log=logs / "rasa-train.log",
        )
        await training.run("Rasa could not be trained. Check any change to config.yml, domain.yml or data/rasa.")

    key = fingerprint({**inputs, LOCK_FILE.name: LOCK_FILE.read_bytes()})
    model = await built_once(cache / f"rasa-model-{key}", MODEL_FILE, build)
    return Project(python, model.parent)


def project_inputs() -> dict[str, bytes]:
    paths = (path for pattern in _INPUTS for path in ROOT.glob(pattern))
    return {
        path.relative_to(ROOT).as_posix(): path.read_bytes()
        for path in paths
        if path.is_file() and path.parent.name != "__pycache__"
    }

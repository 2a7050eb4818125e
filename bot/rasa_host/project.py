"""What Rasa runs on: a copy of the little code that it may see, and its trained model."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from bot.bundle import ROOT
from bot.rasa_host.cache import built_once, fingerprint
from bot.rasa_host.child import Command
from bot.rasa_host.environment import LOCK_FILE, environment_folder, rasa_python

# Installed from a wheel, ROOT is our site-packages, whose libraries would break Rasa. Hence a copy.
CODE = ("bot/__init__.py", "bot/in_rasa/*.*", "language/**/*.*")
# All that the model is learnt from. The rest of the code only runs, so a change to it needs no training.
LEARNT_FROM = (
    "config.yml",
    "domain.yml",
    "data/rasa/**/*.yml",
    *(f"bot/in_rasa/{name}.py" for name in ("content", "statement", "tokenizer", "words")),
)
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
_MODEL_FILE = "model.tar.gz"

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Project:
    python: Path
    code: Path
    model: Path

    def rasa(self, *arguments: str | Path, log: Path, **variables: str) -> Command:
        # -E and -s keep PYTHONPATH and the user's own packages out.
        launcher = (self.python, "-E", "-s", "-X", "utf8", "-m", "bot.in_rasa")
        return Command([*launcher, *arguments], self.code, {**_VARIABLES, **variables}, log)


async def trained_project(cache: Path, logs: Path) -> Project:
    python = await rasa_python(cache, logs)
    code, inputs = bundled(CODE), bundled(LEARNT_FROM)

    async def copy(folder: Path) -> None:
        _write(code, folder)

    async def train(folder: Path) -> None:
        logger.info("Training Rasa. This happens once for each change to its data.")
        _write(inputs, folder)
        training = Project(python, copied.parent, folder / _MODEL_FILE).rasa(
            *("train", "--config", folder / "config.yml", "--domain", folder / "domain.yml"),
            *("--data", folder / "data/rasa", "--out", folder, "--fixed-model-name", _MODEL_FILE),
            log=logs / "rasa-train.log",
        )
        await training.run("Rasa could not be trained. Check any change to config.yml, domain.yml or data/rasa.")

    copied = await built_once(cache / f"rasa-code-{fingerprint(code)}", "bot", copy)
    return Project(python, copied.parent, await built_once(_model_folder(cache, inputs), _MODEL_FILE, train))


def is_prepared(cache: Path) -> bool:
    """Whether Rasa can start with no installing and no training."""
    return environment_folder(cache).exists() and (_model_folder(cache, bundled(LEARNT_FROM)) / _MODEL_FILE).exists()


def _model_folder(cache: Path, inputs: Mapping[str, bytes]) -> Path:
    return cache / f"rasa-model-{fingerprint({**inputs, LOCK_FILE.name: LOCK_FILE.read_bytes()})}"


def bundled(patterns: Iterable[str]) -> dict[str, bytes]:
    paths = (path for pattern in patterns for path in ROOT.glob(pattern))
    return {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths if path.parent.name != "__pycache__"}


def _write(files: Mapping[str, bytes], folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)

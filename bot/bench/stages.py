"""Where an answer's time goes, and the paper's method, measured in this process."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bot.settings import Settings
from evaluation.sets import Item
from evaluation.timing import Run, one_by_one
from language.question import analyse
from models.bases import Name
from models.batching import Device, Encoder, Floats, Ints
from models.runtime import Models
from reasoning.engine import Engine
from retrieval.store import Store


@dataclass
class _TimedEncoder:
    encoder: Encoder
    device: Device
    seconds: float = 0.0

    def __call__(self, ids: Ints, mask: Ints) -> Floats:
        started = time.perf_counter()
        outputs = self.encoder(ids, mask)
        self.seconds += time.perf_counter() - started
        return outputs


class _TimedModels(Models):
    def __init__(self, device: str, cache: Path) -> None:
        super().__init__(device, cache)
        self.timed: dict[str, _TimedEncoder] = {}

    def _encoder(self, name: Name) -> Encoder:
        return self.timed.setdefault(name, _TimedEncoder(super()._encoder(name), self.device))

    def seconds(self) -> dict[str, float]:
        return {name: encoder.seconds for name, encoder in self.timed.items()}


class InProcess:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._models = _TimedModels(settings.device, settings.cache)
        self._engine = Engine(self._models, store)
        self._engine.warm_up()

    def stages(self, items: Sequence[Item]) -> dict[str, float]:
        """Mean milliseconds a question, in each model and in all else."""
        before = self._models.seconds()
        run = one_by_one(lambda item: self._engine.answer(analyse(item.question)), items)
        spent = {name: seconds - before[name] for name, seconds in self._models.seconds().items()}
        stages = {**spent, "the rest": sum(run.seconds) - sum(spent.values())}
        return {name: round(1000 * seconds / len(items), 1) for name, seconds in stages.items()}

    def paper(self, items: Sequence[Item]) -> Run:
        return one_by_one(lambda item: self._engine.answer(analyse(item.question), method="paper"), items)

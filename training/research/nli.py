"""Fine-tuning the NLI model on labelled pairs."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from random import Random

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from evaluation.records import Pair
from models.bases import NLI
from models.batching import Device
from reasoning.verification import LABELS
from training.encoders import Steps, adapted_network, run
from training.objectives import Batch, padded
from training.recipes import Recipe

# A low rate, as the model knows the task already and should not forget it.
RECIPE = Recipe("nli", rank=16, learning_rate=1e-4, epochs=2, batch_size=16, frozen_layers=4)


class _PairSteps(Steps):
    def __init__(self, pairs: Sequence[Pair], recipe: Recipe) -> None:
        self._tokenizer = NLI.tokenizer()
        self._plan: list[list[Pair]] = []
        random, size = Random(recipe.seed), recipe.batch_size
        for _ in range(recipe.epochs):
            # Pairs of like length go together, so that little is padding.
            ordered = sorted(pairs, key=lambda pair: len(pair.premise + pair.hypothesis) * random.uniform(0.7, 1.3))
            epoch = [ordered[start : start + size] for start in range(0, len(ordered), size)]
            self._plan += random.sample(epoch, len(epoch))

    def __len__(self) -> int:
        return len(self._plan)

    def __getitem__(self, index: int) -> Batch:
        pairs = self._plan[index]
        ids, mask = padded([self._tokenizer.encode(pair.premise, pair.hypothesis).ids for pair in pairs])
        # The model has three outputs; "other" is told from "neutral" by similarity.
        labels = [LABELS.index(pair.label if pair.label and pair.label != "other" else "neutral") for pair in pairs]
        return {"ids": ids, "mask": mask, "labels": torch.tensor(labels)}


def _loss(model: nn.Module, batch: Batch) -> Tensor:
    return cross_entropy(model(batch["ids"], batch["mask"]).float(), batch["labels"])


def fine_tune(pairs: Sequence[Pair], recipe: Recipe, out: Path, device: Device) -> None:
    out.parent.mkdir(parents=True, exist_ok=True)
    steps = _PairSteps(pairs, recipe)
    run(adapted_network(recipe, device), steps, _loss, recipe, out, out.with_suffix(".checkpoint"), device)

"""Training an encoder's adapter: seeded, resumable, on a CPU or a GPU."""

from __future__ import annotations

import sys
import time
from collections import defaultdict
from collections.abc import Callable, Sequence, Sized
from pathlib import Path
from random import Random

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.utils.data import DataLoader, Dataset

from models.bases import BASES
from models.batching import Device
from models.networks import Network, load_network
from models.on_torch import fastest_dtype
from training.example import Example
from training.lora import add_adapter, save_adapter, trained_parameters
from training.objectives import Batch, Embedding, Objective, Reading
from training.recipes import Recipe

_CHECKPOINT_SECONDS = 60
_WARMUP_SHARE = 0.06


def _reading_plan(examples: Sequence[Example], recipe: Recipe, random: Random) -> list[list[Example]]:
    """Batches of passages of like length, so that little is padding."""
    plan = []
    for searched in (True, False):
        chosen = [example for example in examples if bool(example.negatives) == searched]
        chosen.sort(key=lambda example: example.longest * random.uniform(0.7, 1.3))
        # A passage given with its question is about twice as long as one that is searched for.
        size = recipe.batch_size // (recipe.passages if searched else 2)
        plan += [chosen[start : start + size] for start in range(0, len(chosen), size)]
    return plan


def _embedding_plan(examples: Sequence[Example], recipe: Recipe, random: Random) -> list[list[Example]]:
    """Batches from one origin at a time: its own other passages are the ones to tell apart."""
    by_origin = defaultdict(list)
    for example in random.sample(examples, len(examples)):
        if example.positive:
            by_origin[example.origin].append(example)
    ordered = [example for own in by_origin.values() for example in own]
    return [ordered[start : start + recipe.batch_size] for start in range(0, len(ordered), recipe.batch_size)]


class Steps(Dataset[Batch], Sized):
    """The batches of a whole run, in order."""


class _Steps(Steps):
    """Each step's batch depends only on the seed and its number, so a resumed run sees the same data."""

    def __init__(self, examples: Sequence[Example], recipe: Recipe, objective: Objective) -> None:
        self._objective, self._seed = objective, recipe.seed
        self._plan: list[list[Example]] = []
        random = Random(recipe.seed)
        for _ in range(recipe.epochs):
            epoch = (_embedding_plan if recipe.name == "embedder" else _reading_plan)(examples, recipe, random)
            self._plan += random.sample(epoch, len(epoch))

    def __len__(self) -> int:
        return len(self._plan)

    def __getitem__(self, index: int) -> Batch:
        return self._objective.batch(self._plan[index], Random(f"{self._seed}:{index}"))


def adapted_network(recipe: Recipe, device: Device) -> Network:
    """The base with a fresh adapter, which is all that trains."""
    torch.manual_seed(recipe.seed)
    network = load_network(recipe.name, adapter=None)
    encoder = network.encoder.requires_grad_(False)
    network.words.requires_grad_(False)
    for layer in encoder.base_model.encoder.layer[recipe.frozen_layers :]:
        add_adapter(layer, recipe.rank, fastest_dtype(device))
    for module in encoder.modules():
        if isinstance(module, nn.Dropout):
            module.p = recipe.dropout
    return network


def train(
    recipe: Recipe,
    examples: Sequence[Example],
    out: Path,
    checkpoint: Path,
    device: Device,
    start: Path | None = None,
) -> None:
    """`start` is an adapter of the same rank to go on from."""
    model = adapted_network(recipe, device)
    if start:
        model.load_state_dict(load_file(start), strict=False)
    tokenizer = BASES[recipe.name].tokenizer()
    objective: Objective = Embedding(tokenizer) if recipe.name == "embedder" else Reading(tokenizer, recipe.passages)
    run(model, _Steps(examples, recipe, objective), objective.loss, recipe, out, checkpoint, device)


def run(
    model: nn.Module,
    steps: Steps,
    loss_of: Callable[[nn.Module, Batch], Tensor],
    recipe: Recipe,
    out: Path,
    checkpoint: Path,
    device: Device,
) -> None:
    dtype = fastest_dtype(device)
    model.to(device).train()
    parameters = trained_parameters(model)
    optimizer = torch.optim.AdamW(parameters.values(), weight_decay=0.0, fused=True)
    first = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device)
        model.load_state_dict(saved["parameters"], strict=False)
        optimizer.load_state_dict(saved["optimizer"])
        first = saved["next"]
    workers = 3 if device == "cuda" else 0
    loader = DataLoader(steps, batch_size=None, sampler=range(first, len(steps)), num_workers=workers)
    saved_at, losses = time.monotonic(), []
    for step, batch in enumerate(loader, first):
        progress = (step + 0.5) / len(steps)
        optimizer.param_groups[0]["lr"] = recipe.learning_rate * min(progress / _WARMUP_SHARE, 1 - progress)
        with torch.autocast(device, torch.bfloat16, enabled=dtype == torch.bfloat16):
            loss = loss_of(model, {name: tensor.to(device) for name, tensor in batch.items()})
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(parameters.values(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.detach())
        if time.monotonic() - saved_at > _CHECKPOINT_SECONDS or step == len(steps) - 1:
            print(
                f"{out.stem}: step {step + 1} of {len(steps)}, loss {torch.stack(losses).mean():.3f}", file=sys.stderr
            )
            partial = checkpoint.with_suffix(".partial")
            torch.save({"parameters": parameters, "optimizer": optimizer.state_dict(), "next": step + 1}, partial)
            partial.replace(checkpoint)
            saved_at, losses = time.monotonic(), []
    save_adapter(model, out)
    checkpoint.unlink()

"""What each encoder learns from a batch of examples: the batch as tensors, and its loss."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Protocol

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torch.nn.utils.rnn import pad_sequence

from models.batching import length_batches, pad
from models.embedder import embedder_ids
from models.excerpt import Excerpt
from models.reader import END, INSIDE, START, Label, body_tokens
from training.example import Example

Batch = dict[str, Tensor]

_IMPOSSIBLE = -1e4
# Plain text has no headings, so a model must not depend on them.
_HEADING_DROPOUT = 0.1
# An answerable question is shown its own passage with the reason cut out this often.
_NEAR_MISS_SHARE = 0.5
# Scores of 0 and 1 are never quite right, as a label may miss a second good passage.
_SMOOTHING = 0.02
_COSINE_SCALE = 20.0
# PyTorch compiles a CPU kernel for each shape; rounding lengths up keeps the shapes few.
_LENGTH_STEP = 8


class Objective(Protocol):
    def batch(self, examples: Sequence[Example], random: Random) -> Batch: ...

    def loss(self, model: nn.Module, batch: Batch) -> Tensor: ...


def padded(texts: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor]:
    ids, mask = (torch.from_numpy(np.pad(each, ((0, 0), (0, -each.shape[1] % _LENGTH_STEP)))) for each in pad(texts))
    return ids, mask


def _forward(network: Callable[[Tensor, Tensor], Tensor], ids: Tensor, mask: Tensor) -> Tensor:
    """A CPU runs texts of like length together, as it pays for padding in full."""
    if ids.is_cuda:
        return network(ids, mask).float()
    lengths = mask.sum(1).tolist()
    outputs: dict[int, Tensor] = {}
    for rows in length_batches(lengths, most_tokens=2048, shortest_share=0.7):
        length = lengths[rows[0]] + -lengths[rows[0]] % _LENGTH_STEP
        outputs.update(zip(rows, network(ids[rows, :length], mask[rows, :length]).float(), strict=True))
    return pad_sequence([outputs[row] for row in range(len(ids))], batch_first=True)


def _rivals(example: Example, count: int, random: Random) -> list[Excerpt]:
    """Passages that do not answer, drawn so that the nearest come most often."""
    shows_near_miss = example.near_misses and (example.positive is None or random.random() < _NEAR_MISS_SHARE)
    near = [random.choice(example.near_misses)] if shows_near_miss else []
    drawn = sorted(enumerate(example.negatives, 1), key=lambda ranked: random.expovariate(1 / ranked[0]))
    return [*near, *(excerpt for _, excerpt in drawn)][:count]


@dataclass(frozen=True, slots=True)
class Reading:
    """Label each passage, rank a question's passages against each other and against none, and mark the answer."""

    tokenizer: Tokenizer
    passages: int  # a question

    def batch(self, examples: Sequence[Example], random: Random) -> Batch:
        rows: list[tuple[str, Excerpt, Example | None]] = []
        slots = []
        for number, example in enumerate(examples):
            question, keeps_heading = random.choice(example.wordings), random.random() >= _HEADING_DROPOUT
            own = [example.positive] if example.positive else []
            for place, excerpt in enumerate(own + _rivals(example, self.passages - len(own), random)):
                shown = excerpt if keeps_heading else Excerpt("", excerpt.body)
                rows.append((question, shown, example if place < len(own) else None))
                slots.append((number, 1 + place))
        encodings = [self.tokenizer.encode(question, excerpt.text) for question, excerpt, _ in rows]
        ids, mask = padded([encoding.ids for encoding in encodings])
        body = np.zeros(ids.shape, dtype=bool)
        marks = np.zeros((3, *ids.shape), dtype=np.float32)
        for row, (encoding, (_, excerpt, answered)) in enumerate(zip(encodings, rows, strict=True)):
            positions, offsets = body_tokens(encoding, excerpt)
            body[row, positions] = True
            for span in answered.spans if answered else ():
                if len(held := positions[(offsets[:, 1] > span.start) & (offsets[:, 0] < span.end)]):
                    marks[0, row, held[0]] = marks[1, row, held[-1]] = marks[2, row, held] = 1
        return {
            "ids": ids,
            "mask": mask,
            "body": torch.from_numpy(body),
            "marks": torch.from_numpy(marks),
            "labels": torch.tensor([answered.label if answered else Label.NONE for *_, answered in rows]),
            "slots": torch.tensor(slots),
            "winners": torch.tensor([int(example.positive is not None) for example in examples]),
        }

    def loss(self, model: nn.Module, batch: Batch) -> Tensor:
        outputs = _forward(model, batch["ids"], batch["mask"])
        labels = outputs[:, 0, : len(Label)]
        # Column 0 is "none of them", at log-odds 0.
        contest = labels.new_full((len(batch["winners"]), 1 + self.passages), _IMPOSSIBLE)
        contest[:, 0] = 0
        contest[batch["slots"][:, 0], batch["slots"][:, 1]] = labels[:, 1:].logsumexp(1) - labels[:, Label.NONE]
        starts, ends, inside = batch["marks"]
        marked = inside.amax(1, keepdim=True)
        edges = sum(
            cross_entropy(
                outputs[..., head].masked_fill(~batch["body"], _IMPOSSIBLE),
                target / target.sum(1, keepdim=True).clamp(min=1),
                reduction="sum",
            )
            for head, target in ((START, starts), (END, ends))
        )
        counted = batch["body"] * marked
        insides = binary_cross_entropy_with_logits(outputs[..., INSIDE], inside, counted, reduction="sum")
        by_passage = cross_entropy(labels, batch["labels"], label_smoothing=_SMOOTHING, reduction="none")
        # The few positives alone teach yes, no and contradiction, so they count double.
        weights = 1 + marked[:, 0]
        total: Tensor = (
            (by_passage * weights).sum() / weights.sum() * 2
            + cross_entropy(contest, batch["winners"])
            + edges / 2 / marked.sum().clamp(min=1)
            + 3 * insides / counted.sum().clamp(min=1)
        )
        return total


@dataclass(frozen=True, slots=True)
class Embedding:
    """Bring a question nearer to its passage, and to the answering sentence, than to the batch's other texts."""

    tokenizer: Tokenizer

    def batch(self, examples: Sequence[Example], random: Random) -> Batch:
        questions = [random.choice(example.wordings) for example in examples]
        by_sentence = random.random() < 0.5
        wanted = [example.sentence if by_sentence else example.positive for example in examples]
        texts = list(dict.fromkeys(excerpt for excerpt in wanted if excerpt))
        batch = {"winners": torch.tensor([texts.index(excerpt) for excerpt in wanted if excerpt])}
        for side, strings in (("questions", questions), ("texts", [excerpt.text for excerpt in texts])):
            batch[side], batch[f"{side}_mask"] = padded([embedder_ids(self.tokenizer, text) for text in strings])
        return batch

    def loss(self, model: nn.Module, batch: Batch) -> Tensor:
        questions, texts = (_forward(model, batch[side], batch[f"{side}_mask"]) for side in ("questions", "texts"))
        return cross_entropy(_COSINE_SCALE * (questions @ texts.T).float(), batch["winners"])

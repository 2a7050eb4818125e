"""The geometry of the plots and of the reason graph. Templates draw it as SVG."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reasoning.explanation import Claim


@dataclass(frozen=True, slots=True)
class Point:
    """In percent of the plot's width and height, from its top left, so that a plot fits any screen."""

    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Plot:
    slot: float  # the width of a day
    series: dict[str, list[Point]]
    levels: list[tuple[float, str]]
    dates: list[tuple[float, str]]
    hints: list[str]  # one for each day


def plot(
    days: Sequence[date], series: Mapping[str, Sequence[float | None]], show: Callable[[float], str], least_top: float
) -> Plot:
    top = _round_up(max([least_top, *(value or 0 for values in series.values() for value in values)]))
    slot = 100 / len(days)
    xs = [round((position + 0.5) * slot, 2) for position in range(len(days))]
    names = [f"{day.day} {day:%b}" for day in days]
    points = {
        name: [
            Point(x, round(100 - 100 * value / top, 2))
            for x, value in zip(xs, values, strict=True)
            if value is not None
        ]
        for name, values in series.items()
    }
    hints = [
        "\n".join(
            [day, *(f"{name}: {show(value)}" for name, value in zip(series, values, strict=True) if value is not None)]
        )
        for day, *values in zip(names, *series.values(), strict=True)
    ]
    levels = [(100 - 100 * share, show(top * share)) for share in (0, 0.5, 1)]
    return Plot(round(slot, 2), points, levels, [(xs[at], names[at]) for at in (0, len(days) // 2, -1)], hints)


def _round_up(value: float) -> float:
    """To a number whose half is also a round one."""
    unit = 10.0 ** math.floor(math.log10(value))
    return next(step * unit for step in (1, 2, 4, 6, 8, 10) if step * unit >= value)


@dataclass(frozen=True, slots=True)
class Node:
    claim: Claim
    effect: Node | None
    depth: int
    row: int  # on a wide screen, where a claim's first reason stands beside it
    line: int  # on a narrow one, where all its reasons stand below it


def draw(roots: Sequence[Claim]) -> list[Node]:
    nodes: list[Node] = []

    def place(claim: Claim, effect: Node | None) -> None:
        row = sum(not node.claim.because for node in nodes)
        nodes.append(node := Node(claim, effect, effect.depth + 1 if effect else 0, row, len(nodes)))
        for reason in claim.because:
            place(reason, node)

    for root in roots:
        place(root, None)
    return nodes

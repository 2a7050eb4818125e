"""The geometry of the plots and of the reason graph. Templates draw it as SVG."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reasoning.explanation import Claim

NODE_WIDTH, NODE_HEIGHT = 232, 116
_COLUMN, _ROW = NODE_WIDTH + 104, NODE_HEIGHT + 16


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
    x: int
    y: int
    effect: Node | None


@dataclass(frozen=True, slots=True)
class Drawing:
    nodes: list[Node]
    width: int
    height: int
    node_width: int = NODE_WIDTH
    node_height: int = NODE_HEIGHT


def draw(roots: Sequence[Claim]) -> Drawing:
    """Each reason stands to the right of its effect: the first beside it, the others below."""
    nodes: list[Node] = []

    def place(claim: Claim, x: int, y: int, effect: Node | None) -> int:
        nodes.append(node := Node(claim, x, y, effect))
        below = y
        for reason in claim.because:
            below = place(reason, x + _COLUMN, below, node)
        return max(below, y + _ROW)

    y = 0
    for root in roots:
        y = place(root, 0, y, None)
    right, bottom = (max(edges, default=0) for edges in ([node.x for node in nodes], [node.y for node in nodes]))
    return Drawing(nodes, right + NODE_WIDTH, bottom + NODE_HEIGHT)

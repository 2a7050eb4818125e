"""Figures and failures as text for people."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

from evaluation.scoring import Figures, figures, mark
from evaluation.sets import Item
from reasoning.answer import Answer

Pairs = Sequence[tuple[Item, Answer]]


def table(title: str, rows: Mapping[str, Figures], number_format: str = "g") -> str:
    columns = list(dict.fromkeys(name for row in rows.values() for name in row))
    lines = [
        [title, *columns],
        *(
            [name, *(format(row[each], number_format) if each in row else "" for each in columns)]
            for name, row in rows.items()
        ),
    ]
    width = max(len(line[0]) for line in lines)
    return "\n".join((line[0].ljust(width) + "".join(cell.rjust(12) for cell in line[1:])).rstrip() for line in lines)


def by_group(pairs: Pairs) -> dict[str, Figures]:
    """The figures of all questions, then of each language and each kind."""
    languages, kinds = defaultdict(list), defaultdict(list)
    for item, answer in pairs:
        languages[item.lang].append((item, answer))
        if item.kind:
            kinds[item.kind].append((item, answer))
    return {name: figures(own) for name, own in [("all", pairs), *sorted(languages.items()), *sorted(kinds.items())]}


def _said(answer: Answer) -> str:
    quotes = " | ".join(f"{reason.source}: {' '.join(reason.quote.split())}" for reason in answer.reasons)
    return f"{answer.verdict or answer.status} ({answer.confidence:.2f}) {quotes}".rstrip()


def list_failures(pairs: Pairs) -> str:
    failures = [
        f"{given}: {item.question}\n  wanted  {' | '.join(filter(None, (item.verdict, *item.answers))) or 'no answer'}"
        f"\n  got     {_said(answer)}"
        for item, answer in pairs
        if (given := mark(item, answer)) != "right"
    ]
    return "\n".join(failures) or "No failures."


def compare_runs(before: Pairs, after: Pairs) -> str:
    old, new = by_group(before), by_group(after)
    differences = {
        group: {name: round(value - old[group][name], 1) for name, value in row.items() if name != "questions"}
        for group, row in new.items()
    }
    changes = [
        f"{mark(*earlier)} -> {mark(*later)}: {later[0].question}"
        for earlier, later in zip(before, after, strict=True)
        if mark(*earlier) != mark(*later)
    ]
    return "\n".join([table("change", differences, "+g"), *changes])

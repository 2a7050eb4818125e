"""`visao eval`: answer a question set and report on it."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import median

from pydantic import ValidationError
from rich.console import Console
from rich.progress import track

from evaluation.report import by_group, compare_runs, list_failures, table
from evaluation.sets import Item, load_items, read_rows
from language.question import BadQuestion, analyse
from models.errors import VisaoError
from reasoning.answer import Answer, Method, Reason
from reasoning.engine import Engine
from reasoning.selection import answer_to


def answer_items(engine: Engine, items: Sequence[Item], method: Method) -> Iterator[tuple[Answer, float]]:
    """Each answer, and the seconds that it took."""
    trail: list[Reason] = []
    for number, item in enumerate(items, 1):
        started = time.perf_counter()
        try:
            question = analyse(item.question)
        except BadQuestion as error:
            raise VisaoError(f"Question {number}: {error}") from error
        if not item.follows:
            answer, trail = engine.answer(question, context=item.context, method=method), []
        else:
            answer = engine.follow_up(question, trail) if trail else answer_to(question, 0.0)
        trail += answer.reasons[:1]
        yield answer, time.perf_counter() - started


def _saved_answers(path: Path, count: int) -> list[Answer]:
    try:
        answers = [Answer.model_validate(row) for row in read_rows(path)]
    except ValidationError as error:
        raise VisaoError(f"{path} does not hold answers. Make it with `visao eval --save`.") from error
    if len(answers) != count:
        raise VisaoError(f"{path} has {len(answers)} answers for {count} questions. Compare runs of the same set.")
    return answers


def evaluate(
    engine_for: Callable[[Path | None], Engine],
    file: Path,
    *,
    docs: Path | None = None,
    method: Method = "visao",
    save: Path | None = None,
    compare: Path | None = None,
    failures: bool = False,
) -> str:
    """Questions with no context are asked of `docs`, or of a docs folder beside the file, or of the index."""
    items = load_items(file)
    earlier = _saved_answers(compare, len(items)) if compare else None
    if save and (save.is_dir() or not save.parent.is_dir() or (save.exists() and save.samefile(file))):
        raise VisaoError(f"Cannot save the answers as {save}. Name another file, in a folder that exists.")
    if docs is None and (file.parent / "docs").is_dir() and any(item.context is None for item in items):
        docs = file.parent / "docs"
    engine = engine_for(docs)
    engine.warm_up()
    console = Console(stderr=True)
    run = track(answer_items(engine, items, method), "Answering", len(items), console=console, transient=True)
    answers, seconds = zip(*run, strict=True)
    if save:
        save.write_text("".join(answer.model_dump_json() + "\n" for answer in answers), encoding="utf-8")
    pairs = list(zip(items, answers, strict=True))
    sections = [
        *([list_failures(pairs)] if failures else []),
        table(file.name, by_group(pairs)),
        *([compare_runs(list(zip(items, earlier, strict=True)), pairs)] if earlier else []),
        f"Median time: {1000 * median(seconds):.0f} ms a question.",
    ]
    return "\n\n".join(sections)

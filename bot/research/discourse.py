"""`visao segment` and `visao parse`."""

from __future__ import annotations

import json
import logging
import os
import re
from collections.abc import Callable
from pathlib import Path

from bot.console import progress_bar
from bot.research.inputs import Input, each_result, find_inputs
from discourse.notation.display import as_json, span_json, write_html, write_outline
from discourse.notation.rs3 import write_rs3
from discourse.notation.treebank import write_treebank
from discourse.notation.vaad import write_vaad
from discourse.tree import Annotation
from language.spans import Span
from models.errors import VisaoError
from reasoning.annotation import Notation, annotate, segment

logger = logging.getLogger(__name__)

_WRITERS: dict[str, tuple[str, Callable[[Annotation], str]]] = {
    "outline": (".outline", write_outline),
    "treebank": (".vdtb", write_treebank),
    "vaad": (".vaad", write_vaad),
    "rs3": (".rs3", write_rs3),
    "html": (".html", write_html),
}
# In a row's id, these would lead out of the folder or make no file name.
_UNSAFE = re.compile(r'[\x00-\x1f\\:*?"<>|]|(?<![^/])(?:\.|(?=/|$))')


def print_segments(source: str, *, by_rules: bool, as_lines: bool) -> None:
    def work(each: Input) -> tuple[str, list[list[Span]]]:
        text = each.read().text
        return text, segment(text, by_rules=by_rules)

    inputs = find_inputs(source)
    for each, (text, sentences) in each_result(inputs, work):
        if as_lines:
            clauses = [[span_json(text, clause) for clause in sentence] for sentence in sentences]
            print(json.dumps({"id": each.name, "sentences": clauses}, ensure_ascii=False))
            continue
        if len(inputs) > 1:
            print(f"# {each.name}")
        for sentence in sentences:
            print(*(f"[{' '.join(clause.of(text).split())}]" for clause in sentence))


def parse(source: str, notation: Notation | None, form: str, out: Path | None) -> None:
    inputs = find_inputs(source, notation)
    results = each_result(inputs, lambda each: annotate(each.read().text, each.notation))
    if not out:
        if len(inputs) > 1 and form not in ("outline", "json"):
            raise VisaoError(f"{source} holds {len(inputs):,} texts, and each needs a file. Add --out FOLDER.")
        for each, annotation in results:
            written = _written(each, annotation, form)
            print(f"# {each.name}\n{written}\n" if len(inputs) > 1 and form == "outline" else written)
        return
    if os.path.isdir(source) and out.resolve().is_relative_to(Path(source).resolve()):  # noqa: PTH112
        raise VisaoError(f"{out} lies within {source}, so its files would be read as texts. Choose another --out.")
    targets = _targets(inputs, out, _WRITERS[form][0] if form in _WRITERS else ".json")
    arguments = 0
    with progress_bar("Parsing") as progress:
        for done, (each, annotation) in enumerate(results, 1):
            targets[each.name].parent.mkdir(parents=True, exist_ok=True)
            targets[each.name].write_text(f"{_written(each, annotation, form)}\n", encoding="utf-8")
            arguments += len(annotation.arguments)
            progress(done, len(inputs))
    logger.info("Wrote %d texts with %d arguments to %s.", len(inputs), arguments, out)


def _written(source: Input, annotation: Annotation, form: str) -> str:
    if form == "json":
        return json.dumps({"id": source.name, **as_json(annotation)}, ensure_ascii=False)
    return _WRITERS[form][1](annotation)


def _targets(inputs: list[Input], out: Path, suffix: str) -> dict[str, Path]:
    """A file that is there may have been corrected by hand, so none is overwritten."""
    targets: dict[Path, str] = {}
    for each in inputs:
        path = out / f"{_UNSAFE.sub('_', each.name)}{suffix}"
        if path in targets:
            raise VisaoError(f"Two texts would be written to {path}. Give each row an id of its own.")
        if path.exists():
            raise VisaoError(f"{path} exists already. Remove it, or choose another --out.")
        targets[path] = each.name
    return {name: path for path, name in targets.items()}

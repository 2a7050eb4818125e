"""`visao bench`: Visao, Haystack and the paper's method, one after the other on the same questions."""

from __future__ import annotations

import logging
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from bot.bench.product import Product
from bot.bench.stages import InProcess
from bot.home import Home
from bot.settings import Settings
from evaluation.peer import ITEMS
from evaluation.report import table
from evaluation.sets import Item, load_items
from evaluation.timing import CLIENTS, Run, by_language, one_by_one, throughput
from models.errors import VisaoError

# Small talk passes through the gateway, Rasa and the store, but through no model.
_SMALL_TALK = [Item(question="Thank you")] * 30

logger = logging.getLogger(__name__)


def bench(settings: Settings, file: Path, docs: Path, *, peer: bool, paper: int) -> str:
    items = load_items(file)
    if any(item.context is not None or item.follows for item in items):
        raise VisaoError(f"{file} has contexts or dialogues. Give single questions about the documents in --docs.")
    if peer and not find_spec("haystack"):
        raise VisaoError("Haystack is not installed. Install Visao with its `bench` extra, or pass --no-peer.")
    # The peer reads only English.
    compared = [item for item in items if item.lang == "en"] or items
    with tempfile.TemporaryDirectory(prefix="visao-bench-") as scratch:
        home = Home.at(Path(scratch))
        ours, costs = _visao(Product(settings, home.path), docs.resolve(), items, compared)
        runs = {"Visao": (items, ours)}
        if peer:
            runs["Haystack"] = compared, _haystack(docs, compared, home.path / "peer.json")
        logger.info("Timing the stages and the paper's method.")
        in_process = InProcess(settings, home.store())
        stages = in_process.stages(compared)
        runs["Paper"] = compared[:paper], in_process.paper(compared[:paper])
    replies = {f"{name}, {lang}": row for name, run in runs.items() for lang, row in by_language(*run).items()}
    loads = {
        name: {"a second": round(run.per_second, 2), "MB": round(run.megabytes)}
        for name, (_, run) in runs.items()
        if run.per_second and run.megabytes
    }
    return "\n\n".join(
        [
            table("One question at a time", replies),
            table(f"{CLIENTS} clients", loads),
            table("Visao's stages", {"mean ms": stages}),
            table("Visao", {name: {"seconds": round(seconds, 3)} for name, seconds in costs.items()}),
        ]
    )


def _visao(
    product: Product, docs: Path, items: Sequence[Item], compared: Sequence[Item]
) -> tuple[Run, dict[str, float]]:
    logger.info("Timing Visao.")
    product.seconds_for("prepare")
    costs = {
        "index": product.seconds_for("index", docs),
        "ask": product.seconds_for("ask", "--", compared[0].question),
        "--help": product.seconds_for("--help"),
    }
    with product.serving() as server:
        run = one_by_one(server.chat, items)
        run.megabytes = server.megabytes()
        costs["a turn of small talk"] = median(one_by_one(server.chat, _SMALL_TALK).seconds)
    # A new server, which remembers none of these questions' inferences.
    started = time.perf_counter()
    with product.serving() as server:
        server.chat(Item(question="Why is the shop closed?"))
        costs["start to first answer"] = time.perf_counter() - started
        run.per_second = throughput(server.chat, compared)
    return run, costs


def _haystack(docs: Path, items: Sequence[Item], out: Path) -> Run:
    logger.info("Timing Haystack.")
    command = [sys.executable, "-P", "-m", "evaluation.peer", str(docs), str(out)]
    done = subprocess.run(command, input=ITEMS.dump_json(list(items)), capture_output=True)
    if done.returncode:
        raise VisaoError(f"Haystack failed:\n{done.stderr.decode(errors='replace')}")
    return Run.model_validate_json(out.read_bytes())

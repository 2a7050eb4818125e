"""The engine's parts, put together for a command."""

from __future__ import annotations

import logging
from pathlib import Path

from bot.console import progress_bar
from bot.settings import Settings
from desk.corrector import Corrector
from desk.desk import Desk
from models.runtime import Models
from reasoning.engine import Engine
from reasoning.indexing import index_source, remove_source
from reasoning.syncing import IndexReport
from retrieval.sources import Source
from retrieval.store import Store

logger = logging.getLogger(__name__)


def index_with_progress(path: Path, store: Store, models: Models) -> IndexReport:
    with progress_bar(f"Indexing {path.name}") as progress:
        report = index_source(path, store, models, progress)
    for failure in report.failures:
        logger.warning("%s", failure)
    logger.info(
        "Indexed %s: %d added, %d changed, %d unchanged, %d removed, %d skipped.",
        *(path, report.added, report.changed, report.unchanged, report.removed, len(report.failures)),
    )
    return report


def home_engine(models: Models, store: Store, desk: Desk) -> Engine:
    """An engine that heeds the corrections made at the desk."""
    return Engine(models, store, Corrector(desk, store, models))


def warm_engine(settings: Settings, store: Store, desk: Desk, documents: Path | None) -> Engine:
    """An engine whose first answer is as quick as any other. `documents` take the place of the store's files."""
    models = Models(settings.device, settings.cache)
    logger.info("Loading the models.")
    models.load_all()
    if documents:
        # After an upgrade the same documents may be installed elsewhere.
        for state in store.sources():
            if state.kind == "files" and state.source != Source.named(documents):
                remove_source(state.source, store)
        index_with_progress(documents, store, models)
    engine = home_engine(models, store, desk)
    engine.warm_up()
    logger.info("%s", engine.describe())
    return engine

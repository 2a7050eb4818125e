"""What `visao index` and `visao sources` do and say."""

from __future__ import annotations

import json
import logging
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from bot.console import progress_bar
from bot.document_settings import DocumentSettings
from bot.home import Home
from bot.settings import Settings
from models.errors import VisaoError
from models.runtime import Models
from reasoning.indexing import remove_source, sync
from reasoning.syncing import IndexReport, Options
from reasoning.upkeep import enrich, renew_outdated
from retrieval.internal import InternalRules
from retrieval.sources import Source, SourceState
from retrieval.store import NOTHING_INDEXED, Store

logger = logging.getLogger(__name__)

_NAMES_SHOWN = 20


@dataclass(frozen=True, slots=True)
class Flags:
    internal: tuple[str, ...] = ()
    public: tuple[str, ...] = ()
    prune: bool = False
    enrich: bool = True


def index(settings: Settings, paths: Sequence[str], flags: Flags, *, every: bool) -> bool:
    """Whether everything was read."""
    if bool(paths) == every:
        raise VisaoError("Give files, folders or URLs, as in `visao index help/`, or --all to sync every source.")
    given = DocumentSettings.load()
    options = Options(flags.prune, (*flags.internal, *given.internal), flags.public, given.crawl_pages)
    sources = list(dict.fromkeys(map(Source.named, paths)))
    store = Home.of(settings).store()
    indexed = synced_sources(store)
    if every and not indexed:
        raise VisaoError(NOTHING_INDEXED)
    _check(sources or indexed, indexed, options, store)
    models = Models(settings.device, settings.cache)
    whole = all([sync_and_tell(source, store, models, options) for source in sources or indexed])  # noqa: C419 (each must run)
    finish(store, models, enriching=flags.enrich)
    if whole and not store.passage_count():
        logger.warning("The index is empty: no public document has any text.")
    return whole


def synced_sources(store: Store) -> list[Source]:
    return [state.source for state in store.sources() if state.kind != "written"]


def _check(sources: Sequence[Source], indexed: Sequence[Source], options: Options, store: Store) -> None:
    """A slip of the hand is reported before anything is published."""
    for source in sources:
        if source.kind == "files" and source not in indexed and not Path(source.name).exists():
            raise VisaoError(f"There is no file or folder '{source.name}'. Check the path; a URL starts with https://.")
        InternalRules((source.name, pattern) for pattern in options.internal)
    for pattern in options.public:
        if not {(source.name, pattern) for source in sources} & {*store.rules()}:
            raise VisaoError(f"'{pattern}' is not among the internal patterns here. `visao sources` lists them.")


def sync_and_tell(source: Source, store: Store, models: Models, options: Options, *, quiet: bool = False) -> bool:
    started = time.monotonic()
    try:
        with progress_bar("Indexing") as progress:
            report = sync(source, store, models, options, progress)
    except VisaoError as error:
        logger.error("%s", error)
        return False
    if not quiet or report.added or report.changed or report.removed or report.failures:
        _tell(source, report, time.monotonic() - started)
    return not report.failures


def _tell(source: Source, report: IndexReport, seconds: float) -> None:
    for line in (*report.notes, *report.failures):
        logger.warning("%s", plain(line))
    logger.info(
        "Indexed %s in %.1f s: %d added, %d changed, %d unchanged, %d removed, %d internal, %d failed.",
        *(source.name, seconds, report.added, report.changed, report.unchanged, report.removed),
        *(len(report.internal), len(report.failures)),
    )
    if report.published:
        logger.info("Now public, to anyone who can reach the chat: %s", _listing(report.published))
    if report.internal:
        logger.info("Internal, and never quoted: %s", _listing(report.internal))


def finish(store: Store, models: Models, *, enriching: bool = True) -> None:
    with progress_bar("Analysing again") as progress:
        renew_outdated(store, models, progress)
    if enriching and store.passages.unenriched(1):
        logger.info("The documents are searchable. Enriching them, which sharpens search; stopping this loses nothing.")
        started = time.monotonic()
        with progress_bar("Enriching") as progress:
            count = enrich(store, models, progress)
        if count:
            logger.info("Enriched %d passages in %.1f s.", count, time.monotonic() - started)
        else:
            logger.info("Another process is doing that.")


def _listing(names: Sequence[str]) -> str:
    """Many names are summed up by their folders."""
    if len(names) > _NAMES_SHOWN:
        folders = Counter(name.rstrip("/").rpartition("/")[0] or "." for name in names)
        names = [f"{count:,} in {folder}/" for folder, count in folders.most_common()]
    rest = f", and {len(names) - _NAMES_SHOWN:,} more folders" if len(names) > _NAMES_SHOWN else ""
    return plain(", ".join(names[:_NAMES_SHOWN])) + rest


def plain(line: str) -> str:
    """A file's name must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in line)


def describe_sources(settings: Settings, *, as_json: bool) -> str:
    store = Home.of(settings).store()
    rules = store.rules()
    states = [(state, [pattern for name, pattern in rules if name == state.name]) for state in store.sources()]
    if as_json:
        rows = [{**asdict(state), "patterns": patterns} for state, patterns in states]
        return json.dumps(rows, ensure_ascii=False, indent=2, default=lambda moment: moment.isoformat())
    return "\n".join(_describe(*each) for each in states) or NOTHING_INDEXED


def _describe(state: SourceState, patterns: Sequence[str]) -> str:
    synced = f"synced {state.synced_at.astimezone():%Y-%m-%d %H:%M}" if state.synced_at else "never synced to the end"
    lines = [
        state.name,
        f"{state.documents:,} public, {state.internal:,} internal, {synced}",
        *([f"Internal patterns: {', '.join(patterns)}"] if patterns else []),
        *(f"Problem: {problem}" for problem in state.problems[:_NAMES_SHOWN]),
    ]
    return "\n    ".join(map(plain, lines))


def remove(settings: Settings, names: Sequence[str]) -> None:
    store = Home.of(settings).store()
    indexed = [state.source for state in store.sources()]
    sources = list(dict.fromkeys(map(Source.named, names)))
    for source in sources:
        if source not in indexed:
            raise VisaoError(f"{source.name} is not an indexed path or URL. `visao sources` lists them.")
    for source in sources:
        logger.info("Removed %s, and %d documents with it.", source.name, remove_source(source, store))

"""The commands that run and end. Each checks its input before it imports the models, which takes seconds."""

from __future__ import annotations

import tempfile
from pathlib import Path

from bot.batch import Row, answer_row, read_rows
from bot.console import progress_bar
from bot.home import Home
from bot.reply_settings import load_wording
from bot.settings import Settings
from language.question import BadQuestion, Question, analyse
from models.errors import VisaoError
from reasoning.answer import Answer, Method
from retrieval.store import NOTHING_INDEXED, Store


def ask(settings: Settings, text: str, method: Method, *, as_json: bool) -> None:
    try:
        text.encode()  # a terminal in another encoding leaves surrogates
        question = analyse(text)
    except UnicodeEncodeError:
        raise VisaoError("The question is not UTF-8. Set the terminal's encoding to UTF-8.") from None
    except BadQuestion as error:
        raise VisaoError(str(error)) from None
    store = _indexed_store(settings)

    from bot.workbench import home_engine
    from models.runtime import Models

    engine = home_engine(Models(settings.device, settings.cache), store, Home.of(settings).desk())
    answer = engine.answer(question, method=method)
    print(answer.model_dump_json() if as_json else load_wording().reply(answer).messages[0].with_addresses())


def ask_batch(settings: Settings, file: Path, method: Method) -> None:
    rows = read_rows(file)
    needs_index = {row.context is None for row in rows if isinstance(row, Row)} == {True}
    store = _indexed_store(settings) if needs_index else Home.of(settings).store()

    from bot.workbench import home_engine
    from models.runtime import Models

    models = Models(settings.device, settings.cache)
    models.load_all()  # a failed download is one error, not one a row
    engine = home_engine(models, store, Home.of(settings).desk())

    def answer(question: Question, context: str | None) -> Answer:
        return engine.answer(question, context=context, method=method)

    with progress_bar("Answering") as progress:
        for number, row in enumerate(rows, 1):
            print(answer_row(number, row, answer))
            progress(number, len(rows))


def evaluate(
    settings: Settings,
    file: Path,
    *,
    docs: Path | None,
    method: Method,
    save: Path | None,
    compare: Path | None,
    failures: bool,
) -> None:
    from bot.workbench import home_engine, index_with_progress
    from evaluation import command
    from models.runtime import Models
    from reasoning.engine import Engine

    models = Models(settings.device, settings.cache)
    with tempfile.TemporaryDirectory(prefix="visao-eval-") as scratch:

        def engine_for(folder: Path | None) -> Engine:
            if folder is None:
                home = Home.of(settings)
                return home_engine(models, home.store(), home.desk())
            store = Home.at(Path(tempfile.mkdtemp(dir=scratch))).store()
            index_with_progress(folder, store, models)
            return Engine(models, store)

        print(
            command.evaluate(engine_for, file, docs=docs, method=method, save=save, compare=compare, failures=failures)
        )


def _indexed_store(settings: Settings) -> Store:
    store = Home.of(settings).store()
    if not store.passage_count():
        raise VisaoError(NOTHING_INDEXED)
    return store

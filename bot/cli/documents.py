"""Commands for the documents."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.start import start
from models.errors import VisaoError

app = typer.Typer()


@app.command()
def index(paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files and folders.")]) -> None:
    """Read Markdown and text documents into the index. Indexing a path again brings it up to date."""
    from bot.home import Home

    settings = start()
    for path in paths:
        if "://" in path:
            raise VisaoError(f"{path} is a URL, and only files and folders can be indexed. Save the page as text.")
        if not path or not Path(path).exists():
            raise VisaoError(f"There is no file or folder '{path}'. Check the path.")
    store = Home.at(settings.home).store()

    from bot.workbench import index_with_progress
    from models.runtime import Models

    models = Models(settings.device)
    for path in paths:
        index_with_progress(Path(path), store, models)
    if not store.passage_count():
        raise VisaoError("The index is still empty. Give a path whose Markdown or text files have something in them.")

"""The `visao` command. Each command imports what it needs, so that --help and a mistake are answered at once."""

import io
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from models.errors import VisaoError

if TYPE_CHECKING:
    from bot.settings import Settings

app = typer.Typer(
    help="Answers why-questions with reasons quoted from your own documents, in Vietnamese, English and Thai.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

MethodOption = Annotated[
    Literal["visao", "paper"], typer.Option(help="How the answer is chosen; `paper` is the published baseline.")
]


@app.command()
def index(paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files and folders.")]) -> None:
    """Read Markdown and text documents into the index. Indexing a path again brings it up to date."""
    from bot import commands

    commands.index(_settings(), paths)


@app.command()
def ask(
    question: Annotated[str | None, typer.Argument(help="The question, in quotes.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the answer as JSON.")] = False,
    batch: Annotated[
        Path | None, typer.Option(help="A JSONL file of {question, context?}; prints one JSON answer a line.")
    ] = None,
    method: MethodOption = "visao",
) -> None:
    """Answer a question, or a file of them, from the indexed documents."""
    from bot import commands

    if question is not None and batch is None:
        commands.ask(_settings(), question, method, as_json=as_json)
    elif batch is not None and question is None:
        commands.ask_batch(_settings(), batch, method)
    else:
        raise VisaoError('Give either a question, as in visao ask "Why was my card declined?", or --batch FILE.jsonl.')


@app.command("eval")
def evaluate(
    file: Annotated[Path, typer.Argument(help="A JSONL file of questions with their right answers.")],
    docs: Annotated[Path | None, typer.Option(help="Answer from this folder, leaving the index alone.")] = None,
    method: MethodOption = "visao",
    save: Annotated[Path | None, typer.Option(help="Write this run to a file.")] = None,
    compare: Annotated[Path | None, typer.Option(help="Compare with a run that --save wrote.")] = None,
    failures: Annotated[bool, typer.Option("--failures", help="List the questions answered wrongly.")] = False,
) -> None:
    """Score the answers to a set of questions."""
    from bot import commands

    commands.evaluate(_settings(), file, docs=docs, method=method, save=save, compare=compare, failures=failures)


@app.command()
def verify(vlsp: Annotated[Path, typer.Option(help="A JSON array of {id, sentence_1, sentence_2}.")]) -> None:
    """Label sentence pairs agree, disagree or neutral, in the format of the VLSP shared task."""
    from bot import commands

    commands.verify(_settings(), vlsp)


@app.command()
def serve(
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="8000 unless VISAO_PORT is set.")] = None,
    host: Annotated[str | None, typer.Option(help="127.0.0.1 unless VISAO_HOST is set.")] = None,
    demo: Annotated[bool, typer.Option("--demo", help="Answer from the demo help centre.")] = False,
) -> None:
    """Run the chat page, the HTTP API and, when VISAO_TELEGRAM_TOKEN is set, the Telegram bot."""
    from bot.serve import serve_until_stopped

    given = {name: value for name, value in (("port", port), ("host", host)) if value is not None}
    serve_until_stopped(_settings().model_copy(update=given), demo=demo)


def _settings() -> "Settings":
    """Read the settings and set up logging, which must know the secret to hide."""
    from bot.console import configure_logging
    from bot.settings import load_settings

    settings = load_settings()
    configure_logging(settings.telegram_token.get_secret_value() if settings.telegram_token else None)
    return settings


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)  # JSON is UTF-8 whatever the locale
    try:
        app()
    except (VisaoError, OSError) as error:
        sys.exit(f"Error: {error}")

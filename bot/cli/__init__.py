"""The `visao` command. Each command imports what it needs, so that --help and a mistake are answered at once."""

import io
import sys

import typer

from bot.cli import answering, desk, documents, research, serving
from models.errors import VisaoError

app = typer.Typer(
    help="Answers why-questions with reasons quoted from your own documents, in Vietnamese, English and Thai.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

for commands in (documents, answering, serving, research):
    app.add_typer(commands.app)
app.add_typer(desk.app, name="desk")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)  # JSON is UTF-8 whatever the locale
    try:
        app()
    except (VisaoError, OSError) as error:
        sys.exit(f"Error: {error}")

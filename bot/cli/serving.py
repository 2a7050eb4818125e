"""Commands that run and look after the server."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.start import start

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="8000 unless VISAO_PORT is set.")] = None,
    host: Annotated[str | None, typer.Option(help="127.0.0.1 unless VISAO_HOST is set.")] = None,
    demo: Annotated[bool, typer.Option("--demo", help="Answer from the demo help centre.")] = False,
) -> None:
    """Run the chat page, the HTTP API, the staff pages and, once they are set up, Telegram and Chatwoot."""
    from bot.serve import serve_until_stopped

    given = {name: value for name, value in (("port", port), ("host", host)) if value is not None}
    serve_until_stopped(start().model_copy(update=given), demo=demo)


@app.command()
def prepare() -> None:
    """Download the models, and install and train Rasa. After that, `serve` needs no network."""
    from bot.serve import prepare_to_serve

    prepare_to_serve(start())


@app.command()
def doctor() -> None:
    """Check the settings, databases, models and channels. Exits with status 1 if something needs mending."""
    from bot.doctor import examine

    levels = set()
    for finding in examine(start()):
        print(f"{finding.level:<8} {finding.subject:<10} {finding.text}")
        levels.add(finding.level)
    raise typer.Exit(int("fault" in levels))


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="A new file, which only you will be able to read.")]) -> None:
    """Save the index, conversations and corrections in one file. Visao may be running."""
    from bot.backup import back_up
    from bot.home import Home

    print(f"Wrote {file} ({back_up(Home.of(start()), file)}).")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file that `visao backup` wrote.")],
    replace: Annotated[bool, typer.Option("--replace", help="Restore even though Visao holds data now.")] = False,
) -> None:
    """Bring the index, conversations and corrections back to a backup's. Visao may be running."""
    from bot.backup import restore as restore_into
    from bot.home import Home

    contents, moved = restore_into(Home.of(start()), file, replace=replace)
    for aside in moved:
        print(f"A damaged database was moved to {aside}. Restart Visao if it is running, and delete that file.")
    print(f"Restored {file} ({contents}).")

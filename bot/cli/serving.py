"""Commands that run and look after the server."""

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
    """Run the chat page, the HTTP API and, when VISAO_TELEGRAM_TOKEN is set, the Telegram bot."""
    from bot.serve import serve_until_stopped

    given = {name: value for name, value in (("port", port), ("host", host)) if value is not None}
    serve_until_stopped(start().model_copy(update=given), demo=demo)

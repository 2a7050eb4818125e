"""Commands for the support team's desk."""

import sys
from typing import Annotated

import typer

from bot.cli.start import start
from models.errors import VisaoError

app = typer.Typer(help="The support team's pages, which `visao serve` has at /desk.", no_args_is_help=True)

Demo = Annotated[bool, typer.Option("--demo", help="The desk of `visao serve --demo`.")]


@app.command()
def secret(
    renew: Annotated[bool, typer.Option("--renew", help="Make a new one, and sign everyone out.")] = False,
    demo: Demo = False,
) -> None:
    """Print the secret with which staff sign in."""
    from bot.home import Home
    from bot.staff.settings import DeskSettings

    home, settings = Home.of(start(), demo=demo), DeskSettings.load()
    if renew and settings.desk_secret:
        raise VisaoError("VISAO_DESK_SECRET sets the secret. Change it there and restart, which signs everyone out.")
    sessions = settings.sessions(home.desk())
    print(sessions.renew_secret() if renew else sessions.secret())


@app.command()
def regression(demo: Demo = False) -> None:
    """Print the corrections as a set of questions for `visao eval`."""
    from bot.home import Home
    from desk.corrections import Corrections

    home = Home.of(start(), demo=demo)
    lines = list(Corrections(home.desk().database).regression_set(home.store()))
    if not lines:
        raise VisaoError("No correction is in force. Make one at /desk/corrections.")
    sys.stdout.writelines(lines)

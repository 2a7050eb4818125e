"""The papers' systems, as commands."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.start import start

app = typer.Typer()


@app.command()
def verify(vlsp: Annotated[Path, typer.Option(help="A JSON array of {id, sentence_1, sentence_2}.")]) -> None:
    """Label sentence pairs agree, disagree or neutral, in the format of the VLSP shared task."""
    import json

    from bot.batch import read_pairs

    settings = start()
    pairs = read_pairs(vlsp)

    from models.runtime import Models
    from reasoning.verification import verify_pairs

    labels = verify_pairs(Models(settings.device, settings.cache), [(pair.sentence_1, pair.sentence_2) for pair in pairs])
    results = [{"id": pair.id, "label": label} for pair, label in zip(pairs, labels, strict=True)]
    print(json.dumps(results, ensure_ascii=False, indent=2))

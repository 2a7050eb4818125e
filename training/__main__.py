"""The recipes as commands: `python -m training --help`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from models.adapters import WEIGHTS
from models.embedder import Embedder
from models.runtime import choose_device, fastest_dtype
from training import encoders
from training.example import load_examples, save_examples

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
Public = Annotated[Path, typer.Argument(exists=True, help="The folder of public data, with qa/ and corpora/.")]


@app.command()
def examples(public: Public, out: Path, device: str = "auto") -> None:
    """Make the encoders' training examples."""
    from training.examples import make_examples

    chosen = choose_device(device)
    made = make_examples(public, Embedder(chosen, fastest_dtype(chosen), adapter=None))
    save_examples(made, out)
    typer.echo(f"{len(made):,} examples in {out}")


@app.command()
def encoder(name: str, examples: Path, out: Path = WEIGHTS, epochs: int = 0, device: str = "auto") -> None:
    """Train the embedder, the reranker or the reader. Run it again to resume."""
    if name not in encoders.RECIPES:
        raise typer.BadParameter(f"choose one of {', '.join(encoders.RECIPES)}")
    recipe = encoders.RECIPES[name]
    out.mkdir(parents=True, exist_ok=True)
    encoders.train(
        replace(recipe, epochs=epochs or recipe.epochs),
        load_examples(examples),
        out / f"{name}.safetensors",
        examples.with_name(f"{name}.checkpoint"),
        choose_device(device),
    )


if __name__ == "__main__":
    app()

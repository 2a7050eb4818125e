"""The recipes as commands: `python -m training --help`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from models.bases import EMBEDDER, WEIGHTS
from models.embedder import Embedder
from models.networks import load_network
from models.on_torch import TorchEncoder
from models.runtime import Models, choose_device
from reasoning.ranker import RANKER_PATH
from training import cases, encoders, ranking, recipes
from training.ablation import measure_ablation
from training.example import load_examples, save_examples
from training.examples import make_examples
from training.research import commands as research

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.add_typer(research.app)
Public = Annotated[Path, typer.Argument(exists=True, help="The folder of public data, with qa/ and corpora/.")]


@app.command()
def examples(public: Public, out: Path, device: str = "auto") -> None:
    """Make the encoders' training examples."""
    stock = TorchEncoder(load_network("embedder", adapter=None), choose_device(device))
    made = make_examples(public, Embedder(stock, EMBEDDER.tokenizer()))
    save_examples(made, out)
    typer.echo(f"{len(made):,} examples in {out}")


@app.command()
def encoder(
    name: str,
    examples: Annotated[Path, typer.Argument(exists=True)],
    out: Path = WEIGHTS,
    sample: Annotated[int, typer.Option(help="Make one pass over this many examples, as suits a CPU.")] = 0,
    start: Annotated[Path | None, typer.Option(exists=True, help="Go on from these weights.")] = None,
    seed: int = 0,
    device: str = "auto",
) -> None:
    """Train the embedder, the reranker or the reader. Run it again to resume."""
    if name not in recipes.RECIPES:
        raise typer.BadParameter(f"choose one of {', '.join(recipes.RECIPES)}")
    loaded = load_examples(examples)
    out.mkdir(parents=True, exist_ok=True)
    encoders.train(
        replace((recipes.SAMPLE_RECIPES if sample else recipes.RECIPES)[name], seed=seed),
        recipes.sample(loaded, sample, seed) if sample else loaded,
        out / f"{name}.safetensors",
        examples.with_name(f"{name}.checkpoint"),
        choose_device(device),
        start,
    )


@app.command()
def ranker(public: Public, device: str = "auto") -> None:
    """Fit the ranker and its confidence on the dev split. Run it after any change to the encoders or the features."""
    models = Models(device)
    fitted = ranking.fit(cases.dev_cases(public, models), models.nli)
    RANKER_PATH.write_text(fitted.model_dump_json(indent=2) + "\n")


@app.command()
def ablation(public: Public, device: str = "auto") -> None:
    """Measure on the test split: the whole, and the whole with parts removed and the ranker fitted again."""
    typer.echo(measure_ablation(public, Models(device)))


if __name__ == "__main__":
    app()

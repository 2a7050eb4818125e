"""The research systems' recipes and measurements, as commands of `python -m training`."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from discourse.tagger import WEIGHTS
from evaluation.records import read_labelled_pairs
from language.packs import PACKS
from models.errors import VisaoError
from models.runtime import Models, choose_device
from training.research import inference, relations, segmenter
from training.research.nli import RECIPE, fine_tune

app = typer.Typer()
Public = Annotated[Path, typer.Argument(exists=True, help="The folder of public data, with ud/, discourse/ and nli/.")]


@app.command("segmenter")
def train_segmenter(public: Public, out: Path = WEIGHTS) -> None:
    """Train the clause tagger of each language."""
    for language in PACKS:
        segmenter.train(public, language, out)


@app.command()
def measure_segmenter(public: Public, weights: Path = WEIGHTS) -> None:
    """Measure the clause tagger and the rules on the test splits."""
    print(*segmenter.measure(public, weights), sep="\n")


@app.command()
def measure_relations(public: Public) -> None:
    """Measure the parser's relations on our labelled sample, Causal News and GUM."""
    print(*relations.measure(public), sep="\n")


@app.command()
def nli(
    pairs: Annotated[list[Path], typer.Argument(help="Labelled pairs, as from `visao pairs --json`, VLSP or ViNLI.")],
    out: Annotated[Path, typer.Option(help="The adapter to write, for `visao verify --adapter`.")],
    epochs: Annotated[int, typer.Option(min=1)] = RECIPE.epochs,
    seed: int = 0,
    device: str = "auto",
) -> None:
    """Fine-tune the NLI model. Run it again to resume."""
    try:
        labelled = [pair for path in pairs for pair in read_labelled_pairs(path)]
        fine_tune(labelled, replace(RECIPE, epochs=epochs, seed=seed), out, choose_device(device))
    except VisaoError as error:
        raise typer.BadParameter(str(error)) from None


@app.command()
def measure_xnli(
    public: Public,
    languages: Annotated[list[str] | None, typer.Option(help="Of the premise and the hypothesis, as en-vi.")] = None,
    sample: Annotated[int, typer.Option(min=3, help="Lines, of the 5,010.")] = 5010,
    adapter: Path | None = None,
    device: str = "auto",
) -> None:
    """Measure `visao verify` on XNLI's test split."""
    models = Models(device, nli_adapter=adapter)
    for each in languages or inference.XNLI_SETS:
        print(inference.measure_xnli(public, models, each, sample), flush=True)


@app.command()
def measure_xcopa(public: Public, sample: int = 500, adapter: Path | None = None, device: str = "auto") -> None:
    """Measure the NLI model's choice of a cause or an effect on XCOPA's test split."""
    print(*inference.measure_xcopa(public, Models(device, nli_adapter=adapter), sample), sep="\n")


@app.command()
def measure_claims(companies: int = 8, device: str = "auto") -> None:
    """Measure the check of a claim against an index, on the dev companies' yes/no questions."""
    print(inference.measure_claims(Models(device), companies))

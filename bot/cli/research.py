"""The papers' systems, as commands."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from bot.cli.start import start
from models.errors import VisaoError

app = typer.Typer()

_PANEL = "Research"

Source = Annotated[
    str, typer.Argument(help="A text in quotes, a document, a folder, a JSONL file of {text, id?}, or - for stdin.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]


@app.command(rich_help_panel=_PANEL)
def segment(
    source: Source,
    rules: Annotated[bool, typer.Option("--rules", help="Cut by the bot's cue rules, and not by the tagger.")] = False,
    as_json: AsJson = False,
) -> None:
    """Cut text into clauses (elementary discourse units)."""
    from bot.research.discourse import print_segments

    start()
    print_segments(source, by_rules=rules, as_lines=as_json)


@app.command(rich_help_panel=_PANEL)
def parse(
    source: Source,
    form: Annotated[
        Literal["outline", "json", "treebank", "vaad", "rs3", "html"], typer.Option("--format", help="What to write.")
    ] = "outline",
    notation: Annotated[
        Literal["text", "treebank", "vaad", "rs3"] | None,
        typer.Option("--from", help="What is read, if a suffix (.vdtb, .vaad, .rs3) does not say."),
    ] = None,
    out: Annotated[Path | None, typer.Option(help="Write one file a text into this folder.")] = None,
    as_json: AsJson = False,
) -> None:
    """Give a text's discourse tree and arguments, or convert them between formats."""
    from bot.research import discourse

    if as_json and form not in ("outline", "json"):
        raise VisaoError(f"Give either --json or --format {form}.")
    start()
    discourse.parse(source, notation, "json" if as_json else form, out)


@app.command(rich_help_panel=_PANEL)
def verify(
    sentences: Annotated[
        list[str] | None, typer.Argument(help="A premise and a hypothesis, or one claim to check against the index.")
    ] = None,
    vlsp: Annotated[Path | None, typer.Option(help="VLSP's array of {id, sentence_1, sentence_2}.")] = None,
    batch: Annotated[Path | None, typer.Option(help="A JSONL file of {premise, hypothesis} or of {claim}.")] = None,
    labels: Annotated[
        Literal["vlsp", "vinli"],
        typer.Option(help="agree, disagree, neutral; or entailment, contradiction, neutral, other."),
    ] = "vlsp",
    adapter: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="Weights from `python -m training nli`.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Tell whether a sentence agrees with another, or with the indexed documents."""
    if [sentences or None, vlsp, batch].count(None) != 2 or len(sentences or ()) > 2:
        raise VisaoError('Give one of: "PREMISE" "HYPOTHESIS", "CLAIM", --vlsp FILE.json or --batch FILE.jsonl.')

    from bot.research.inference import Verifier

    verifier = Verifier(start(), labels == "vinli", adapter)
    if vlsp:
        verifier.vlsp(vlsp)
    elif batch:
        verifier.batch(batch)
    elif sentences:
        verifier.typed(sentences, as_json=as_json)


@app.command(rich_help_panel=_PANEL)
def pairs(
    source: Annotated[str, typer.Argument(help="A folder of articles, or a JSONL file of {title, text}.")],
    check: Annotated[
        bool, typer.Option("--check", help="Read labelled pairs, and tell whether hypotheses give labels away.")
    ] = False,
    seed: Annotated[int, typer.Option(help="Draws the neutral premises.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Make labelled NLI pairs from titled articles."""
    from bot.research.inference import print_leakage, print_pairs

    settings = start()
    if check:
        print_leakage(Path(source), as_json=as_json)
    else:
        print_pairs(settings, source, seed, as_json=as_json)

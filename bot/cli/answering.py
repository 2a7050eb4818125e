"""Commands that answer questions."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from bot.cli.start import start
from models.errors import VisaoError

app = typer.Typer()


MethodOption = Annotated[
    Literal["visao", "paper"], typer.Option(help="How the answer is chosen; `paper` is the published baseline.")
]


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
        commands.ask(start(), question, method, as_json=as_json)
    elif batch is not None and question is None:
        commands.ask_batch(start(), batch, method)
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

    commands.evaluate(start(), file, docs=docs, method=method, save=save, compare=compare, failures=failures)


@app.command(rich_help_panel="Research")
def bench(
    file: Annotated[Path | None, typer.Argument(help="A JSONL file of questions; the demo's by default.")] = None,
    docs: Annotated[Path | None, typer.Option(help="The folder that they ask about.")] = None,
    peer: Annotated[bool, typer.Option(help="Run Haystack too. It needs the `bench` extra.")] = True,
    paper: Annotated[int, typer.Option(min=0, help="Questions for the paper's method, which is slow.")] = 20,
) -> None:
    """Time Visao beside Haystack and the paper's method. The index is left alone."""
    if (file is None) != (docs is None):
        raise VisaoError("Give both a file of questions and --docs, or neither to use the demo.")
    from bot.bench import command
    from bot.bundle import DEMO_DOCUMENTS, DEMO_QUESTIONS

    print(command.bench(start(), file or DEMO_QUESTIONS, docs or DEMO_DOCUMENTS, peer=peer, paper=paper))

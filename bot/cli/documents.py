"""Commands for the documents."""

from typing import Annotated

import typer

from bot.cli.start import start

app = typer.Typer()
sources = typer.Typer()
app.add_typer(sources, name="sources")


@app.command()
def index(
    paths: Annotated[
        list[str] | None, typer.Argument(metavar="PATH...", help="Files, folders, and URLs of sites or sitemaps.")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Sync every source indexed so far.")] = False,
    internal: Annotated[
        list[str] | None,
        typer.Option(metavar="PATTERN", help="Never quote what matches, such as staff/ or '*.pdf'. It is remembered."),
    ] = None,
    public: Annotated[list[str] | None, typer.Option(metavar="PATTERN", help="Drop an --internal pattern.")] = None,
    prune: Annotated[bool, typer.Option("--prune", help="Allow over half of a source to be removed.")] = False,
    enrich: Annotated[bool, typer.Option(help="Go on to the slower stage once the documents are searchable.")] = True,
) -> None:
    """Read documents into the index. Each path or URL is a source, and indexing it again brings it up to date."""
    from bot import indexing

    flags = indexing.Flags(tuple(internal or ()), tuple(public or ()), prune=prune, enrich=enrich)
    if not indexing.index(start(), paths or [], flags, every=every):
        raise typer.Exit(1)


@sources.callback(invoke_without_command=True)
def list_sources(
    context: typer.Context, as_json: Annotated[bool, typer.Option("--json", help="Print a JSON array.")] = False
) -> None:
    """List what is indexed, or remove a source."""
    if context.invoked_subcommand is None:
        from bot import indexing

        print(indexing.describe_sources(start(), as_json=as_json))


@sources.command()
def remove(
    names: Annotated[list[str], typer.Argument(metavar="PATH...", help="As `visao sources` lists them.")],
) -> None:
    """Stop quoting a source. Its files are left alone."""
    from bot import indexing

    indexing.remove(start(), names)


@app.command()
def check(as_json: Annotated[bool, typer.Option("--json", help="Print a JSON array.")] = False) -> None:
    """List sentences of the documents that contradict each other, such as two fees for one thing."""
    from bot import checking

    print(checking.check(start(), as_json=as_json))

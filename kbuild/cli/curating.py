"""The commands by which a person corrects the taxonomy."""

import sys
from typing import Annotated

import typer

from kbuild.cli.building import summarise
from kbuild.cli.options import DEFAULT_KB, AsFormat, Format, Kb, Undo, Uri, open_kb
from kbuild.cli.output import Row, line, show

app = typer.Typer()


@app.command()
def accept(hyponym: str, hypernym: str, undo: Undo = False, kb: Kb = DEFAULT_KB, uri: Uri = None) -> None:
    """Put an edge in the taxonomy for good.

    Example: kbuild accept saffron spice
    """
    with open_kb(kb, uri) as base:
        summarise(base.accept(hyponym, hypernym, undo=undo))


@app.command()
def reject(hyponym: str, hypernym: str, undo: Undo = False, kb: Kb = DEFAULT_KB, uri: Uri = None) -> None:
    """Keep an edge out of the taxonomy for good.

    Example: kbuild reject vinegar herb
    """
    with open_kb(kb, uri) as base:
        summarise(base.reject(hyponym, hypernym, undo=undo))


@app.command()
def merge(term: str, into: str, undo: Undo = False, kb: Kb = DEFAULT_KB, uri: Uri = None) -> None:
    """Make the first term an alias of the second.

    Example: kbuild merge cilantro coriander
    """
    with open_kb(kb, uri) as base:
        summarise(base.merge(term, into, undo=undo))


@app.command()
def block(term: str, undo: Undo = False, kb: Kb = DEFAULT_KB, uri: Uri = None) -> None:
    """Leave a term out of the graph altogether.

    Example: kbuild block thing
    """
    with open_kb(kb, uri) as base:
        summarise(base.block(term, undo=undo))


@app.command()
def decisions(format: AsFormat = Format.table, kb: Kb = DEFAULT_KB) -> None:
    """List what has been accepted, rejected, merged and blocked."""
    show(open_kb(kb).decisions(), format, ["decision", "term", "other"], "No decisions yet.")


@app.command()
def review(
    limit: Annotated[int, typer.Option(min=1, help="How many edges.")] = 20,
    ask: Annotated[bool | None, typer.Option(help="Ask for a verdict on each. By default, only at a terminal.")] = None,
    format: AsFormat = Format.table,
    kb: Kb = DEFAULT_KB,
    uri: Uri = None,
) -> None:
    """Go through the most doubtful edges, with their sentences."""
    with open_kb(kb, uri) as base:
        rows = base.review(limit)
        if format is not Format.table or not rows:
            show(rows, format, ["hyponym", "hypernym", "confidence"], "No edge is left to review.")
        elif verdicts := _go_through(rows, sys.stdin.isatty() and sys.stdout.isatty() if ask is None else ask):
            summarise(base.decide(verdicts))


def _go_through(rows: list[Row], ask: bool) -> list[tuple[str, str, str]]:
    verdicts = []
    for row in rows:
        side = "in the taxonomy" if row["in_taxonomy"] else "held back"
        line(f"{row['hyponym']} < {row['hypernym']}  ({row['confidence']:.2f}, {row['source']}, {side})")
        reason = f"listed with {', '.join(row['seeds'][:5])}" if row["seeds"] else "from the head of the term"
        line(f"  {row['example'] or reason}")
        try:
            answer = typer.prompt("  Right? y, n, s to skip, q to stop", default="s").lower()[:1] if ask else "s"
        except typer.Abort:
            answer = "q"  # The verdicts so far are kept.
        if answer == "q":
            break
        if answer in ("y", "n"):
            verdicts.append(("accept" if answer == "y" else "reject", row["hyponym"], row["hypernym"]))
    return verdicts

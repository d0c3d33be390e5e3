"""The commands that change what a knowledge base is made from."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kbuild.cli import options
from kbuild.cli.console import say
from kbuild.cli.options import DEFAULT_KB, AsFormat, Format, Kb, Uri, open_kb
from kbuild.cli.output import line, show
from kbuild.errors import KbuildError

if TYPE_CHECKING:
    from kbuild.model import Skipped
    from kbuild.pipeline.report import Report

app = typer.Typer()
PARTLY_READ = 3  # The exit status when some input could not be read and the rest was used.
_LISTED = 20


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _list(heading: str, items: list[str], most: int = _LISTED) -> None:
    if items:
        more = [f"… and {len(items) - most:,} more"] if len(items) > most else []
        say("\n  ".join([heading, *items[:most], *more]))


def _report_skipped(skipped: list["Skipped"]) -> None:
    faults, others = (
        [f"{one.where}: {one.reason}" for one in skipped if one.is_fault == kind] for kind in (True, False)
    )
    _list(f"Passed over {len(others):,}:", others, 5)
    _list(f"Could not read {len(faults):,}; the rest was used:", faults, 200)
    if faults:
        raise typer.Exit(PARTLY_READ)


def summarise(report: "Report") -> None:
    if report.documents:
        line(f"Extracted {_some(report.documents, 'document')}, {_some(report.words, 'word')}.")
    if report.unchanged_files:
        line(f"{_some(report.unchanged_files, 'file')} unchanged.")
    if report.definitions:
        line(f"Read {_some(report.definitions, 'definition')}; {report.unparsed_definitions:,} could not be parsed.")
    if report.concepts:
        line(f"Imported {_some(report.concepts, 'concept')}.")
    if report.removed:
        line(f"Removed {_some(len(report.removed), 'source')}.")
    line(
        f"The taxonomy has {_some(report.edges, 'edge')} (gained {report.gained:,}, lost {report.lost:,}), "
        f"with {report.held_back:,} more held back. The graph has {_some(report.nouns, 'noun')}."
    )
    _list("Missing, but kept until you run `kbuild build --prune`:", report.missing)
    _list("No source supports these any more; they are kept for what you added to them:", report.kept)
    _report_skipped(report.skipped)


@app.command()
def build(
    paths: Annotated[list[Path] | None, typer.Argument(help="Files or folders; - is standard input.")] = None,
    text_field: options.TextField = None,
    preset: Annotated[str | None, typer.Option(help="default, or paper for the papers' settings. Remembered.")] = None,
    prune: Annotated[bool, typer.Option("--prune", help="Drop sources under PATHS that are missing.")] = False,
    evidence: options.Evidence = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    kb: Kb = DEFAULT_KB,
    uri: Uri = None,
) -> None:
    """Add or update documents: extract, score, load, expand, filter.

    With no path, the files and folders of earlier builds are looked at again.

    Example: kbuild build docs/ articles.jsonl.gz
    """
    with open_kb(kb, uri) as base:
        summarise(
            base.build(
                *paths or [],
                text_field=text_field,
                preset=preset,
                prune=prune,
                evidence=evidence,
                workers=workers,
                scheduler=scheduler,
            )
        )


@app.command()
def define(
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Glossaries: CSV, TSV, XLSX, JSON, JSON Lines, YAML.")
    ] = None,
    wordnet: Annotated[bool, typer.Option("--wordnet", help="Add WordNet 3.0, fetched on first use.")] = False,
    wordnet_dir: Annotated[Path | None, typer.Option(help="Add WordNet 3.0 from this folder.")] = None,
    tagged_glosses: Annotated[Path | None, typer.Option(help="Sense-tagged glosses for WordNet.")] = None,
    term_field: Annotated[str | None, typer.Option(help="The column that holds the term.")] = None,
    definition_field: Annotated[str | None, typer.Option(help="The column that holds the definition.")] = None,
    kb: Kb = DEFAULT_KB,
    uri: Uri = None,
) -> None:
    """Add glossaries or WordNet: genus and differentiae.

    Example: kbuild define glossary.csv
    """
    files = paths or []
    if wordnet and not wordnet_dir and len(files) == 1 and (files[0] / "data.noun").exists():
        wordnet_dir, files = files[0], []
    with open_kb(kb, uri) as base:
        summarise(
            base.define(
                *files,
                wordnet=wordnet_dir or wordnet,
                tagged_glosses=tagged_glosses,
                term_field=term_field,
                definition_field=definition_field,
            )
        )


@app.command("import")
def import_taxonomy(file: Path, kb: Kb = DEFAULT_KB, uri: Uri = None) -> None:
    """Start from a taxonomy that you have: CSV, XLSX or SKOS.

    Example: kbuild import products.ttl
    """
    with open_kb(kb, uri) as base:
        summarise(base.import_taxonomy(file))


@app.command()
def sources(format: AsFormat = Format.table, kb: Kb = DEFAULT_KB) -> None:
    """List the documents, glossaries and taxonomies."""
    show(open_kb(kb).sources(), format, ["name", "kind", "size", "missing"], "No sources.")


@app.command()
def remove(paths: list[str], kb: Kb = DEFAULT_KB, uri: Uri = None) -> None:
    """Take sources out, with all that only they supported.

    Example: kbuild remove docs/drafts wordnet
    """
    with open_kb(kb, uri) as base:
        summarise(base.remove(*paths))


@app.command()
def load(evidence: options.Evidence = None, kb: Kb = DEFAULT_KB, uri: Uri = None) -> None:
    """Load the knowledge base again, or into another server, without re-extracting.

    Example: kbuild load --uri neo4j+s://example.com --no-evidence
    """
    with open_kb(kb, uri) as base:
        summarise(base.load(evidence=evidence))


@app.command("filter")
def apply_filter(
    min_lsa: options.MinLsa = None, min_confidence: options.MinConfidence = None, kb: Kb = DEFAULT_KB, uri: Uri = None
) -> None:
    """Apply new thresholds, higher or lower, and remember them.

    Example: kbuild filter --min-confidence 0.9
    """
    with open_kb(kb, uri) as base:
        report = base.filter(min_lsa=min_lsa, min_confidence=min_confidence)
        line(f"Thresholds: confidence {base.settings.min_confidence:g}, LSA {base.settings.min_lsa:g}.")
        summarise(report)


@app.command()
def extract(
    paths: list[Path],
    text_field: options.TextField = None,
    preset: Annotated[str, typer.Option(help="default, or paper for the six patterns alone.")] = "default",
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Print the is-a pairs that sentences state, as JSON Lines. No database.

    Example: echo "Spices such as cloves keep well." | kbuild extract -
    """
    from kbuild.pipeline.stated import stated_pairs

    skipped: list[Skipped] = []
    try:
        for pair in stated_pairs(
            *paths, text_field=text_field, preset=preset, workers=workers, scheduler=scheduler, skip=skipped.append
        ):
            print(json.dumps(pair, ensure_ascii=False))
    except KbuildError:
        _list("Not read:", [f"{one.where}: {one.reason}" for one in skipped])
        raise
    _report_skipped(skipped)

"""From the store to the graph: score, load, expand, settle and filter."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

import polars as pl

from kbuild.graph.filtering import apply_filter
from kbuild.graph.header import Header, write_header
from kbuild.graph.loader import IS_A, OTHER_EDGES, Loader, create_schema, stamp
from kbuild.graph.survey import Survey
from kbuild.graph.target import Target
from kbuild.pipeline.inference import propose
from kbuild.pipeline.layout import Layout
from kbuild.pipeline.report import Report
from kbuild.progress import Reporter
from kbuild.score.gather import Materials, gather
from kbuild.score.lsa import word_space
from kbuild.score.taxonomy import Taxonomy
from kbuild.settings import Settings
from kbuild.tables import GraphTables

# The importer and a restart are quicker than Bolt once this many nodes, and this share of them all, are to be written.
IMPORT_FROM, IMPORT_SHARE = 35_000, 0.15


def score(materials: Materials, reporter: Reporter) -> Taxonomy:
    with reporter.stage("Gathering nouns, and latent semantic analysis"), ThreadPoolExecutor(1) as pool:
        space = pool.submit(word_space, materials.scans("words"), raw_counts=materials.paper)
        gathered = gather(materials)
    with reporter.stage("Scoring edges"):
        return Taxonomy(gathered, space.result(), materials.paper)


def publish(
    materials: Materials, target: Target, header: Header, settings: Settings, report: Report, reporter: Reporter
) -> None:
    """Make the graph say what the materials do. It is marked incomplete from the first write to the last."""
    survey = Survey(target.database(), whole=target.local is not None)
    taxonomy = score(materials, reporter)

    def stamped_is_a(edges: pl.DataFrame) -> dict[str, pl.DataFrame]:
        return {name: stamp(some, name) for name, some in layout.is_a(edges, settings).items()}

    with reporter.stage("Laying out the graph"):
        layout = Layout(taxonomy, materials, header.evidence)
        tables, before = layout.without_is_a(), survey.taxonomy()
        known = stamped_is_a(taxonomy.known)
        tables.edges |= known
    loader, has_is_a = load_tables(tables, target, survey, header, reporter)
    del tables

    proposals = propose(target.database(), taxonomy, materials.paper, reporter)
    with reporter.stage("Scoring proposals"):
        inferred = stamped_is_a(taxonomy.inferred(proposals))
    every = {name: pl.concat([known[name], inferred[name]], how="diagonal_relaxed") for name in IS_A}
    loader.add_edges(inferred) if has_is_a else loader.put_edges(every, IS_A)
    report.kept = loader.drop_nodes()
    apply_filter(target.database(), settings, reporter)
    after = every["HYPONYM_OF"]["start"] + " " + every["HYPONYM_OF"]["end"]
    report.gained = int((~after.is_in(before.implode())).sum())
    report.lost = len(before) - len(after) + report.gained


def load_tables(
    tables: GraphTables, target: Target, survey: Survey, header: Header, reporter: Reporter
) -> tuple[Loader, bool]:
    """Load the nodes and edges, and say whether the is-a edges went too, which they do into a new database.

    Otherwise they wait for the inferred ones, to be compared with what is there all together. The loader that comes
    back has yet to drop the nodes that are not wanted.
    """
    nodes, there = {label: stamp(frame, label) for label, frame in tables.nodes.items()}, survey.nodes()
    imported = _import_if_quicker(nodes, tables.edges, target, survey, header, reporter)
    database = target.database()
    with reporter.stage("Indexing"):
        create_schema(database, own_server=target.local is not None)
    loader = Loader(database, reporter)
    if not imported:
        write_header(database, **asdict(header))
        loader.put_nodes(nodes, there)
        loader.add_edges(tables.edges) if there.is_empty() else loader.put_edges(tables.edges, OTHER_EDGES)
    return loader, imported or there.is_empty()


def _import_if_quicker(
    nodes: dict[str, pl.DataFrame],
    edges: dict[str, pl.DataFrame],
    target: Target,
    survey: Survey,
    header: Header,
    reporter: Reporter,
) -> bool:
    digests = pl.concat(frame["digest"] for frame in nodes.values())
    fresh = (~digests.is_in(survey.nodes()["digest"].implode())).sum()
    if not target.local or fresh < max(IMPORT_FROM, IMPORT_SHARE * len(digests)) or not survey.is_replaceable():
        return False
    nodes = nodes | {"KnowledgeBase": pl.DataFrame([{"key": "KnowledgeBase:", **asdict(header)}])}
    edges = {name: stamp(frame, name) for name, frame in edges.items()}
    if imported := target.local.bulk_import(nodes, edges, reporter, only_if=survey.is_replaceable):
        target.close()
    return imported is not None

"""From the store to the graph: score, load, expand, settle and filter."""

from dataclasses import asdict

import polars as pl

from kbuild.graph.database import Database
from kbuild.graph.filtering import apply_filter
from kbuild.graph.header import Header, write_header
from kbuild.graph.library import cypher
from kbuild.graph.loader import IS_A, OTHER_EDGES, Loader, create_schema, stamp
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

IMPORT_FROM = 200_000  # Nodes and edges. Fewer load over Bolt in less time than the importer and a restart take.


def score(materials: Materials, reporter: Reporter) -> Taxonomy:
    with reporter.stage("Gathering nouns and pairs"):
        gathered = gather(materials)
    with reporter.stage("Latent semantic analysis"):
        space = word_space(materials.scans("words"), raw_counts=materials.paper)
    with reporter.stage("Scoring edges"):
        return Taxonomy(gathered, space, materials.paper)


def publish(
    materials: Materials, target: Target, header: Header, settings: Settings, report: Report, reporter: Reporter
) -> None:
    """Make the graph say what the materials do. It is marked incomplete from the first write to the last."""
    taxonomy = score(materials, reporter)
    layout = Layout(taxonomy, materials, header.evidence)
    before = _taxonomy_edges(target.database())
    loader = load_base(layout.without_is_a(), target, header, reporter)
    database = target.database()

    proposals = propose(database, taxonomy, materials.paper, reporter)
    with reporter.stage("Scoring proposals, cycles and senses"):
        edges = layout.is_a(taxonomy.settled(taxonomy.inferred(proposals)), settings)
    loader.put_edges(edges, IS_A)
    report.kept = loader.drop_nodes()
    apply_filter(database, settings, reporter)
    after = _taxonomy_edges(database)
    report.gained, report.lost = (
        int((~after.is_in(before.implode())).sum()),
        int((~before.is_in(after.implode())).sum()),
    )


def load_base(tables: GraphTables, target: Target, header: Header, reporter: Reporter) -> Loader:
    """Load all but the is-a edges. The loader that comes back has yet to drop the nodes that are not wanted."""
    size = sum(map(len, [*tables.nodes.values(), *tables.edges.values()]))
    imports = target.local and size >= IMPORT_FROM and _holds_nothing(target.database())
    if target.local and imports:
        nodes, edges = (
            {name: stamp(table, name) for name, table in some.items()} for some in (tables.nodes, tables.edges)
        )
        nodes["KnowledgeBase"] = pl.DataFrame([{"key": "KnowledgeBase:", **asdict(header)}])
        target.close()
        target.local.bulk_import(nodes, edges, reporter)
    database = target.database()
    with reporter.stage("Indexing"):
        create_schema(database, own_server=target.local is not None)
    loader = Loader(database, reporter)
    if not imports:
        write_header(database, **asdict(header))
        loader.put_nodes(tables.nodes)
        loader.put_edges(tables.edges, OTHER_EDGES)
    return loader


def _holds_nothing(database: Database) -> bool:
    indexes = database.read("SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP' AND NOT name STARTS WITH 'kbuild_'")
    return not indexes and bool(database.read(cypher("load/is_empty"))[0]["empty"])


def _taxonomy_edges(database: Database) -> pl.Series:
    return pl.Series(database.read(cypher("load/taxonomy"))[0]["pairs"], dtype=pl.String)

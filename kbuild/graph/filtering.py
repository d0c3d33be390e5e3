"""Apply the thresholds, in Cypher."""

from kbuild.graph.database import Database
from kbuild.graph.header import write_header
from kbuild.graph.library import cypher
from kbuild.progress import Reporter
from kbuild.settings import Settings


def apply_filter(database: Database, settings: Settings, reporter: Reporter) -> tuple[int, int]:
    """The last step of every load, so it marks the graph complete. Gives how many edges it let in and held back."""
    thresholds = {"min_lsa": settings.min_lsa, "min_confidence": settings.min_confidence}
    with reporter.stage("Filtering"):
        write_header(database, complete=False)
        [moved] = database.write(cypher("filter/apply"), **thresholds)
        write_header(database, complete=True, **thresholds)
    return moved["gained"], moved["lost"]

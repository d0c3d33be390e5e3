"""One change to a knowledge base. It alters the catalog or the decisions, and `commit` brings the rest along."""

import hashlib
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

import polars as pl

from kbuild.errors import InputError
from kbuild.extract.documents import Recipe, extract
from kbuild.graph.filtering import apply_filter
from kbuild.graph.header import Header, require_own
from kbuild.graph.library import cypher
from kbuild.graph.target import Target
from kbuild.pipeline.ingest import Ingestion
from kbuild.pipeline.report import Report
from kbuild.pipeline.resources import Resources
from kbuild.progress import Reporter
from kbuild.settings import FORMAT
from kbuild.store.catalog import Catalog
from kbuild.store.decisions import Decisions
from kbuild.store.folder import Folder
from kbuild.store.shards import Shards

if TYPE_CHECKING:
    from kbuild.score.gather import Materials

SCORING_VERSION = 1  # Raise it when a change to the code changes the graph that the same extraction gives.


class Change:
    """Hold the folder's lock for as long as this lives. Nothing takes effect before `commit`."""

    def __init__(self, folder: Folder, target: Target, reporter: Reporter) -> None:
        self._folder, self._target, self._reporter = folder, target, reporter
        identity = folder.identity()
        self._id, self.settings = identity.id, identity.settings
        self.report, self.catalog, self.decisions = Report(), Catalog(folder.path), Decisions(folder.path)
        self.resources = Resources(folder.path, self.catalog, reporter)
        self.ingestion = Ingestion(self.catalog, self.report, reporter)
        self._saved_decisions = self.decisions.all()
        # A server that cannot be used should stop the change before any long work.
        if target.local:
            target.local.launch(reporter)
        else:
            self._header()

    def _header(self) -> Header | None:
        return require_own(self._target.database(), self._id, self._target.name)

    def extract(self, workers: int | None = None, scheduler: str | None = None) -> Shards:
        recipe = Recipe(self.settings.is_paper, tuple(term for term in self.resources.terms if " " in term))
        shards = Shards(self._folder.path, recipe.fingerprint())
        self.ingestion.run(shards, recipe, workers, scheduler)
        return shards

    def commit(self, shards: Shards | None = None, *, evidence: bool | None = None, force: bool = False) -> Report:
        shards = shards or self.extract()
        self.catalog.save()
        if self.decisions.all() != self._saved_decisions:
            self.decisions.save()
        self._folder.remember(self.settings)
        shards.keep_only(self.catalog.pieces())
        self.resources.erase_unused()

        documents, old = self.catalog.documents(), self._header()
        # A server that was loaded without the documents' sentences does not get them by accident later.
        evidence = (old is None or old.evidence) if evidence is None else evidence
        made_from = (documents.rows(), shards.fingerprint, self.resources.version(), self.decisions.all(), evidence)
        state = hashlib.sha256(repr((made_from, SCORING_VERSION, _scoring_models())).encode()).hexdigest()[:16]
        thresholds = (self.settings.min_lsa, self.settings.min_confidence)
        if force or old is None or not old.complete or old.state != state:
            if not self._target.local:
                self._say_what_travels(evidence and len(documents) > 0, is_first=old is None)
            from kbuild.pipeline.publish import publish

            header = Header(self._id, FORMAT, False, state, evidence, *thresholds)
            publish(self.materials(shards), self._target, header, self.settings, self.report, self._reporter)
        elif (old.min_lsa, old.min_confidence) != thresholds:
            self.report.gained, self.report.lost = apply_filter(self._target.database(), self.settings, self._reporter)
        [totals] = self._target.database().read(cypher("load/totals"))
        self.report.nouns, self.report.edges, self.report.held_back = totals.values()
        return self.report

    def _say_what_travels(self, sentences: bool, is_first: bool) -> None:
        if sentences:
            self._reporter.note(
                f"{self._target.name} gets the documents' sentences as evidence; --no-evidence leaves them out."
            )
        if is_first and (self._folder.path / "neo4j").is_dir():
            self._reporter.note("Anything that you added in the local server's Browser stays behind there.")

    def materials(self, shards: Shards) -> "Materials":
        from kbuild.score.gather import Materials

        def scans(table: str) -> list[pl.LazyFrame]:
            return shards.scans(table) or [extract([], Recipe())[table].lazy()]

        own, documents = self.resources, self.catalog.documents()
        return Materials(
            scans, documents, own.link, own.concepts, self.decisions.all(), own.keys(), self.settings.is_paper
        )

    def nothing_read(self, what: str) -> InputError:
        reasons = "".join(f"\n  {one.where}: {one.reason}" for one in self.report.skipped[:10])
        return InputError(f"Found no {what} to read. Name files or folders that hold some.{reasons}")


@cache
def _scoring_models() -> str:
    shipped = (
        files("kbuild.models").joinpath(name).read_bytes() for name in ("edges.npz", "plausibility.npz", "idioms.txt")
    )
    return hashlib.sha256(b"".join(shipped)).hexdigest()

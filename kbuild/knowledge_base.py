"""`KnowledgeBase`: every verb of the command line, for Python. The verbs that only read are in `questions`."""

import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from kbuild import settings
from kbuild.errors import InputError, KbuildError, UnknownTermError
from kbuild.graph.database import Row
from kbuild.graph.lookup import candidates
from kbuild.language.spelling import canonical, lookup_keys
from kbuild.model import Record, Skipped
from kbuild.pipeline.report import Report
from kbuild.questions import PathLike, Questions
from kbuild.runtime.server import LocalServer

if TYPE_CHECKING:
    from kbuild.pipeline.change import Change
    from kbuild.store.decisions import Decision


class KnowledgeBase(Questions):
    """A folder of extracted knowledge, and its graph in Neo4j. Each verb that changes it returns a `Report`."""

    @contextmanager
    def _change(self, create: bool = False) -> Iterator["Change"]:
        from kbuild.pipeline.change import Change

        folder = self._folder.path
        is_new = not folder.exists()
        with self._folder.writing(create):
            try:
                yield Change(self._folder, self._target, self._reporter)
                return
            except KbuildError as error:
                has_work = any((folder / "shards").glob("*")) and not isinstance(error, InputError)
                if not is_new or has_work or (folder / "sources.parquet").exists():
                    raise
                failure = error
        # A first command that achieved nothing leaves nothing behind.
        self.close()
        self.server.reset()
        shutil.rmtree(folder, ignore_errors=True)
        raise failure

    def build(
        self,
        *paths: PathLike,
        texts: Iterable[str | tuple[str, str]] | None = None,
        name: str | None = None,
        glossaries: Sequence[PathLike] = (),
        text_field: str | None = None,
        preset: str | None = None,
        prune: bool = False,
        evidence: bool | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> Report:
        """Add or update documents: files, folders, and `texts`, each a string or an (id, text) pair.

        With neither, the files and folders of earlier builds are looked at again. Texts replace earlier ones of the
        same `name`. `prune` drops the sources under `paths` that are missing. `preset` is remembered. `glossaries` are
        added as by `define`, in the same pass.
        """
        from kbuild.readers.files import find_files

        if not all(isinstance(path, str | os.PathLike) for path in paths) or isinstance(texts, str):
            raise InputError("Give paths one by one, and texts as a list: build(*paths) or build(texts=[...]).")
        chosen = None if preset is None else settings.preset(preset)
        passed_over: list[Skipped] = []
        roots = [Path(path) for path in paths]
        files = find_files(roots, passed_over.append)
        with self._change(create=bool(paths) or texts is not None) as change:
            if not paths and texts is None:
                known = {source.root for source in change.catalog.of_kind("documents")}
                roots = sorted(Path(root) for root in known if root and Path(root).exists())
                files = find_files(roots, passed_over.append)
            change.report.skipped += passed_over
            if chosen and chosen.preset != change.settings.preset:
                change.settings = chosen
            if glossaries:
                from kbuild.pipeline.definitions import add_glossaries, glossary_files

                add_glossaries(
                    change, glossary_files(list(map(Path, glossaries)), change.report.skipped.append), None, None
                )
            change.ingestion.files(files, roots, text_field)
            if texts is not None:
                change.ingestion.texts(map(_record, texts), name)
            shards = change.extract(workers, scheduler)
            change.ingestion.forget_missing([Path(path) for path in paths], prune)
            if (paths or texts is not None) and not change.ingestion.found_something():
                raise change.nothing_read("documents")
            return change.commit(shards, evidence=evidence)

    def define(
        self,
        *paths: PathLike,
        wordnet: bool | PathLike = False,
        tagged_glosses: PathLike | None = None,
        term_field: str | None = None,
        definition_field: str | None = None,
    ) -> Report:
        """Add or update glossaries, and WordNet 3.0 if `wordnet` is True or names its folder."""
        from kbuild.pipeline.definitions import add_glossaries, add_wordnet, glossary_files

        if not paths and not wordnet:
            raise InputError("Name a glossary, or give --wordnet.")
        if tagged_glosses and not wordnet:
            raise InputError("Tagged glosses belong to WordNet: give --wordnet too.")
        passed_over: list[Skipped] = []
        files = glossary_files([Path(path) for path in paths], passed_over.append)
        with self._change(create=True) as change:
            change.report.skipped += passed_over
            if paths:
                add_glossaries(change, files, term_field, definition_field)
            if wordnet:
                add_wordnet(
                    change, None if wordnet is True else Path(wordnet), Path(tagged_glosses) if tagged_glosses else None
                )
            return change.commit()

    def import_taxonomy(self, path: PathLike) -> Report:
        """Add or update a taxonomy in CSV, XLSX or SKOS. Its edges win any conflict with the documents."""
        from kbuild.readers.taxonomy import read_taxonomy
        from kbuild.store.catalog import TAXONOMY, file_source

        skipped: list[Skipped] = []
        concepts = read_taxonomy(Path(path), skipped.append)
        with self._change(create=True) as change:
            change.resources.add(file_source(TAXONOMY, Path(path), Path(path)), concepts)
            change.report.skipped, change.report.concepts = skipped, len(concepts)
            return change.commit()

    def sources(self) -> list[Row]:
        """Each source's `name`, `kind`, `size` in documents, definitions or concepts, and whether it is `missing`."""
        from kbuild.store.catalog import Catalog

        self._folder.identity()
        found = sorted(Catalog(self._folder.path).sources.values(), key=lambda source: (source.kind, source.shown))
        return [
            {"name": s.shown, "kind": s.kind, "size": s.size, "missing": s.is_missing, "path": s.path} for s in found
        ]

    def remove(self, *sources: PathLike) -> Report:
        """Take out files, folders or names from `sources`, with their stored text and all that only they supported."""
        with self._change() as change:
            doomed = {source.key: source for given in sources for source in change.catalog.named(os.fspath(given))}
            for key in doomed:
                change.report.removed.append(change.catalog.sources.pop(key).shown)
            return change.commit()

    def load(self, *, evidence: bool | None = None) -> Report:
        """Make the graph match the folder, without reading any document again.

        `evidence` says whether the server gets the documents' sentences. It does by default, and it remembers.
        """
        with self._change() as change:
            return change.commit(evidence=evidence, force=True)

    def filter(self, *, min_lsa: float | None = None, min_confidence: float | None = None) -> Report:
        """Apply new thresholds, higher or lower, and remember them."""
        from kbuild.graph.filtering import apply_filter
        from kbuild.graph.header import require_own
        from kbuild.graph.library import cypher

        given = {"min_lsa": min_lsa, "min_confidence": min_confidence}
        with self._folder.writing():
            identity, database = self._folder.identity(), self._whole_graph()
            wanted = replace(identity.settings, **{name: value for name, value in given.items() if value is not None})  # type: ignore[arg-type]
            require_own(database, identity.id, self._target.name)
            self._folder.remember(wanted)
            gained, lost = apply_filter(database, wanted, self._reporter)
            return Report(gained=gained, lost=lost, **database.read(cypher("load/totals"))[0])

    @property
    def settings(self) -> settings.Settings:
        """The preset and the thresholds."""
        return self._folder.identity().settings

    @property
    def server(self) -> LocalServer:
        """This folder's own Neo4j, with `start`, `stop`, `status` and `password`."""
        return LocalServer(self._folder.path)

    def stop(self) -> bool:
        """Stop this folder's own Neo4j, and say whether it was running."""
        self.close()
        return self.server.stop()

    def accept(self, hyponym: str, hypernym: str, *, undo: bool = False) -> Report:
        """Put an edge in the taxonomy whatever its scores. It seeds expansion. Either term may be a new one."""
        return self.decide([("accept", hyponym, hypernym)], undo=undo)

    def reject(self, hyponym: str, hypernym: str, *, undo: bool = False) -> Report:
        """Keep an edge out of the taxonomy, and from seeding expansion."""
        return self.decide([("reject", hyponym, hypernym)], undo=undo)

    def merge(self, term: str, into: str, *, undo: bool = False) -> Report:
        """Make `term` an alias of `into`, which takes over its edges."""
        return self.decide([("merge", term, into)], undo=undo)

    def block(self, term: str, *, undo: bool = False) -> Report:
        """Leave a term out of the graph altogether."""
        return self.decide([("block", term)], undo=undo)

    def decide(self, decisions: Iterable[Sequence[str]], *, undo: bool = False) -> Report:
        """Record or undo several decisions, each a verb and its terms, and update the graph once."""
        with self._change() as change:
            for verb, *terms in decisions:
                if undo:
                    change.decisions.undo(verb, terms)
                else:
                    change.decisions.add(self._decision(verb, terms))
            return change.commit()

    def _decision(self, verb: str, terms: Sequence[str]) -> "Decision":
        from kbuild.store.decisions import Decision

        def name_of(term: str) -> str:
            if verb == "accept" and candidates(self._database(), term, self._target.name) == ([], []):
                self._reporter.note(f"{canonical(term)!r} is a new term.")
                return canonical(term)
            return str(self.find(term)["name"])

        edge = self._direct_edge(*terms) if verb in ("accept", "reject") and len(terms) == 2 else []
        names = (edge[0]["hyponym"], edge[0]["hypernym"]) if edge else tuple(map(name_of, terms))
        if len(names) == 2 and lookup_keys(names[0])[0] == lookup_keys(names[1])[0]:
            raise UnknownTermError(f"{terms[0]!r} and {terms[1]!r} are the same noun. Name two different ones.")
        return Decision(verb, names)

    def decisions(self) -> list[Row]:
        """What decisions.txt holds: each `decision`, its `term`, and the `other` term if it has two."""
        from kbuild.store.decisions import Decisions

        self._folder.identity()
        found = Decisions(self._folder.path).all()
        return [{"decision": one.verb, "term": one.terms[0], "other": (*one.terms, None)[1]} for one in found]


def _record(text: str | tuple[str, str]) -> Record:
    identifier, content = (None, text) if isinstance(text, str) else text
    return Record(None if identifier is None else str(identifier), content)

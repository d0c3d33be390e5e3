"""The half of `KnowledgeBase` that only reads. It imports nothing heavy, so that a query starts quickly."""

import os
import re
from collections.abc import Mapping
from itertools import pairwise, product
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from kbuild.errors import InputError, ServerError, UnknownTermError
from kbuild.graph import lookup, senses
from kbuild.graph.database import Database, Row
from kbuild.graph.header import read_header, require_complete
from kbuild.graph.library import cookbook, cypher, example_parameters
from kbuild.graph.target import Target, connection_to
from kbuild.language.spelling import lookup_keys
from kbuild.progress import SILENT, Reporter
from kbuild.settings import check_thresholds
from kbuild.store.folder import Folder

if TYPE_CHECKING:
    import networkx as nx
    from gensim.models import KeyedVectors

    from kbuild.export.formats import ExportSummary

PathLike = str | os.PathLike[str]
DEEPEST, MOST_NEIGHBOURS = 50, 1000


class Questions:
    def __init__(
        self,
        path: PathLike = "kb",
        *,
        uri: str | None = None,
        username: str | None = None,
        password: str | None = None,
        database: str | None = None,
        reporter: Reporter = SILENT,
    ) -> None:
        """Open the knowledge base in the folder `path`. Nothing is created or started until it is needed.

        With `uri`, the graph is on that server. The login defaults to NEO4J_USERNAME, NEO4J_PASSWORD and
        NEO4J_DATABASE.
        """
        self.path, self._reporter = Path(path).expanduser(), reporter
        self._folder = Folder(self.path.absolute())
        self._target = Target(self.path, connection_to(uri, username, password, database) if uri else None, reporter)
        self._checked = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection. The local server stays up until `stop`."""
        self._target.close()

    def _database(self) -> Database:
        if not self._checked and (self._target.local or self._folder.exists()):
            self._folder.identity()
        self._checked = True
        return self._target.for_reading()

    def _whole_graph(self) -> Database:
        database = self._database()
        require_complete(read_header(database), self._target.name)
        return database

    def find(self, term: str) -> Row:
        """The `key`, `name` and `count` of the noun that a typed term means. A miss suggests near names."""
        return lookup.find_noun(self._database(), term, self._target.name, self._reporter)

    def _walk(
        self, direction: str, term: str, depth: int, min_lsa: float | None, min_confidence: float | None
    ) -> list[Row]:
        check_thresholds(min_lsa, min_confidence)
        if not 1 <= depth <= DEEPEST:
            raise InputError(f"The depth must be from 1 to {DEEPEST}, not {depth}.")
        name, text = self.find(term)["name"], cypher(f"queries/{direction}")
        columns = (
            "name",
            "parent" if direction == "hyponyms" else "child",
            "depth",
            "confidence",
            "lsa",
            "source",
            "count",
        )
        return self._database().read_many(
            text, columns, term=name, depth=depth, min_lsa=min_lsa, min_confidence=min_confidence
        )

    def hyponyms(
        self, term: str, depth: int = 1, *, min_lsa: float | None = None, min_confidence: float | None = None
    ) -> list[Row]:
        """The kinds of a term: `name`, `parent`, `depth`, `confidence`, `lsa`, `source` and `count`, one row a noun.

        A threshold replaces the filter's for this call, so a lower one shows edges that are held back.
        """
        return _once_each(self._walk("hyponyms", term, depth, min_lsa, min_confidence))

    def hypernyms(
        self, term: str, depth: int = 1, *, min_lsa: float | None = None, min_confidence: float | None = None
    ) -> list[Row]:
        """What a term is a kind of. As `hyponyms`, with `child` in place of `parent`."""
        return _once_each(self._walk("hypernyms", term, depth, min_lsa, min_confidence))

    def tree(
        self,
        term: str,
        depth: int = 1,
        *,
        upwards: bool = False,
        min_lsa: float | None = None,
        min_confidence: float | None = None,
    ) -> list[Row]:
        """The rows of `hyponyms` or `hypernyms`, one an edge, less each edge that a longer path among them repeats."""
        direction, other = ("hypernyms", "child") if upwards else ("hyponyms", "parent")
        # One level more finds the edges among the nouns of the last level.
        rows = self._walk(direction, term, depth + (1 < depth < DEEPEST), min_lsa, min_confidence)
        shown = {row["name"] for row in rows if row["depth"] <= depth}
        rows = [row for row in rows if row["name"] in shown]
        if len(rows) == len(shown):
            return rows
        from kbuild.graph.shapes import without_shortcuts

        return without_shortcuts(rows, other)

    def neighbours(self, *seeds: str, limit: int = 15, min_degree: int | None = None) -> list[Row]:
        """Grow the seeds into a class, one noun at a time: `name`, `affinity`, and the `seeds` that it is listed with.

        Nouns with fewer than `min_degree` neighbours are passed over. By default they need 8, and five
        lists, unless too few have that many.
        """
        from kbuild.graph.expansion import grow

        if not seeds or not 1 <= limit <= MOST_NEIGHBOURS:
            raise InputError(f"Give at least one seed, and a limit from 1 to {MOST_NEIGHBOURS}.")
        keys = list(dict.fromkeys(self.find(seed)["key"] for seed in seeds))
        return grow(self._database(), keys, limit, min_degree)

    def why(self, hyponym: str, hypernym: str) -> list[Row]:
        """The edge's scores, `seeds` and `evidence`. Without a direct edge, a row for each edge of a path."""
        if rows := self._direct_edge(hyponym, hypernym):
            return rows
        database = self._database()
        below, above = self.find(hyponym)["name"], self.find(hypernym)["name"]
        children, path = {row["name"]: row["child"] for row in self.hypernyms(hyponym, 8)}, [above]
        while path[-1] in children:
            path.append(children[path[-1]])
        if len(path) == 1:
            raise UnknownTermError(
                f"Nothing says that {below!r} is a kind of {above!r}. `kbuild accept` records that it is."
            )
        return [
            row
            for a, b in pairwise(path[::-1])
            for row in database.read(cypher("queries/evidence"), hyponym=a, hypernym=b)
        ]

    def _direct_edge(self, hyponym: str, hypernym: str) -> list[Row]:
        """A name and a common noun may be typed alike, and the edge tells which is meant."""

        def readings(term: str) -> list[str]:
            nouns, aliased = lookup.candidates(self._database(), term, self._target.name)
            return sorted((noun["name"] for noun in nouns + aliased), key=lambda name: name != term)

        for below, above in product(readings(hyponym), readings(hypernym)):
            if rows := self._database().read(cypher("queries/evidence"), hyponym=below, hypernym=above):
                return rows
        return []

    def _sense_keys(self, term: str) -> list[str]:
        nouns, aliased = lookup.candidates(self._database(), term, self._target.name)
        return list(dict.fromkeys([*(noun["key"] for noun in nouns + aliased), *lookup_keys(term)]))

    def differentia(self, term: str) -> list[Row]:
        """Each sense's genus and relations: `role`, `subject`, `target`, `cue_validity` and the sense's details."""
        if rows := senses.differentia(self._database(), term, self._sense_keys(term)):
            return rows
        name = self.find(term)["name"]
        raise UnknownTermError(
            f"{name!r} has no definition. Add a glossary with `kbuild define`, or `kbuild define --wordnet`."
        )

    def contrast(self, a: str, b: str) -> list[Row]:
        """What marks each term off from the other, inherited properties included. A row marks its `term`."""
        if not (rows := senses.contrast(self._database(), a, self._sense_keys(a), b, self._sense_keys(b))):
            for term in (a, b):
                self.differentia(term)  # Raises, if it is the lack of a definition that leaves nothing to say.
        return rows

    def review(self, limit: int = 20) -> list[Row]:
        """The most doubtful edges that nobody has decided on, each with an `example` or its `seeds`."""
        return self._whole_graph().read(cypher("queries/doubtful"), limit=max(limit, 0))

    def stats(self) -> list[Row]:
        """How many nodes and edges there are: `kind`, `name` and `count`."""
        return self._whole_graph().read(cypher("lookup/stats"))

    def query(
        self, cypher_or_name: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False
    ) -> list[Row]:
        """Run Cypher, or a query of the cookbook by name. It may change the database only with `write`."""
        text, values = cypher_or_name, dict(parameters or {})
        if re.fullmatch(r"[\w.-]+", text):
            name = text.removesuffix(".cypher").replace("-", "_")
            if name not in cookbook():
                raise InputError(f"There is no query named {text!r}. There are: {', '.join(cookbook())}.")
            text, values = cypher(f"queries/{name}"), self._cookbook_parameters(name, values)
        return (self._database() if write else self._whole_graph()).run_users_query(text, values, write)

    def _cookbook_parameters(self, name: str, given: dict[str, Any]) -> dict[str, Any]:
        """Terms must be given, and are looked up as typed. The rest have defaults."""
        examples = example_parameters(f"queries/{name}")
        terms = [parameter for parameter, example in examples.items() if isinstance(example, str)]
        if given.keys() - examples.keys() or terms - given.keys():
            needed = " ".join(f"--param {term}=..." for term in terms) or "none of them"
            raise InputError(f"The query {name} takes {', '.join(examples)}, and needs {needed}.")
        for term in terms:
            nouns, aliased = lookup.candidates(self._database(), str(given[term]), self._target.name)
            is_about_senses = name.startswith(("differentia", "contrast"))
            if "keys" in examples:
                given.setdefault("keys", [noun["key"] for noun in nouns + aliased])
            given[term] = str(given[term]) if is_about_senses else self.find(str(given[term]))["name"]
        return examples | given

    def graph(self, term: str | None = None, depth: int = DEEPEST) -> "nx.DiGraph":
        """The taxonomy, or what is under one term, with an edge from each hyponym to its hypernym."""
        from kbuild.graph.shapes import as_networkx

        if term is None:
            return as_networkx(self._whole_graph().read(cypher("lookup/taxonomy")))
        return as_networkx(self._walk("hyponyms", term, depth, None, None), self.find(term)["name"])

    def vectors(self) -> "KeyedVectors":
        """The nouns' LSA vectors, by name."""
        from kbuild.graph.shapes import as_keyed_vectors

        return as_keyed_vectors(self._whole_graph())

    def export(
        self, format: str, out: PathLike, *, term: str | None = None, evidence: bool = True, accepted_only: bool = False
    ) -> "ExportSummary":
        """Write the graph, or what is under `term`, as skos, graphml, csv, synonyms or html."""
        from kbuild.export.formats import export

        root = None if term is None else self.find(term)["key"]
        database = self._whole_graph()
        return export(
            database,
            format,
            Path(out),
            root_key=root,
            evidence=evidence,
            accepted_only=accepted_only,
            reporter=self._reporter,
        )

    def browse(self, term: str | None = None) -> str:
        """The address of Neo4j Browser on the local server, with the connection and a first query filled in."""
        from kbuild.runtime.browser import browser_url, first_query

        if not self._target.local:
            raise ServerError(
                "Your server has its own Browser. `kbuild browse --files DIR` writes a style and guide for it."
            )
        self._whole_graph()
        query = first_query(None if term is None else self.find(term)["name"])
        return browser_url(self._target.local.status(), query)


def _once_each(rows: list[Row]) -> list[Row]:
    first: dict[str, Row] = {}
    for row in rows:
        first.setdefault(row["name"], row)
    return list(first.values())

"""The list of sources. Writing it is the moment at which a change to the knowledge base takes effect."""

import os
import sys
from dataclasses import dataclass, field, fields
from pathlib import Path

import polars as pl

from kbuild.errors import InputError
from kbuild.store.folder import write_file
from kbuild.store.parquet import encode

DOCUMENTS, GLOSSARY, WORDNET, TAXONOMY = "documents", "glossary", "wordnet", "taxonomy"
_SCHEMA = {
    **dict.fromkeys(("kind", "shown", "path", "root", "stamp", "text_field", "content"), pl.String()),
    "size": pl.Int64(),
    "ids": pl.List(pl.String),
    "pieces": pl.List(pl.Int64),
    "documents": pl.List(pl.Int64),
}


@dataclass(slots=True)
class Source:
    """`shown` is its name in the graph, and never absolute. `path` is None for text that came from no file.

    A file of documents lists its `pieces`, with each one's record id and document. A document is known by its first
    piece. Any other source names its stored `content`.
    """

    kind: str
    shown: str
    path: str | None = None
    root: str | None = None  # The file or folder that the user named.
    stamp: str | None = None
    text_field: str | None = None
    content: str | None = None
    size: int = 0  # In documents, definitions or concepts.
    ids: list[str | None] = field(default_factory=list)
    pieces: list[int] = field(default_factory=list)
    documents: list[int] = field(default_factory=list)

    @property
    def key(self) -> tuple[str, str]:
        return self.kind, self.path or self.shown

    @property
    def is_missing(self) -> bool:
        return self.path is not None and not os.path.exists(self.path)  # noqa: PTH110

    def is_under(self, place: str) -> bool:
        return self.path is not None and (self.path == place or self.path.startswith(place.rstrip(os.sep) + os.sep))


class Catalog:
    def __init__(self, kb: Path) -> None:
        self._file, self._home = kb / "sources.parquet", str(kb.resolve())
        self.sources: dict[tuple[str, str], Source] = {}
        for row in pl.read_parquet(self._file.read_bytes()).iter_rows(named=True) if self._file.exists() else []:
            home, source = row.pop("home"), Source(**row)
            self.put(source if home == self._home else self._moved(source, home))

    def _moved(self, source: Source, old_home: str) -> Source:
        """Follow documents that were moved along with the knowledge base."""
        if source.path and source.root and source.is_missing and Path(source.path).anchor == Path(old_home).anchor:
            path, root = (
                os.path.normpath(Path(self._home, os.path.relpath(p, old_home))) for p in (source.path, source.root)
            )
            if Path(path).exists():
                source.path, source.root = path, root
        return source

    def put(self, source: Source) -> None:
        self.sources[source.key] = source

    def of_kind(self, *kinds: str) -> list[Source]:
        return sorted((source for source in self.sources.values() if source.kind in kinds), key=lambda s: s.key)

    def named(self, given: str) -> list[Source]:
        """The sources at or under a path, or else the one that is shown by this name."""
        found = [source for source in self.sources.values() if given and source.is_under(os.path.realpath(given))]
        if not found:
            name = Path(given).as_posix()
            found = [s for s in self.sources.values() if s.shown in (given, name) or s.shown.startswith(name + "/")]
            if len({source.shown for source in found}) < len({(source.shown, source.path) for source in found}):
                raise InputError(
                    f"Several sources are shown as {given}. Give the whole path; `kbuild sources` lists them."
                )
        if not found:
            raise InputError(f"{given} is not a source of this knowledge base. `kbuild sources` lists them.")
        return found

    def pieces(self) -> set[int]:
        return {piece for source in self.sources.values() for piece in source.pieces}

    def _table(self) -> pl.DataFrame:
        return pl.DataFrame(
            {f.name: [getattr(s, f.name) for s in self.sources.values()] for f in fields(Source)}, _SCHEMA
        )

    def documents(self) -> pl.DataFrame:
        """Each piece once, with its `document`, and the `id` and `path` of the first of that document's copies."""
        rows = (
            self._table().filter(pl.col("kind") == DOCUMENTS).explode("ids", "pieces", "documents", empty_as_null=False)
        )
        rows = rows.select(piece="pieces", document="documents", id=pl.coalesce("ids", "shown"), path="shown")
        return rows.sort("path", "id", "document", "piece").unique("piece", keep="first", maintain_order=True)

    def save(self) -> None:
        write_file(self._file, encode(self._table().with_columns(home=pl.lit(self._home))))


def file_source(kind: str, path: Path, root: Path) -> Source:
    """A source is shown by its path from the current folder, or if it is elsewhere, from the parent of `root`."""
    here, root, given = Path.cwd(), Path(os.path.abspath(root)), Path(os.path.abspath(path))  # noqa: PTH100
    is_here = root.is_relative_to(here) and here != here.parent and not root.is_relative_to(sys.prefix)
    shown = given.relative_to(here if is_here else root.parent)
    return Source(kind, _printable(shown.as_posix()), _printable(os.path.realpath(given)), _printable(str(root)))


def _printable(path: str) -> str:
    return path.encode(errors="replace").decode()

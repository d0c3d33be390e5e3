"""Bring the stored extraction up to date with the documents. Each finished batch is kept, so work resumes."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path

import polars as pl

from kbuild.errors import InputError
from kbuild.extract.documents import Recipe, extract, tasks_of
from kbuild.extract.pieces import Piece, digest_of
from kbuild.extract.reading import TOO_LONG
from kbuild.model import Record, Skipped
from kbuild.pipeline.report import Report
from kbuild.progress import Advance, Reporter
from kbuild.readers.prose import READER_VERSION
from kbuild.readers.records import read_records
from kbuild.readers.source import STANDARD_INPUT
from kbuild.runtime.workers import run_tasks
from kbuild.store.catalog import DOCUMENTS, Catalog, Source, file_source
from kbuild.store.parquet import encode_all
from kbuild.store.shards import Shards

_ENGLISH_SHARE = 0.06  # Of words that are among the commonest English ones. English prose has four times as many.


def extract_encoded(pieces: Sequence[Piece], recipe: Recipe) -> dict[str, bytes]:
    return encode_all(extract(pieces, recipe))


def stamp_of(path: Path, text_field: str | None) -> str | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return (
        f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {READER_VERSION} {text_field}"
        if path.is_file()
        else None
    )


class Ingestion:
    """Queue sources with `files` and `texts`, then `run`. Only the catalog in memory changes; the caller saves it."""

    def __init__(self, catalog: Catalog, report: Report, reporter: Reporter) -> None:
        self._catalog, self._report, self._reporter = catalog, report, reporter
        self._queue: list[tuple[Source, Iterable[Record], int]] = []
        self._read: list[Source] = []
        self._dropped = False

    def files(self, files: Sequence[Path], roots: Sequence[Path], text_field: str | None) -> None:
        named, seen = set(roots), set()
        for path in files:
            if path == STANDARD_INPUT:
                self.texts(read_records(path, self._report.skipped.append, text_field), None)
                continue
            source = file_source(
                DOCUMENTS, path, next((p for p in (*reversed(path.parents), path) if p in named), path)
            )
            if source.key in seen:
                continue
            seen.add(source.key)
            old = self._catalog.sources.get(source.key)
            source.shown, source.root = (old.shown, old.root) if old else (source.shown, source.root)
            source.text_field = text_field or (old.text_field if old else None)
            source.stamp = stamp_of(path, source.text_field)
            if old and source.stamp and old.stamp == source.stamp:
                self._report.unchanged_files += 1
                continue
            size = int(source.stamp.split()[0]) if source.stamp else 0
            self._queue.append((source, self._records(path, source), size))

    def _records(self, path: Path, source: Source) -> Iterator[Record]:
        before = len(self._report.faults)
        yield from read_records(path, self._report.skipped.append, source.text_field)
        if len(self._report.faults) > before:
            source.stamp = None  # Read again next time, so that the fault is reported until it is mended.

    def texts(self, records: Iterable[Record], name: str | None) -> None:
        """Text that no file holds. It replaces earlier text of the same name. The default name is its digest."""
        self._queue.append((Source(DOCUMENTS, name or ""), records, 0))

    def run(self, shards: Shards, recipe: Recipe, workers: int | None, scheduler: str | None) -> None:
        finished = shards.finished()
        earlier = set(finished)

        def unfinished(pieces: Iterable[Piece]) -> Iterator[Piece]:
            for piece in pieces:
                if piece.id not in finished:
                    finished.add(piece.id)
                    yield piece

        def stored() -> Iterator[Piece]:
            prose = shards.outdated_prose(self._catalog.pieces() - finished)
            yield from (Piece(piece, Record(None, text), is_prose=True) for piece, text in prose)

        if not self._queue and self._catalog.pieces() <= finished:
            return
        with self._reporter.stage("Reading documents", sum(size for _, _, size in self._queue) or None) as advance:
            tasks = tasks_of(unfinished(chain(self._pieces(advance), stored())))
            with closing(run_tasks(partial(extract_encoded, recipe=recipe), tasks, workers, scheduler)) as results:  # type: ignore[type-var]
                for files in results:
                    shards.add(files)
        self._account(shards, finished - earlier)

    def _pieces(self, advance: Advance) -> Iterator[Piece]:
        for source, records, size in self._queue:
            shown = 0.0
            try:
                for record in records:
                    piece = Piece.of(record)
                    source.ids.append(record.id)
                    source.documents.append(source.documents[-1] if record.continues else piece.id)
                    source.pieces.append(piece.id)
                    yield piece
                    # A compressed file's length of text is not known, so the bar waits for its end.
                    advance(step := min(len(record.content) / 3, size - shown))
                    shown += step
            except InputError as error:
                self._report.skipped.append(Skipped(source.shown or "standard input", str(error)))
            else:
                source.shown = source.shown or f"text-{digest_of(repr(source.pieces).encode()) % 16**8:08x}"
                source.size = len(set(source.documents))
                self._dropped |= source.key in self._catalog.sources
                self._catalog.put(source)
                self._read.append(source)
            advance(size - shown)

    def _account(self, shards: Shards, extracted: set[int]) -> None:
        """Report on what was read, and take out of the catalog what gave no text."""
        scans = shards.scans("texts")
        texts = pl.concat(scans).drop("text").collect().rows_by_key("piece", named=True, unique=True) if scans else {}
        for source in self._read:
            rows = [texts[piece] for piece in source.pieces]
            for identifier, row in zip(source.ids, rows, strict=True):
                if row["fault"]:
                    where = source.shown if identifier is None else f"{source.shown}, record {identifier}"
                    self._report.skipped.append(Skipped(where, row["fault"]))
                    source.stamp = None
            good = [number for number, row in enumerate(rows) if not row["fault"] and row["words"]]
            source.ids, source.pieces = [source.ids[n] for n in good], [source.pieces[n] for n in good]
            source.documents = [source.documents[n] for n in good]
            source.size = len(set(source.documents))
            if not good:
                self._catalog.sources.pop(source.key, None)
            self._warn(source, [rows[number] for number in good])
        new = self._catalog.documents().filter(pl.col("piece").is_in(list(extracted)))
        self._report.documents = new["document"].n_unique()
        self._report.words = sum(texts[piece]["words"] for piece in new["piece"] if piece in texts)

    def _warn(self, source: Source, rows: list[dict[str, int]]) -> None:
        foreign = [row for row in rows if row["words"] >= 25 and row["english_words"] < _ENGLISH_SHARE * row["words"]]
        if 20 * sum(row["words"] for row in foreign) > sum(row["words"] for row in rows):
            share = "it does" if len(foreign) == len(rows) else f"{len(foreign)} of its {len(rows)} documents do"
            self._reporter.warn(f"{source.shown}: {share} not read as English prose, and kbuild reads only English.")
        if long := sum(row["long_sentences"] for row in rows):
            self._report.skipped.append(Skipped(source.shown, TOO_LONG.format(long), is_fault=False))

    def found_something(self) -> bool:
        """Whether the build had any document to read, or any source to drop."""
        return bool(any(source.pieces for source in self._read) or self._report.unchanged_files or self._dropped)

    def forget_missing(self, within: Sequence[Path], prune: bool) -> None:
        """A file that is gone was renamed if its documents are in another. If not it is reported, or pruned."""
        places = [os.path.realpath(path) for path in within]
        missing = [source for source in self._catalog.sources.values() if source.is_missing]
        gone = {source.key for source in missing}
        present = {
            piece for source in self._catalog.sources.values() if source.key not in gone for piece in source.pieces
        }
        contents = {source.content for source in self._catalog.sources.values() if source.key not in gone}
        for source in missing:
            renamed = present.issuperset(source.pieces) if source.kind == DOCUMENTS else source.content in contents
            pruned = prune and (not places or any(map(source.is_under, places)))
            if renamed or pruned:
                del self._catalog.sources[source.key]
                self._dropped = True
            if not renamed:
                (self._report.removed if pruned else self._report.missing).append(source.shown)

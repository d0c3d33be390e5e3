"""What was extracted, in shards of a few hundred thousand words. Each name starts with the recipe's fingerprint."""

import uuid
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

import polars as pl

from kbuild.store.folder import remove_folder, whole_folders, write_folder
from kbuild.store.parquet import encode_all, read_all


class Shards:
    def __init__(self, kb: Path, fingerprint: str) -> None:
        self._root, self.fingerprint = kb.absolute() / "shards", fingerprint

    def _folders(self, current: bool) -> list[Path]:
        return [path for path in whole_folders(self._root) if path.name.startswith(self.fingerprint) == current]

    def add(self, files: Mapping[str, bytes]) -> None:
        write_folder(self._root / f"{self.fingerprint}-{uuid.uuid4().hex[:12]}", files)

    def scans(self, table: str) -> list[pl.LazyFrame]:
        """One table, shard by shard."""
        return [_scan(folder, table) for folder in self._folders(current=True)]

    def finished(self) -> set[int]:
        """The pieces that have been extracted with this recipe."""
        return {
            piece
            for texts in pl.collect_all(one.select("piece") for one in self.scans("texts"))
            for piece in texts["piece"]
        }

    def outdated_prose(self, wanted: Collection[int]) -> Iterator[tuple[int, str]]:
        """The stored text of the `wanted` pieces that another recipe extracted. Their files are not needed again."""
        remaining = set(wanted)
        for folder in self._folders(current=False) if remaining else []:
            for piece, text in (
                _scan(folder, "texts").filter(pl.col("fault").is_null()).select("piece", "text").collect().rows()
            ):
                if piece in remaining:
                    remaining.remove(piece)
                    yield piece, text

    def keep_only(self, live: Collection[int]) -> None:
        """Erase every trace of other pieces, and of other recipes. Each live piece ends up in one shard."""
        unclaimed = set(live)
        for folder in self._folders(current=True):
            pieces = _scan(folder, "texts").select("piece").collect()["piece"].to_list()
            kept = unclaimed.intersection(pieces)
            unclaimed -= kept
            if len(kept) < len(pieces):
                if kept:
                    wanted = pl.col("piece").is_in(list(kept))
                    self.add(encode_all({name: table.filter(wanted) for name, table in read_all(folder).items()}))
                remove_folder(folder)
        for folder in self._folders(current=False):
            remove_folder(folder)


def _scan(folder: Path, table: str) -> pl.LazyFrame:
    return pl.scan_parquet(folder / f"{table}.parquet", glob=False)

"""Documents cut and gathered into even amounts of work."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from kbuild.model import Record
from kbuild.readers.prose import READER_VERSION

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Piece:
    """A document, or a stretch of a long one. `id` is a digest of its content, so copies are one piece."""

    id: int
    record: Record
    is_prose: bool = False

    @classmethod
    def of(cls, record: Record) -> "Piece":
        content = record.content
        raw = content.encode(errors="surrogatepass") if isinstance(content, str) else content
        return cls(digest_of(f"{READER_VERSION} {record.format} {digest_of(raw)}".encode()), record)


def digest_of(content: bytes) -> int:
    return int.from_bytes(hashlib.sha256(content).digest()[:8], signed=True)


def split_text(text: str, longest: int) -> Iterator[str]:
    """Cut between paragraphs if it can be done, else between sentences, lines or words."""
    start = 0
    while len(text) - start > longest:
        window = (start + longest // 2, start + longest)
        cuts = (text.rfind(mark, *window) for mark in ("\n\n", "\r\n\r\n", ".\n", ".\r", ". ", "\n", " "))
        stop = next((cut + 1 for cut in cuts if cut >= 0), start + longest)
        yield text[start:stop]
        start = stop
    if start < len(text):
        yield text[start:]


def batched(items: Iterable[Item], size_of: Callable[[Item], int], limit: int) -> Iterator[list[Item]]:
    batch: list[Item] = []
    size = 0
    for item in items:
        if batch and size + size_of(item) > limit:
            yield batch
            batch, size = [], 0
        batch.append(item)
        size += size_of(item)
    if batch:
        yield batch

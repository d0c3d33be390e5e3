"""Run cypher/expand/neighbours.cypher, for a person's seeds and for a build's."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from typing import Any

from kbuild.graph.database import Database, Row
from kbuild.graph.library import cypher

_SEEDS_A_QUERY = 2000


@dataclass(frozen=True, slots=True)
class Expansion:
    rounds: int = 1
    top: int = 20
    min_degree: int = 1
    ties: bool = False


def expand(database: Database, groups: Sequence[dict[str, Any]], how: Expansion) -> Iterator[list[Row]]:
    """One row a group, a batch at a time. Each group has an `id`, `seeds` and how many to `take` in a round."""
    batches: list[list[dict[str, Any]]] = [[]]
    size = 0
    for group in groups:
        if size >= _SEEDS_A_QUERY:
            batches.append([])
            size = 0
        batches[-1].append(group)
        size += len(group["seeds"])

    def run(batch: list[dict[str, Any]]) -> list[Row]:
        return database.read(cypher("expand/neighbours"), groups=batch, **asdict(how))

    if len(batches) == 1:
        yield run(batches[0])
        return
    with ThreadPoolExecutor(3) as pool:
        yield from pool.map(run, batches)

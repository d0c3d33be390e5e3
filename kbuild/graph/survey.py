"""What a server holds before a load. It is read in the background, while the scores are worked out."""

from concurrent.futures import ThreadPoolExecutor

import polars as pl

from kbuild.graph.database import Database
from kbuild.graph.library import cypher

_NODES = {"key": pl.String, "digest": pl.Int64}


class Survey:
    """With `whole`, it also finds out whether the database could be replaced without losing anything of a user's."""

    def __init__(self, database: Database, whole: bool) -> None:
        self._database, pool = database, ThreadPoolExecutor(1)
        self._nodes = pool.submit(lambda: pl.DataFrame(database.read(cypher("load/node_digests"))[0], _NODES))
        self._taxonomy = pool.submit(database.read, cypher("load/taxonomy"))
        self._all_ours_at = pool.submit(self._state_if_all_ours) if whole else None
        pool.shutdown(wait=False)

    def nodes(self) -> pl.DataFrame:
        return self._nodes.result()

    def taxonomy(self) -> pl.Series:
        """Each of kbuild's HYPONYM_OF edges, as its two keys with a space between."""
        return pl.Series(self._taxonomy.result()[0]["pairs"], dtype=pl.String)

    def is_replaceable(self) -> bool:
        """Whether all of it was kbuild's, and nothing has been written since."""
        state = self._all_ours_at and self._all_ours_at.result()
        added = (self._database.read(cypher(f"load/added_{what}")) for what in ("indexes", "users"))
        return state is not None and not any(added) and state == self._database.bookmark()

    def _state_if_all_ours(self) -> frozenset[str] | None:
        state = self._database.bookmark()
        return None if self._database.read(cypher("load/added_data")) else state

"""A graph as tables, which is how the stages hand it to the loader."""

from dataclasses import dataclass, field

import polars as pl


@dataclass(slots=True)
class GraphTables:
    """Nodes by label, each with a `key` column; edges by type, each with the `start` and `end` node's key.

    Every other column is a property, and a null is an absent one.
    """

    nodes: dict[str, pl.DataFrame] = field(default_factory=dict)
    edges: dict[str, pl.DataFrame] = field(default_factory=dict)

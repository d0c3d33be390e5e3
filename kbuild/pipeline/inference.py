"""Have Cypher expand a build's seeds into proposals."""

import polars as pl

from kbuild.graph.database import Database
from kbuild.graph.expansion import Expansion, expand
from kbuild.progress import Reporter
from kbuild.score.taxonomy import Taxonomy

PER_SEED = 10  # Proposals, as in the paper.
_KEYS = pl.List(pl.String)
_ROWS = pl.Schema(
    [("id", pl.Int32()), ("affinities", pl.List(pl.Float64)), ("keys", _KEYS), ("reached", _KEYS), ("via", _KEYS)]
)


def propose(database: Database, taxonomy: Taxonomy, paper: bool, reporter: Reporter) -> pl.DataFrame:
    """The paper expands each seed alone. By default a class's seeds go together, which settles which sense is meant."""
    keys, seeds = taxonomy.gathered.nouns["key"], taxonomy.seeds()
    seeds = seeds.select("hypernym", "hyponym", seeds=keys.gather(seeds["hyponym"]))
    together = seeds.group_by(["hypernym", "hyponym"] if paper else "hypernym", maintain_order=True).agg("seeds")
    groups = together.select("seeds", id="hypernym", take=PER_SEED * pl.col("seeds").list.len()).to_dicts()
    found = [_ROWS.to_frame()]
    with reporter.stage("Expanding seeds", len(groups)) as advance:
        for rows in expand(database, groups, Expansion(ties=paper)):
            found.append(pl.DataFrame(rows, _ROWS))
            advance(len(rows))
    answers = pl.concat(found).with_row_index("group")
    nouns = answers.select("group", "id", "keys", "affinities").explode("keys", "affinities", empty_as_null=False)
    links = answers.select("group", "via", keys="reached").explode("keys", "via", empty_as_null=False)
    proposals = nouns.join(links, on=["group", "keys"])
    numbers = pl.col("keys", "via").cast(pl.Enum(keys), strict=False).to_physical().cast(pl.Int32)
    return (
        proposals.with_columns(numbers)
        .drop_nulls()
        .select(hyponym="keys", hypernym="id", seed="via", affinity="affinities")
    )

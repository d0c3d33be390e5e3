"""Cue validity: how surely a feature points to a concept rather than to those that it contrasts with."""

import polars as pl

# An ancestor's frequency is scaled by this for each step above the parent.
HEIGHT_DECAY = 0.5
MAX_HEIGHT = 20
FEATURE = ["role", "target", "negated"]


def ancestry(parents: pl.DataFrame) -> pl.DataFrame:
    """From `node` and `ancestor` one step up, every ancestor at its least `height`. Cycles do no harm."""
    steps = parents.select("node", "ancestor").filter(pl.col("node") != pl.col("ancestor")).unique()
    levels = [steps.with_columns(height=1)]
    for height in range(2, MAX_HEIGHT + 1):
        above = levels[-1].join(steps, left_on="ancestor", right_on="node").select("node", ancestor="ancestor_right")
        above = above.filter(pl.col("node") != pl.col("ancestor")).unique()
        above = above.join(pl.concat(levels), on=["node", "ancestor"], how="anti")
        if above.is_empty():
            break
        levels.append(above.with_columns(height=height))
    return pl.concat(levels)


def informative_ancestors(concepts: pl.DataFrame, lines: pl.DataFrame, counts: pl.DataFrame) -> pl.DataFrame:
    """For each `node` of `concepts`, the `ancestor` with the best scaled `count`.

    An ancestor with no other concept below it has nothing to contrast with, and is passed over. A concept that is
    left without one gets its `pos`, which stands for all concepts of that part of speech.
    """
    best = (
        lines.join(concepts, on="node", how="semi")
        .filter(pl.len().over("ancestor") > 1)
        .join(counts, left_on="ancestor", right_on="node", how="left")
        .with_columns(score=(pl.col("count").fill_null(0) + 1) * HEIGHT_DECAY ** (pl.col("height") - 1))
        .filter(pl.col("score") == pl.col("score").max().over("node"))
        .sort("height", "ancestor")
        .unique("node", keep="first")
    )
    return concepts.join(best, on="node", how="left").select("node", ancestor=pl.coalesce("ancestor", "pos"))


def cue_validities(
    features: pl.DataFrame, concepts: pl.DataFrame, parents: pl.DataFrame, counts: pl.DataFrame
) -> pl.DataFrame:
    """Adds `cue_validity` to `features`: a feature's count for its `node`, over its count for all that contrast."""
    lines = ancestry(parents)
    chosen = informative_ancestors(concepts, lines, counts)
    members = pl.concat([lines.select("node", "ancestor"), concepts.select("node", ancestor="pos")])
    members = members.join(chosen, on="ancestor", how="semi")
    numbered = features.with_columns(feature=pl.struct(FEATURE).rank("dense"))
    own = numbered.group_by("node", "feature").agg(own=pl.len())
    totals = own.join(members, on="node").group_by("ancestor", "feature").agg(total=pl.col("own").sum())
    validity = own.join(chosen, on="node").join(totals, on=["ancestor", "feature"])
    validity = validity.select("node", "feature", cue_validity=pl.col("own") / pl.col("total"))
    return numbered.join(validity, on=["node", "feature"], maintain_order="left").drop("feature")

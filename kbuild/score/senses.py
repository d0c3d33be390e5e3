"""Tell a noun's senses apart on its edges, so that a path does not enter by one sense and leave by another.

A model judges each two-step path. Around each noun, the edges below and above that make good paths share a sense.
"""

import numpy as np
import polars as pl

from kbuild.score.background import Background
from kbuild.score.confidence import path_inputs, predict

MAIN_SENSE, LEADS_NOWHERE, REACHED_BY_NOTHING = 1, -1, -2
LIKELY = 0.5
_SENSES, _WAYS_UP, _GOOD_PATH = 3, 6, 0.7


def _likely(edges: pl.DataFrame) -> pl.DataFrame:
    return edges.with_row_index("edge").filter(pl.col("confidence") >= LIKELY, pl.col("held").is_null())


def two_step_paths(below: pl.DataFrame, above: pl.DataFrame) -> pl.DataFrame:
    """Paths over a likely edge from each table. Edges come strongest first, and are known by their row."""
    lower = _likely(below).select(
        "hyponym", middle="hypernym", lower="confidence", lower_source="source", lower_edge="edge"
    )
    upper = _likely(above).filter((pl.int_range(pl.len()).over("hyponym") < _WAYS_UP) | (pl.col("source") == "user"))
    upper = upper.select("hypernym", middle="hyponym", upper="confidence", upper_source="source", upper_edge="edge")
    return lower.join(upper, on="middle", maintain_order="left_right")


def _judged_paths(below: pl.DataFrame, above: pl.DataFrame, background: Background) -> pl.DataFrame:
    paths = two_step_paths(below, above)
    paths = paths.with_columns(gain=predict("path", path_inputs(paths, background)).round(3) - _GOOD_PATH)
    # A person who places a noun means the sense that they know it by, and so does a glossary with both terms.
    vouched = (pl.col("upper_source") == "user") | (pl.col("upper_source") == "definition") & pl.col(
        "lower_source"
    ).is_in(["user", "definition"])
    return paths.select(
        "middle", "lower_edge", "upper_edge", gain=pl.when(vouched).then(1.0).otherwise("gain").cast(pl.Float64)
    )


def mark_senses(edges: pl.DataFrame, background: Background) -> pl.DataFrame:
    """Add `hyponym_sense` and `hypernym_sense` to edges that come strongest first."""
    paths = _judged_paths(edges, edges, background)
    entering, leaving = np.full((2, len(edges)), MAIN_SENSE)
    is_middle = edges["hyponym"].is_in(paths["middle"].implode()) & (edges["confidence"] >= LIKELY)
    entering[paths["lower_edge"].to_numpy()], leaving[is_middle.to_numpy()] = LEADS_NOWHERE, REACHED_BY_NOTHING
    for sense in range(MAIN_SENSE, MAIN_SENSE + _SENSES):
        good = paths.filter(pl.col("gain") > 0)
        worth = (
            good.group_by("middle", "upper_edge")
            .agg(pl.sum("gain").round(3))
            .sort("gain", "upper_edge", descending=[True, False])
        )
        below = good.join(worth.unique("middle", keep="first"), on="upper_edge", how="semi").select("lower_edge")
        fits = paths.join(below, on="lower_edge", how="semi").group_by("upper_edge").agg(pl.mean("gain").round(4))
        above = fits.filter(pl.col("gain") >= 0).select("upper_edge")
        entering[below.to_series().to_numpy()], leaving[above.to_series().to_numpy()] = sense, sense
        paths = paths.join(below, on="lower_edge", how="anti").join(above, on="upper_edge", how="anti")
    return edges.with_columns(hyponym_sense=leaving, hypernym_sense=entering)


def join_senses(added: pl.DataFrame, marked: pl.DataFrame, background: Background) -> pl.DataFrame:
    """Give each `added` edge the `hyponym_sense` whose `marked` edges below make the best paths with it."""
    paths = _judged_paths(marked, added, background)
    paths = paths.with_columns(sense=marked["hypernym_sense"].gather(paths["lower_edge"]))
    fits = paths.group_by("upper_edge", "sense").agg(pl.mean("gain").round(4))
    best = fits.filter(pl.col("gain") >= 0, pl.col("sense") >= MAIN_SENSE).sort("gain", "sense")
    best = best.unique("upper_edge", keep="last")
    leaving = np.where(added["hyponym"].is_in(marked["hypernym"].implode()), REACHED_BY_NOTHING, MAIN_SENSE)
    leaving[best["upper_edge"].to_numpy()] = best["sense"].to_numpy()
    return added.with_columns(hyponym_sense=leaving)

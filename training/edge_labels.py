"""The model-labelled edges: a grade from 0 to 4 for each pair of names. docs/accuracy.md has the scale."""

from pathlib import Path

import polars as pl

LABELS = Path(__file__).parent / "labels/edges.tsv"
RIGHT = 3  # The lowest grade that counts as right.


def read_grades(path: Path = LABELS) -> pl.DataFrame:
    """`hyponym`, `hypernym` and `grade`."""
    return pl.read_csv(path, separator="\t", quote_char=None, schema_overrides={"grade": pl.Int8})

"""General knowledge of English words: a small vector for each, and how often it is written with a capital."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import repeat

import numpy as np
import polars as pl

from kbuild.language.arrays import Floats, Ints, load_model, unit_rows


@dataclass(frozen=True, slots=True)
class Lexicon:
    """Row 0 stands for any unknown word and has a vector of zeros. The rest are in order of falling frequency."""

    words: dict[str, int]
    vectors: Floats
    capital_share: Floats

    def rows(self, words: pl.Series | Sequence[str]) -> Ints:
        """Each word's row, whatever its case. An unknown hyphenated word takes the row of its last part."""
        lower = pl.Series(words, dtype=pl.String).str.to_lowercase()
        rows = np.fromiter(map(self.words.get, lower.to_list(), repeat(0)), np.intp, len(lower))
        compound = np.flatnonzero((rows == 0) & lower.str.contains(r".-\w+$").to_numpy())
        if len(compound):
            rows[compound] = self.rows(lower.gather(compound).str.extract(r"(\w+)$"))
        return rows

    def vectors_of(self, words: pl.Series | Sequence[str]) -> Floats:
        """Vectors of length 1, or zeros for an unknown word."""
        return self.vectors[self.rows(words)]


@cache
def lexicon() -> Lexicon:
    arrays = load_model("lexicon")
    words = {word: row for row, word in enumerate(arrays["words"].tobytes().decode().split("\n"))}
    return Lexicon(words, unit_rows(arrays["vectors"].astype(np.float32)), arrays["capital_share"] / np.float32(100))

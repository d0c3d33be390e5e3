"""How readily English calls a noun a kind of another, judged from their words alone by a small two-tower network.

It learnt from pairs that general text states. It holds no pair, so it has a view on terms that it never met.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
import polars as pl

from kbuild.language.arrays import Floats, Ints, load_model
from kbuild.language.lexicon import lexicon
from kbuild.language.network import Weights, linear, relu
from kbuild.score.meanings import Meanings, head_word

_BLOCK = 20_000


@dataclass(frozen=True, slots=True)
class Plausibility:
    """Each noun's vector as a hyponym and as a hypernym. Their product estimates the pair's mutual information."""

    as_hyponym: Floats
    as_hypernym: Floats

    def of(self, below: Ints, above: Ints) -> Floats:
        products: Floats = np.einsum("ij,ij->i", self.as_hyponym[below], self.as_hypernym[above])
        return products


@cache
def _model() -> Weights:
    return load_model("plausibility")


def endings_of(names: pl.Series) -> pl.Series:
    """The last letters of the head tell the class of many a rare word: -ase, -itis, -ism."""
    return names.to_frame("name").select(head_word(pl.col("name")).str.tail(3)).to_series()


def ending_rows(names: pl.Series, known: list[str]) -> Ints:
    return endings_of(names).cast(pl.Enum(known), strict=False).to_physical().fill_null(0).to_numpy().astype(np.intp)


def word_inputs(names: pl.Series, general: Floats, head_row: Ints) -> Floats:
    shape = [names.str.contains(pattern).to_numpy() for pattern in (r"^\p{Lu}", r"(?:^| )\p{Lu}\S*$", " ", r"\d")]
    return np.column_stack([4 * lexicon().vectors[head_row], 4 * general, head_row == 0, *shape]).astype(np.float32)


def plausibility_of(names: pl.Series, meanings: Meanings) -> Plausibility:
    model = _model()
    endings = ending_rows(names, model["endings"].tolist())
    vectors = np.empty((2, len(names), len(model["hyponym.out.bias"])), np.float32)
    for start in range(0, len(names), _BLOCK):
        part = slice(start, start + _BLOCK)
        inputs = word_inputs(names[part], meanings.general[part], meanings.head_row[part])
        for number, side in enumerate(("hyponym", "hypernym")):
            hidden = linear(model, f"{side}.words", inputs) + model[f"{side}.ending.weight"][endings[part]]
            vectors[number, part] = linear(model, f"{side}.out", relu(linear(model, f"{side}.hidden", relu(hidden))))
    return Plausibility(vectors[0], vectors[1])

"""The small classifier behind roles, attachment and the genus: named features and word vectors, one hidden layer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from kbuild.definitions.words import head_word, unpack
from kbuild.language.arrays import load_model
from kbuild.language.lexicon import lexicon

Matrix = NDArray[np.float32]


class Case(NamedTuple):
    """`words` are looked up as vectors, which speak for the words that training never saw."""

    features: list[str]
    words: tuple[str, ...]


def feature_matrix(cases: Sequence[Case], rows: dict[str, int]) -> sparse.csr_array:
    found = [[row for row in map(rows.get, case.features) if row is not None] for case in cases]
    ends = np.cumsum([0, *map(len, found)])
    columns = np.fromiter(chain.from_iterable(found), dtype=np.int32)
    return sparse.csr_array((np.ones(len(columns), dtype=np.float32), columns, ends), shape=(len(cases), len(rows)))


def vector_matrix(cases: Sequence[Case]) -> Matrix:
    distinct: dict[str, int] = {}
    rows = [distinct.setdefault(word, len(distinct)) for case in cases for word in case.words]
    vectors = lexicon().vectors_of([head_word(word) for word in distinct]).astype(np.float32)
    return vectors[rows].reshape(len(cases), -1)


@dataclass(frozen=True, slots=True)
class Network:
    labels: list[str]
    rows: dict[str, int]
    embeddings: Matrix
    projection: Matrix
    hidden_bias: Matrix
    output: Matrix
    output_bias: Matrix

    @staticmethod
    def from_arrays(arrays: dict[str, NDArray[np.generic]]) -> "Network":
        return Network(
            unpack(arrays["labels"]),
            {feature: row for row, feature in enumerate(unpack(arrays["features"]))},
            arrays["embeddings"].astype(np.float32) * arrays["scale"].astype(np.float32),
            *(arrays[name].astype(np.float32) for name in ("projection", "hidden_bias", "output", "output_bias")),
        )

    def scores(self, cases: Sequence[Case]) -> Matrix:
        """A row for each case and a column for each label, before the softmax."""
        if not cases:
            return np.zeros((0, len(self.labels)), dtype=np.float32)
        hidden = feature_matrix(cases, self.rows) @ self.embeddings + vector_matrix(cases) @ self.projection
        scores: Matrix = np.maximum(hidden + self.hidden_bias, 0) @ self.output + self.output_bias
        return scores

    def rank(self, groups: Sequence[Sequence[Case]]) -> list[list[float]]:
        """For a network with one label: the score of each case, group by group."""
        scores = iter(self.scores([case for group in groups for case in group])[:, 0].tolist())
        return [[next(scores) for _ in group] for group in groups]


@cache
def shipped(name: str) -> Network:
    return Network.from_arrays(load_model(f"definitions/{name}"))

"""Fits the network of kbuild.definitions.network, as a classifier or as a ranker."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from kbuild.definitions.network import Case, feature_matrix, vector_matrix
from kbuild.definitions.words import pack

Arrays = dict[str, NDArray[Any]]


@dataclass(frozen=True, slots=True)
class Recipe:
    """A feature is kept if the weights of its cases add up to `min_weight`."""

    width: int
    min_weight: float
    epochs: int
    batch: int = 128
    dropout: float = 0.3
    rate: float = 0.004


class _Model(torch.nn.Module):
    def __init__(self, cases: Sequence[Case], weights: Sequence[float], labels: Sequence[str], recipe: Recipe) -> None:
        super().__init__()
        torch.manual_seed(0)
        totals: Counter[str] = Counter()
        for case, weight in zip(cases, weights, strict=True):
            for feature in case.features:
                totals[feature] += weight  # type: ignore[assignment]
        self.features = sorted(feature for feature, total in totals.items() if total >= recipe.min_weight)
        self.labels, self.recipe = list(labels), recipe
        self.matrix = feature_matrix(cases, {feature: row for row, feature in enumerate(self.features)})
        self.vectors = torch.from_numpy(vector_matrix(cases))
        self.embeddings = torch.nn.EmbeddingBag(len(self.features), recipe.width, mode="sum")
        torch.nn.init.normal_(self.embeddings.weight, std=0.01)
        self.projection = torch.nn.Linear(self.vectors.shape[1], recipe.width)
        self.output = torch.nn.Linear(recipe.width, len(labels))

    def forward(self, rows: NDArray[np.intp]) -> torch.Tensor:
        part = self.matrix[rows]
        columns, starts = (torch.from_numpy(array.astype(np.int64)) for array in (part.indices, part.indptr[:-1]))
        # Dropping whole features makes the classes and vectors do the work that rare words would do from memory.
        kept = torch.nn.functional.dropout(torch.ones(len(columns)), self.recipe.dropout)
        hidden = self.embeddings(columns, starts, per_sample_weights=kept) + self.projection(self.vectors[rows] * 2)
        scores: torch.Tensor = self.output(torch.nn.functional.dropout(hidden.relu(), self.recipe.dropout / 2))
        return scores

    def fit(self, order: NDArray[np.intp], loss: Callable[[NDArray[np.intp]], torch.Tensor]) -> Arrays:
        recipe, random = self.recipe, np.random.default_rng(0)
        batches = -(-len(order) // recipe.batch)
        optimiser = torch.optim.AdamW(self.parameters(), recipe.rate, weight_decay=0.05, fused=True)
        schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.01, recipe.epochs * batches)
        for _ in range(recipe.epochs):
            for batch in np.array_split(random.permutation(order), batches):
                optimiser.zero_grad()
                loss(batch).backward()  # type: ignore[no-untyped-call]
                optimiser.step()
                schedule.step()
        return self.arrays()

    def arrays(self) -> Arrays:
        embeddings = self.embeddings.weight.detach().numpy()
        # Coarse steps cost no accuracy, and halve the compressed file.
        scale = max(float(embeddings.std()) / 2, float(np.abs(embeddings).max()) / 127)
        return {
            "labels": pack(self.labels),
            "features": pack(self.features),
            "embeddings": np.round(embeddings / scale).astype(np.int8),
            "scale": np.array(scale, dtype=np.float32),
            "projection": self.projection.weight.detach().numpy().T * 2,
            "hidden_bias": self.projection.bias.detach().numpy(),
            "output": self.output.weight.detach().numpy().T,
            "output_bias": self.output.bias.detach().numpy(),
        }


def fit_classifier(cases: Sequence[Case], answers: Sequence[str], repeats: Sequence[int], recipe: Recipe) -> Arrays:
    """Each case is seen `repeats` times in an epoch."""
    labels = sorted(set(answers))
    model = _Model(cases, repeats, labels, recipe)
    wanted = torch.tensor([labels.index(answer) for answer in answers])
    order = np.repeat(np.arange(len(cases)), repeats)
    return model.fit(order, lambda rows: torch.nn.functional.cross_entropy(model(rows), wanted[rows]))


def fit_ranker(
    groups: Sequence[Sequence[Case]], right: Sequence[Sequence[bool]], repeats: Sequence[int], recipe: Recipe
) -> Arrays:
    """Raises the share of each group's probability that falls on its right cases."""
    cases = [case for group in groups for case in group]
    model = _Model(cases, [n for group, n in zip(groups, repeats, strict=True) for _ in group], ["score"], recipe)
    sizes = np.array([len(group) for group in groups])
    starts = np.cumsum(sizes) - sizes
    is_right = torch.tensor([flag for flags in right for flag in flags])

    def loss(batch: NDArray[np.intp]) -> torch.Tensor:
        slots = np.arange(sizes[batch].max())
        used = slots < sizes[batch, None]
        rows = (starts[batch, None] + slots)[used]
        scores, good = torch.full(used.shape, -1e4), torch.zeros(used.shape, dtype=torch.bool)
        scores[torch.from_numpy(used)] = model(rows)[:, 0]
        good[torch.from_numpy(used)] = is_right[rows]
        return (scores.logsumexp(1) - scores.masked_fill(~good, -1e4).logsumexp(1)).mean()

    return model.fit(np.repeat(np.arange(len(groups)), repeats), loss)

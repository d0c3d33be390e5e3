"""Chooses a WordNet sense for each word of a definition, in two rounds of a small trained ranker."""

from dataclasses import replace

import numpy as np
import polars as pl

from kbuild.definitions.inventory import Inventory
from kbuild.definitions.sense_features import Problem, chances_of, first_evidence, pose, second_evidence
from kbuild.language.arrays import Floats, load_model

Weights = dict[str, Floats]
_CHUNK = 100_000


def round_name(in_wordnet: bool, number: int) -> str:
    """A glossary's definitions have no pointers, so they have rankers of their own."""
    return f"{'wordnet' if in_wordnet else 'glossary'}{number}"


def score(weights: Weights, name: str, *evidence: Floats) -> Floats:
    hidden, bias, output, direct = (weights[f"{name}.{part}"] for part in ("hidden", "bias", "output", "direct"))
    parts = []
    for at in range(0, len(evidence[0]), _CHUNK):
        rows = np.hstack([columns[at : at + _CHUNK] for columns in evidence])
        parts.append(np.maximum(rows @ hidden + bias, 0) @ output + rows @ direct)
    return np.concatenate(parts)


def ambiguous(problem: Problem) -> Problem:
    return replace(problem, pairs=problem.pairs.filter(pl.col("choices") > 1))


def second_round(problem: Problem, first_scores: Floats) -> Floats:
    """The evidence for the ambiguous words. Those with one sense take part, with a chance of 1."""
    is_open = problem.column("choices") > 1
    chances = np.ones(len(is_open), dtype=np.float32)
    chances[is_open] = chances_of(ambiguous(problem), first_scores)
    return second_evidence(problem, chances)[is_open]


def choose_senses(inventory: Inventory, senses: pl.DataFrame, mentions: pl.DataFrame, in_wordnet: bool) -> pl.Series:
    """The number of each mention's synset; null where WordNet lacks the word."""
    problem = pose(inventory, senses, mentions, in_wordnet)
    scores = np.zeros(len(problem.pairs), dtype=np.float32)
    if len((undecided := ambiguous(problem)).pairs):
        weights, first = load_model("definitions/senses"), first_evidence(undecided)
        second = second_round(problem, score(weights, round_name(in_wordnet, 1), first))
        scores[problem.column("choices") > 1] = score(weights, round_name(in_wordnet, 2), first, second)
    best = problem.pairs.select("mention", "synset", score=scores).group_by("mention")
    chosen = best.agg(pl.col("synset").get(pl.col("score").arg_max()))
    return pl.repeat(None, len(mentions), dtype=pl.Int32, eager=True).scatter(chosen["mention"], chosen["synset"])

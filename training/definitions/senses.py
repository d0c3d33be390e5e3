"""Trains the sense rankers on the tagged glosses that are not held out, and on the labels in senses.tsv."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
import torch

from kbuild.definitions.disambiguation import Weights, ambiguous, round_name, score, second_round
from kbuild.definitions.frames import Analysis
from kbuild.definitions.inventory import Inventory
from kbuild.definitions.sense_features import Problem, first_evidence, pose
from kbuild.language.arrays import Floats

HIDDEN, STEPS, DECAY = 16, 200, 0.004
# The labelled words of nouns' definitions are few, and the tagged glosses have none.
NOUN_WEIGHT = 2.0


def tagged_words(tags: pl.DataFrame) -> pl.DataFrame:
    """The single words that a person tagged, each with the list of its right `synsets`."""
    words = tags.filter(pl.col("by") == "man", pl.col("text") != "").group_by("id", "token", maintain_order=True)
    return words.agg(pl.first("text", "lemma", "pos"), synsets="synset", first_is_right=(pl.col("number") == 1).any())


def aligned(mentions: pl.DataFrame, words: pl.DataFrame) -> pl.DataFrame:
    """The mentions, with the right `synsets` of those that are among `words`, and then the words that are left."""
    spelling = pl.col("text").str.to_lowercase()
    left, right = (
        table.with_columns(spelling=spelling).with_columns(turn=pl.int_range(pl.len()).over("id", "spelling"))
        for table in (mentions, words)
    )
    right = right.select("id", "spelling", "turn", "lemma", "synsets", "first_is_right", tagged_pos="pos")
    return left.join(right, on=["id", "spelling", "turn"], how="full", coalesce=True, maintain_order="left_right")


def with_given_lemmas(mentions: pl.DataFrame) -> pl.DataFrame:
    """Aligned mentions with the tags' lemma and part of speech, which the first-sense baseline is given too."""
    is_wrong = pl.col("lemma") != pl.col("term").str.to_lowercase().fill_null("")
    return mentions.with_columns(
        pl.col("partner", "link").fill_null(""),
        term=pl.when(is_wrong).then("lemma").otherwise("term"),
        pos=pl.coalesce("tagged_pos", "pos"),
    )


def labelled_words(tables: Analysis) -> pl.DataFrame:
    """The model-labelled words of senses.tsv, in the form of `tagged_words`."""
    labels = pl.read_csv(Path(__file__).with_name("senses.tsv"), separator="\t", quote_char=None, infer_schema=False)
    numbers = labels.with_row_index("token").with_columns(
        number=pl.col("numbers").str.split(",").cast(pl.List(pl.Int32))
    )
    tags = numbers.explode("number").join(tables["word_senses"], on=["lemma", "pos", "number"], maintain_order="left")
    return tagged_words(tags.with_columns(by=pl.lit("man")))


def _fit(problem: Problem, evidence: Floats, mentions: pl.DataFrame, name: str) -> Weights:
    pairs = problem.pairs.with_row_index("row").with_columns(
        synsets=mentions["synsets"].gather(problem.pairs["mention"])
    )
    pairs = pairs.drop_nulls("synsets").with_columns(right=pl.col("synsets").list.contains(pl.col("synset")))
    pairs = pairs.filter(pl.col("right").any().over("mention"))
    rows = torch.from_numpy(evidence[pairs["row"].to_numpy()])
    mean, spread = rows.mean(0), rows.std(0) + 0.05
    rows = (rows - mean) / spread
    owner = torch.from_numpy(pairs["mention"].rank("dense").to_numpy().astype(np.int64) - 1)
    right = torch.from_numpy(pairs["right"].to_numpy()).float()
    of_nouns = torch.from_numpy(pairs.unique("mention", maintain_order=True)["source_pos"].to_numpy() == 0)
    weight = torch.where(of_nouns, NOUN_WEIGHT, 1.0)

    torch.manual_seed(0)
    hidden = torch.nn.Linear(rows.shape[1], HIDDEN)
    output, direct = (torch.zeros(size, requires_grad=True) for size in (HIDDEN, rows.shape[1]))
    optimiser = torch.optim.Adam([*hidden.parameters(), output, direct], 0.02)
    for _ in range(STEPS):
        optimiser.zero_grad()
        odds = (hidden(rows).relu() @ output + rows @ direct).clamp(-30, 30).exp()
        total, good = (torch.zeros(len(weight)).index_add(0, owner, part) for part in (odds, odds * right))
        size = hidden.weight.square().sum() + output.square().sum() + direct.square().sum()
        (((total / good).log() * weight).mean() + DECAY * size).backward()
        optimiser.step()
    with torch.no_grad():
        scaled = hidden.weight / spread
        parts = {"hidden": scaled.T, "bias": hidden.bias - scaled @ mean, "output": output, "direct": direct / spread}
        return {f"{name}.{part}": values.detach().numpy().copy() for part, values in parts.items()}


def without_pointers(tables: Analysis, ids: pl.Series) -> Analysis:
    cut = tables["senses"]["id"].is_in(ids.implode()).arg_true().cast(pl.Int32).implode()
    return tables | {"pointers": tables["pointers"].filter(~pl.col("start").is_in(cut), ~pl.col("end").is_in(cut))}


def train(tables: Analysis, words: pl.DataFrame) -> Weights:
    """For the glossary's rankers, the labelled definitions pose as a glossary, without their pointers."""
    everything = with_given_lemmas(aligned(tables["mentions"], words))
    weights: Weights = {}
    for in_wordnet in (True, False):
        inventory = Inventory.of(tables if in_wordnet else without_pointers(tables, words["id"]))
        mentions = everything if in_wordnet else everything.join(words, on="id", how="semi", maintain_order="left")
        problem = pose(inventory, tables["senses"], mentions, in_wordnet)
        if not in_wordnet:
            problem = replace(problem, pairs=problem.pairs.filter(pl.col("source") != pl.col("synset")))
        undecided = ambiguous(problem)
        first = first_evidence(undecided)
        weights |= _fit(undecided, first, mentions, round_name(in_wordnet, 1))
        second = second_round(problem, score(weights, round_name(in_wordnet, 1), first))
        weights |= _fit(undecided, np.hstack([first, second]), mentions, round_name(in_wordnet, 2))
    return weights

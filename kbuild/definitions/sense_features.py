"""The evidence for each sense of each word of a definition, as columns over all ⟨word, sense⟩ pairs at once."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from kbuild.definitions.inventory import Inventory, bag_matrix, incidence, pick
from kbuild.definitions.words import PARTS_OF_SPEECH
from kbuild.language.arrays import Floats, Ints, ranges, unit_rows

# Later senses are weighed only where a pointer of the defined synset leads to them.
_COMMONEST = 12
_CHUNK = 200_000


@dataclass(frozen=True, slots=True)
class Problem:
    """`pairs` is sorted by `mention`, a row of the mentions; `source` is the row of the definition.

    Where `in_wordnet`, a definition's row is also its synset.
    """

    inventory: Inventory
    pairs: pl.DataFrame
    contexts: sparse.csr_array
    in_wordnet: bool

    def column(self, name: str) -> Ints:
        return self.pairs[name].to_numpy()


def pose(inventory: Inventory, senses: pl.DataFrame, mentions: pl.DataFrame, in_wordnet: bool) -> Problem:
    def word_id(column: str) -> pl.Expr:
        word = pl.col(column).str.extract(r"(\w+)$").cast(inventory.vocabulary, strict=False)
        return word.to_physical().cast(pl.Int32).fill_null(-1)

    sources = senses.select("id", source=pl.int_range(pl.len(), dtype=pl.Int32), source_pos="pos", defined="name")
    words = (
        mentions.with_row_index("mention")
        .join(sources, on="id", maintain_order="left")
        .with_columns(lemma=pl.col("term").str.to_lowercase(), defined=pl.col("defined").str.to_lowercase())
        .select(
            "mention",
            "source",
            "lemma",
            "pos",
            word=word_id("lemma"),
            partner=word_id("partner"),
            defined=word_id("defined"),
            link=pl.col("link").rank("dense"),
            pos_id=pl.col("pos").cast(pl.Enum(PARTS_OF_SPEECH), strict=False).to_physical(),
            source_pos=pl.col("source_pos").cast(pl.Enum(PARTS_OF_SPEECH)).to_physical(),
            has_object=pl.col("has_object").fill_null(False),
            is_genus=pl.col("genus").is_not_null(),
            has_capital=pl.col("term") != pl.col("lemma"),
        )
    )
    choices = inventory.word_senses.with_columns(
        word_sense=pl.int_range(pl.len(), dtype=pl.Int32),
        choices=pl.len().over("lemma", "pos"),
        total=pl.col("count").sum().over("lemma", "pos"),
    )
    pairs = words.join(choices, on=["lemma", "pos"]).drop("lemma", "pos").sort("mention", "number")
    is_kept = pairs["number"].to_numpy() <= _COMMONEST
    if in_wordnet:
        is_kept |= pick(inventory.links, pairs["source"].to_numpy(), pairs["synset"].to_numpy()) > 0
    contexts = inventory.own if in_wordnet else bag_matrix(senses["bag"], inventory.vocabulary)
    return Problem(inventory, pairs.filter(is_kept), contexts, in_wordnet)


def _dots(left: Floats, left_rows: Ints, right: Floats, right_rows: Ints) -> Floats:
    parts = [
        np.einsum("ij,ij->i", left[left_rows[at : at + _CHUNK]], right[right_rows[at : at + _CHUNK]])
        for at in range(0, len(left_rows), _CHUNK)
    ]
    return np.concatenate(parts)


def _shared(
    left: sparse.csr_array, rows: Ints, right: sparse.csr_array, others: Ints, weights: Floats, but: Ints
) -> Floats:
    """For each pair of rows, the weight of the columns that both have, `but` one."""
    parts = []
    for at in range(0, len(rows), _CHUNK):
        part = rows[at : at + _CHUNK]
        cells, pair = ranges(left.indptr[part], left.indptr[part + 1])
        columns = left.indices[cells]
        found = np.flatnonzero(pick(right, others[at + pair], columns) * (columns != but[at + pair]))
        parts.append(np.bincount(pair[found], weights[columns[found]], len(part)))
    return np.concatenate(parts)


def _has_word(matrix: sparse.csr_array, synsets: Ints, words: Ints) -> Floats:
    return np.minimum(pick(matrix, synsets, np.maximum(words, 0)), 3) * (words >= 0)


def _firsts(problem: Problem) -> tuple[Ints, Ints]:
    """The first pair of each mention, and for each pair which of those mentions it is of."""
    is_first = np.diff(problem.column("mention").astype(np.int64), prepend=-1) > 0
    return np.flatnonzero(is_first), np.cumsum(is_first) - 1


def _with_margins(problem: Problem, columns: list[Floats]) -> list[Floats]:
    """Each column, and how far it falls short of the best among the same word's senses."""
    firsts, owner = _firsts(problem)
    return [*columns, *(column - np.maximum.reduceat(column, firsts)[owner] for column in columns)]


def first_evidence(problem: Problem) -> Floats:
    """What can be said of a sense without knowing the senses of any other word."""
    inventory, column = problem.inventory, problem.column
    source, synset, word, partner = column("source"), column("synset"), column("word"), column("partner")
    firsts, owner = _firsts(problem)
    padded = np.vstack([inventory.word_vectors, np.zeros_like(inventory.word_vectors[:1])])
    context = unit_rows((problem.contexts @ inventory.word_vectors)[source[firsts]] - padded[word[firsts]])
    unit_words = unit_rows(padded)
    graded = [
        _dots(context, owner, inventory.own_vectors, synset),
        _dots(context, owner, inventory.near_vectors, synset),
        _dots(unit_words, partner, inventory.near_vectors, synset),
        _dots(unit_words, word, inventory.near_vectors, synset),
        np.log1p(2 * _shared(problem.contexts, source, inventory.own, synset, inventory.rarity, word)),
        np.log1p(2 * _shared(problem.contexts, source, inventory.near, synset, inventory.rarity, word)),
    ]
    plain = [
        column("number") == 1,
        np.log(column("number")),
        np.log1p(column("count")) / 2,
        (column("count") + 0.5) / (column("total") + 0.5 * column("choices")),
        np.log1p(column("total")) / 4,
        np.log(column("choices")) / 2,
        column("place") == 0,
        np.log(column("synonyms")),
        column("is_name") != column("has_capital"),
        column("is_genus"),
        inventory.transitivity[synset] * column("has_object"),
        inventory.transitivity[synset] * (column("has_object") == 0) * (column("is_genus") == 0),
        column("is_name") * (np.diff(inventory.links.indptr)[synset] < 3),
        column("source_pos") == 0,
        *(column("pos_id") == pos for pos in range(3)),
        np.log1p(np.diff(inventory.links.indptr))[synset] / 2,
        _has_word(inventory.own, synset, partner),
        _has_word(inventory.near, synset, partner) / 2,
        _has_word(inventory.own, synset, column("defined")),
        _has_word(inventory.near, synset, word) / 2,
    ]
    if problem.in_wordnet:
        around = unit_rows(inventory.links @ inventory.own_vectors)
        graded.append(_dots(around, source, inventory.near_vectors, synset))
        plain += _pointer_evidence(problem)
    return np.array([*plain, *_with_margins(problem, graded)], dtype=np.float32).T


def _pointer_evidence(problem: Problem) -> list[Floats]:
    inventory, source, synset = problem.inventory, problem.column("source"), problem.column("synset")
    ancestors = step = inventory.parents
    for _ in range(8):
        step = step @ inventory.parents
        ancestors = ancestors + step
    ancestors.sort_indices()
    is_linked = pick(inventory.links, source, synset)
    specific = (1 / np.log2(2 + np.diff(inventory.links.indptr))).astype(np.float32)
    return [
        source == synset,
        inventory.transitivity[source] * inventory.transitivity[synset] * problem.column("is_genus"),
        is_linked,
        np.sign(pick(ancestors, source, synset)),
        np.log1p(3 * _shared(inventory.neighbours, source, inventory.links, synset, specific, source)),
        inventory.lexfiles[source] == inventory.lexfiles[synset],
        # How often a definition that uses the word also points to this sense: a prior for the genre.
        np.log1p(np.bincount(problem.column("word_sense"), is_linked)[problem.column("word_sense")] - is_linked) / 2,
    ]


def second_evidence(problem: Problem, chances: Floats) -> Floats:
    """What the first round's `chances` for all other words say of a sense."""
    inventory, column = problem.inventory, problem.column
    source, synset = column("source"), column("synset")
    firsts, owner = _firsts(problem)
    table = problem.pairs.with_columns(chance=chances, lexfile=inventory.lexfiles[synset])
    groups = [["word_sense"], ["word_sense", "partner"], ["word_sense", "link"], ["lexfile", "partner", "link"]]
    if problem.in_wordnet:
        parent = np.full(len(inventory.lexfiles), -1)
        parent[np.diff(inventory.parents.indptr) > 0] = inventory.parents.indices[
            np.unique(inventory.parents.indptr)[:-1]
        ]
        table = table.with_columns(source_file=inventory.lexfiles[source], parent=parent[source])
        groups += [["word_sense", "source_file"], ["word_sense", "parent"], ["lexfile", "source_file", "link"]]
    graded = []
    for group in groups:
        # The mean chance of the others in the group, drawn towards an even share where they are few.
        others = pl.col("chance").sum().over(group) - pl.col("chance") + 0.5 / pl.col("choices")
        graded.append(table.select(others / (pl.len().over(group) - 0.5)).to_series().to_numpy())

    size = (len(firsts), len(inventory.lexfiles))
    meanings = sparse.csr_array((chances.astype(np.float32), (owner, synset)), shape=size) @ inventory.near_vectors
    of_source = incidence(source[firsts], np.arange(len(firsts)), (problem.contexts.shape[0], len(firsts)))
    rest = unit_rows((of_source @ meanings)[source[firsts]] - meanings)
    graded.append(_dots(rest, owner, inventory.near_vectors, synset))
    likely = chances > 0.3
    beside = incidence(source[likely], synset[likely], (problem.contexts.shape[0], size[1]))
    weights = np.ones(size[1], dtype=np.float32)
    graded.append(
        np.minimum(
            _shared(beside, source, inventory.links, synset, weights, source if problem.in_wordnet else synset), 2
        )
    )
    return np.array(_with_margins(problem, graded), dtype=np.float32).T


def chances_of(problem: Problem, scores: Floats) -> Floats:
    """A softmax over each word's senses."""
    firsts, owner = _firsts(problem)
    odds = np.exp(scores - np.maximum.reduceat(scores, firsts)[owner])
    shares: Floats = odds / np.add.reduceat(odds, firsts)[owner]
    return shares

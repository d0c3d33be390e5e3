"""WordNet as arrays, for choosing among a word's senses."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from kbuild.definitions.frames import Analysis
from kbuild.definitions.wordnet import HYPERNYM, WordNet
from kbuild.language.arrays import Floats, Ints, unit_rows
from kbuild.language.lexicon import lexicon

# A synset with more pointers than this, such as "person", says little about each neighbour.
_HUB = 40
_FRAMES_WITH_OBJECT = frozenset([5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31])


def inventory_tables(wordnet: WordNet) -> Analysis:
    """Rows of `synsets` are in the order of the synsets, and the other two tables refer to them by number."""
    synsets = wordnet.synsets
    pointers = [(start, symbol, end) for start, synset in enumerate(synsets) for symbol, end in synset.pointers]
    word_senses = []
    for sense in wordnet.senses:
        words = synsets[sense.synset].words
        place = [word.lower() for word in words].index(sense.lemma)
        is_name = sense.lemma not in words
        word_senses.append(
            (sense.lemma, sense.pos, sense.synset, sense.number, sense.count, place, len(words), is_name)
        )
    number = pl.Int32
    return {
        "synsets": pl.DataFrame(
            [(synset.lexfile, _transitivity(synset.frames)) for synset in synsets],
            {"lexfile": number, "transitivity": pl.Float32},
            orient="row",
        ),
        "pointers": pl.DataFrame(pointers, {"start": number, "symbol": pl.String, "end": number}, orient="row"),
        "word_senses": pl.DataFrame(
            word_senses,
            {"lemma": pl.String, "pos": pl.String}
            | dict.fromkeys(["synset", "number", "count", "place", "synonyms"], number)
            | {"is_name": pl.Boolean},
            orient="row",
        ),
    }


def _transitivity(frames: list[int]) -> float:
    """From -1 for a verb that never has an object to 1 for one that always has."""
    return sum(1 if frame in _FRAMES_WITH_OBJECT else -1 for frame in frames) / max(len(frames), 1)


def incidence(rows: Ints, columns: Ints, shape: tuple[int, int]) -> sparse.csr_array:
    """1 wherever a row and a column are paired, however often."""
    matrix = sparse.csr_array((np.ones(len(rows), dtype=np.float32), (rows, columns)), shape=shape)
    matrix.data[:] = 1
    return matrix


def bag_matrix(bags: pl.Series, vocabulary: pl.Enum) -> sparse.csr_array:
    words = bags.to_frame("word").with_row_index().explode("word")
    words = words.with_columns(pl.col("word").cast(vocabulary, strict=False).to_physical()).drop_nulls()
    return incidence(words["index"].to_numpy(), words["word"].to_numpy(), (len(bags), len(vocabulary.categories)))


def pick(matrix: sparse.csr_array, rows: Ints, columns: Ints) -> Floats:
    return np.asarray(matrix[rows, columns]).ravel() if len(rows) else np.zeros(0, dtype=np.float32)


@dataclass(frozen=True, slots=True)
class Inventory:
    """`own` has the words of each synset and its gloss; `near` counts them over the synsets that it points to."""

    word_senses: pl.DataFrame
    lexfiles: Ints
    transitivity: Floats
    parents: sparse.csr_array
    links: sparse.csr_array
    neighbours: sparse.csr_array
    vocabulary: pl.Enum
    rarity: Floats
    word_vectors: Floats
    own: sparse.csr_array
    near: sparse.csr_array
    own_vectors: Floats
    near_vectors: Floats

    @staticmethod
    def of(analysis: Analysis) -> "Inventory":
        bags, pointers = analysis["senses"]["bag"], analysis["pointers"]
        size = len(bags)

        def arcs(table: pl.DataFrame) -> sparse.csr_array:
            return incidence(table["start"].to_numpy(), table["end"].to_numpy(), (size, size))

        links = arcs(pointers)
        links = links.maximum(links.T).tocsr()
        is_small = (np.diff(links.indptr) <= _HUB).astype(np.float32)
        parents = arcs(pointers.filter(pl.col("symbol").is_in(HYPERNYM)))
        neighbours = (sparse.diags_array(is_small) @ links).maximum(parents).tocsr()

        vocabulary = pl.Enum(bags.explode().drop_nulls().unique().sort())
        own = bag_matrix(bags, vocabulary)
        near = (neighbours @ own).tocsr()
        near.sort_indices()
        rarity = np.log((size + 1) / own.sum(axis=0)).astype(np.float32) / np.float32(np.log(size + 1))
        word_vectors = lexicon().vectors_of(vocabulary.categories).astype(np.float32)
        # What all definitions have in common would make every pair of them look alike.
        centre = own.sum(axis=0) @ word_vectors / own.nnz
        word_vectors = (word_vectors - centre * word_vectors.any(axis=1, keepdims=True)) * rarity[:, None]
        own_vectors = unit_rows(own @ word_vectors)
        return Inventory(
            analysis["word_senses"],
            analysis["synsets"]["lexfile"].to_numpy(),
            analysis["synsets"]["transitivity"].to_numpy(),
            parents,
            links,
            neighbours,
            vocabulary,
            rarity,
            word_vectors,
            own,
            near,
            own_vectors,
            unit_rows(own_vectors + links @ own_vectors),
        )

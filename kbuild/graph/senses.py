"""What sets a term apart: its differentiae, and its contrast with another term."""

import math
from itertools import product

from kbuild.graph.database import Database, Row
from kbuild.graph.library import cypher

# How much a later sense, or a later reading of the spelling, must gain in likeness to be preferred.
_LATER_SENSE, _LATER_KEY = 0.15, 0.05


def differentia(database: Database, typed: str, keys: list[str]) -> list[Row]:
    """A row for each differentia of each sense: glossaries first, then by falling cue validity within a sense.

    A sense without any has one row, whose `role`, `subject`, `target` and `cue_validity` are None.
    """
    return database.read(cypher("queries/differentia"), term=_tidy(typed), keys=keys)


def contrast(database: Database, a: str, a_keys: list[str], b: str, b_keys: list[str]) -> list[Row]:
    """What marks each term off from the other, in the two senses that are most alike. `term` is the one it marks."""
    options = [
        database.read(cypher("queries/contrast_senses"), term=_tidy(typed), keys=keys)
        for typed, keys in ((a, a_keys), (b, b_keys))
    ]
    pairs = [(first, second) for first, second in product(*options) if first["sense"] != second["sense"]]
    if len(pairs) < len(options[0]) * len(options[1]):
        # The terms are synonyms. That one of them can also be a verb is no difference worth showing.
        pairs = [(first, second) for first, second in pairs if first["pos"] == second["pos"]]
    if not pairs:
        return []
    first, second = max(pairs, key=lambda pair: _fitness(*pair))
    rows = database.read(cypher("queries/contrast"), a=first["sense"], b=second["sense"])
    # An ancestor often repeats what its descendant has said.
    nearest: dict[tuple[object, ...], Row] = {}
    for row in rows:
        side = row.pop("side")
        nearest.setdefault((side, row["role"], row["target"], row["negated"]), {"term": (a, b)[side], **row})
    return list(nearest.values())


def _tidy(typed: str) -> str:
    return " ".join(typed.split())


def _fitness(first: Row, second: Row) -> tuple[bool, int, float]:
    """The same part of speech, then the user's own entries, then likeness weighed against how common the senses are."""
    above_first, above_second = ({key for key, _ in sense["ancestors"]} for sense in (first, second))
    likeness = 2 * len(above_first & above_second) / (len(above_first) + len(above_second))
    rarity = sum(_LATER_SENSE * math.log2(sense["number"]) + _LATER_KEY * sense["place"] for sense in (first, second))
    own_entries = [first["source"], second["source"]].count("glossary")
    return first["pos"] == second["pos"], own_entries, likeness - rarity

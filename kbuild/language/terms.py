"""Noun phrases, as spans of tokens. Patterns, lists and counts all use these."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from kbuild.language.arrays import Flags, Ints
from kbuild.language.tags import CONTINUES, OUTSIDE, Pos, Tags
from kbuild.language.tokens import Tokens

# A name's possessive is part of the term before one of these: Graves' disease, but not Darwin's house.
_EPONYMOUS = """
    disease syndrome palsy sarcoma lymphoma chorea thyroiditis anemia anaemia disorder ataxia aphasia ulcer tumor tumour
    law theorem lemma rule principle paradox conjecture equation constant inequality identity formula algorithm method
    test criterion number ratio razor dilemma reagent area capsule gland organ membrane layer patch fascia sign triangle
"""
_EPONYMOUS_FORMS = [word + ending for word in _EPONYMOUS.split() for ending in ("", "s")]
_LINKS = ["of", "for", "in", "on", "to", "at", "against", "with"]


@dataclass(frozen=True, slots=True)
class Terms:
    """Term i holds the tokens from start[i] up to stop[i], in order of appearance."""

    start: Ints
    stop: Ints
    head: Ints
    shares_head: Flags  # Its head is that of the next whole term.

    def __len__(self) -> int:
        return len(self.start)


class TermFinder:
    def __init__(self, tokens: Tokens) -> None:
        form = pl.col("form")
        self._first = np.zeros(len(tokens), bool)
        self._first[tokens.bounds[:-1]] = True
        self._word = tokens.are(form.str.contains(r"^[\p{L}\p{N}]") & ~form.str.contains("://", literal=True))
        self._after_article = np.roll(tokens.are(form.is_in(["a", "an", "An"])), 1)
        self._link = tokens.are(form.is_in(_LINKS))
        self._designator = tokens.are(form.str.contains(r"^(?:[A-Z]{1,2}[0-9]*|[IVX]+|[0-9.]+|[a-z])$"))
        possessive = tokens.are(form.is_in(["'s", "'"])) & ~tokens.spaced
        named = np.roll(tokens.are(form.str.contains(r"^\p{Lu}")), 1)
        self._eponyms = np.flatnonzero(possessive & named & np.roll(tokens.are(form.is_in(_EPONYMOUS_FORMS)), -1))
        self._eponyms = self._eponyms[self._eponyms < len(tokens) - 1]

    def find(self, tags: Tags) -> Terms:
        inside, continues = tags.chunk != OUTSIDE, tags.chunk == CONTINUES
        for offset in (-1, 0, 1):
            inside[self._eponyms + offset] = True
        continues[self._eponyms] = continues[self._eponyms + 1] = True
        begins = inside & (~continues | ~np.roll(inside, 1) | self._first)
        begins[self._disagreeing_heads(tags, begins, inside)] = True
        start = np.flatnonzero(begins)
        last = np.flatnonzero(inside & np.roll(begins | ~inside | self._first, -1))
        solid = self._word & ~self._link
        start, last = start + ~solid[start], last - ~solid[last]
        start, last = start[start <= last], last[start <= last]
        start, last = start[solid[start] & solid[last]], last[solid[start] & solid[last]]

        head = last - (self._designator[last] & (last > start))
        links = np.append(np.flatnonzero(self._link), len(inside))
        head = np.minimum(head, links[np.searchsorted(links, start)] - 1)
        nominal = ~np.isin(tags.pos[head], [Pos.PRONOUN, Pos.DETERMINER, Pos.CONJUNCTION, Pos.PREPOSITION])
        return Terms(start[nominal], last[nominal] + 1, head[nominal], tags.shares_head[last][nominal])

    def _disagreeing_heads(self, tags: Tags, begins: Flags, inside: Flags) -> Ints:
        """A plural cannot end a phrase that "a" opens, so it is a term of its own: "after a frost | leaves fall"."""
        ends = inside & ~begins & np.roll(begins | ~inside, -1)
        heads = np.flatnonzero(ends & (tags.pos == Pos.PLURAL) & (np.roll(tags.pos, 1) == Pos.NOUN))
        starts = np.flatnonzero(begins)
        return heads[self._after_article[starts[np.searchsorted(starts, heads) - 1]]]

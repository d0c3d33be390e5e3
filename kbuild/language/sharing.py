"""Shared heads that only the words' meanings show: "pork and beef sausages", but not "salt and olive oil"."""

from dataclasses import replace

import numpy as np
import polars as pl

from kbuild.language.arrays import Flags, Ints
from kbuild.language.lexicon import lexicon
from kbuild.language.tags import Pos, Tags
from kbuild.language.terms import Terms
from kbuild.language.tokens import Tokens

_ALIKE, _MORE_ALIKE = 0.55, 0.15  # Cosines.
_BARE_AFTER = [Pos.VERB, Pos.PARTICIPLE, Pos.PREPOSITION]


def with_shared_heads(terms: Terms, tokens: Tokens, tags: Tags, lexicon_rows: Ints) -> Terms:
    """A bare noun before "and" shares the next term's head if it is much more like that term's modifier.

    A singular count noun with no article can hardly stand alone, so it need only be more like the modifier.
    """
    length, joiner = terms.stop - terms.start, tokens.are(pl.col("form").is_in(["and", "or"]))
    first = np.flatnonzero((length[:-1] == 1) & (length[1:] == 2) & (terms.start[1:] == terms.stop[:-1] + 1))
    noun = terms.start[first]
    fits = joiner[noun + 1] & (tags.pos[noun] == Pos.NOUN) & (tags.pos[noun + 2] == Pos.NOUN)
    first, noun = first[fits], noun[fits]
    own, modifier, head = (lexicon().vectors[lexicon_rows[tokens.form[noun + gap]]] for gap in (0, 2, 3))
    to_modifier, to_head = (own * modifier).sum(axis=1), (own * head).sum(axis=1)
    shares = terms.shares_head.copy()
    needs_head = _is_counted(tokens.forms.gather(tokens.form[noun])) & np.isin(tags.pos[noun - 1], _BARE_AFTER)
    lead = np.where(needs_head, 0, _MORE_ALIKE)
    shares[first] |= (to_modifier > _ALIKE) & (to_modifier > to_head + lead) & (to_modifier < 0.999)
    return replace(terms, shares_head=shares)


def _is_counted(nouns: pl.Series) -> Flags:
    """Whether the plural is about as common as the singular. Rows of the lexicon are in order of frequency."""
    singular, plural = lexicon().rows(nouns), lexicon().rows(nouns + "s")
    return (plural > 0) & (plural < 2.5 * singular)

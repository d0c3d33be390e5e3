"""Gather what was extracted, defined and decided into numbered nouns, their co-occurrence and their is-a evidence."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from kbuild.model import Concept
from kbuild.score.nouns import defined_abbreviations, keep_fixed_hypernyms, noun_table, spell_out, use_counts, with_keys
from kbuild.score.own_terms import OwnTerms, own_terms
from kbuild.store.decisions import Decision

if TYPE_CHECKING:
    from kbuild.definitions.linking import Linked

NEIGHBOURS = 20  # The commonest that a noun keeps for expansion.
LIST_REACH = 20  # Two members of a list co-occur if they are no further apart than this.
ENDS = ["hyponym", "hypernym"]
_CORPUS, _GLOSSARY, _USER = range(3)  # Whose spelling names a noun.


@dataclass(frozen=True, slots=True)
class Materials:
    """All that the graph is made from. `scans` gives one stored table, shard by shard."""

    scans: Callable[[str], list[pl.LazyFrame]]
    documents: pl.DataFrame
    link: Callable[[dict[str, int]], "Linked | None"]
    concepts: Sequence[Concept]
    decisions: Sequence[Decision]
    own_keys: Sequence[str]
    paper: bool

    def table(self, name: str) -> pl.LazyFrame:
        pieces = self.documents.lazy().select("piece", "document")
        return pl.concat(self.scans(name)).join(pieces, on="piece", maintain_order="left").drop("piece")


@dataclass(frozen=True, slots=True)
class Gathered:
    """Nouns are numbered by their row in `nouns`, and the other tables use those numbers, apart from `aliases`."""

    nouns: pl.DataFrame
    aliases: pl.DataFrame
    links: pl.DataFrame
    near: pl.DataFrame
    stated: pl.DataFrame
    defined: pl.DataFrame
    heads: pl.DataFrame
    accepted: pl.DataFrame
    rejected: pl.DataFrame
    linked: "Linked | None"
    own: OwnTerms


def gather(materials: Materials) -> Gathered:
    abbreviations = defined_abbreviations(materials.table("abbreviations").collect())
    uses = use_counts(materials.table("terms"), abbreviations)
    lists = spell_out(materials.table("lists").collect(), "name", abbreviations)
    pairs = spell_out(
        spell_out(materials.table("pairs").collect(), "hyponym", abbreviations), "hypernym", abbreviations
    )
    if not materials.paper:
        pairs = keep_fixed_hypernyms(pairs, uses, materials.own_keys)

    def named(table: pl.DataFrame, column: str) -> pl.DataFrame:
        return table.select(name=column, key=f"{column}_key").unique()

    seen = pl.concat([named(lists, "name"), named(pairs, "hyponym"), named(pairs, "hypernym")])
    linked = materials.link(_counts_of(materials.own_keys, uses))
    glossary = linked.tables.nodes["Noun"].select("name", "key") if linked else seen.clear()
    has_own = materials.concepts or materials.decisions
    own = own_terms(materials.concepts, materials.decisions, set(pl.concat([seen, glossary])["key"]) if has_own else ())
    defined = (
        linked.isa
        if linked
        else pl.DataFrame(schema={**dict.fromkeys([*ENDS, "definition"], pl.String), "confidence": pl.Float64})
    )

    vouched = pl.concat([defined["hyponym"], defined["hypernym"], own.spellings["key"], pairs["hypernym_key"]])
    every = pl.concat([seen, glossary, own.spellings.select("name", "key")]).unique()
    compounds = every.filter(pl.col("key").is_in(vouched.implode()))
    used = seen.join(uses.filter(pl.col("count") > 1), on="name", how="semi")
    heads = _head_pairs(every.clear() if materials.paper else pl.concat([compounds, used]), every, uses)

    spellings = [(seen, _CORPUS), (named(heads, "hypernym"), _CORPUS), (glossary, _GLOSSARY), (own.spellings, _USER)]
    nouns = noun_table(pl.concat(t.select("key", "name", priority=pl.lit(p)) for t, p in spellings), uses, own.merged)
    nouns = nouns.filter(~pl.col("key").is_in(own.blocked))
    numbers = pl.Enum(nouns["key"])

    def numbered(table: pl.DataFrame, **columns: str) -> pl.DataFrame:
        """Swap keys for numbers, following merges, and drop the rows with a blocked noun or one noun twice."""
        keys = {
            new: pl.when(~pl.col(old).is_in(own.blocked)).then(old).replace(own.merged) for new, old in columns.items()
        }
        table = table.with_columns(
            **{new: key.cast(numbers, strict=False).to_physical().cast(pl.Int32) for new, key in keys.items()}
        )
        table = table.drop_nulls(list(columns))
        return table.filter(pl.col("hyponym") != pl.col("hypernym")) if len(columns) == 2 else table

    by_key, as_is = {end: f"{end}_key" for end in ENDS}, {end: end for end in ENDS}
    members = numbered(lists, noun="name_key")
    links, listed = _links(members), members.select("noun", "sentence").unique()["noun"].to_numpy()
    aliases = [abbreviations.select(key="long_key", alias="short"), own.aliases, *([linked.aliases] if linked else [])]
    aliases.append(every.filter(pl.col("key").is_in(list(own.merged))).select("key", alias="name"))
    return Gathered(
        nouns.with_columns(lists=np.bincount(listed, minlength=len(nouns))),
        pl.concat(aliases).with_columns(pl.col("key").replace(own.merged)).unique(),
        links,
        _nearest(links),
        _stated(numbered(pairs.with_columns(shortened=pl.col("hypernym") != pl.col("hypernym_phrase")), **by_key)),
        _defined(numbered(defined, **as_is)),
        numbered(heads, **by_key).select(ENDS).unique().sort(ENDS),
        numbered(own.accepted, **as_is).unique(maintain_order=True),
        numbered(own.rejected, **as_is).unique(),
        linked,
        own,
    )


def _counts_of(keys: Sequence[str], uses: pl.DataFrame) -> dict[str, int]:
    """Only names that start like one of the keys are worth spelling as keys."""
    starts = pl.Series(keys, dtype=pl.String).str.head(3).unique().implode()
    names = uses.filter(pl.col("name").str.head(3).str.to_lowercase().is_in(starts), pl.col("count") > 0)
    names = names.filter(pl.col("name").str.count_matches(" ", literal=True) < 5)
    counted = with_keys(names["name"]).join(names, on="name").filter(pl.col("key").is_in(list(keys)))
    return dict(counted.group_by("key").agg(pl.sum("count")).iter_rows())


def _head_pairs(compounds: pl.DataFrame, known: pl.DataFrame, uses: pl.DataFrame) -> pl.DataFrame:
    """Each common noun of several words with its longest ending that is a noun in its own right, or else its head."""
    plain = ~pl.col("key").str.contains(r"\.(?:name|abbr)$") & ~pl.col("name").str.contains(
        r" (?:of|and|in|for|on|to|the) |[^\w '-]"
    )
    rest = compounds.unique().filter(plain, pl.col("name").str.contains(" ", literal=True))
    rest = rest.select(hyponym_key="key", hypernym=pl.col("name").str.replace(r" [A-Z0-9]{1,3}$", ""), whole="name")
    terms = known.join(uses.filter(pl.col("alone") > 1), on="name", how="semi")["name"].implode()
    name, found = pl.col("hypernym"), []
    while True:
        done = (name != pl.col("whole")) & (name.is_in(terms) | ~name.str.contains(" ", literal=True))
        found.append(rest.filter(done))
        rest = rest.filter(~done).with_columns(name.str.replace(r"^\S+ ", ""))
        if rest.is_empty():
            heads = pl.concat(found).filter(name.str.contains(r"\p{Ll}{3}$"))
            keys = with_keys(heads["hypernym"]).rename({"name": "hypernym", "key": "hypernym_key"})
            return heads.join(keys, on="hypernym").filter(~pl.col("hypernym_key").str.ends_with(".name"))


def _links(members: pl.DataFrame) -> pl.DataFrame:
    """Each pair of nouns that are listed together, once, with the number of different sentences that do it."""
    numbered = members.select("sentence", "noun", run=pl.struct("document", "sentence", "list").rle_id())
    pairs = [numbered.select("sentence", noun="noun", other="noun").clear()]
    for gap in range(1, LIST_REACH + 1):
        shifted = numbered.with_columns(other=pl.col("noun").shift(gap), same=pl.col("run") == pl.col("run").shift(gap))
        low, high = pl.min_horizontal("noun", "other"), pl.max_horizontal("noun", "other")
        pairs.append(shifted.filter("same").select("sentence", noun=low, other=high))
        numbered = numbered.filter(pl.len().over("run") > gap + 1) if gap in (1, 3, 7) else numbered
    different = pl.concat(pairs).filter(pl.col("noun") != pl.col("other")).unique()
    return different.group_by("noun", "other").len("count").sort("noun", "other")


def _nearest(links: pl.DataFrame) -> pl.DataFrame:
    """Each noun's commonest neighbours, in order. Among equals, those that are listed more often come first."""
    both = pl.concat([links, links.select(noun="other", other="noun", count="count")])
    ranked = both.with_columns(weight=pl.sum("count").over("other"))
    ranked = ranked.sort("noun", "count", "weight", "other", descending=[False, True, True, False])
    return ranked.filter(pl.int_range(pl.len()).over("noun") < NEIGHBOURS).drop("weight")


def _stated(pairs: pl.DataFrame) -> pl.DataFrame:
    """One row a pair. A sentence that is repeated counts once, and for one document."""
    rows = pairs.with_columns(strength=(pl.col("stated") * pl.col("solid")).round(3))
    rows = rows.sort(
        *ENDS,
        "strength",
        "sentence",
        "document",
        "pattern",
        "hypernym_phrase",
        descending=[False, False, True, False, False, False, False],
    )
    return (
        rows.unique([*ENDS, "sentence"], keep="first", maintain_order=True)
        .group_by(ENDS, maintain_order=True)
        .agg(
            pl.first("solid", "shortened", "hypernym_phrase"),
            pl.max("stated"),
            pl.min("distance", "sentence_length"),
            pl.col("hyponym_plural", "hypernym_plural").any(),
            strength=pl.sum("strength").round(3),
            count=pl.len(),
            documents=pl.n_unique("document"),
            patterns=pl.col("pattern").unique(maintain_order=True),
            sentences=pl.col("sentence"),
        )
    )


def _defined(pairs: pl.DataFrame) -> pl.DataFrame:
    rows = pairs.sort(*ENDS, "confidence", "definition", descending=[False, False, True, False])
    return rows.group_by(ENDS, maintain_order=True).agg(
        pl.first("confidence", "definition"), count=pl.n_unique("definition")
    )

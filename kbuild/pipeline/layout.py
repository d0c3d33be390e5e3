"""Lay the scored taxonomy out as the nodes and edges of docs/graph.md."""

import numpy as np
import polars as pl

from kbuild.language.spelling import canonical, key_of
from kbuild.score.gather import Materials
from kbuild.score.taxonomy import Taxonomy
from kbuild.settings import Settings
from kbuild.tables import GraphTables


def _id(column: pl.Expr) -> pl.Expr:
    return column.reinterpret(signed=False).cast(pl.String)


def _gather_lists(numbers: pl.Series, values: pl.Series) -> pl.Series:
    rows = numbers.to_frame("number").with_row_index().explode("number", empty_as_null=True)
    lists = (
        rows.select("index", value=values.gather(rows["number"])).group_by("index", maintain_order=True).agg("value")
    )
    return lists.select(pl.when(numbers.is_not_null()).then("value")).to_series()


class Layout:
    def __init__(self, taxonomy: Taxonomy, materials: Materials, evidence: bool) -> None:
        self._taxonomy, self._materials, self._evidence = taxonomy, materials, evidence
        self._keys, self._names = taxonomy.gathered.nouns["key"], taxonomy.gathered.nouns["name"]
        used = taxonomy.known.select(sentence=pl.col("sentences").explode(empty_as_null=False)).drop_nulls()
        self._places = (
            materials.table("sentences")
            .join((used if evidence else used.clear()).lazy(), on="sentence", how="semi")
            .collect()
        )
        self._sentences = self._places.select("sentence", "text").unique("sentence").sort("sentence")

    def without_is_a(self) -> GraphTables:
        gathered, tables = self._taxonomy.gathered, GraphTables()
        if gathered.linked:
            tables = GraphTables(dict(gathered.linked.tables.nodes), dict(gathered.linked.tables.edges))
            tables.edges = {name: self._as_decided(edges) for name, edges in tables.edges.items()}
        tables.nodes["Noun"] = self._nouns()
        links = gathered.links
        tables.edges["CO_OCCURS_WITH"] = links.select(
            start=self._keys.gather(links["noun"]), end=self._keys.gather(links["other"]), count="count"
        )

        aliases = gathered.aliases.filter(pl.col("key").is_in(self._keys.implode())).sort("alias", "key")
        own_keys = pl.Series([key_of(canonical(alias)) for alias in aliases["alias"]], dtype=pl.String)
        aliases = aliases.with_columns(start="Alias:" + own_keys).filter(own_keys != pl.col("key"))
        tables.nodes["Alias"] = aliases.unique("start", keep="first").select(key="start", name="alias")
        tables.edges["ALIAS_OF"] = aliases.select("start", end="key").unique()

        sentence, document = "Sentence:" + _id(pl.col("sentence")), "Document:" + _id(pl.col("document"))
        documents = self._materials.documents.unique("document", keep="first").join(
            self._places, on="document", how="semi"
        )
        tables.nodes["Sentence"] = self._sentences.select("text", key=sentence, id=_id(pl.col("sentence")))
        tables.nodes["Document"] = documents.select("id", "path", key=document)
        tables.edges["IN"] = (
            self._places.select("sentence", "document").unique().sort("sentence").select(start=sentence, end=document)
        )
        return tables

    def _as_decided(self, edges: pl.DataFrame) -> pl.DataFrame:
        own, ends = self._taxonomy.gathered.own, pl.col("start", "end")
        if not own.merged and not own.blocked:
            return edges
        return edges.with_columns(ends.replace(own.merged)).filter(~pl.any_horizontal(ends.is_in(own.blocked)))

    def _nouns(self) -> pl.DataFrame:
        gathered, vectors = self._taxonomy.gathered, self._taxonomy.meanings.lsa
        near = (
            gathered.near.select("noun", neighbours=self._keys.gather(gathered.near["other"]))
            .group_by("noun")
            .agg("neighbours")
        )
        spellings = gathered.nouns.select("key", alias="spellings").explode("alias", empty_as_null=False)
        aliases = (
            pl.concat([spellings, gathered.aliases])
            .unique()
            .join(gathered.nouns, left_on=["key", "alias"], right_on=["key", "name"], how="anti")
        )
        concepts = gathered.own.concepts.with_columns(pl.col("key").replace(gathered.own.merged))
        nouns = gathered.nouns.select("key", "name", "count", "lists", noun=pl.int_range(pl.len(), dtype=pl.Int32))
        for extra, on in [
            (near, "noun"),
            (aliases.group_by("key").agg(aliases=pl.col("alias").sort()), "key"),
            (concepts.group_by("key").agg(pl.col("identifier", "definition").min()), "key"),
        ]:
            nouns = nouns.join(extra, on=on, how="left", maintain_order="left")
        stored = pl.Series("lsa_vector", vectors).set(~pl.Series(np.asarray(vectors.any(axis=1))), None)
        return nouns.drop("noun").with_columns(pl.col("aliases").fill_null([]), stored)

    def is_a(self, edges: pl.DataFrame, settings: Settings) -> dict[str, pl.DataFrame]:
        """cypher/filter decides each edge's type. Starting on the right side saves it the work of moving them."""
        quoted = edges.with_columns(sentence=pl.col("sentences").list.first())
        quoted = quoted.join(self._sentences, on="sentence", how="left", maintain_order="left").sort(
            "hyponym", "hypernym"
        )
        table = quoted.select(
            *("source", "confidence", "lsa", "filter_lsa", "patterns", "hyponym_sense", "hypernym_sense", "held"),
            start=self._keys.gather(quoted["hyponym"]),
            end=self._keys.gather(quoted["hypernym"]),
            count=pl.col("count").cast(pl.Int64),
            example=pl.when(self._evidence).then(pl.coalesce("definition", "text")),
            sentence_ids=pl.when(self._evidence).then(pl.col("sentences").list.eval(_id(pl.element()))),
            seeds=_gather_lists(quoted["seeds"], self._names) if "seeds" in quoted.columns else None,
        )
        scores = (pl.col("confidence") >= settings.min_confidence) & (
            pl.col("filter_lsa").fill_null(1) >= settings.min_lsa
        )
        passes = pl.col("held").is_null() & ((pl.col("source") == "user") | scores)
        return {"HYPONYM_OF": table.filter(passes), "MAYBE_HYPONYM_OF": table.filter(~passes)}

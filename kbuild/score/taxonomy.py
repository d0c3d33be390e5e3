"""Score the is-a edges of every source, choose seeds for expansion, and settle cycles and senses."""

import numpy as np
import polars as pl

from kbuild.language.arrays import Flags, Floats
from kbuild.score.background import Background, cells
from kbuild.score.confidence import IDIOM_CONFIDENCE, ends, head_inputs, idioms, inferred_inputs, predict, stated_inputs
from kbuild.score.cycles import against_the_order, cycle_closers
from kbuild.score.gather import ENDS, Gathered
from kbuild.score.lsa import WordSpace
from kbuild.score.meanings import cosines, meanings_of, phase_two
from kbuild.score.senses import LIKELY, join_senses, mark_senses

SOURCES = ["user", "definition", "pattern", "head", "expansion"]  # Strongest first.
SEED_CONFIDENCE = 0.7
WORTH_PROPOSING = 0.5
_EXPLAINED_OTHERWISE = 0.6  # The most confidence that such a proposal gets.


class Taxonomy:
    """`known` has the edges that need no expansion, and expansion does not change them. Nouns are numbers.

    An edge has its scores, its senses and the reason that it is `held`, if any.
    """

    def __init__(self, gathered: Gathered, space: WordSpace, paper: bool) -> None:
        self.gathered, self._space, self._paper = gathered, space, paper
        self.meanings = meanings_of(gathered.nouns["name"], space)
        sure = [gathered.defined.select(*ENDS, strength="confidence"), gathered.accepted.select(*ENDS, strength=2.0)]
        evidence = [gathered.stated.select(*ENDS, "strength", "solid"), *(t.with_columns(solid=1.0) for t in sure)]
        unopposed = pl.concat(evidence, how="vertical_relaxed").join(
            gathered.rejected, on=ENDS, how="anti", maintain_order="left"
        )
        self.background = Background(gathered.nouns, self.meanings, unopposed, gathered.near)
        self.known = self._settled(self._known_edges())

    def _known_edges(self) -> pl.DataFrame:
        gathered, background = self.gathered, self.background
        stated = gathered.stated.with_columns(confidence=predict("pattern", stated_inputs(gathered.stated, background)))
        is_idiom = gathered.nouns["key"].is_in(idioms()).to_numpy()[ends(gathered.heads)[0]]
        heads = np.where(is_idiom, IDIOM_CONFIDENCE, predict("head", head_inputs(gathered.heads, background)))
        supports = [
            gathered.accepted.with_row_index("precedence").with_columns(confidence=1.0),
            gathered.defined,
            stated.select(*ENDS, "confidence", "count", "patterns", "sentences", "hypernym_phrase"),
            gathered.heads.with_columns(confidence=heads),
        ]
        sourced = [table.with_columns(source=pl.lit(source)) for table, source in zip(supports, SOURCES, strict=False)]
        edges = pl.concat(sourced, how="diagonal_relaxed").with_columns(pl.col("confidence").cast(pl.Float64).round(3))
        texts = pl.col("precedence", "definition", "hypernym_phrase").drop_nulls().first()
        merged = edges.group_by(ENDS).agg(pl.first("source"), pl.max("confidence"), pl.sum("count"), texts)
        merged = merged.join(stated.select(*ENDS, "patterns", "sentences"), on=ENDS, how="left")
        rejected = gathered.rejected.with_columns(held=pl.lit("rejected"))
        return merged.join(rejected, on=ENDS, how="left")

    def _settled(self, edges: pl.DataFrame) -> pl.DataFrame:
        order = ["precedence", -pl.col("confidence"), -pl.col("count").cast(pl.Int64), *ENDS]
        edges = self._with_lsa(edges.sort(order, nulls_last=True))
        # The paper only ranks stated pairs by LSA.
        edges = edges.with_columns(filter_lsa=pl.when(not self._paper).then("lsa"))
        undecided = edges.filter(pl.col("held").is_null())
        closes = cycle_closers(*ends(undecided), undecided["confidence"].to_numpy() >= LIKELY)
        return mark_senses(_held_for_cycles(edges, closes), self.background)

    def _with_lsa(self, edges: pl.DataFrame) -> pl.DataFrame:
        below, above = ends(edges)
        return edges.with_columns(lsa=_rounded(cosines(self.meanings.lsa, below, self.meanings.lsa, above)))

    def seeds(self) -> pl.DataFrame:
        """The edges that expansion starts from. They do not depend on the thresholds."""
        trusted = (
            pl.col("source") != "head"
            if self._paper
            else (pl.col("confidence") >= SEED_CONFIDENCE) & (pl.col("source") != "head")
        )
        seeds = self.known.filter(trusted, pl.col("held").is_null())
        return seeds.filter(self.background.listed[ends(seeds)[0]] > 0)

    def candidates(self, proposals: pl.DataFrame) -> pl.DataFrame:
        """One row a new pair. `proposals` has one for each `seed` that led to it, with the `affinity`."""
        new = proposals.join(self.known, on=ENDS, how="anti").filter(pl.col("hyponym") != pl.col("hypernym"))
        about_seeds = self.known.select(
            "hypernym", "hypernym_phrase", "hypernym_sense", seed="hyponym", seed_confidence="confidence"
        )
        new = new.join(about_seeds, on=["seed", "hypernym"])
        below, seed, background = ends(new)[0], new["seed"].to_numpy(), self.background
        together = cells(background.near, seed, below)
        new = new.with_columns(
            together=together,
            nearest_seed=np.nan_to_num(cosines(self.meanings.general, below, self.meanings.general, seed)),
            seed_share=together / (background.listed[seed] + 1),
        )
        new = new.sort(*ENDS, "together", "seed_confidence", "seed", descending=[False, False, True, True, False])
        new = new.group_by(ENDS, maintain_order=True).agg(
            pl.max("affinity", "nearest_seed", "seed_share"),
            pl.first("seed", "seed_confidence", "hypernym_phrase", "hypernym_sense"),
            seeds=pl.col("seed"),
        )
        stated = self.known.filter(pl.col("source") != "head")
        classes = stated.group_by("hypernym").agg(class_confidence=pl.mean("confidence").round(4))
        new = new.join(classes, on="hypernym", maintain_order="left")
        phrases = new["hypernym_phrase"].fill_null(self.gathered.nouns["name"].gather(new["hypernym"]))
        vectors = self.meanings.lsa
        scores = [
            phase_two(vectors[part["seed"].to_numpy()], part["phrase"], vectors[ends(part)[0]], self._space)
            for part in new.with_columns(phrase=phrases).iter_slices(20_000)
        ]
        return new.with_columns(filter_lsa=np.concatenate([np.zeros(0, np.float32), *scores]))

    def inferred(self, proposals: pl.DataFrame) -> pl.DataFrame:
        """The edges that expansion adds. Each means its hypernym in the sense that its seed does."""
        new = self.candidates(proposals)
        confidence = predict("expansion", inferred_inputs(new, self.background))
        confidence = np.where(self._explained_otherwise(new), np.minimum(confidence, _EXPLAINED_OTHERWISE), confidence)
        edges = new.select(
            *(*ENDS, "seeds", "hypernym_sense"),
            source=pl.lit("expansion"),
            count=0,
            filter_lsa=_rounded(new["filter_lsa"].to_numpy()),
            confidence=_rounded(confidence),
        )
        edges = edges.filter(pl.col("confidence") >= (0 if self._paper else WORTH_PROPOSING))
        edges = edges.join(self.gathered.rejected.with_columns(held=pl.lit("rejected")), on=ENDS, how="left")
        edges = self._with_lsa(edges.sort(-pl.col("confidence"), *ENDS))
        firm, added = (some.filter(pl.col("held").is_null()).select(ENDS) for some in (self.known, edges))
        closes = against_the_order(*ends(pl.concat([firm, added])), np.arange(len(firm) + len(added)) < len(firm))
        edges = join_senses(_held_for_cycles(edges, closes[len(firm) :]), self.known, self.background)
        return pl.concat([self.known.clear(), edges], how="diagonal_relaxed")

    def _explained_otherwise(self, new: pl.DataFrame) -> Flags:
        """A noun and its only seed may be listed together as members of another class, which the text gives the noun.

        That is the likelier story if the other class suits the two of them better.
        """
        rivals = self.seeds().select("hyponym", rival="hypernym")
        rows = new.with_row_index().filter(pl.col("seeds").list.len() == 1).join(rivals, on="hyponym")
        noun, seed, above, rival = (rows[name].to_numpy() for name in ("hyponym", "seed", "hypernym", "rival"))
        plausible, heads = self.background.plausibility.of, self.meanings.head_row
        better = plausible(noun, rival) + plausible(seed, rival) > plausible(noun, above) + plausible(seed, above)
        return np.isin(np.arange(len(new)), rows["index"].to_numpy()[better & (heads[rival] != heads[above])])


def _rounded(scores: Floats) -> pl.Series:
    return pl.Series(scores).cast(pl.Float64).fill_nan(None).round(3)


def _held_for_cycles(edges: pl.DataFrame, closes: Flags) -> pl.DataFrame:
    """`closes` has a flag for each edge that is not held yet."""
    return edges.with_columns(edges["held"].clone().scatter(edges["held"].is_null().arg_true().filter(closes), "cycle"))

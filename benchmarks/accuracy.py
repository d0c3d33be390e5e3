"""Measure is-a accuracy beside the peer and the paper's settings: python -m benchmarks.accuracy SHARED

Random samples are graded in benchmarks/grades.tsv. Pairs that are drawn but not graded there are written to
ungraded.tsv, shuffled and without their scores, and their rows are left out until they are.
"""

import argparse
import hashlib
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from benchmarks.peer import Row, records, run_peer, scorer
from kbuild import KnowledgeBase, stated_pairs
from kbuild.runtime.resources import wordnet
from training.edge_labels import RIGHT, read_grades

CORPORA = {"textbooks": "textbooks/*.jsonl.gz", "wikipedia": "wikipedia/part-0.jsonl.gz"}
EDGES = """
MATCH (a:Noun)-[e:HYPONYM_OF|MAYBE_HYPONYM_OF]->(b)
RETURN a.name AS hyponym, b.name AS hypernym, e.example AS sentence, e.source AS source, e.confidence AS confidence,
       e:HYPONYM_OF AS kept
"""
PATHS = """
MATCH (a:Noun)-[lower:HYPONYM_OF]->()-[upper:HYPONYM_OF]->(b)
WHERE lower.hypernym_sense = upper.hyponym_sense AND NOT (a)-[:HYPONYM_OF]->(b)
RETURN DISTINCT a.name AS hyponym, b.name AS hypernym
"""


def pair_of(row: Row) -> tuple[str, str]:
    return " ".join(row["hyponym"].split()), " ".join(row["hypernym"].split())


def by_chance(pair: tuple[str, str]) -> bytes:
    return hashlib.sha256(repr(pair).encode()).digest()


class Judge:
    def __init__(self) -> None:
        self._grades = {(a, b): grade for a, b, grade in read_grades(Path(__file__).with_name("grades.tsv")).rows()}
        self._ungraded: dict[tuple[str, str], str] = {}

    def show(self, title: str, rows: Iterable[Row], size: int) -> None:
        different = {pair_of(row): row for row in rows}
        drawn = sorted(different, key=by_chance)[:size]
        missing = [pair for pair in drawn if pair not in self._grades]
        self._ungraded |= {pair: " ".join((different[pair].get("sentence") or "").split()) for pair in missing}
        if missing or not drawn:
            print(f"  {title:34} {len(different):7,}; {len(missing)} of the sample are not graded")
            return
        share = sum(self._grades[pair] >= RIGHT for pair in drawn) / len(drawn)
        scores = [different[pair].get("confidence") for pair in drawn]
        mean = "" if None in scores else f"; mean confidence {sum(scores) / len(scores):.2f}"
        right = f"{share:.3f} of {len(drawn)} right, so about {share * len(different):,.0f}"
        print(f"  {title:34} {len(different):7,}; {right}{mean}")

    def write_ungraded(self) -> None:
        if self._ungraded:
            lines = (f"{a}\t{b}\t{self._ungraded[a, b]}\n" for a, b in sorted(self._ungraded, key=by_chance))
            Path("ungraded.tsv").write_text("".join(lines), encoding="utf-8")


def sentences(shared: Path) -> None:
    score = scorer(shared, "sentences")
    for name in ("sentences", "hard-cases"):
        file = shared / f"data/gold/{name}.jsonl"
        gold = list(records(file))
        print(f"gold/{name}.jsonl")
        for system, pairs in [
            ("kbuild", list(stated_pairs(file))),
            ("paper preset", list(stated_pairs(file, preset="paper"))),
            ("peer", run_peer(shared, gold)[0]),
            ("peer, extended", run_peer(shared, gold, "--extended")[0]),
        ]:
            figures = "  ".join(f"{measure} {value:.3f}" for measure, value in score(gold, pairs).items())
            flawless = sum(_is_flawless(score, row, pairs) for row in gold)
            print(f"  {system:15} {figures}  no error in {flawless} of {len(gold)}")


def _is_flawless(score: Callable[..., Row], row: Row, pairs: Sequence[Row]) -> bool:
    own = [pair for pair in pairs if pair["document"] == row["id"]]
    return set(score([row], own).values()) == {1} if row["pairs"] else not own


def corpus(shared: Path, name: str, judge: Judge) -> None:
    files, score = sorted((shared / "data/corpora").glob(CORPORA[name])), scorer(shared, "wordnet")
    print(name)
    with tempfile.TemporaryDirectory() as folder:
        kb = KnowledgeBase(Path(folder, "kb"))
        try:
            for preset in ("default", "paper"):
                kb.build(*files, preset=preset)
                edges = kb.query(EDGES)
                kept = [edge for edge in edges if edge["kept"]]
                print(f"  {preset}: WordNet, direct edges {score(kept, str(wordnet()))}")
                stated = [edge for edge in kept if edge["source"] == "pattern"]
                print(f"  {preset}: WordNet, stated edges {score(stated, str(wordnet()))}")
                for source, size in [("pattern", 200), ("head", 100), ("expansion", 200)]:
                    judge.show(f"{preset}: {source} edges", [edge for edge in kept if edge["source"] == source], size)
                judge.show(f"{preset}: two-step paths", kb.query(PATHS), 100)
                for band in range(5) if preset == "default" else []:
                    inside = [edge for edge in edges if min(int(edge["confidence"] * 5), 4) == band]
                    judge.show(f"{preset}: confidence {band / 5} to {(band + 1) / 5}", inside, 60)
        finally:
            kb.stop()
    pairs, _ = run_peer(shared, records(*files))
    print(f"  peer: WordNet {score(pairs, str(wordnet()))}")
    judge.show("peer: pairs", pairs, 200)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--corpus", choices=CORPORA, action="append", help="By default, both.")
    arguments, judge = parser.parse_args(), Judge()
    sentences(arguments.shared)
    for name in arguments.corpus or CORPORA:
        corpus(arguments.shared, name, judge)
    judge.write_ungraded()


if __name__ == "__main__":
    main()

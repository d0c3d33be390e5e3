import pytest

from kbuild.errors import InputError, UnknownTermError
from tests import texts
from tests.graphs import assert_same_graph, names, whole_graph


def test_decisions_outlast_builds_and_filters_and_can_be_undone(kb):
    kb.build(texts=[texts.METALS])
    kb.build(texts=[texts.ANIMALS])
    before = whole_graph(kb)
    decisions = [
        ("accept", "Gold", "metals"),
        ("reject", "tin", "metal"),
        ("merge", "duck", "heron"),
        ("block", "zinc"),
    ]
    kb.decide(decisions)
    assert (kb.path / "decisions.txt").read_text().splitlines()[-2:] == ["merge duck -> heron", "block zinc"]
    kb.build(texts=["Metals such as tin and zinc melt easily."], name="more")
    kb.filter(min_confidence=0)
    assert not {"tin", "zinc"} & names(kb.hyponyms("metal"))
    assert kb.why("tin", "metal")[0]["held"] == "rejected"
    assert kb.find("ducks")["name"] == "heron"
    with pytest.raises(UnknownTermError):
        kb.find("zinc")
    kb.filter(min_confidence=1, min_lsa=1)
    assert [row["name"].lower() for row in kb.hyponyms("metal")] == ["gold"]

    kb.filter(min_confidence=0.7, min_lsa=-0.2)
    kb.remove("more")
    kb.decide(decisions, undo=True)
    assert_same_graph(before, whole_graph(kb))


def test_accepted_pairs_seed_expansion_and_rejected_ones_never_do(kb):
    kb.build(texts=[texts.SPICES])
    kb.reject("clove", "spice")
    assert not kb.hyponyms("spice", min_confidence=0)
    kb.accept("nutmeg", "seasoning")
    assert kb.why("cinnamon", "seasoning")[0]["seeds"] == ["nutmeg"]


def test_the_file_may_be_edited_by_hand(kb):
    kb.build(texts=[texts.METALS])
    file = kb.path / "decisions.txt"
    file.write_text("# mine\r\nREJECT  Tin<metals\r\n", encoding="utf-16")
    kb.load()
    assert "tin" not in names(kb.hyponyms("metal"))
    file.write_text("tin is no metal\n")
    with pytest.raises(InputError, match="Line 1"):
        kb.load()


def test_review_shows_undecided_edges_with_their_grounds(kb):
    kb.build(texts=[texts.METALS, "Delays arise from factors such as rain and traffic."])
    first = next(row for row in kb.review() if row["source"] == "pattern")
    assert first["example"]
    kb.reject(first["hyponym"], first["hypernym"])
    assert (first["hyponym"], first["hypernym"]) not in [(row["hyponym"], row["hypernym"]) for row in kb.review()]


def test_an_imported_taxonomy_wins_and_its_terms_are_read_whole(kb, tmp_path):
    kb.build(texts=[texts.METALS, "The pub serves drinks such as gin and tonic."])
    file = tmp_path / "own.csv"
    file.write_text("id,term,parent\nT1,copper,\nT2,metal,copper\nT3,unobtainium,metal\nT4,gin and tonic,\n")
    assert kb.import_taxonomy(file).concepts == 4
    assert kb.why("copper", "metal")[0]["held"] == "cycle"
    assert kb.query("MATCH (n {identifier: 'T3'})-[:HYPONYM_OF]->(m) RETURN m.name AS name") == [{"name": "metal"}]
    assert names(kb.hyponyms("drink", min_confidence=0)) == {"gin and tonic"}

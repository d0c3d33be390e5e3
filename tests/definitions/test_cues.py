import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbuild.definitions.cues import cue_validities

PARENTS = {"beagle": "hound", "basset": "hound", "hound": "dog", "spaniel": "dog", "dog": "animal", "hare": "animal"}
FEATURES = {"beagle": ["ear", "coat"], "basset": ["ear", "leg"], "spaniel": ["ear", "coat"], "hare": ["ear"]}


def validities(features, parents, counts):
    rows = [(node, "part", target, False) for node, targets in features.items() for target in targets]
    table = cue_validities(
        pl.DataFrame(rows, ["node", "role", "target", "negated"], orient="row"),
        pl.DataFrame({"node": list(features), "pos": "noun"}),
        pl.DataFrame(list(parents.items()), {"node": pl.String, "ancestor": pl.String}, orient="row"),
        pl.DataFrame(list(counts.items()), {"node": pl.String, "count": pl.Int64}, orient="row"),
    )
    return {(node, target): value for node, target, value in table.select("node", "target", "cue_validity").rows()}


def test_the_worked_example_of_the_manual():
    # Hound scores 3 + 1, dog (41 + 1) / 2 and animal (67 + 1) / 4, so the hounds contrast with all dogs.
    found = validities(FEATURES, PARENTS, {"hound": 3, "dog": 41, "animal": 67})
    assert [found["basset", "leg"], found["beagle", "coat"], found["beagle", "ear"]] == pytest.approx([1, 1 / 2, 1 / 3])
    assert found["hare", "ear"] == 1 / 4


@pytest.mark.parametrize(("counts", "expected"), [({}, 1 / 2), ({"dog": 9}, 1 / 3), ({"dog": 9, "animal": 99}, 1 / 4)])
def test_a_commoner_ancestor_widens_the_contrast(counts, expected):
    assert validities(FEATURES, PARENTS, counts)["beagle", "ear"] == pytest.approx(expected)


def test_a_concept_without_siblings_contrasts_with_its_whole_part_of_speech():
    assert validities({"beagle": ["ear"], "jug": ["ear"]}, {"beagle": "hound"}, {})["beagle", "ear"] == 1 / 2


NODES = st.sampled_from("abcdef")
SOME_FEATURES = st.dictionaries(NODES, st.lists(st.sampled_from("xyz"), min_size=1), min_size=1)


@given(SOME_FEATURES, st.dictionaries(NODES, NODES), st.dictionaries(NODES, st.integers(0, 50)))
def test_in_any_hierarchy_it_is_at_least_the_share_among_all_concepts(features, parents, counts):
    found = validities(features, parents, counts)
    everywhere = [target for targets in features.values() for target in targets]
    for node, targets in features.items():
        for target in targets:
            assert targets.count(target) / everywhere.count(target) <= found[node, target] <= 1

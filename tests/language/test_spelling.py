import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbuild.language.inflection import singular
from kbuild.language.spelling import canonical, key_of, lookup_keys
from kbuild.language.tokens import tokenise

PLURALS = """
    spices:spice taxes:tax lenses:lens berries:berry mice:mouse analyses:analysis viruses:virus algae:alga
    firemen:fireman bacteria:bacterium leaves:leaf cookies:cookie tomatoes:tomato CPUs:CPU T-cells:T-cell
"""
words = st.text("abcdeilnorstu", min_size=3, max_size=9)


@pytest.mark.parametrize("pair", PLURALS.split())
def test_plurals_become_singular(pair):
    plural, expected = pair.split(":")
    assert singular(plural) == expected


@pytest.mark.parametrize("word", ["measles", "lens", "species", "AIDS", "physics", "gas", "specimen", "diabetes"])
def test_what_only_looks_plural_is_left(word):
    assert singular(word) == word


@pytest.mark.parametrize(
    "spellings",
    [("colour", "color"), ("anaemia", "anemia"), ("non-metal", "nonmetal"), ("sea-bird", "sea bird"), ("café", "cafe")],
)
def test_variants_share_a_key(spellings):
    assert len(set(map(key_of, spellings))) == 1


@pytest.mark.parametrize("spellings", [("Turkey", "turkey"), ("AIDS", "aids"), ("C", "C++"), ("four", "for")])
def test_different_terms_do_not(spellings):
    assert len(set(map(key_of, spellings))) == 2


@given(st.lists(words, min_size=1, max_size=3), st.sampled_from([str.lower, str.title, str.upper]))
def test_a_term_is_found_in_any_letter_case(parts, recase):
    term = " ".join(parts)
    assert key_of(canonical(term)) in lookup_keys(f" {recase(term)}  ")


@given(st.lists(st.text("ab Z9.,;'()-\né", max_size=40), max_size=4))
def test_tokens_lose_nothing_but_spaces(texts):
    tokens = tokenise(texts)
    assert "".join(tokens.forms.gather(tokens.form)) == "".join("".join(texts).split())

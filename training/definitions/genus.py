"""Trains the genus ranker on WordNet itself: a candidate is right if it names an ancestor of the defined synset."""

from collections.abc import Sequence

from kbuild.definitions.reading import Reading
from kbuild.definitions.wordnet import WordNet
from training.definitions.fitting import Arrays, Recipe, fit_ranker

RECIPE = Recipe(width=16, min_weight=5, epochs=4, rate=0.01)


def ancestor_names(wordnet: WordNet, synset: int) -> dict[str, int]:
    """Each name of each ancestor, in lower case, with the rank of the nearest ancestor that has it."""
    ranked = reversed(list(enumerate(wordnet.ancestors(synset))))
    return {word.lower(): rank for rank, ancestor in ranked for word in wordnet.synsets[ancestor].words}


def train(readings: Sequence[Reading], wordnet: WordNet) -> Arrays:
    position = {synset.id: index for index, synset in enumerate(wordnet.synsets)}
    groups, right = [], []
    for reading in readings:
        names = ancestor_names(wordnet, position[reading.definition.id])
        named = [candidate for candidate in reading.candidates if candidate.term.lower() in names]
        if named and len(reading.candidates) > 1:
            # Where a phrase and its head are both right, the phrase says more. So does the first clause.
            named = [candidate for candidate in named if candidate.place != "implied"] or named
            phrases = {candidate.token for candidate in named if candidate.is_phrase}
            best = [c for c in named if (c.is_phrase or c.token not in phrases) and c.clause == named[0].clause]
            groups.append(reading.genus_cases())
            right.append([candidate in best for candidate in reading.candidates])
    return fit_ranker(groups, right, [1] * len(groups), RECIPE)

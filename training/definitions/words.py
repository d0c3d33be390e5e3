"""Builds the table of words from WordNet."""

import math
from collections import Counter
from pathlib import Path

import numpy as np

from kbuild.definitions.wordnet import WordNet
from kbuild.definitions.words import PARTS_OF_SPEECH, pack
from training.definitions.fitting import Arrays

# A class is the nearest ancestor with at least this many descendants.
CLASS_SIZES = {"noun": (900, 90), "verb": (120, 20)}
EXCEPTIONS = {"noun": "noun.exc", "verb": "verb.exc", "adjective": "adj.exc"}


def synset_classes(wordnet: WordNet) -> list[list[int]]:
    """For each synset, its lexicographer file and the numbers of its broad and narrow class.

    An adjective takes the classes of the noun that it pertains to or measures, else those of its cluster's head.
    """
    lines = [[index, *wordnet.ancestors(index)] for index in range(len(wordnet.synsets))]
    sizes = Counter(node for line in lines for node in line)
    numbers = {-1: 0}
    classes = []
    for synset, line in zip(wordnet.synsets, lines, strict=True):
        nodes = [next((n for n in line if sizes[n] >= size), -1) for size in CLASS_SIZES.get(synset.pos, (2, 2))]
        if synset.pos == "adjective":
            head = next((to for symbol, to in synset.pointers if symbol == "&" and synset.is_satellite), line[0])
            nouns = [to for symbol, to in wordnet.synsets[head].pointers if symbol in ("\\", "=")]
            noun_line = lines[nouns[0]] if nouns else []
            nodes = [next((n for n in noun_line if sizes[n] >= size), -1) for size in CLASS_SIZES["noun"]]
            if len(wordnet.synsets[head].pointers) >= 12:
                nodes[1] = head
        classes.append([synset.lexfile, *(numbers.setdefault(node, len(numbers)) for node in nodes)])
    return classes


def build(wordnet: WordNet, folder: Path) -> Arrays:
    classes_of_synset = synset_classes(wordnet)
    rows = {lemma: row for row, lemma in enumerate(sorted({sense.lemma for sense in wordnet.senses}))}
    counts = np.zeros((4, len(rows)))
    classes = np.zeros((4, 3, len(rows)), dtype=np.uint16)
    names = np.zeros(len(rows), dtype=bool)
    common = {word for synset in wordnet.synsets for word in synset.words if word.islower()}
    for sense in wordnet.senses:
        pos, row = PARTS_OF_SPEECH.index(sense.pos), rows[sense.lemma]
        counts[pos, row] += sense.count + 1
        names[row] = sense.lemma not in common
        if sense.number == 1:
            classes[pos, :, row] = classes_of_synset[sense.synset]
    weights = np.vectorize(lambda count: 1 + round(math.log2(count)) if count else 0)(counts).astype(np.uint8)
    irregular = [
        f"{form}\t{pos}\t{lemma}"
        for pos, name in EXCEPTIONS.items()
        for form, lemma, *_ in map(str.split, (folder / name).read_text(encoding="utf-8").splitlines())
        if "_" not in form
    ]
    return {
        "lemmas": pack(list(rows)),
        "weights": weights,
        "classes": classes,
        "names": names,
        "irregular": pack(irregular),
    }

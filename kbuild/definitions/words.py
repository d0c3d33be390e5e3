"""What is known of English words before any source is read: parts of speech, lemmas and WordNet classes."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from kbuild.language.arrays import load_model
from kbuild.language.inflection import singular

PARTS_OF_SPEECH = ("noun", "verb", "adjective", "adverb")
_ENDINGS = {
    "noun": [("s", ""), ("es", ""), ("ies", "y"), ("men", "man"), ("ae", "a")],
    "verb": [("s", ""), ("ies", "y"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")],
    "adjective": [("er", ""), ("est", ""), ("er", "e"), ("est", "e")],
    "adverb": [],
}


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def pack(strings: list[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(strings).encode(), dtype=np.uint8)


def unpack(array: NDArray[np.generic]) -> list[str]:
    return array.tobytes().decode().split("\n")


@dataclass(frozen=True, slots=True)
class Words:
    """`weights` grow with the log of a lemma's frequency in each part of speech, and are 0 where it has none."""

    rows: dict[str, int]
    weights: dict[str, list[int]]
    classes: NDArray[np.generic]
    names: list[bool]
    irregular: dict[tuple[str, str], str]


@cache
def _words() -> Words:
    arrays = load_model("definitions/words")
    forms = (line.split("\t") for line in unpack(arrays["irregular"]))
    return Words(
        {lemma: row for row, lemma in enumerate(unpack(arrays["lemmas"]))},
        dict(zip(PARTS_OF_SPEECH, arrays["weights"].tolist(), strict=True)),
        arrays["classes"],
        arrays["names"].tolist(),
        {(form, pos): lemma for form, pos, lemma in forms},
    )


def weight(lemma: str, pos: str) -> int:
    words = _words()
    row = words.rows.get(lemma)
    return 0 if row is None else words.weights[pos][row]


def is_name(lemma: str) -> bool:
    """Whether the noun is only ever written with a capital."""
    words = _words()
    return lemma in words.rows and words.names[words.rows[lemma]]


@lru_cache(maxsize=1 << 18)
def lemma_of(word: str, pos: str) -> str | None:
    """The commonest known lemma of a lower-case word in that part of speech."""
    if pos in ("adjective", "adverb") and weight(word, pos):
        return word
    forms = [singular(word), word] if pos == "noun" else [word]
    if irregular := _words().irregular.get((word, pos)):
        forms.insert(0, irregular)
    if pos == "noun" and weight(forms[-2], pos) and weight(forms[-2], pos) + 1 >= weight(word, pos):
        return forms[-2]
    forms += [word.removesuffix(ending) + stem for ending, stem in _ENDINGS[pos] if word.endswith(ending)]
    best = max(forms, key=lambda form: weight(form, pos))
    return best if weight(best, pos) else None


@lru_cache(maxsize=1 << 18)
def readings(word: str) -> dict[str, int]:
    """The weight of each part of speech that a lower-case word can have."""
    return {pos: weight(lemma, pos) for pos in PARTS_OF_SPEECH if (lemma := lemma_of(word, pos))}


@lru_cache(maxsize=1 << 18)
def classes_of(lemma: str, pos: str) -> tuple[str, str, str]:
    """The first sense's lexicographer file, a broad hypernym and a narrow one. A phrase falls back on its head."""
    words = _words()
    for form in (lemma, head_word(lemma), lemma.rpartition("-")[2]):
        if pos in words.weights and weight(form, pos):
            lexfile, broad, narrow = words.classes[PARTS_OF_SPEECH.index(pos), :, words.rows[form]].tolist()
            return f"{lexfile}", f"{pos[0]}{broad}", f"{pos[0]}{narrow}"
    return pos, pos, pos


def head_word(term: str) -> str:
    return term.partition(" of ")[0].rpartition(" ")[2]

"""Lay the labelled pairs over spaCy's tags, and mark which of the extractor's candidates they are."""

from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from kbuild.extract.candidates import Candidates, find_candidates
from kbuild.extract.patterns import PATTERNS
from kbuild.extract.rules import Itemiser
from kbuild.language.arrays import Flags, Ints
from kbuild.language.tags import BEGINS, CONTINUES, OUTSIDE, Pos, Tags
from kbuild.language.terms import TermFinder, Terms
from kbuild.language.tokens import Tokens, tokenise
from training.sentence_labels import Label
from training.teacher_tags import UNKNOWN, Targets

Span = tuple[int, int]
WRONG = -1


@dataclass(frozen=True, slots=True)
class LabelledPairs:
    """For each candidate pair, the number of the label that it is, or WRONG, or UNKNOWN."""

    terms: Terms
    candidates: Candidates
    label: Ints
    solid: Flags


def label_pairs(tokens: Tokens, targets: Targets, labels: list[list[Label]]) -> LabelledPairs:
    """`labels` has a list for each text. `targets` is corrected in place."""
    words = tokens.forms.gather(tokens.form).to_list()
    phrases = sorted({p.partition(" +")[0] for some in labels for one in some for p in (one.hyponym, one.hypernym)})
    spelled = tokenise(phrases)
    phrase_words = dict(
        zip(phrases, _split(spelled.forms.gather(spelled.form).to_list(), spelled, len(phrases)), strict=True)
    )
    edges = _edges(tokens, len(labels))

    def spans(phrase: str, text: int) -> list[Span]:
        wanted = phrase_words[phrase.partition(" +")[0]]
        return [
            (i, i + len(wanted)) for i in range(edges[text], edges[text + 1]) if words[i : i + len(wanted)] == wanted
        ]

    def awkwardness(pair: tuple[Span, Span]) -> int:
        cuts = sum(targets.chunk[edge % len(words)] == CONTINUES for edge in (pair[0][0], pair[0][1], pair[1][1]))
        return abs(pair[0][0] - pair[1][0]) + 15 * cuts

    placed: list[tuple[Label, Span, Span]] = []
    doubtful: list[tuple[Span, Span]] = []
    for text, label in ((text, label) for text, some in enumerate(labels) for label in some):
        options = [
            (a, b)
            for a, b in product(spans(label.hyponym, text), spans(label.hypernym, text))
            if a[1] <= b[0] or b[1] <= a[0]
        ]
        doubtful += options
        placed += [(label, *min(options, key=awkwardness))] if options else []
    for label, _, above in placed:
        _mark(targets, words, above, " +" in label.hypernym, whole=False)
    for label, below, _ in placed:
        _mark(targets, words, below, " +" in label.hyponym, whole=True)

    nothing = np.zeros(len(tokens), np.float32)
    tags = Tags(targets.pos, targets.chunk, nothing, nothing, targets.shares_head == 1, nothing, nothing)
    terms = TermFinder(tokens).find(tags)
    items = Itemiser(tokens).items(tags, terms, np.ones(len(tokens.bounds), bool))
    found = find_candidates(tokens, tags, terms, items, PATTERNS)
    term_of = np.searchsorted(terms.start, np.arange(len(tokens) + 1)) - 1
    verdicts = {(term_of[a[1]], term_of[b[1]]): UNKNOWN for a, b in doubtful}
    verdicts |= {(term_of[a[1]], term_of[b[1]]): number for number, (_, a, b) in enumerate(placed)}
    joined = zip(
        found.hyponyms.term[found.hyponym].tolist(), found.hypernyms.term[found.hypernym].tolist(), strict=True
    )
    verdict = np.array([verdicts.get(pair, WRONG) for pair in joined])
    solid = np.array([not label.optional for label, _, _ in placed])
    print(f"cues reach {solid[np.unique(verdict[verdict >= 0])].sum() / solid.sum():.1%} of {solid.sum()} solid pairs")
    return LabelledPairs(terms, found, verdict, solid[np.maximum(verdict, 0)])


def _edges(tokens: Tokens, texts: int) -> list[int]:
    return tokens.bounds[np.searchsorted(tokens.text_of_sentence, np.arange(texts + 1))].tolist()


def _split(words: list[str], tokens: Tokens, texts: int) -> list[list[str]]:
    edges = _edges(tokens, texts)
    return [words[start:stop] for start, stop in pairwise(edges)]


def _mark(targets: Targets, words: list[str], span: Span, shared: bool, whole: bool) -> None:
    """Make a span end a term. A hyponym is a `whole` term; a hypernym may leave out modifiers that only describe."""
    start, stop = span
    chunk, pos = targets.chunk, targets.pos
    chunk[start + 1 : stop] = CONTINUES
    if stop < len(chunk) and chunk[stop] == CONTINUES:
        chunk[stop] = BEGINS
    first = start
    while chunk[first] == CONTINUES:
        first -= 1
    if whole or chunk[start] == OUTSIDE:
        chunk[start] = BEGINS
        if first < start and pos[start - 1] > Pos.NAME:
            chunk[first:start] = OUTSIDE
    if not whole:
        targets.classifies[first:start], targets.classifies[start : stop - 1] = 0, 1
    targets.shares_head[start : stop - 1], targets.shares_head[stop - 1] = UNKNOWN, shared
    if not shared and pos[stop - 1] > Pos.NAME and pos[stop - 1] != Pos.NUMBER:
        pos[stop - 1] = Pos.NAME if words[stop - 1][0].isupper() else Pos.NOUN

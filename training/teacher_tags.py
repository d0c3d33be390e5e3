"""Turn spaCy's parses into the tags that the network learns, on kbuild's own tokens."""

import re
from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc, Token

from kbuild.language.arrays import Ints
from kbuild.language.tags import BEGINS, CONTINUES, OUTSIDE, Pos
from kbuild.language.tokens import Tokens, tokenise

UNKNOWN = -100
RELATIONS = """
    other ROOT nsubj nsubjpass attr dobj pobj conj appos prep amod compound nmod poss cc det relcl acl advcl ccomp xcomp
    advmod aux auxpass mark npadvmod nummod oprd acomp pcomp agent punct
""".split()  # noqa: SIM905
_POS = {"NN": Pos.NOUN, "NNS": Pos.PLURAL, "NNP": Pos.NAME, "NNPS": Pos.NAME, "FW": Pos.NOUN, "CD": Pos.NUMBER}
_POS |= dict.fromkeys(["JJ", "JJR", "JJS"], Pos.ADJECTIVE) | dict.fromkeys(["RB", "RBR", "RBS"], Pos.ADVERB)
_POS |= dict.fromkeys(["VB", "VBZ", "VBP", "VBD", "MD"], Pos.VERB) | dict.fromkeys(["VBN", "VBG"], Pos.PARTICIPLE)
_POS |= dict.fromkeys(["IN", "TO"], Pos.PREPOSITION) | dict.fromkeys(["DT", "PDT", "PRP$"], Pos.DETERMINER)
_POS |= dict.fromkeys(["PRP", "WP", "WDT", "EX", "WP$", "WRB"], Pos.PRONOUN) | {"CC": Pos.CONJUNCTION}
_MODIFIERS = {"compound", "amod", "nmod"}
_QUANTIFIERS = re.compile(
    r"other|such|many|several|various|same|own|more|most|few|fewer|certain|numerous|much|less|only|so-called|former|latter"
)
_DESIGNATOR = re.compile(r"[A-Z]{1,2}[0-9]*|[IVX]+")


@dataclass(slots=True)
class Targets:
    """One value a token, or UNKNOWN. `governor` is the token that it depends on."""

    pos: Ints
    chunk: Ints
    shares_head: Ints
    classifies: Ints
    conjoined: Ints
    relation: Ints
    governor: Ints


@dataclass(slots=True)
class _Word:
    text: str
    pos: int
    relation: str
    governor: int


def teacher_targets(documents: list[Doc]) -> tuple[Tokens, Targets]:
    tokens = tokenise([document.text for document in documents])
    targets = Targets(*np.full((7, len(tokens)), UNKNOWN))
    texts = tokens.forms.gather(tokens.form).to_list()
    edges = tokens.bounds[np.searchsorted(tokens.text_of_sentence, np.arange(len(documents) + 1))].tolist()
    for document, first, stop in zip(documents, edges, edges[1:], strict=False):
        words = _align(document, texts[first:stop])
        part = slice(first, stop)
        targets.pos[part] = [word.pos for word in words]
        targets.relation[part] = [RELATIONS.index(w.relation) if w.relation in RELATIONS else 0 for w in words]
        targets.governor[part] = [first + word.governor for word in words]
        targets.chunk[part] = OUTSIDE
        previous = -1
        for start, end, head, shared in _spans(words):
            span = slice(first + start, first + end)
            targets.chunk[span], targets.chunk[first + start] = CONTINUES, BEGINS
            targets.shares_head[first + end - 1] = shared
            conjunct = head if previous < 0 or words[head].governor == previous else start
            targets.conjoined[span] = words[conjunct].relation == "conj" and words[conjunct].governor == previous
            previous = head
    return tokens, targets


def _align(document: Doc, texts: list[str]) -> list[_Word]:
    """Where one of our tokens is several of spaCy's, the one that governs the others speaks for it."""
    text, theirs = document.text, list(document)
    starts = np.array([token.idx for token in theirs])
    ours, chiefs, place = np.full(len(theirs), -1), [], 0
    for number, form in enumerate(texts):
        start = text.index(form, place)
        place = start + len(form)
        low, high = int(starts.searchsorted(start, "right")) - 1, int(starts.searchsorted(place))
        ours[low:high] = number
        outward = [token for token in theirs[low:high] if not low <= token.head.i < high and token.dep_ != "punct"]
        chiefs.append(outward[-1] if outward and "'" not in form else theirs[low])

    def word(number: int, chief: Token) -> _Word:
        governor = int(ours[chief.head.i])
        return _Word(texts[number], _POS.get(chief.tag_, Pos.OTHER), chief.dep_, number if governor < 0 else governor)

    return [word(number, chief) for number, chief in enumerate(chiefs)]


def _spans(words: list[_Word]) -> list[tuple[int, int, int, bool]]:
    """Each term's start, end and head, and whether it only shares the head of a later one."""
    spans: list[tuple[int, int, int, bool]] = []
    head = len(words) - 1
    while head >= 0:
        word = words[head]
        if word.pos > Pos.NAME and not _is_first_conjunct(words, head, spans):
            head -= 1
            continue
        shared = _is_first_conjunct(words, head, spans)
        start, end = _start_of(words, head), head + 1
        follower = words[end] if end < len(words) and not (spans and spans[-1][0] == end) else None
        end += bool(follower and follower.relation == "nummod" and follower.governor == head and len(follower.text) < 4)
        gap = [between.text for between in words[end : spans[-1][0]]] if spans and spans[-1][0] - end < 3 else None
        if gap in (["of"], ["of", "the"], ["&"]) and word.pos == words[spans[-1][2]].pos == Pos.NAME:
            end = spans.pop()[1]
        spans.append((start, end, head, shared))
        head = start - 1
    return spans[::-1]


def _is_first_conjunct(words: list[_Word], index: int, later: list[tuple[int, int, int, bool]]) -> bool:
    """Whether this is "red" in "red and white wines"."""
    if not later or not 1 < later[-1][0] - index < 4 or words[index].pos > Pos.ADJECTIVE:
        return False
    gap = [word.text for word in words[index + 1 : later[-1][0]]]
    if not set(gap) <= {",", "and", "or"} or (gap == [","] and not later[-1][3]):
        return False
    while words[index].relation == "conj" and words[index].governor < index:
        index = words[index].governor
    return words[index].relation in _MODIFIERS and words[index].governor > later[-1][0]


def _start_of(words: list[_Word], head: int) -> int:
    start = head
    named = words[head].pos == Pos.NAME and not _DESIGNATOR.fullmatch(words[head].text)
    while start > 0:
        before = words[start - 1]
        initial = (
            before.text == "." and start > 1 and len(words[start - 2].text) == 1 and words[start - 2].text.isupper()
        )
        attached = start <= before.governor <= head and before.relation in {*_MODIFIERS, "nummod"}
        chief = words[before.governor]
        last_conjunct = before.relation == "conj" and chief.relation in _MODIFIERS and chief.governor == head
        title = named and before.pos <= Pos.PLURAL and before.text.islower() and not words[start].text.islower()
        if not (initial or attached or last_conjunct) or title or _QUANTIFIERS.fullmatch(before.text.lower()):
            break
        start -= 1 + initial
    while start < head and (words[start].pos in (Pos.NUMBER, Pos.OTHER, Pos.ADVERB)):
        start += 1
    return start

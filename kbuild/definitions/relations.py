"""Turns a parse into ⟨subject, relation, target⟩ tuples, realigned around function words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from kbuild.definitions.genus import EMPTY_HEADS, conjuncts
from kbuild.definitions.parsing import Parse, Token
from kbuild.definitions.phrases import PREMODIFIERS, preposition_around
from kbuild.definitions.templates import HEDGES
from kbuild.definitions.words import word_set

# Verbs and adjectives that only join two other words, and so become the relation: ⟨gland, located in, neck⟩.
LINKING = word_set(
    "be have contain include consist comprise compose use locate situate find characterize relate associate pertain "
    "occur lack resemble involve possess derive base concern belong serve exist denote happen responsible native "
    "similar capable able characteristic typical common present subject full devoid related associated located "
    "situated composed used"
)
_LINKING_WHEN_PASSIVE = frozenset(
    re.split(", ", "make, make up, cause, design, intend, form, obtain, consider, mark, know, call")
)
_NEGATIVE = frozenset(["without", "absence", "lack", "devoid", "unlike", "except", "instead", "rather"])
_VACUOUS = HEDGES | word_set(
    "other such various certain several many numerous same own particular specific given something someone somebody "
    "anything anyone thing one any some each all another few etc e.g. i.e. oneself itself way kind type sort s 's % "
    "former latter neither"
)
_IDIOMS = word_set(
    "in_turn in_effect in_part in_general in_fact in_particular in_addition in_order in_common in_length in_diameter "
    "for_example for_instance at_times of_course by_default"
)
_LEAD_INS = ("such", "rather", "instead", "due", "because", "prior", "regardless", "owing", "according")


@dataclass(slots=True)
class Relation:
    """`subject` is None for the defined term. `marker` is the function word, where there is one.

    `kind` is `preposition`, `modifier`, `verb` (the target is one), `object`, `subject` or `predicate`.
    """

    subject: Token | None
    relation: str
    target: Token
    kind: str
    negated: bool = False
    marker: Token | None = None


def first_conjunct(token: Token) -> Token:
    while token.dep == "conj" and token.head is not None:
        token = token.head
    return token


def is_passive(verb: Token) -> bool:
    if verb.tag not in ("VBN", "VBD") or verb.child("dobj"):
        return False
    first = first_conjunct(verb)
    if first.tag == "VBD" and first.dep == "relcl" and not first.child("auxpass"):
        return False
    return bool(verb.child("auxpass", "agent")) or not any(c.term == "have" and c.dep == "aux" for c in verb.children)


def is_linking(token: Token) -> bool:
    if token.dep in PREMODIFIERS and token.head is not None and token.index < token.head.index:
        return False
    if token.pos == "verb" and token.term in _LINKING_WHEN_PASSIVE:
        return is_passive(token)
    return token.pos in ("verb", "adjective") and token.term in LINKING


def is_content(token: Token) -> bool:
    is_vacuous = token.term in ("be", "do") if token.pos == "verb" else token.term.lower() in _VACUOUS
    return bool(token.pos) and not (token.absorbed or is_vacuous or is_linking(token) or token.lower in _LEAD_INS)


def _is_negated(token: Token) -> bool:
    first = first_conjunct(token)
    if first is not token and token.pos == "verb":
        shares = any(child.lower in ("or", "nor") for child in first.children)
        first = first if shares else token
    return any(
        child.dep == "neg" or child.lower in ("no", "neither", "never") or (child.lower == "longer" and child.children)
        for child in (*token.children, *first.children)
    )


class _Reader:
    def __init__(self, parse: Parse) -> None:
        self.parse = parse
        self.tokens = parse.tokens

    def is_term(self, token: Token | None) -> bool:
        return token is None or token.index < self.parse.start

    def bearer(self, token: Token) -> Token | None:
        """What a verb or an adjective is said of."""
        subject = token.child("nsubj", "nsubjpass")
        if subject is not None and subject.pos in ("noun", "number"):
            return subject
        head = token.head
        if head is None or self.is_term(head):
            return None
        if head.pos in ("verb", "adjective") or head.tag == "MD":
            raised = head.child("dobj") if token.dep in ("xcomp", "oprd") else None
            return raised or self.bearer(head)
        if head.tag in ("IN", "TO"):
            return self.bearer(head)
        return self.bearer(head) if token.dep == "conj" and head.dep in ("attr", "conj") else head

    def anchor(self, token: Token | None) -> tuple[Token | None, str, bool]:
        """The word that something below `token` hangs on, the linking word passed over, and whether that negates."""
        if token is None or self.is_term(token):
            return None, "", token is not None and _is_negated(token)
        if not is_linking(token):
            return token, "", False
        negated = _is_negated(token) or (token.dep == "acomp" and token.head is not None and _is_negated(token.head))
        word = "" if token.term == "be" else token.lower if is_passive(token) else token.term
        return self.bearer(token), word, negated != (token.term in _NEGATIVE)

    def relation_to(self, target: Token) -> Relation | None:
        first = first_conjunct(target)
        if (first.pos == "verb") != (target.pos == "verb") and first.dep not in PREMODIFIERS:
            return self.stray_conjunct(target, first)
        head, dep = first.head, first.dep
        if dep in ("pobj", "pcomp") and head is not None and head.tag in ("IN", "TO", "VBG", "VBN", "RP"):
            return self.prepositional(target, head)
        if dep in PREMODIFIERS and head is not None and not (target.pos == "verb" and first.index > head.index):
            if target.pos == "number" and not target.lower.isalpha() and len(target.text) == 4:
                return None
            return Relation(head, "modifier", target, "modifier", _is_negated(target))
        if target.pos == "verb":
            return self.verbal(target, first)
        subject, word, negated = self.anchor(head)
        negated = negated != _is_negated(target)
        if dep == "advmod" and target.pos == "adverb":
            describes = target.lower.endswith("ly") or self.parse.form == "adverbial"
            return Relation(subject, "modifier", target, "modifier", negated) if describes and not word else None
        if dep == "dobj" and head is not None and target.pos == "noun":
            return Relation(
                subject, word or "object", target, "object", negated or (_is_negated(head) and not word), head
            )
        if (dep in ("attr", "acomp", "oprd") or (dep == "ccomp" and target.pos == "adjective")) and head is not None:
            if subject is head:
                subject = head.child("dobj") or head
            return Relation(subject, word or "is", target, "predicate", negated)
        if dep in ("nsubj", "nsubjpass") and head is not None and target.pos == "noun":
            if head.pos != "verb" and head.head is not None:
                return Relation(head.head, "object", target, "object", marker=head.head)
            if is_linking(head):
                owner = head.head if head.dep == "relcl" and any(c.lower == "whose" for c in target.children) else None
                return Relation(owner, "have", target, "object", marker=head) if owner else None
            return Relation(head, "object" if dep == "nsubjpass" else "subject", target, "subject", marker=head)
        if dep in ("acl", "appos", "advcl") and target.pos == "adjective" and head is not None:
            return Relation(subject, "is", target, "predicate", negated)
        if dep == "appos" and target.text[0].isupper() and head is not None and head.index + 1 == first.index:
            return Relation(head, "modifier", target, "modifier")
        return None

    def stray_conjunct(self, target: Token, first: Token) -> Relation | None:
        """A verb joined to an adjective or a noun, or the other way round: "small and covered with scales"."""
        if target.pos == "verb":
            return Relation(self.bearer(target), "undergoes" if is_passive(target) else "does", target, "verb")
        if target.pos == "adjective":
            return Relation(self.bearer(first), "is", target, "predicate", _is_negated(target))
        return None

    def prepositional(self, target: Token, marker: Token) -> Relation | None:
        words, top = [marker.lower], first_conjunct(marker)
        if f"{marker.lower}_{target.lower}" in _IDIOMS and marker.index + 1 == target.index:
            return None
        if marker.index and self.tokens[marker.index - 1].lower in _LEAD_INS:
            lead = self.tokens[marker.index - 1]
            words.insert(0, lead.lower)
            top = lead if top.head is lead else top
        elif marker.lower in _LEAD_INS:
            words += [token.lower for token in self.tokens[marker.index + 1 :][:1] if token.lower in ("to", "of")]
        while top.head is not None and top.head.tag in ("IN", "RB", "VBG") and top.head.dep in ("prep", "advmod"):
            if top.head.index + 1 != top.index:
                break
            top = first_conjunct(top.head)
            words = words if top.lower == words[0] else [top.lower, *words]
        governor = top.head
        if governor is not None and (outer := self.compound_preposition(governor)):
            words, governor = [token.lower for token in self.tokens[outer.index : marker.index + 1]], outer.head
        while governor is not None and governor.tag in ("IN", "TO"):
            governor = governor.head
        if governor is not None and words == ["of"] and self.is_empty(governor):
            inherited = self.relation_to(governor)
            if inherited is not None:
                inherited.target = target
            return inherited
        if governor is not None and is_linking(governor) and (thing := governor.child("dobj")):
            governor = thing if thing.index < marker.index else governor
        subject, word, negated = self.anchor(governor)
        negated = negated or _is_negated(first_conjunct(target)) or _is_negated(marker)
        negated = negated or not _NEGATIVE.isdisjoint(words)
        relation = " ".join(words if word in ("", words[0]) else [word, *words])
        return Relation(subject, relation, target, "preposition", negated, marker)

    def compound_preposition(self, noun: Token) -> Token | None:
        return preposition_around(noun, self.tokens)

    @staticmethod
    def is_empty(token: Token) -> bool:
        return token.pos == "number" or (
            token.term in EMPTY_HEADS and token.term not in ("form", "class", "category", "version")
        )

    def verbal(self, verb: Token, first: Token) -> Relation | None:
        head, dep, negated = first.head, first.dep, _is_negated(verb)
        is_listed_with_noun = head is not None and dep in ("dobj", "attr") and verb is not first
        if verb.dep in ("aux", "auxpass", "prep") or is_listed_with_noun:
            return None
        subject, word, denied = self.anchor(head)
        infinitive = next((child for child in first.children if child.tag == "TO"), None)
        if infinitive is not None:
            if head is not None and self.compound_preposition(head) and head.head is not None:
                subject, word, denied = self.anchor(head.head.head)
            return Relation(subject, f"{word} to".strip(), verb, "verb", negated or denied, infinitive)
        own = verb.child("nsubj", "nsubjpass") or first.child("nsubj", "nsubjpass")
        if own is not None and own.index >= self.parse.start and own.lower not in ("that", "which", "who"):
            return Relation(subject, self.connective(first), verb, "verb", negated)
        if dep in ("xcomp", "ccomp") and subject is head and head is not None and head.pos == "verb":
            return Relation(head, "object", verb, "verb", negated)
        if dep == "advcl" and (connective := self.connective(first)) != "that":
            return Relation(subject, connective, verb, "verb", negated)
        return Relation(self.bearer(verb), "undergoes" if is_passive(verb) else "does", verb, "verb", negated)

    @staticmethod
    def connective(verb: Token) -> str:
        """How a clause with a subject of its own is joined on: "when", "in which"."""
        for child in verb.children:
            if child.dep == "mark" or child.tag == "WRB":
                return child.lower
            if child.tag == "IN" and any(below.lower in ("which", "whom") for below in child.children):
                return f"{child.lower} which"
        return "that"

    def relations(self) -> Iterator[Relation]:
        for token in self.tokens[self.parse.start :]:
            if is_content(token) and not self.compound_preposition(token):
                if self.is_empty(token) and any(child.lower == "of" for child in token.children):
                    continue
                if relation := self.relation_to(token):
                    yield relation


def relations_in(parse: Parse, genus: list[Token], passed_over: tuple[Token, ...]) -> list[Relation]:
    """What hangs on a head that was `passed_over` for the genus, such as "any", hangs on the defined term."""
    found = []
    for relation in _Reader(parse).relations():
        subject = relation.subject
        if relation.target in genus or relation.target is subject:
            continue
        if subject is not None and subject.pos in ("", "adverb") and subject not in passed_over:
            continue
        if relation.target in passed_over and relation.target.term in EMPTY_HEADS:
            continue
        if subject is not None and subject.absorbed:
            subject = relation.subject = subject.head
        if subject in passed_over and subject is not None and (not is_content(subject) or subject.term in EMPTY_HEADS):
            relation.subject = None
        found.append(relation)
    return found


def listed_with(token: Token, parse: Parse) -> list[Token]:
    """The other words of its kind in the same list. Past a preposition or a clause, the parser is mostly wrong."""

    def is_near(word: Token) -> bool:
        between = parse.tokens[min(word.index, token.index) : max(word.index, token.index)]
        return not any(other.tag in ("IN", "WDT", "WP") and not other.absorbed for other in between)

    others = [word for word in conjuncts(first_conjunct(token)) if word is not token and word.pos == token.pos]
    return [word for word in others if is_content(word) and is_near(word)]

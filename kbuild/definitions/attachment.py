"""Second thoughts on where a prepositional phrase or a clause attaches.

The parser learned from news, where a phrase tends to modify the nearest word. In a definition it often goes back to
the genus: "shrub of North America having red berries".
"""

from dataclasses import dataclass

from kbuild.definitions.network import Case
from kbuild.definitions.parsing import Parse, Token
from kbuild.definitions.phrases import PREMODIFIERS, preposition_around
from kbuild.definitions.words import classes_of

_NEAREST = 6


@dataclass(frozen=True, slots=True)
class Choice:
    """`token` is a preposition or the verb of a clause; `heads` are the words that it may hang on, nearest first."""

    parse: Parse
    token: Token
    heads: list[Token]

    def settle(self, head: Token) -> None:
        token = self.token
        if head is token.head:
            return
        if token.pos != "verb":
            token.attach(head, "prep")
        elif head.pos == "noun" or head.dep == "attr":
            token.attach(head, "relcl" if token.dep == "relcl" else "acl")
        else:
            token.attach(head, "advcl")


def _opening(token: Token, parse: Parse) -> int:
    """Where the phrase or clause that `token` heads begins."""
    while token.children and token.children[0].index < token.index:
        token = token.children[0]
    return max(token.index, parse.start)


def _is_movable(token: Token) -> bool:
    if token.absorbed or token.head is None or token.head.index > token.index:
        return False
    if token.pos == "verb":
        return token.dep in ("acl", "relcl", "advcl")
    return token.dep in ("prep", "agent") and token.head.tag != "IN" and token.child("pobj", "pcomp") is not None


def _may_govern(token: Token) -> bool:
    if token.absorbed or token.dep in PREMODIFIERS or token.dep in ("aux", "auxpass"):
        return False
    return token.pos in ("noun", "verb", "adjective")


def choices_in(parse: Parse) -> list[Choice]:
    choices = []
    governors = [token for token in parse.tokens[parse.start :] if _may_govern(token)]
    governors = [token for token in governors if not preposition_around(token, parse.tokens)]
    if parse.form != "noun":
        governors.insert(0, parse.tokens[1])
    for token in filter(_is_movable, parse.tokens[parse.start :]):
        opening = _opening(token, parse)
        before = [head for head in reversed(governors) if head.index < opening]
        if preposition_around(parse.tokens[token.index - 1], parse.tokens):
            continue
        if token.lower == "of" and before[:1] == [token.head] and before[0].index + 1 == token.index:
            continue
        heads = [head for rank, head in enumerate(before) if rank < _NEAREST or head.dep == "attr"]
        if len(heads) > 1 and token.head in heads:
            choices.append(Choice(parse, token, heads))
    return choices


def describe(choice: Choice) -> list[Case]:
    token, tokens = choice.token, choice.parse.tokens
    opening = _opening(token, choice.parse)
    if token.pos == "verb":
        lead = tokens[opening].lower if tokens[opening].tag in ("TO", "WDT", "WP", "WP$", "WRB", "IN") else token.tag
        kind, word, below = f"clause {lead}", token.term, token
    else:
        below = token.child("pobj", "pcomp") or token
        kind, word = "of" if token.lower == "of" else "phrase", token.lower
    below_file, below_broad, _ = classes_of(below.term.lower(), below.pos)
    previous = tokens[opening - 1]
    cases = []
    verbs_passed = 0
    for rank, head in enumerate(choice.heads):
        term = head.term.lower()
        lexfile, broad, _ = classes_of(term, head.pos)
        tag = "name" if head.tag.startswith("NNP") else head.tag if head.pos == "verb" else head.pos
        led_by = head.head.lower if head.dep == "pobj" and head.head is not None else head.dep
        parsed = head is token.head
        between = tokens[head.index + 1 : opening]
        features = [
            f"parsed={parsed} {kind}",
            f"parsed={parsed} {head.pos}",
            f"rank={min(rank, 4)} {kind} {head.pos}",
            f"rank={min(rank, 2)} {word}",
            f"adjacent={not between} {tag} {kind}",
            f"verbs={min(verbs_passed, 2)} {kind}",
            f"{word} tag={tag}",
            f"{word} head={term}",
            f"{word} file={lexfile}",
            f"{word} broad={broad}",
            f"{word} below={below_file} {head.pos}",
            f"{kind} {lexfile} below={below_file}",
            f"{kind} led={led_by}",
            f"{word} dep={head.dep}",
            f"head={term}",
            f"below={below_broad} {head.pos}",
            f"comma={previous.tag == ','} {min(rank, 1)} {head.dep}",
            f"cc={any(t.tag == 'CC' for t in between)} {head.pos} {kind}",
            f"same={any(t.lower == word for t in between)}",
            f"beside={[c.lower for c in head.children if c.dep == 'prep' and c.index < opening][-1:]} {word}",
            f"agrees={token.tag} {head.tag}" if token.dep == "relcl" else f"det={(head.child('det') or head).tag}",
        ]
        cases.append(Case(features, (term, word, below.term.lower())))
        verbs_passed += head.pos == "verb"
    return cases

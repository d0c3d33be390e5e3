"""Mends the faults that the parser often makes in fragments, and finds fixed phrases such as "blood vessel"."""

from collections.abc import Container
from dataclasses import dataclass

from kbuild.definitions.parsing import Parse, Token
from kbuild.definitions.templates import is_participle
from kbuild.definitions.words import readings, weight, word_set

PREMODIFIERS = ("amod", "compound", "nmod", "nummod", "poss")
_IN_NOUN_PHRASE = ("NN", "JJ", "CD", "VBN", "VBG", "VBD")
_RELATIVES = ("that", "which", "who", "whose", "where")
_PARTITIVES = ("one", "any", "either", "each", "all", "some")
_COMPASS = ("north", "south", "east", "west", "central")
_OPEN_CLAUSES = word_set("containing having lacking involving including using causing resembling representing")
_NUMERALS = word_set("I II III IV VI VII VIII IX XI XII")
_LONGEST_PHRASE = 5
# Their nouns say nothing of their own.
_COMPOUND_PREPOSITIONS = frozenset(
    phrase.replace("_", " ")
    for phrase in word_set(
        "by_means_of in_front_of in_response_to in_order_to as_a_result_of in_terms_of with_respect_to in_relation_to "
        "on_behalf_of in_place_of in_exchange_for in_return_for in_the_form_of on_the_basis_of by_way_of "
        "with_regard_to in_accordance_with as_a_consequence_of as_the_result_of in_addition_to on_top_of "
        "for_the_purpose_of in_charge_of for_use_in for_use_as in_the_absence_of in_the_presence_of "
        "in_preparation_for in_connection_with in_favor_of in_the_direction_of in_contact_with in_combination_with "
        "in_conjunction_with in_proportion_to in_excess_of in_violation_of"
    )
)
_INNER_NOUNS = frozenset(phrase.split()[-2] for phrase in _COMPOUND_PREPOSITIONS)


@dataclass(frozen=True, slots=True)
class Phrase:
    term: str
    others: list[Token]


def mend(parse: Parse) -> None:
    tokens = parse.tokens
    for token in tokens[parse.start :]:
        _mend_tag(token, tokens)
        if (first := preposition_around(token, tokens)) and (last := tokens[token.index + 1]).child("pobj", "pcomp"):
            token.attach(first, "pobj")
            last.attach(token, "prep")
        elif token.pos == "verb":
            _mend_verb(token, tokens)
    for first, joiner, last in zip(tokens[2:], tokens[3:], tokens[4:], strict=False):
        # A modifier cannot be listed with its own head: "a native or inhabitant".
        modifies = joiner.tag == "CC" and first.head is last and first.dep in PREMODIFIERS
        if modifies and last.pos == "noun" and last.dep not in PREMODIFIERS and "noun" in readings(first.lower):
            first.retag("NN")
            last.attach(first, "conj")
    if parse.form == "noun":
        _mend_opening(parse)
    elif tokens[1].lower == "can" and "verb" in readings(tokens[2].lower) and tokens[2].pos not in ("verb", "adverb"):
        tokens[2].retag("VB")


def preposition_around(noun: Token, tokens: list[Token]) -> Token | None:
    """The first word of the preposition that the noun is part of, as "response" is of "in response to"."""
    if noun.lower in _INNER_NOUNS:
        for first in tokens[max(noun.index - 2, 0) : noun.index]:
            if " ".join(word.lower for word in tokens[first.index : noun.index + 2]) in _COMPOUND_PREPOSITIONS:
                return first
    return None


def _mend_tag(token: Token, tokens: list[Token]) -> None:
    """Where the tagger and the parser disagree, follow the one that WordNet allows."""
    options = readings(token.lower)
    if token.dep in ("pobj", "dobj", "nsubj") and token.pos in ("adjective", "verb") and "noun" in options:
        if token.child("det", "amod", "poss") or token.tag in ("VBZ", "VBP", "VB"):
            token.retag("NNS" if token.lower.endswith("s") else "NN")
    elif token.dep == "relcl" and token.pos == "noun" and "verb" in options:
        token.retag("VBZ")
    elif (token.tag == "VBD" and token.dep in ("acl", "amod", "conj") and not token.child("nsubj", "dobj")) or (
        token.pos == "adjective" and "adjective" not in options and is_participle(token.lower)
    ):
        token.retag("VBN")
    elif token.tag.startswith("NNP") and token.text.islower():
        token.retag("JJ" if options.keys() == {"adjective"} else "NN")
    elif token.pos == "noun" and tokens[token.index - 1].lower in ("that", "which") and token.lower.endswith("s"):
        relative = tokens[token.index - 1]
        if "verb" in options and tokens[relative.index - 1].pos == "noun" and not token.dep.startswith("nsubj"):
            token.retag("VBZ")
            token.attach(tokens[relative.index - 1], "relcl")
            relative.attach(token, "nsubj")


def _mend_verb(verb: Token, tokens: list[Token]) -> None:
    """A verb that was parsed as the head of a noun phrase, or a participle that is an adjective in its own right."""
    before = tokens[verb.index - 1]
    if before.head is verb and before.dep == "compound" and before.pos == "noun" and verb.dep not in PREMODIFIERS:
        if verb.tag in ("VBG", "VBN"):
            modifiers = [child for child in verb.children if child.index < before.index]
            verb.attach(before, "acl")
        else:
            modifiers = [c for c in verb.children if c.index < before.index and c.dep in ("det", *PREMODIFIERS)]
            before.dep = "nsubj"
        for modifier in modifiers:
            modifier.attach(before, modifier.dep)
    elif verb.lower in _OPEN_CLAUSES and verb.dep in PREMODIFIERS and "noun" in readings(before.lower):
        _open_clause(verb, before)
    elif verb.dep == "amod" and verb.lower != verb.term and weight(verb.lower, "adjective"):
        verb.retag("JJ")


def _open_clause(verb: Token, noun: Token) -> None:
    """The parser takes "a fluid containing salts" for a kind of salts."""
    thing = verb.head
    if thing is None or thing.index < verb.index or noun.head not in (thing, verb):
        return
    noun.retag("NN")
    noun.attach(thing.head, thing.dep)
    for word in [*thing.children, *verb.children]:
        if word.index < noun.index:
            word.attach(noun, word.dep)
    verb.attach(noun, "acl")
    thing.attach(verb, "dobj")


def _opening_head(parse: Parse) -> Token | None:
    """The last noun of the first run of determiners, adjectives, participles and nouns."""
    head = None
    words = parse.tokens[parse.start :]
    for token, following in zip(words, [*words[1:], None], strict=True):
        goes_on = following is not None and following.tag.startswith(_IN_NOUN_PHRASE)
        if token.pos == "noun" or (
            token.lower in _PARTITIVES and following and following.lower in ("of", "who", "that")
        ):
            head = token
            if token.pos != "noun":
                break
        elif token.tag == "DT" and token.index > parse.start + 1:
            break
        elif token.tag == "POS":
            head = None
        elif head is None:
            if not (token.tag.startswith((*_IN_NOUN_PHRASE, "DT", "RB", "CC", ",", "PRP$", "PDT"))):
                break
        elif (
            head.dep not in PREMODIFIERS
            or not (goes_on or token.tag == ",")
            or not token.tag.startswith((*_IN_NOUN_PHRASE, "CC", ","))
        ):
            break
    if head is None:
        # "The marking of" or "a characteristic of": a noun that was taken for a modifier.
        end = next((t.index for t in words if t.tag in ("IN", "WDT", "WP", "TO")), len(parse.tokens)) - 1
        for last in parse.tokens[max(parse.start, end - 1) : end + 1][::-1]:
            if last.pos in ("adjective", "verb") and "noun" in readings(last.lower):
                last.retag("NN")
                return last
    return head


def _mend_opening(parse: Parse) -> None:
    """Make the opening noun phrase the predicate of "It is". A clause with a subject of its own is a `sentence`."""
    copula = parse.tokens[1]
    head, predicate = _opening_head(parse), copula.child("attr")
    if head is None or predicate is head:
        return
    if predicate and predicate.pos != "verb" and (predicate.index < head.index or head.dep in PREMODIFIERS):
        between = parse.tokens[head.index : predicate.index]
        if predicate.index < head.index and predicate.pos == "adjective":
            head.attach(copula, "attr")
            predicate.attach(head, "amod")
        if not any(token.tag in ("IN", "WDT", "WP", "TO") for token in between):
            return
    verb = head.head if head.dep.startswith("nsubj") else None
    if verb is not None and verb is not copula:
        inside = parse.tokens[head.index + 1 : verb.index]
        is_finite = verb.tag in ("VBZ", "VBP") or verb.child("aux", "auxpass") or not is_participle(verb.lower)
        if is_finite and not any(token.lower in _RELATIVES and token.head in (verb, head) for token in inside):
            parse.form = "sentence"
            return
        head.attach(copula, "attr")
        verb.attach(head, "relcl" if is_finite else "acl")
        return
    if copula.head is not None:
        copula.attach(None, "ROOT")
    for token in parse.tokens[parse.start : head.index]:
        if token.pos and (token.head is copula or token.head is None):
            token.attach(head, "amod")
    head.attach(copula, "attr")
    if predicate is not None and predicate.dep == "attr":
        predicate.attach(head, "dep")


def fixed_phrases(parse: Parse, terms: Container[str]) -> dict[Token, Phrase]:
    """By head word: names, phrasal verbs, and the phrases that WordNet or the glossary's own `terms` list."""
    tokens = parse.tokens
    phrases: dict[Token, Phrase] = {}
    taken = len(tokens)
    for token in reversed(tokens[parse.start :]):
        if token.index >= taken:
            continue
        if token.text in _NUMERALS and (before := tokens[token.index - 1]).pos == "noun":
            phrases[before], taken = Phrase(f"{before.term} {token.text}", [token]), before.index
        elif token.pos == "noun" and (found := _phrase_ending_at(token, parse, terms)):
            head, phrase = found
            phrases[head] = phrase
            taken = min(word.index for word in (head, *phrase.others))
        elif (
            token.pos == "adjective" and token.text[0].isupper() and (before := tokens[token.index - 1]).text.istitle()
        ):
            if weight((term := f"{before.text} {token.text}").lower(), "adjective") or before.lower in _COMPASS:
                phrases[token], taken = Phrase(term, [before]), before.index
        elif token.pos == "verb" and (particle := token.child("prt", "dobj")):
            is_idiom = particle.dep == "prt" or (particle.index == token.index + 1 and particle not in phrases)
            if is_idiom and weight(term := f"{token.term} {particle.lower}", "verb"):
                phrases[token] = Phrase(term, [particle])
    return phrases


def _phrase_ending_at(last: Token, parse: Parse, terms: Container[str]) -> tuple[Token, Phrase] | None:
    first = last.index
    while first > max(parse.start, last.index - _LONGEST_PHRASE + 1):
        before = parse.tokens[first - 1]
        if not (before.tag.startswith(_IN_NOUN_PHRASE) or before.lower in ("of", "'s")):
            break
        first -= 1
    for start in range(first, last.index):
        span = parse.tokens[start : last.index + 1]
        head = next((span[i - 1] for i in range(1, len(span)) if span[i].lower == "of"), last)
        if span[0].tag in ("IN", "POS") or head.pos != "noun":
            continue
        if span[0].pos == "verb" and span[0].dep not in PREMODIFIERS:
            continue
        # "Left and right ventricles" is not about the right ventricle.
        if span[0].text.islower() and _follows_listed_modifier(span[0], parse.tokens):
            continue
        is_name = all(word.tag.startswith("NNP") for word in span)
        for form in (head.term, head.text):
            term = " ".join(form if word is head else word.text for word in span).replace(" 's", "'s")
            if term.lower() in terms or weight(term.lower(), "noun") or (is_name and form == head.text):
                return head, Phrase(term, [word for word in span if word is not head])
    return None


def _follows_listed_modifier(word: Token, tokens: list[Token]) -> bool:
    listed = next((token for token in tokens[max(word.index - 3, 0) : word.index - 1][::-1] if token.tag != ","), word)
    return tokens[word.index - 1].tag == "CC" and (listed.pos == "adjective" or listed.dep in ("nmod", "amod"))


def join(head: Token, phrase: Phrase) -> None:
    """Make the phrase one node of the tree."""
    members = [head, *phrase.others]
    if head.head in members:
        top = next(word for word in reversed(members) if word.head not in members)
        head.attach(top.head, top.dep)
    head.term = phrase.term
    for word in phrase.others:
        word.absorbed = True
        word.attach(head, "fixed")
    for word in phrase.others:
        for child in list(word.children):
            child.attach(head, child.dep)

"""Find the noun that a person means by what they typed."""

from kbuild.errors import InputError, UnknownTermError
from kbuild.graph.database import Database, Row
from kbuild.graph.header import header_from, require_complete
from kbuild.graph.library import cypher
from kbuild.language.spelling import key_of, lookup_keys
from kbuild.progress import Reporter

_LONGEST_TERM = 500


def candidates(database: Database, typed: str, where: str) -> tuple[list[Row], list[Row]]:
    """The nouns with this spelling, likeliest first, and those that it is an alias of. The graph must be complete."""
    if len(typed) > _LONGEST_TERM:
        raise InputError(f"A term has at most {_LONGEST_TERM} characters, and this has {len(typed)}.")
    [found] = database.read(cypher("lookup/term"), keys=lookup_keys(typed))
    require_complete(header_from(found["header"], where), where)
    nouns = found["nouns"]
    # "Spices" has a capital by habit, unless the documents use the name about as much as the common noun.
    if len(nouns) > 1 and nouns[0]["key"].endswith(".name"):
        nouns.sort(key=lambda noun: (noun["count"] or 0) * (10 if noun["name"] == typed.strip() else 1), reverse=True)
    return nouns, sorted(found["aliased"], key=lambda noun: (-(noun["count"] or 0), noun["name"]))


def find_noun(database: Database, typed: str, where: str, reporter: Reporter) -> Row:
    """Its `key`, `name` and `count`."""
    nouns, aliased = candidates(database, typed, where)
    meanings = ", ".join(repr(noun["name"]) for noun in aliased)
    if nouns and (not aliased or nouns[0]["key"] == lookup_keys(typed)[0]):
        if aliased:
            reporter.note(f"Where a document spells it out, {typed} is filed under {meanings}.")
        for other in (noun for noun in nouns[1:] if noun["name"] == typed.strip()):
            reporter.note(f"Taking {typed} as {nouns[0]['name']!r}. For the name, write {other['key']}.")
        return nouns[0]
    if len(aliased) > 1:
        raise UnknownTermError(f"{typed!r} stands for several terms: {meanings}. Name one of them.")
    if aliased:
        return aliased[0]
    raise unknown_term(database, typed)


def unknown_term(database: Database, typed: str) -> UnknownTermError:
    from difflib import get_close_matches

    key = key_of(typed.lower(), "")
    names = database.read(cypher("lookup/similar_names"), key=key)[0]["names"] if key else []
    spelled = {name.lower(): name for name in sorted(filter(None, names))}
    near = [spelled[name] for name in get_close_matches(typed.lower(), spelled, 5, 0.7)]
    advice = (
        f"Did you mean {', '.join(map(repr, near))}?"
        if near
        else "`kbuild query largest_classes` lists some that it has."
    )
    return UnknownTermError(f"The knowledge base has no term {typed!r}. {advice}")

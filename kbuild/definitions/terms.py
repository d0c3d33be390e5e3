"""Makes a glossary's entries into definitions, with canonical names and abbreviations."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass

from kbuild.definitions.cleaning import clean_definition, defining_clauses
from kbuild.definitions.reading import Definition
from kbuild.definitions.templates import guess_pos
from kbuild.definitions.words import PARTS_OF_SPEECH, is_name, readings
from kbuild.language.spelling import canonical, key_of
from kbuild.model import GlossaryEntry

_BRACKETS = re.compile(r"\s*\(([^()]*)\)")
_PLURAL_S = re.compile(r"(?<=[A-Z]{2})s$")
_ALTERNATIVES = re.compile(r"(?<=\w\w\w)\s*/\s*(?=\w+ \w)")
# Past this share of terms, a capital is the glossary's style and says nothing of the term.
_STYLE_SHARE = 0.8


@dataclass(frozen=True, slots=True)
class Term:
    definition: Definition
    aliases: tuple[str, ...]


def terms_of(entries: Sequence[GlossaryEntry]) -> list[Term]:
    """One for each different term and definition, in the glossary's order."""
    lettered = [entry.term for entry in entries if entry.term[:1].isalpha()]
    capitalises = sum(term[0].isupper() for term in lettered) >= _STYLE_SHARE * len(lettered)
    shouts = len(lettered) > 1 and sum(map(str.isupper, lettered)) >= _STYLE_SHARE * len(lettered)
    shouts = shouts and any(len(word) > 5 and readings(word.lower()) for term in lettered for word in term.split())
    usage = _spellings_in_use(entries) if capitalises else {}
    found: dict[str, Term] = {}
    for entry in entries:
        names, aliases = _names(entry.term)
        if capitalises:
            names = [_as_in_a_sentence(name, usage, shouts) for name in names]
        text = clean_definition(entry.definition)
        if not names or not text:
            continue
        opening = next(iter(defining_clauses(names[0], text, is_glossary=True)), "")
        pos = entry.pos if entry.pos in PARTS_OF_SPEECH else guess_pos(names[0], opening)
        names = [canonical(name) if pos == "noun" else name.lower().removeprefix("to ") for name in names]
        digest = hashlib.sha256(f"{pos} {text}".encode()).hexdigest()[:8]
        definition = Definition(f"{key_of(names[0])}.{digest}", names[0], pos, text, True, tuple(names[1:]))
        known = found.get(definition.id)
        found[definition.id] = Term(definition, tuple(dict.fromkeys((*(known.aliases if known else ()), *aliases))))
    return list(found.values())


def _names(term: str) -> tuple[list[str], list[str]]:
    """Brackets hold an abbreviation, the long form of one, or a qualifier, which is dropped."""
    term = " ".join(term.split()).strip(" :;,>*")
    plain = _BRACKETS.sub("", term).strip() or term
    aliases = []
    for match in _BRACKETS.finditer(term):
        inside, rest = match[1].strip(), _BRACKETS.sub("", term[match.end() :])
        if _abbreviates(inside, term[: match.start()]):
            aliases.append(canonical(_PLURAL_S.sub("", inside) + rest))
        elif _abbreviates(plain, inside):
            plain, aliases = inside, [canonical(plain)]
    return [name for name in _ALTERNATIVES.split(plain) if key_of(name, "")], aliases


def _abbreviates(short: str, long: str) -> bool:
    capitals = sum(map(str.isupper, short))
    looks_short = capitals >= 2 or (capitals == 1 and len(short) <= 3)
    return looks_short and len(short) <= 10 and len(short) < len(long.strip()) and capitals * 3 >= len(short)


def _spellings_in_use(entries: Sequence[GlossaryEntry]) -> dict[str, str]:
    """How the definitions write each word in mid-sentence. Lower case wins."""
    words = {word for entry in entries for word in re.findall(r"(?<=[a-z,] )[^\W\d_]+", entry.definition)}
    return {word.lower(): word for word in sorted(words)}


def _as_in_a_sentence(name: str, usage: dict[str, str], shouts: bool) -> str:
    def respell(match: re.Match[str]) -> str:
        word, lower = match[0], match[0].lower()
        is_initial = len(word) == 1 and (match.start() or name[1:2] != " " or word != "A")
        if not (word.istitle() or shouts) or is_initial:
            return word
        if is_name(lower) or (not readings(lower) and lower in usage):
            return usage.get(lower, word if len(word) < 5 else word.title())
        return word if shouts and len(word) < 5 and not readings(lower) and lower not in ("of", "the") else lower

    if " " in name and is_name(name.lower()):
        return name.title() if shouts else name
    return re.sub(r"[^\W\d_]+(?:'s)?", respell, name)

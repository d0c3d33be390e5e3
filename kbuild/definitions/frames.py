"""Reads definitions on every core, and hands back tables."""

import gc
import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from kbuild.definitions.parsing import Token, parser_for
from kbuild.definitions.reading import Definition, Reading, read
from kbuild.definitions.relations import is_passive
from kbuild.definitions.templates import DETERMINERS, HEDGES, PREPOSITIONS
from kbuild.definitions.words import PARTS_OF_SPEECH, is_name, lemma_of, readings, weight, word_set
from kbuild.language.spelling import key_of
from kbuild.progress import Reporter
from kbuild.runtime.workers import run_tasks

Analysis = dict[str, pl.DataFrame]

_TASK_SIZE = 1500
_WORD = re.compile(r"[a-z]{3,}")
_FUNCTION_WORDS = (
    DETERMINERS
    | HEDGES
    | PREPOSITIONS
    | word_set("and but nor that which who whom whose was were are been has had she him they them you will would can")
)
_TEXT, _NUMBER = pl.String, pl.Int32
SCHEMAS: dict[str, dict[str, Any]] = {
    "senses": {
        "id": _TEXT,
        "name": _TEXT,
        "pos": _TEXT,
        "definition": _TEXT,
        "parsed": pl.Boolean,
        "bag": pl.List(_TEXT),
    },
    "names": {"id": _TEXT, "name": _TEXT, "key": _TEXT},
    # The content words. `genus` counts from 0 along the genus and the words listed with it.
    "mentions": {
        "id": _TEXT,
        "position": _NUMBER,
        "text": _TEXT,
        "term": _TEXT,
        "pos": _TEXT,
        "key": _TEXT,
        "partner": _TEXT,
        "link": _TEXT,
        "genus": _NUMBER,
        "has_object": pl.Boolean,
    },
    # `subject` and `target` are positions of mentions.
    "relations": {
        "id": _TEXT,
        "subject": _NUMBER,
        "relation": _TEXT,
        "target": _NUMBER,
        "role": _TEXT,
        "kind": _TEXT,
        "negated": pl.Boolean,
    },
}


class _Task(NamedTuple):
    model: Path
    definitions: Sequence[Definition]
    terms: frozenset[str]


def read_definitions(
    definitions: Sequence[Definition], model: Path, reporter: Reporter, terms: frozenset[str] = frozenset()
) -> Analysis:
    tasks = [_Task(model, definitions[at : at + _TASK_SIZE], terms) for at in range(0, len(definitions), _TASK_SIZE)]
    parts = [tabulate([])]
    with reporter.stage("Reading definitions", len(definitions)) as advance:
        for part in run_tasks(_read_task, tasks):
            parts.append(part)
            advance(len(part["senses"]))
    return {name: pl.concat([part[name] for part in parts], rechunk=True) for name in SCHEMAS}


def _read_task(task: _Task) -> Analysis:
    parser = parser_for(task.model)
    # Parse trees are all cycles, and none is garbage until the task ends.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        return tabulate(read(task.definitions, parser, task.terms))
    finally:
        if was_collecting:
            gc.enable()


@lru_cache(maxsize=1 << 18)
def node_key(name: str, pos: str) -> str:
    return key_of(name) if pos == "noun" and key_of(name, "") else f"Word:{name.lower()}"


@lru_cache(maxsize=1 << 18)
def _stem(word: str) -> str:
    options = readings(word)
    return lemma_of(word, max(options, key=options.__getitem__)) or word if options else word


def bag_of(text: str) -> list[str]:
    """The lemmas of a text's content words, found without a parse."""
    return list(dict.fromkeys(_stem(word) for word in _WORD.findall(text.lower()) if word not in _FUNCTION_WORDS))


def _spelling(token: Token) -> str:
    """A capital that opens a definition, or that a title has, does not make a name."""
    lower = token.term.lower()
    is_common = token.pos == "noun" and token.term.istitle() and weight(lower, "noun") and not is_name(lower)
    return lower if is_common and not token.tag.startswith("NNP") else token.term


def tabulate(readings: Sequence[Reading]) -> Analysis:
    rows: dict[str, list[tuple[Any, ...]]] = {name: [] for name in SCHEMAS}
    for reading in readings:
        entry = reading.definition
        names = (entry.term, *entry.synonyms)
        parsed = bool(reading.genus or reading.relations)
        bag = bag_of(f"{' '.join(names)} {entry.text} {entry.examples}")
        rows["senses"].append((entry.id, entry.term, entry.pos, entry.text, parsed, bag))
        rows["names"] += [(entry.id, name, node_key(name, entry.pos)) for name in names]

        tokens = [token for parse in reading.parses for token in parse.tokens[parse.start :]]
        tokens += [token for token in reading.genus if token.index < 0]
        position = {token: at for at, token in enumerate(tokens)}
        links: dict[Token, tuple[str, str]] = {}
        genus = reading.genus[0] if reading.genus else None
        for (_, found), role in zip(reading.relations, reading.roles, strict=True):
            subject = found.subject if found.subject in position else genus
            subject = subject if subject is not None and subject.pos else genus
            links[found.target] = (subject.term if subject else "", found.relation)
            if subject is not None:
                links.setdefault(subject, (found.target.term, f"<{found.relation}"))
            ends = (None if subject is None else position[subject], found.relation, position[found.target])
            rows["relations"].append((entry.id, *ends, role, found.kind, found.negated))
        for token, at in position.items():
            if (token.pos in PARTS_OF_SPEECH and not token.absorbed) or token in links:
                term = _spelling(token)
                partner, link = links.get(token, ("", ""))
                order = reading.genus.index(token) if token in reading.genus else None
                key = node_key(term, token.pos)
                has_object = token.pos == "verb" and (token.child("dobj") is not None or is_passive(token))
                row = (entry.id, at, token.text, term, token.pos, key, partner.lower(), link, order, has_object)
                rows["mentions"].append(row)
    return {name: pl.DataFrame(rows[name], schema, orient="row") for name, schema in SCHEMAS.items()}

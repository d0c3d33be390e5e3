"""The model-labelled patterns in patterns.tsv, each of which nearly always has one role.

`<tropical` is a modifier, `level<` a noun under any other noun, `produce obj` a verb's object, and `layer of` or
`located on` a preposition after that word. Tuples that match one are training examples; no pattern is a rule.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from kbuild.definitions.network import Case
from kbuild.definitions.reading import Reading, extract
from kbuild.definitions.relations import Relation
from kbuild.definitions.words import head_word

EXAMPLES_EACH = 8


def _pattern(relation: Relation, reading: Reading) -> str:
    subject = relation.subject or next(iter(reading.genus), None)
    word = head_word(subject.term.lower()) if subject else ""
    if relation.kind == "modifier":
        return f"{word}<" if relation.target.pos == "noun" else f"<{relation.target.term.lower()}"
    if relation.kind == "preposition":
        return (
            relation.relation
            if " " in relation.relation or relation.relation == "during"
            else f"{word} {relation.relation}"
        )
    return f"{word} obj" if relation.relation == "object" else ""


def pattern_examples(readings: Sequence[Reading]) -> Iterator[tuple[Case, str]]:
    lines = Path(__file__).with_name("patterns.tsv").read_text(encoding="utf-8").splitlines()[1:]
    roles = {pattern: line.split("\t")[0] for line in lines for pattern in line.split("\t")[1].split(", ")}
    seen: Counter[str] = Counter()
    for reading in readings:
        extract(reading)
        for (_, relation), case in zip(reading.relations, reading.role_cases(), strict=True):
            pattern = _pattern(relation, reading)
            if pattern in roles and seen[pattern] < EXAMPLES_EACH:
                seen[pattern] += 1
                yield case, roles[pattern]

"""The model-labelled relations in relations.tsv, matched to fresh parses.

A label reads `subject>target=role`. Each word is in lower case, with `#1` for its second occurrence in the
definition. The subject `*` is the defined term, and `^` the head that the definition opens with.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from kbuild.definitions import attachment
from kbuild.definitions.network import Case
from kbuild.definitions.parsing import Token
from kbuild.definitions.reading import Reading, extract
from kbuild.definitions.relations import first_conjunct, is_linking
from kbuild.definitions.roles import NO_ROLE

Labels = dict[str, tuple[str, str]]


def read_labels() -> dict[str, Labels]:
    """By definition and then by target word, the subject and the role."""
    found: dict[str, Labels] = {}
    for line in Path(__file__).with_name("relations.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        definition, relations = line.split("\t")
        parts = [relation.replace("=", ">").split(">") for relation in relations.split()]
        found[definition] = {target: (subject, role) for subject, target, role in parts}
    return found


def references(reading: Reading) -> dict[Token, str]:
    seen: Counter[str] = Counter()
    found = {}
    for parse in reading.parses:
        for token in parse.tokens[parse.start :]:
            found[token] = f"{token.lower}#{seen[token.lower]}".removesuffix("#0")
            seen[token.lower] += 1
    return found


def attachment_examples(reading: Reading, labels: Labels) -> Iterator[tuple[list[Case], list[bool]]]:
    """Also moves each phrase to where its label puts it, so that roles are learned from right tuples."""
    names = references(reading)
    settled = []
    for choice in [choice for parse in reading.parses for choice in attachment.choices_in(parse)]:
        below = [choice.token, *choice.token.children]
        if choice.token.pos == "verb":
            below += [word for child in choice.token.children for word in child.children if is_linking(choice.token)]
            below = [word for word in below if word is choice.token or is_linking(choice.token)]
        subject, role = next((labels[names[word]] for word in below if names.get(word) in labels), ("", NO_ROLE))
        if role == NO_ROLE:
            continue
        right = [_is_subject(head, subject, choice, names, reading) for head in choice.heads]
        current = choice.token.head
        if current is not None and is_linking(current) and choice.token.pos != "verb" and subject != "^":
            is_near = current.index + 3 > choice.token.index or subject == "*"
            right = [head is current for head in choice.heads] if is_near or not any(right) else right
        if any(right):
            yield attachment.describe(choice), right
            settled.append((choice, current if right[choice.heads.index(current)] else choice.heads[right.index(True)]))
    for choice, head in settled:
        choice.settle(head)


def _is_subject(
    head: Token, subject: str, choice: attachment.Choice, names: dict[Token, str], reading: Reading
) -> bool:
    if subject in ("^", "*"):
        opens = head.dep == "attr" and head.head is choice.parse.tokens[1]
        return head.index == 1 or opens or head in reading.genus
    return subject in (names.get(head), names.get(first_conjunct(head)) if head.pos == "noun" else None)


def role_examples(reading: Reading, labels: Labels) -> Iterator[tuple[Case, str]]:
    extract(reading)
    names = references(reading)
    for (_, relation), case in zip(reading.relations, reading.role_cases(), strict=True):
        if label := labels.get(names[relation.target]):
            yield case, label[1]

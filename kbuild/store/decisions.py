"""A person's decisions, one a line in decisions.txt. The file may be edited, and its comments are kept."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kbuild.errors import InputError
from kbuild.language.spelling import lookup_keys
from kbuild.readers.source import decode
from kbuild.store.folder import write_file

_SEPARATORS = {"accept": " < ", "reject": " < ", "merge": " -> "}
_LINE = re.compile(
    r"(accept|reject):?\s+([^<]+?)\s*<\s*([^<]+)|(merge):?\s+(.+?)\s*(?:->|→)\s*(.+)|(block):?\s+(.+)", re.IGNORECASE
)
_HEADING = """\
# accept HYPONYM < HYPERNYM, reject HYPONYM < HYPERNYM, merge TERM -> KEPT TERM, block TERM
# After editing this file, run `kbuild load`.
"""


@dataclass(frozen=True, slots=True)
class Decision:
    verb: str
    terms: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.verb} {_SEPARATORS.get(self.verb, '').join(self.terms)}"


def _parse(line: str) -> Decision | None:
    match = _LINE.fullmatch(" ".join(line.split()))
    parts = [part for part in match.groups() if part] if match else []
    return Decision(parts[0].lower(), tuple(parts[1:])) if parts else None


def _may_be_one(first: str, second: str) -> bool:
    return not set(lookup_keys(first)).isdisjoint(lookup_keys(second))


class Decisions:
    def __init__(self, kb: Path) -> None:
        self._file = kb / "decisions.txt"
        self._lines = (decode(self._file.read_bytes()) if self._file.exists() else _HEADING).splitlines()
        for number, line in enumerate(self._lines, 1):
            if line.strip() and not line.lstrip().startswith("#") and not _parse(line):
                raise InputError(
                    f"Line {number} of {self._file} is not a decision: {line.strip()!r}. "
                    "Write accept A < B, reject A < B, merge A -> B or block A."
                )

    def all(self) -> list[Decision]:
        return [decision for line in self._lines if (decision := _parse(line))]

    def add(self, decision: Decision) -> None:
        if _parse(str(decision)) != decision:
            raise InputError(f"Cannot record {decision}: a term is empty, or holds < or ->.")
        # A new verdict on an edge replaces the old one.
        verbs = ("accept", "reject") if decision.verb in ("accept", "reject") else (decision.verb,)
        self._remove({Decision(verb, decision.terms) for verb in verbs})
        self._lines.append(str(decision))

    def undo(self, verb: str, typed: Sequence[str]) -> None:
        """Terms are matched by spelling, since a merged or blocked one is no longer in the graph."""
        same_verb = [one for one in self.all() if one.verb == verb and len(one.terms) == len(typed)]
        alike = [one for one in same_verb if all(map(_may_be_one, one.terms, typed))]
        if not alike:
            raise InputError(f"There is no decision to {Decision(verb, tuple(typed))}. `kbuild decisions` lists them.")
        self._remove({one for one in alike if one.terms == tuple(typed)} or set(alike))

    def _remove(self, unwanted: set[Decision]) -> None:
        self._lines = [line for line in self._lines if _parse(line) not in unwanted]

    def save(self) -> None:
        write_file(self._file, "".join(f"{line}\n" for line in self._lines).encode())

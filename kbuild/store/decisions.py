"""A person's decisions, one a line in decisions.txt. The file may be edited, and its comments are kept."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from kbuild.errors import InputError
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
        if decision not in self.all():
            self._lines.append(str(decision))

    def remove(self, decisions: Iterable[Decision]) -> None:
        unwanted = set(decisions)
        self._lines = [line for line in self._lines if _parse(line) not in unwanted]

    def save(self) -> None:
        write_file(self._file, "".join(f"{line}\n" for line in self._lines).encode())

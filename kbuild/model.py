"""Plain values that pass between the stages."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Document:
    """Clean prose: one paragraph, heading or list item a line."""

    id: str
    text: str


@dataclass(frozen=True, slots=True)
class Skipped:
    """Input that was left out. `where` is a path, with a line or record if only that part was lost."""

    where: str
    reason: str


@dataclass(frozen=True, slots=True)
class GlossaryEntry:
    """One definition of one term. `pos` is noun, verb, adjective or adverb, where the glossary says."""

    term: str
    definition: str
    pos: str | None = None


@dataclass(frozen=True, slots=True)
class Concept:
    """A term of a taxonomy that the user already has. `broader` holds the `label` of each parent."""

    label: str
    identifier: str | None = None
    aliases: tuple[str, ...] = ()
    broader: tuple[str, ...] = ()
    definition: str | None = None

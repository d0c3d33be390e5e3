"""Plain values that pass between the stages."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Record:
    """One document as it was stored, before the costly step of turning `format` into prose.

    `id` is the record's own id, or None where the file is one document. A long document comes as several records, and
    all but the first have `continues` set.
    """

    id: str | None
    content: str | bytes
    format: str = "text"
    continues: bool = False


@dataclass(frozen=True, slots=True)
class Skipped:
    """Input that was left out. `where` is a path, with a line or record if only that part was lost.

    It is no fault to be empty, or to be another kind of file in a folder of documents.
    """

    where: str
    reason: str
    is_fault: bool = True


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


@dataclass(frozen=True, slots=True)
class Connection:
    """Where a Neo4j server is, and how to log in."""

    uri: str
    username: str
    password: str = field(repr=False)
    database: str | None = None

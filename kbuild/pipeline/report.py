"""What a change to the knowledge base did."""

from dataclasses import dataclass, field

from kbuild.model import Skipped


@dataclass(slots=True)
class Report:
    """`gained` and `lost` count HYPONYM_OF edges. `kept` names the nodes that stay only for a user's additions."""

    documents: int = 0
    words: int = 0
    unchanged_files: int = 0
    definitions: int = 0
    unparsed_definitions: int = 0
    concepts: int = 0
    removed: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    nouns: int = 0
    edges: int = 0
    held_back: int = 0
    gained: int = 0
    lost: int = 0
    kept: list[str] = field(default_factory=list)

    @property
    def faults(self) -> list[Skipped]:
        """What could not be read, as opposed to what was empty or no kind of document."""
        return [one for one in self.skipped if one.is_fault]

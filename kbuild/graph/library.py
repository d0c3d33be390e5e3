"""The Cypher files that ship with kbuild."""

from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the folder inside the package; a checkout has it beside the package.
CYPHER = _PACKAGE / "cypher" if (_PACKAGE / "cypher").is_dir() else _PACKAGE.parent / "cypher"


@cache
def cypher(name: str) -> str:
    """The text of one file, named as in `queries/hyponyms`."""
    return (CYPHER / f"{name}.cypher").read_text(encoding="utf-8")

"""Which definitions training may see. The benchmark measures on the rest."""

import zlib


def share(name: str) -> float:
    """A fixed number from 0 to 1 for each name."""
    return zlib.crc32(name.lower().encode()) / 2**32


def is_held_out(name: str) -> bool:
    """`name` is a synset's id or a glossary's term."""
    return share(name) >= 0.5

"""How long work reports on itself. Only the CLI prints."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Advance = Callable[[float], None]


class Reporter:
    """Reports nothing. Subclass it to show progress."""

    @contextmanager
    def stage(self, title: str, total: float | None = None) -> Iterator[Advance]:
        """Wrap one step of work. The function it yields takes the amount just done, out of `total`."""
        yield lambda amount: None

    def note(self, message: str) -> None:
        """Something the user should know, such as a server left running."""

    def warn(self, message: str) -> None:
        """Something that makes the result poorer, such as a skipped file."""


SILENT = Reporter()

"""Progress and messages, on standard error."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from kbuild.progress import Advance, Reporter

if TYPE_CHECKING:
    from rich.progress import Progress

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """A document's control characters must not reach the terminal as commands."""
    return _CONTROLS.sub("\ufffd", text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


class ConsoleReporter(Reporter):
    """A terminal gets progress bars. A log gets one line for each stage that took a while."""

    def __init__(self) -> None:
        self._bars: Progress | None = None

    @contextmanager
    def stage(self, title: str, total: float | None = None) -> Iterator[Advance]:
        started = time.monotonic()
        if sys.stderr.isatty():
            with self._showing() as bars:
                task = bars.add_task(printable(title), total=total)
                try:
                    yield lambda amount: bars.advance(task, amount)
                finally:
                    bars.remove_task(task)
        else:
            yield lambda amount: None
        if (seconds := time.monotonic() - started) >= 0.5:
            say(f"{title}: {seconds:.1f} s")

    @contextmanager
    def _showing(self) -> Iterator["Progress"]:
        from rich import progress
        from rich.console import Console

        if self._bars:
            yield self._bars
            return
        title = progress.TextColumn("{task.description}", markup=False)
        columns = (title, progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeElapsedColumn())
        try:
            with progress.Progress(
                *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
            ) as self._bars:
                yield self._bars
        finally:
            self._bars = None

    def note(self, message: str) -> None:
        say(message)

    def warn(self, message: str) -> None:
        say(f"Warning: {message}")

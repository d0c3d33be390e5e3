"""Locks between processes, which the operating system frees when their holder dies."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kbuild.progress import Reporter


@contextmanager
def locked(path: Path, reporter: Reporter, waiting: str) -> Iterator[None]:
    """Hold the lock file `path`. `waiting` titles the wait, if there is one."""
    import filelock

    path.parent.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(path)
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        with reporter.stage(waiting):
            lock.acquire()
    try:
        yield
    finally:
        lock.release()

"""The knowledge base's folder: its identity, its settings and its lock. Queries use this, so its imports are light."""

import json
import os
import shutil
import sys
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from pathlib import Path

from kbuild.errors import StoreError
from kbuild.settings import FORMAT, PRESETS, Settings

_HALF_WRITTEN = ".writing"


@dataclass(frozen=True, slots=True)
class Identity:
    id: str
    settings: Settings


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = path / "kbuild.json"

    def exists(self) -> bool:
        return self._file.is_file()

    def identity(self) -> Identity:
        if not self.exists():
            raise StoreError(
                f"There is no knowledge base at {self.path}. Run `kbuild build PATH`, or name one with --kb."
            )
        try:
            stored = json.loads(self._file.read_bytes())
            refuse_newer(stored["format"], f"The knowledge base at {self.path}")
            return Identity(stored["id"], Settings(**stored["settings"]))
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise StoreError(f"Cannot read {self._file} ({error}). Restore it from a copy.") from error

    def remember(self, settings: Settings) -> None:
        self._write(replace(self.identity(), settings=settings))

    def _write(self, identity: Identity) -> None:
        write_file(self._file, json.dumps({"format": FORMAT, **asdict(identity)}, indent=2).encode() + b"\n")

    @contextmanager
    def writing(self, create: bool = False) -> Iterator[None]:
        """Be the only writer. A full disk or a missing permission inside the block is a StoreError."""
        from filelock import FileLock, Timeout

        try:
            if self.exists() or not create:
                self.identity()
            else:
                self._refuse_other_contents()
                self.path.mkdir(parents=True, exist_ok=True)
            lock, holder = FileLock(self.path / "lock", timeout=0), self.path / "lock.holder"
            try:
                lock.acquire()
            except Timeout:
                who = holder.read_text(encoding="utf-8") if holder.exists() else "another process"
                raise StoreError(f"{self.path} is being changed by {who}. Wait for it, or stop it.") from None
            try:
                program, started = Path(sys.argv[0]).name, datetime.now().strftime("%Y-%m-%d %H:%M:%S")
                holder.write_text(f"process {os.getpid()} ({program}, since {started})", encoding="utf-8")
                if not self.exists():
                    self._write(Identity(str(uuid.uuid4()), PRESETS["default"]))
                yield
            finally:
                holder.unlink(missing_ok=True)
                lock.release()
        except OSError as error:
            raise StoreError(
                f"Cannot write to {self.path}: {error.strerror or error}. Mend that and run the command again; "
                "it goes on from where it stopped."
            ) from error

    def _refuse_other_contents(self) -> None:
        ours = ("lock", "lock.holder", "neo4j", "decisions.txt", "lost+found", "kbuild.json" + _HALF_WRITTEN)
        if self.path.exists() and any(e.name not in ours and e.name[0] != "." for e in self.path.iterdir()):
            raise StoreError(f"{self.path} holds other files. Name a new or empty folder with --kb.")


def refuse_newer(format: int, what: str) -> None:
    if format > FORMAT:
        raise StoreError(f"{what} has format {format}, and this kbuild reads up to {FORMAT}. Upgrade kbuild.")


def _write_through(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def write_file(path: Path, data: bytes) -> None:
    """Whatever happens, `path` holds all of the old data or all of the new."""
    path.parent.mkdir(exist_ok=True)
    unfinished = path.with_name(path.name + _HALF_WRITTEN)
    try:
        _write_through(unfinished, data)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def write_folder(path: Path, files: Mapping[str, bytes]) -> None:
    """Make a new folder that appears whole or not at all."""
    unfinished = path.with_name(path.name + _HALF_WRITTEN)
    shutil.rmtree(unfinished, ignore_errors=True)
    unfinished.mkdir(parents=True)
    try:
        for name, data in files.items():
            _write_through(unfinished / name, data)
        unfinished.rename(path)
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)


def remove_folder(path: Path) -> None:
    """Remove a folder so that no part of it can be taken for the whole."""
    shutil.rmtree(path.rename(path.with_name(f"{uuid.uuid4().hex}{_HALF_WRITTEN}")))


def whole_folders(parent: Path) -> list[Path]:
    """The folders that `write_folder` finished. What it left unfinished is removed, so hold the lock."""
    for unfinished in parent.glob(f"*{_HALF_WRITTEN}"):
        shutil.rmtree(unfinished)
    return sorted(path for path in parent.glob("[!.]*") if path.is_dir())

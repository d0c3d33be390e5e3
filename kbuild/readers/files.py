"""Finding the files under the paths that a user names."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from kbuild.errors import InputError
from kbuild.model import Skipped
from kbuild.readers.formats import DOCUMENT_FORMATS, Skip, format_by_name, is_export, plain_suffix
from kbuild.readers.source import STANDARD_INPUT

KNOWLEDGE_BASE_FILE = "kbuild.json"
_HIDDEN = (".", "~$")  # Word keeps ~$name.docx beside a document that is open
_HIDDEN_ON_WINDOWS = 2


def find_files(paths: Iterable[Path], skip: Skip, formats: frozenset[str] = DOCUMENT_FORMATS) -> list[Path]:
    """Every file to read, sorted, each once.

    A folder gives its files in `formats` and those with no extension, and `skip` hears of the others. Hidden files,
    knowledge bases and exports inside a folder are no input, and are passed over in silence.
    """
    found: set[str] = set()
    visited: set[str] = set()
    for path in paths:
        if path == STANDARD_INPUT:
            found.add(str(path))
        elif not os.path.exists(path):  # noqa: PTH110  (Path.exists raises where a parent is unreadable)
            raise InputError(f"{path} does not exist. Check its spelling, and the folder that you are in.")
        elif os.path.exists(path / KNOWLEDGE_BASE_FILE):  # noqa: PTH110
            skip(Skipped(str(path), "it is a knowledge base, not a folder of input", is_fault=False))
        elif path.is_dir():
            found.update(_walk(str(path), skip, formats, visited))
        elif path.is_file() and holds_export(str(path)):
            skip(Skipped(str(path), "it is one of kbuild's own exports", is_fault=False))
        else:
            found.add(str(path))
    return list(dict.fromkeys(map(Path, sorted(found, key=lambda name: name.removeprefix(f".{os.sep}")))))


def _walk(root: str, skip: Skip, formats: frozenset[str], visited: set[str]) -> Iterator[str]:
    # Linked folders wait until last, so that a folder is known by its own name rather than a link's.
    folders: list[str] = [root]
    links: list[str] = []
    while folders or links:
        entries = _entries((folders or links).pop(), skip, visited)
        for entry in entries:
            if entry.name.startswith(_HIDDEN) or (os.name == "nt" and _has_hidden_attribute(entry)):
                continue
            if entry.is_symlink() and not os.path.exists(entry.path):  # noqa: PTH110
                skip(Skipped(entry.path, "it is a link that leads nowhere"))
            elif entry.is_dir():
                (links if entry.is_symlink() else folders).append(entry.path)
            elif not entry.is_file():
                skip(Skipped(entry.path, "it is not an ordinary file", is_fault=False))
            elif holds_export(entry.path):
                continue
            elif format_by_name(entry.name) in formats or not (suffix := plain_suffix(entry.name)):
                yield entry.path
            else:
                skip(Skipped(entry.path, f"{suffix} is not a format that this command reads", is_fault=False))


def _entries(folder: str, skip: Skip, visited: set[str]) -> list[os.DirEntry[str]]:
    real = os.path.realpath(folder)
    if real in visited:
        return []
    visited.add(real)
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except OSError as error:
        skip(Skipped(folder, f"it cannot be listed: {error.strerror}"))
        return []
    return [] if any(entry.name == KNOWLEDGE_BASE_FILE for entry in entries) else entries


def _has_hidden_attribute(entry: os.DirEntry[str]) -> bool:
    return bool(getattr(entry.stat(follow_symlinks=False), "st_file_attributes", 0) & _HIDDEN_ON_WINDOWS)


def holds_export(path: str) -> bool:
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123  (a Path costs more than the read)
            return is_export(file.read(256))
    except OSError:
        return False  # the reader names the fault

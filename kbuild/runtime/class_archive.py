"""Class-data sharing, which spares Java from reading and verifying Neo4j's classes at every start.

One run lists the classes that it loads. The next has an archive made from the list, in the background, by this file
as a script. Later runs map the archive. Java ignores an archive that does not fit, so none of this can stop a start.
"""

import hashlib
import secrets
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from kbuild.runtime.cache import cache_folder
from kbuild.runtime.java import java_environment
from kbuild.runtime.processes import start_detached

# Java gives up on a whole list if one line is longer than this, as some of Neo4j's lambdas are.
_LONGEST_LINE = 4000


@dataclass(frozen=True, slots=True)
class Program:
    """A list is worth archiving once it has `late_class`, which only a run that did real work loads."""

    name: str
    late_class: bytes


SERVER = Program("server", b"org/neo4j/cypher/internal/runtime/slotted/")
IMPORTER = Program("importer", b"org/neo4j/internal/batchimport/RelationshipLinkbackStage")


def options(program: Program, java: Path, jars: Path, classpath: str) -> list[str]:
    """The Java options that use the archive, or that take the next step towards having one."""
    try:
        changed = [path.stat().st_mtime_ns for path in (java, *sorted(jars.glob("*.jar")))]
        key = hashlib.sha256(repr((java, classpath, changed)).encode()).hexdigest()[:12]
        folder = cache_folder() / "class-archives" / f"{program.name}-{key}"
        if (folder / "classes.jsa").exists():
            return [f"-XX:SharedArchiveFile={folder / 'classes.jsa'}"]
        if (folder / "failed").exists():
            return []
        folder.mkdir(parents=True, exist_ok=True)
        if lists := [path for path in folder.glob("*.list") if program.late_class in path.read_bytes()]:
            longest = max(lists, key=lambda path: path.stat().st_size)
            command = [sys.executable, "-P", "-m", __name__, str(longest), str(java), classpath]
            start_detached(command, folder, java_environment(), subprocess.DEVNULL)
            return []
        record = folder / f"{secrets.token_hex(4)}.list"
        record.touch()
        return [f"-XX:DumpLoadedClassList={record}"]
    except OSError:
        return []


def _make_archive(class_list: Path, java: str, classpath: str) -> None:
    import filelock

    folder = class_list.parent
    psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS if psutil.WINDOWS else 19)
    with suppress(filelock.Timeout), filelock.FileLock(folder / "lock", blocking=False):
        # The last line may be half written, as its server may still be running.
        lines = class_list.read_bytes().splitlines(keepends=True)[:-1]
        (folder / "classes.txt").write_bytes(b"".join(line for line in lines if len(line) < _LONGEST_LINE))
        files = ("-XX:SharedClassListFile=classes.txt", "-XX:SharedArchiveFile=partial.jsa")
        if subprocess.run([java, "-Xshare:dump", "-Xmx1g", *files, "-cp", classpath], cwd=folder).returncode == 0:
            (folder / "partial.jsa").replace(folder / "classes.jsa")
        else:
            (folder / "failed").touch()
        for spent in (*folder.glob("*.list"), *folder.glob("partial.jsa"), folder / "classes.txt"):
            with suppress(OSError):
                spent.unlink()


if __name__ == "__main__":
    _make_archive(Path(sys.argv[1]), *sys.argv[2:])

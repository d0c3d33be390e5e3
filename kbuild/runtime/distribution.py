"""Neo4j's jars, and the Java command that runs one of its programs."""

import os
from dataclasses import dataclass
from pathlib import Path

from kbuild.errors import InputError
from kbuild.progress import Reporter
from kbuild.runtime import class_archive
from kbuild.runtime.cache import cached, own_copy
from kbuild.runtime.java import find_java

DEFAULT_VERSION = "5.26.30"
BROWSER_JAR = "neo4j-browser-*.jar"
_KERNEL_JAR = "neo4j-kernel-[0-9]*.jar"
_JVM_OPTIONS = (
    *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in ("java.nio", "java.io", "sun.nio.ch")),
    "-Dfile.encoding=UTF-8",
    "-Duser.language=en",
    "-XX:+UseParallelGC",
    "-XX:+ExitOnOutOfMemoryError",
    # Start-up code runs too briefly to repay the optimising compiler; ten times the usual counts leave it alone.
    "-XX:Tier4InvocationThreshold=50000",
    "-XX:Tier4MinInvocationThreshold=6000",
    "-XX:Tier4CompileThreshold=150000",
    "-XX:Tier4BackEdgeThreshold=400000",
)


@dataclass(frozen=True, slots=True)
class Distribution:
    """One version of Neo4j Community, and a Java that can run it."""

    version: str
    jars: Path
    java: Path

    @property
    def is_calendar_versioned(self) -> bool:
        """Releases from 2025 on, which differ from 5.x in their main class and some settings."""
        return not self.version.startswith("5.")

    def command(self, program: class_archive.Program, *options: str, resources: Path | None = None) -> list[str]:
        """The command line up to, and not including, the main class."""
        classpath = self._classpath()
        sharing = class_archive.options(program, self.java, self.jars, classpath)
        whole = os.pathsep.join((classpath, str(resources))) if resources else classpath
        return [str(self.java), *options, *_JVM_OPTIONS, *sharing, "-cp", whole]

    def _classpath(self) -> str:
        # parquet-floor's stand-ins for Hadoop's classes must win: the real ones need jars that Neo4j leaves out.
        first = list(self.jars.glob("parquet-floor-*.jar"))
        # A Browser jar among the user's own would hide the copy that has kbuild's style and guide in it.
        browsers = set(self.jars.glob(BROWSER_JAR))
        rest = sorted(set(self.jars.glob("*.jar")) - browsers) if browsers else [self.jars / "*"]
        return os.pathsep.join(map(str, first + rest))


def distribution(reporter: Reporter) -> Distribution:
    """The user's jars (KBUILD_NEO4J_JARS), or those of KBUILD_NEO4J_VERSION, fetched once."""
    jars = own_copy("KBUILD_NEO4J_JARS", _KERNEL_JAR) or _fetched(reporter)
    version = next(jars.glob(_KERNEL_JAR)).stem.removeprefix("neo4j-kernel-")
    return Distribution(version, jars, find_java((17, 21) if version.startswith("5.") else (21, 25), reporter))


def _fetched(reporter: Reporter) -> Path:
    version = os.environ.get("KBUILD_NEO4J_VERSION") or DEFAULT_VERSION
    known = [pins.stem.removeprefix("neo4j-") for pins in (Path(__file__).parent / "pins").glob("neo4j-[0-9]*.tsv")]
    if version not in known:
        raise InputError(
            f"KBUILD_NEO4J_VERSION is {version}, but kbuild can fetch only {' and '.join(sorted(known))}. "
            "For another version, set KBUILD_NEO4J_JARS to its lib folder."
        )

    def fill(folder: Path) -> None:
        from kbuild.runtime import maven

        maven.download(maven.pinned(f"neo4j-{version}"), folder, f"Neo4j {version}", "KBUILD_NEO4J_JARS", reporter)

    return cached(f"neo4j-{version}", fill, reporter)

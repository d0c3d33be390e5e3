"""Neo4j Browser, with kbuild's style, guide and favourites."""

import os
import zipfile
from pathlib import Path

from kbuild.errors import DownloadError
from kbuild.progress import Reporter
from kbuild.runtime.cache import cached, own_copy

BROWSER = "neo4j-browser-5.24.0"


def browser_resources(reporter: Reporter) -> Path | None:
    """A classpath folder from which Neo4j serves Browser and kbuild's files, or None if Browser is not to be had."""

    def fill(folder: Path) -> None:
        from kbuild.runtime import maven

        maven.download(maven.pinned(BROWSER), folder, "Neo4j Browser", "KBUILD_BROWSER_JAR", reporter)
        with zipfile.ZipFile(folder / f"{BROWSER}.jar") as jar:
            jar.extractall(folder)

    try:
        return cached(BROWSER, fill, reporter)
    except DownloadError as error:
        reporter.warn(f"{error} Everything but `kbuild browse` works without it.")
        return None

"""Start one Neo4j process. The caller holds the home folder's lock."""

import secrets
import shutil
from pathlib import Path

from kbuild.errors import ServerError
from kbuild.progress import Reporter
from kbuild.runtime import class_archive, configuration
from kbuild.runtime.browser import browser_resources
from kbuild.runtime.discovery import Mark, current_group, identity_of
from kbuild.runtime.distribution import distribution
from kbuild.runtime.java import java_environment
from kbuild.runtime.processes import start_detached


def launch(home: Path, console_log: Path, reporter: Reporter) -> int:
    """Fetch what is missing, write the configuration, start the server and return its pid."""
    heap, page_cache = configuration.memory_megabytes()
    neo4j = distribution(reporter)
    _check_version(home / "data", neo4j.version)
    browser = browser_resources(reporter)
    configuration.write_initial_password(home / "data", _password(home))
    ports = configuration.free_ports(home)
    mark = Mark(str(home), identity_of(home), neo4j.version, *ports, browser is not None, current_group())
    settings = configuration.server_settings(mark, page_cache, calendar_versioned=neo4j.is_calendar_versioned)
    configuration.write_settings(home, settings)
    # A server that is killed leaves its temporary files, so they go where the next start can clear them.
    shutil.rmtree(home / "tmp", ignore_errors=True)
    (home / "tmp").mkdir(exist_ok=True)
    options = (mark.option, f"-Xmx{heap}m", "-Xms256m", f"-Djava.io.tmpdir={home / 'tmp'}")
    command = [
        *neo4j.command(class_archive.SERVER, *options, resources=browser),
        f"org.neo4j.server.{'Neo4jCommunity' if neo4j.is_calendar_versioned else 'CommunityEntryPoint'}",
        f"--home-dir={home}",
        f"--config-dir={home / 'conf'}",
        "--console-mode",
    ]
    console_log.parent.mkdir(exist_ok=True)
    # A new file, because a server that is still dying may hold the old one.
    console_log.unlink(missing_ok=True)
    with console_log.open("wb") as output:
        return start_detached(command, home, java_environment(), output)


def _password(home: Path) -> str:
    path = home / "password"
    if not path.exists() or not path.read_text(encoding="utf-8").strip():
        # The system database holds only the login, and Neo4j makes a new one from the initial password.
        for part in ("databases", "transactions"):
            shutil.rmtree(home / "data" / part / "system", ignore_errors=True)
        configuration.write_private(path, secrets.token_hex(16) + "\n")
    path.chmod(0o600)
    return path.read_text(encoding="utf-8").strip()


def _check_version(data: Path, version: str) -> None:
    """Neo4j upgrades a store as it opens it, and an older version then cannot."""
    record = data / "version"
    last = (record.read_text().strip() if record.exists() else "") or version
    if int(last.split(".")[0]) > int(version.split(".")[0]):
        raise ServerError(
            f"The database in {data} was last run by Neo4j {last}, so {version} cannot open it. "
            f"Set KBUILD_NEO4J_VERSION={last}, or delete that folder and run `kbuild load`."
        )
    data.mkdir(exist_ok=True)
    record.write_text(version + "\n")

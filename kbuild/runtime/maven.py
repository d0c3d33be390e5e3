"""Download pinned jars from a Maven repository, in parallel, each checked against its SHA-256."""

import hashlib
import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import requests
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

from kbuild.errors import DownloadError
from kbuild.progress import Reporter
from kbuild.runtime.cache import NETWORK_REMEDY, certificate_file, without_credentials

PINS = Path(__file__).parent / "pins"
_PARALLEL_DOWNLOADS = 8
_TIMEOUT_SECONDS = 30


@dataclass(frozen=True, slots=True)
class Jar:
    """`coordinates` is `group:artifact:version`, and then `:classifier` if there is one."""

    coordinates: str
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return "-".join(self.coordinates.split(":")[1:]) + ".jar"

    @property
    def repository_path(self) -> str:
        group, artifact, version, *_ = self.coordinates.split(":")
        return "/".join((*group.split("."), artifact, version, self.name))


def pinned(name: str) -> list[Jar]:
    """The jars of one list in pins/, which `python -m kbuild.runtime.pin` writes."""
    rows = (line.split("\t") for line in (PINS / f"{name}.tsv").read_text(encoding="utf-8").splitlines())
    return [Jar(coordinates, int(size), sha256) for coordinates, size, sha256 in rows]


def repository() -> str:
    if mirror := os.environ.get("KBUILD_MAVEN_REPOSITORY"):
        return mirror.rstrip("/")
    from jgo.constants import MAVEN_CENTRAL_URL

    return str(MAVEN_CENTRAL_URL)


def download(jars: Sequence[Jar], folder: Path, title: str, setting: str, reporter: Reporter) -> None:
    """Put the jars in `folder`, keeping those that are there and whole. `setting` is the way round a failure."""
    base = repository()
    given_up = threading.Event()
    with (
        reporter.stage(f"Downloading {title}", sum(jar.size for jar in jars)) as advance,
        requests.Session() as session,
        ThreadPoolExecutor(_PARALLEL_DOWNLOADS) as pool,
    ):
        retry = Retry(total=3, backoff_factor=0.3, status_forcelist=(429, 500, 502, 503, 504))
        session.mount(base, HTTPAdapter(max_retries=retry))

        def fetch(jar: Jar) -> None:
            try:
                _fetch(session, base, jar, folder / jar.name, advance, given_up)
            except (requests.RequestException, _WrongContentError) as error:
                raise DownloadError(
                    f"Could not download {title} ({jar.coordinates}) from {without_credentials(base)}: "
                    f"{_cause(error)}. {NETWORK_REMEDY}, or set KBUILD_MAVEN_REPOSITORY to a mirror, "
                    f"or {setting} to a copy that you have."
                ) from None

        try:
            list(pool.map(fetch, sorted(jars, key=lambda jar: -jar.size)))
        finally:
            given_up.set()


class _WrongContentError(Exception):
    pass


def _fetch(
    session: requests.Session,
    base: str,
    jar: Jar,
    path: Path,
    advance: Callable[[float], None],
    given_up: threading.Event,
) -> None:
    if path.exists() and sha256_of(path) == jar.sha256:
        advance(jar.size)
        return
    url = f"{base}/{jar.repository_path}"
    with session.get(url, stream=True, timeout=_TIMEOUT_SECONDS, verify=certificate_file() or True) as response:
        response.raise_for_status()
        with path.open("wb") as file:
            for chunk in response.iter_content(1 << 18):
                if given_up.is_set():
                    return
                advance(file.write(chunk))
                if file.tell() > jar.size:
                    break
    if sha256_of(path) != jar.sha256:
        path.unlink()
        raise _WrongContentError


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _cause(error: Exception) -> str:
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"the server answered {error.response.status_code} {error.response.reason}"
    causes = (
        (_WrongContentError, "what arrived has the wrong checksum"),
        (requests.exceptions.SSLError, "its certificate is not trusted"),
        (requests.exceptions.ProxyError, "the proxy cannot be reached, or refused"),
        (requests.exceptions.RetryError, "the server keeps failing"),
        (requests.Timeout, "it did not answer in time"),
        (requests.ConnectionError, "it cannot be reached"),
        (requests.exceptions.ChunkedEncodingError, "the connection broke"),
    )
    return next((cause for kind, cause in causes if isinstance(error, kind)), without_credentials(str(error)))

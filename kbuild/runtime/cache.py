"""The folder of things that kbuild fetches once, and the settings that stand in for them."""

import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

import platformdirs

from kbuild.errors import DownloadError, InputError
from kbuild.progress import Reporter

NETWORK_REMEDY = "Check the network and the HTTPS_PROXY and SSL_CERT_FILE settings, then run the command again"


def cache_folder() -> Path:
    return Path(os.environ.get("KBUILD_CACHE") or platformdirs.user_cache_dir("kbuild", False)).expanduser().absolute()


def own_copy(setting: str, must_hold: str) -> Path | None:
    """The folder that an environment variable names, if it is set. `must_hold` is a glob that shows it is right."""
    value = os.environ.get(setting)
    if not value:
        return None
    folder = Path(value).expanduser().absolute()
    if not any(folder.glob(must_hold)):
        raise InputError(f"{setting} is {value}, which is not a folder with {must_hold} in it. Correct or unset it.")
    return folder


def cached(name: str, fill: Callable[[Path], None], reporter: Reporter) -> Path:
    """The cache's folder `name`, which exists only once `fill` has run to its end.

    `fill` is given a staging folder, which still holds whatever an interrupted attempt left there.
    """
    folder = cache_folder() / name
    if folder.is_dir():
        return folder
    from kbuild.runtime.locks import locked

    staging = folder.with_name(f"{name}.partial")
    try:
        with locked(folder.with_name(f"{name}.lock"), reporter, f"Waiting for another kbuild to fetch {name}"):
            if not folder.is_dir():
                staging.mkdir(exist_ok=True)
                fill(staging)
                staging.rename(folder)
    except OSError as error:
        raise DownloadError(
            f"Could not write {name} to {folder.parent}: {error.strerror or error}. "
            "Free some space there, or set KBUILD_CACHE to another folder."
        ) from error
    return folder


def empty(folder: Path) -> None:
    shutil.rmtree(folder)
    folder.mkdir()


def certificate_file() -> str | None:
    """The certificate bundle that the user named, under any of the usual settings."""
    settings = ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE")
    return next(filter(None, map(os.environ.get, settings)), None)


def without_credentials(text: str) -> str:
    """A mirror's or proxy's address may hold a password or token, which must stay out of messages."""
    return re.sub(r"/t/[^/\s]+/", "/", re.sub(r"(?<=://)[^/\s]*@", "", text))

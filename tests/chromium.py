"""A page in a real Chromium, for the tests of Neo4j Browser and of the HTML export."""

import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, Playwright, sync_playwright

from kbuild.progress import SILENT
from kbuild.runtime.cache import cached

_PROGRAMS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
# No name resolves, so neither a page nor Chromium itself can reach past this machine.
_OPTIONS = ("--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
_LAUNCHER = """#!/bin/sh
root=$(dirname "$0")
export LD_LIBRARY_PATH="$(find "$root/usr/lib" "$root/lib" -maxdepth 2 -type d -printf '%p:' 2>/dev/null)$root"
export FONTCONFIG_FILE="$root/fonts.conf"
exec "$root/usr/lib/chromium/chromium" "$@"
"""
_FONTS = '<fontconfig><dir>/usr/share/fonts</dir><dir prefix="relative">usr/share/fonts</dir></fontconfig>'


@contextmanager
def chromium_page(width: int = 1400, height: int = 900) -> Iterator[Page]:
    """A blank page in a new headless Chromium. KBUILD_CHROMIUM names the program, if it is in no usual place."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=_program(playwright), args=_OPTIONS)
        try:
            yield browser.new_context(viewport={"width": width, "height": height}).new_page()
        finally:
            browser.close()


def _program(playwright: Playwright) -> str:
    if found := os.environ.get("KBUILD_CHROMIUM") or next(filter(None, map(shutil.which, _PROGRAMS)), None):
        return found
    if shutil.which("apt-get") and platform.freedesktop_os_release()["ID"] == "debian":
        return str(cached("chromium", _unpack_debians, SILENT) / "chromium")
    own = playwright.chromium.executable_path
    if not Path(own).exists():
        _run(sys.executable, "-m", "playwright", "install", "--no-shell", "chromium")
    return own


def _unpack_debians(folder: Path) -> None:
    """Debian's Chromium and the libraries that this machine lacks. Nothing is installed, so it needs no root."""
    state = folder / "apt"
    for part in ("lists", "archives"):
        (state / part / "partial").mkdir(parents=True, exist_ok=True)
    apt = ["apt-get", "-qq", f"-oDir::State::Lists={state / 'lists'}", f"-oDir::Cache={state}", "-oDebug::NoLocking=1"]
    _run(*apt, "update")
    _run(*apt, "install", "--download-only", "--no-install-recommends", "chromium")
    for package in (state / "archives").glob("*.deb"):
        _run("dpkg-deb", "--extract", str(package), str(folder))
    shutil.rmtree(state)
    (folder / "fonts.conf").write_text(_FONTS)
    (folder / "chromium").write_text(_LAUNCHER)
    (folder / "chromium").chmod(0o755)


def _run(*command: str) -> None:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise RuntimeError(
            "These tests need Chromium, and could not fetch one. Install Chromium or Chrome, or set "
            f"KBUILD_CHROMIUM to the program.\n{(done.stdout + done.stderr)[-500:]}"
        )

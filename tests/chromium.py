"""A page in a real Chromium, for the tests of Neo4j Browser and of the HTML export."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, Playwright, sync_playwright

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
    own = playwright.chromium.executable_path
    if not Path(own).exists():
        command = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
        install = subprocess.run(command, capture_output=True, text=True, check=False)
        if install.returncode:
            raise RuntimeError(
                "These tests need Chromium, and Playwright could not fetch one. Install Chromium or Chrome, or set "
                f"KBUILD_CHROMIUM.\n{(install.stdout + install.stderr)[-500:]}"
            )
    return own

"""Take the README's picture of Neo4j Browser: python -m benchmarks.screenshot KB TERM OUT.png"""

import argparse
from pathlib import Path

from playwright.sync_api import Locator, Page

from kbuild.runtime.browser import browser_url, first_query
from kbuild.runtime.server import LocalServer
from tests.chromium import chromium_page


def log_in(page: Page, server: LocalServer, query: str) -> None:
    """Do as a user does after `kbuild browse`, and wait for the guide."""
    page.set_default_timeout(90_000)
    page.goto(browser_url(server.status(), query))
    page.get_by_test_id("password").fill(server.password)
    page.get_by_test_id("connect").click()
    page.get_by_text("Your taxonomy").wait_for()


def run_editor(page: Page) -> Locator:
    """Run what is in the editor, and return the frame that has its picture."""
    page.get_by_test_id("editor-Run").click()
    frame = page.get_by_test_id("frame").first
    frame.locator("g.node").first.wait_for()
    return frame


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kb", type=Path)
    parser.add_argument("term", help="a noun's exact name")
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()
    server = LocalServer(arguments.kb)
    if not server.home.is_dir():
        parser.error(f"{arguments.kb} is not a knowledge base with a local server")
    server.start()
    with chromium_page(1100, 800) as page:
        log_in(page, server, first_query(arguments.term))
        run_editor(page).get_by_title("Fullscreen").click()
        page.get_by_title("Collapse the node properties display").click()
        # The layout is a simulation, with no event for having come to rest.
        page.wait_for_timeout(4000)
        page.get_by_label("zoom-to-fit").click()
        page.wait_for_timeout(1500)
        page.screenshot(path=arguments.out)


if __name__ == "__main__":
    main()

"""Real headless Chromium. Without one the tests that need it are skipped, except in CI."""

import os
import shutil

import pytest

NAMES = ("chromium", "chromium-browser", "google-chrome")
# A summary's sentences are links too, but they are running text.
_TARGETS = "a:not(.prose a), button, summary, select, label"
_TOO_SMALL = """all => all.filter(own => own.checkVisibility() && Math.min(own.offsetWidth, own.offsetHeight) < 44)
    .map(own => own.outerHTML)"""


def small_targets(page):
    """What can be tapped, but is less than 44 pixels wide or high."""
    return page.locator(_TARGETS).evaluate_all(_TOO_SMALL)


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, NAMES)), None)
    if program is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"No browser to open pages in: none of {', '.join(NAMES)} is on the PATH.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def open_page(browser, tmp_path):
    """Open HTML from a file. The test fails if the page logs anything, raises an error or asks for anything else."""
    pages, problems = [], []

    def call(html, **options):
        file = tmp_path / f"page-{len(pages)}.html"
        file.write_text(html, encoding="utf-8")
        page = browser.new_page(offline=True, **options)
        pages.append(page)
        page.set_default_timeout(15_000)
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", problems.append)
        page.on("request", lambda request: request.url.startswith(file.as_uri()) or problems.append(request.url))
        page.goto(file.as_uri())
        return page

    yield call
    for page in pages:
        page.close()
    assert not problems

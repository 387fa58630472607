"""`python -m benchmarks.digest_picture` remakes docs/digest.png from the example. It needs `chromium` on the PATH."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import themeflow

ROOT = Path(__file__).parent.parent


def main() -> None:
    with TemporaryDirectory() as folder:
        workspace = themeflow.Workspace(folder)
        for night in ("monday", "tuesday"):
            workspace.ingest(ROOT / "examples" / "two-nights" / f"{night}.xml", group=True)
            digest = workspace.digest(mark_read=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 880, "height": 500})
        page.set_content(digest.render("html"))
        page.screenshot(path=ROOT / "docs" / "digest.png", full_page=True)


if __name__ == "__main__":
    main()

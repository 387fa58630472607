"""`python -m benchmarks.report_picture` remakes docs/report.png from the example. It needs `chromium` on the PATH."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

import themeflow

ROOT = Path(__file__).parent.parent


def main() -> None:
    summary = themeflow.summarize(ROOT / "examples" / "dam-collapse", report=True)
    most_edited = max(summary.sentences, key=lambda sentence: len(sentence.edits))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1180, "height": 810})
        page.set_content(summary.render("html"))
        page.locator(f"#sentence-{summary.sentences.index(most_edited) + 1} .cite").click()
        page.screenshot(path=ROOT / "docs" / "report.png")


if __name__ == "__main__":
    main()

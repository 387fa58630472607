"""What the manual points at exists: links, anchors, repository paths, modules and the places of benchmarks' tables."""

import pkgutil
import re
from collections import Counter

import pytest

from benchmarks.bench import publish
from tests.stories import ROOT

PAGES = sorted(page for folder in ("", "docs", "examples", "benchmarks") for page in (ROOT / folder).glob("*.md"))
FOLDERS = "etl|graph|summarize|eval|sql|themeflow|training|benchmarks|tests|examples|docs|\\.ci"
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    """The ids that GitHub gives a page's headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@each_page
def test_relative_links_and_their_anchors_exist(page):
    links = re.findall(r"\]\((?!https?:)([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page)))
    assert [link for link in links if not leads_somewhere(link, page)] == []


@each_page
def test_repository_paths_exist(page):
    # A path that goes on with a placeholder, as a corpus's docs/<topic> does, is not the repository's.
    paths = re.findall(rf"(?<![\w/.-])(?:\./)?((?:{FOLDERS})/[\w./-]*+)(?![<*])", page.read_text())
    assert [path for path in paths if not (ROOT / path.rstrip(".")).exists()] == []


@each_page
def test_modules_and_python_names_exist(page):
    for module in re.findall(r"python -m ((?:training|benchmarks|docs)[\w.]*)", page.read_text()):
        path = ROOT / module.replace(".", "/")
        assert path.with_suffix(".py").exists() or (path / "__main__.py").exists(), module
    for name in re.findall(r"`(themeflow\.(?!duckdb|lbug|methods|summarize\.x)[\w.]+)", page.read_text()):
        assert pkgutil.resolve_name(name)


def test_the_readme_links_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in (ROOT / "docs").glob("*.md") if f"(docs/{page.name})" not in readme] == []


def test_code_names_only_pages_that_exist():
    files = [file for folder in FOLDERS.split("|") for file in (ROOT / folder).rglob("*.py")]
    links = {link for file in files for link in re.findall(r"(?<![\w/])docs/[\w-]+\.md(?:#[\w-]+)?", file.read_text())}
    assert [link for link in links if not leads_somewhere(link, ROOT / "README.md")] == []


def test_each_table_of_a_benchmark_has_one_place():
    places = Counter(name for page in PAGES for name in re.findall(r"^<!-- table (\S+) -->", page.read_text(), re.M))
    code = "".join(file.read_text() for file in (ROOT / "benchmarks").glob("*.py"))
    assert set(re.findall(r'yield \(?\s*"([a-z-]+)",', code)) <= set(places)
    assert set(places.values()) == {1}


def test_a_table_is_published_under_its_mark(tmp_path):
    (tmp_path / "benchmarks").mkdir()
    (tmp_path / "README.md").write_text("No table.")
    results = tmp_path / "benchmarks/RESULTS.md"
    results.write_text("Method.\n<!-- table roles -->\nold\n<!-- end -->\n")
    publish("roles", "new", tmp_path)
    assert results.read_text() == "Method.\n<!-- table roles -->\nnew\n<!-- end -->\n"
    with pytest.raises(LookupError):
        publish("times", "new", tmp_path)

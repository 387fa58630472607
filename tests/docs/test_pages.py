"""The manual against the product: generated pages are fresh, and the commands that pages show work."""

import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest

from docs.generate import pages
from tests.stories import ROOT


def commands(page):
    """The lines of a page's shell blocks."""
    blocks = re.findall(r"^```(?:sh|shell|bash)\n(.*?)^```", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL)
    lines = (shlex.split(line, comments=True) for line in "".join(blocks).replace("\\\n", "").splitlines())
    return [words for words in lines if words]


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    shutil.copytree(ROOT / "examples", folder / "examples")
    return folder


@pytest.fixture
def shell(cli, clone, monkeypatch):
    """Run a command as it is written, in this process, from the root of a clone."""
    monkeypatch.chdir(clone)

    def run(words):
        words, target = (words[:-2], words[-1]) if words[-2:-1] == [">"] else (words, None)
        assert words[0] == "themeflow", f"This test cannot run {words}"
        outcome = cli(*words[1:])
        assert outcome.code == 0, (words, outcome.err)
        if target:
            Path(target).write_text(outcome.out)
        return outcome.out

    return run


@pytest.fixture
def news(shell):
    """The README's workspace. It is built once, by whichever test comes first."""
    shell(next(words for words in commands("README.md") if words[:2] == ["themeflow", "ingest"]))


def test_generated_pages_are_fresh():
    for path, text in pages().items():
        assert path.read_text() == text, f"{path.name} is stale: run python -m docs.generate"


def test_the_commands_of_the_readme_work_in_order(shell):
    shown = [words for words in commands("README.md") if words[0] not in ("make", "pip")]
    assert {"summarize", "ingest", "sql", "cypher", "analyze"} <= {words[1] for words in shown}
    for words in shown:
        out = shell(words)
        if "-o" in words:
            out = Path(words[words.index("-o") + 1]).read_text()
        assert words[1] == "ingest" or ("ferry" if words[1] == "digest" else "dam") in out.lower(), words


@pytest.mark.parametrize("page", ["docs/analyses.md", "docs/schema.md", "docs/querying.md"])
def test_the_commands_of_a_page_give_rows(news, shell, page):
    for words in commands(page):
        assert shell(words).count("\n") > 2 or "-o" in words, words


@pytest.mark.parametrize(
    ("page", "words"), [("analyses", "Rolf Ansker"), ("querying", "Pavel Undset"), ("python", "Orrin Dam")]
)
def test_the_python_of_a_page_runs(news, capsys, page, words):
    [code] = re.findall(r"^```python\n(.*?)^```", (ROOT / f"docs/{page}.md").read_text(), re.MULTILINE | re.DOTALL)
    exec(code, {})
    assert words in capsys.readouterr().out


def test_the_notebook_runs(news):
    with pl.Config():
        cells = runpy.run_path("examples/notebook.py")
    assert cells["toll"]["value"].to_list()[::7] == [14, 54]
    assert "postpone" in cells["deeds"]["action"]
    assert cells["go_betweens"][0] == "Orrin Dam"


def test_the_summary_script_reads_a_stored_graph(news, shell, capsys, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["stored_summary.py", "news", "dam", "--words", "50"])
    runpy.run_path("examples/stored_summary.py", run_name="__main__")
    summary, left_out = capsys.readouterr().out.split("Left out:\n")
    assert summary.strip() == shell(["themeflow", "summarize", "-w", "news", "--words", "50"]).strip()
    assert len(left_out.splitlines()) == 5


def test_the_nightly_job_writes_the_days_briefs(example_copy, tmp_path):
    """The workspace has the story's articles already, as on any night but the first."""
    shutil.copytree(ROOT / "examples/dam-collapse", tmp_path / "articles/dam-collapse")
    script = [ROOT / "examples/nightly.sh", tmp_path / "articles", example_copy.folder, tmp_path / "out"]
    command = str(Path(sys.executable).with_name("themeflow"))
    subprocess.run(script, env={**os.environ, "THEMEFLOW": command}, check=True, timeout=300)
    [day] = (tmp_path / "out").iterdir()
    assert "Orrin Dam" in (day / "briefs/dam-collapse.md").read_text()
    assert "dead (Orrin Dam),54,2024-03-13" in (day / "figures.csv").read_text()

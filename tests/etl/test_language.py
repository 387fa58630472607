"""Each judgement about English has one home. The sentences are invented."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

from themeflow.etl.language.clauses import SUBJECTS
from themeflow.etl.language.dates.words import MONTHS, SHORT_MONTHS, WEEKDAYS
from themeflow.etl.language.numbers import NUMBER_WORDS

ROOT = Path(__file__).parents[2]
HOME = ROOT / "etl" / "language"
# Each kind of list, and how many of its words make a copy of it. eval/ keeps its own, to judge independently.
LISTS = {"months": (MONTHS.keys(), 4), "weekdays": (WEEKDAYS.keys(), 4), "subject labels": (set(SUBJECTS), 2)}
OWNERS = (HOME / "dates" / "words.py", HOME / "clauses.py")


def copies(source):
    """The line and the kind of each list that a string, or the strings of one collection or call, spell out."""
    tree = ast.parse(source)
    prose = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and node in prose:
            continue
        parts = [part for part in (node, *ast.iter_child_nodes(node)) if isinstance(part, ast.Constant)]
        words = set(re.findall("[a-z]+", " ".join(str(part.value) for part in parts if part not in prose).lower()))
        yield from ((node.lineno, kind) for kind, (known, least) in LISTS.items() if len(words & known) >= least)


@pytest.mark.parametrize(
    ("source", "kinds"),
    [
        ('NAMES = "January February March April".split()', {"months"}),
        ('re.compile(r"(?:Jan|Feb|Aug|Oct)\\.")', {"months"}),
        ('verb.child("nsubj", "nsubjpass")', {"subject labels"}),
        ('verb.child("nsubj")', set()),
        ('"""From January, February and March to April."""', set()),
    ],
)
def test_a_copied_list_is_recognized(source, kinds):
    assert {kind for _, kind in copies(source)} == kinds


def test_no_list_is_spelled_out_again():
    folders = ("etl", "graph", "summarize", "training", "themeflow/cli", "themeflow/workspace")
    files = [file for folder in folders for file in (ROOT / folder).rglob("*.py") if file not in OWNERS]
    assert len(files) > 100
    found = {f"{file}:{line} has {kind}" for file in files for line, kind in copies(file.read_text("utf-8"))}
    assert not found, "Import these from etl/language."


def test_derived_lists_have_the_right_values():
    assert " ".join(SHORT_MONTHS) == "Jan. Feb. March April May June July Aug. Sept. Oct. Nov. Dec."
    assert [NUMBER_WORDS[word] for word in ("one", "nineteen", "twenty", "ninety")] == [1, 19, 20, 90]


def test_importing_is_light():
    modules = [".".join(file.relative_to(ROOT).with_suffix("").parts) for file in HOME.rglob("[a-z]*.py")]
    imports = ", ".join(f"themeflow.{module}" for module in modules)
    code = f"import sys, {imports}; print(*{{'spacy', 'sklearn', 'scipy', 'duckdb'}} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"

"""Narrow questions in a reader's own words, put to their story and to a whole workspace, and what size costs.

`questions.jsonl` is model-written. An answer counts if the brief matches the question's regular expression. The
constants of `summarize/default/focus/` were chosen on the half called "tuning".
"""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl

from benchmarks.bench import Bench, markdown
from themeflow import Workspace
from themeflow.etl.meaning.encoder import WIDTH, signs
from themeflow.sql import table_schemas
from themeflow.types import document_id
from themeflow.workspace.session import open_session

_WORDS = 60
_ARTICLES = 10_000
_ROUNDS = 3
_TIMED = ("D0939H", "What made the Los Angeles commuter trains leave the rails?")


@dataclass(frozen=True)
class Asked:
    """A question with no `answer` is one that its topic's articles leave open."""

    topic: str
    half: str
    question: str
    self_contained: bool
    answer: str | None

    def answered_by(self, text: str) -> bool:
        return bool(self.answer and re.search(self.answer, text, re.IGNORECASE))


def read_questions() -> list[Asked]:
    return [Asked(**json.loads(line)) for line in Path(__file__).with_suffix(".jsonl").read_text("utf-8").splitlines()]


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    questions, workspace = read_questions(), Workspace(bench.workspace("questions"))
    folders = {own.topic: bench.data / f"tac20{own.topic[1:3]}" / "docs" / own.topic for own in questions}
    for topic, folder in folders.items():
        workspace.ingest(folder, topic, for_methods="questions")
    rows = [
        [half, *measure(workspace, [own for own in questions if own.half == half])] for half in ("tuning", "held out")
    ]
    header = ["half", "answered", "by the first sentence", "words", "unanswerable refused", "story found"]
    yield "narrow-questions", markdown(header, rows)
    with TemporaryDirectory(dir=bench.work) as name:
        small = Workspace(Path(name, "small"))
        small.ingest(folders[_TIMED[0]], _TIMED[0], for_methods="questions")
        yield "question-times", times(small, enlarged(workspace, Path(name, "large")))


def measure(workspace: Workspace, questions: Sequence[Asked]) -> list[str]:
    briefs = {own: workspace.summarize(own.topic, query=own.question, words=_WORDS) for own in questions}
    answerable = {own: brief for own, brief in briefs.items() if own.answer}
    lengths = [len(brief.text.split()) for brief in answerable.values() if brief.sentences]
    found = [
        workspace.summarize(query=own.question, words=_WORDS).stories[:1] == (own.topic,)
        for own in questions
        if own.self_contained
    ]
    return [
        _share([own.answered_by(brief.text) for own, brief in answerable.items()]),
        _share([any(own.answered_by(s.text) for s in brief.sentences[:1]) for own, brief in answerable.items()]),
        f"{sum(lengths) / len(lengths):.0f}",
        _share([not brief.sentences for own, brief in briefs.items() if not own.answer]),
        _share(found),
    ]


def _share(outcomes: Sequence[bool]) -> str:
    return f"{sum(outcomes)} of {len(outcomes)}"


def enlarged(workspace: Workspace, folder: Path) -> Workspace:
    """A copy, with its rows repeated under new ids until it has 10,000 articles. The graph is not enlarged.

    The new vectors are random, so that the answer stays in the stories that were really built.
    """
    large, random = Workspace(shutil.copytree(workspace.folder, folder)), np.random.default_rng(0)
    with open_session(large.folder, write=True) as session:
        database = session.database
        documents = database.execute("SELECT DISTINCT document_id, text, date FROM documents").rows()
        copies = range(1, -(-_ARTICLES // len(documents)))
        rows = [(n, id, document_id(f"{text} {n}", date)) for n in copies for id, text, date in documents]
        renamed = pl.DataFrame(rows, ["n", "old", "new"], orient="row")
        database.execute("CREATE TEMP TABLE renamed AS FROM incoming", incoming=renamed)
        for table in table_schemas().keys() - {"sentence_vectors", "document_signs"}:
            if copying := _copying(table):
                held = database.execute(f"SELECT coalesce(max(rowid), -1) FROM {table}").item()
                for n in copies if held >= 0 else ():
                    database.execute(copying, {"n": n, "held": held})
        stored = [database.execute(f"FROM {table}") for table in ("sentence_vectors", "document_signs")]
        for _, own in renamed.group_by("n", maintain_order=True):
            new_id = pl.col("document_id").replace_strict(own["old"], own["new"])
            vectors, index = (frame.with_columns(new_id) for frame in stored)
            made = pl.Series([row.tobytes() for row in random.integers(-127, 128, (vectors.height, WIDTH), np.int8)])
            database.insert("sentence_vectors", vectors.with_columns(vector=made))
            packed = [signs([random.bytes(8 * len(old))]) for old in index["signs"]]
            database.insert("document_signs", index.with_columns(signs=pl.Series(packed)))
    return large


def _copying(table: str) -> str | None:
    columns = table_schemas()[table]
    changes = {"collection": "collection || '-' || n"} if "collection" in columns else {}
    if table == "ledger":
        changes, source = {'"key"': "new"}, 'JOIN renamed ON "key" = old'
    elif "document_id" in columns:
        changes["document_id"], source = "new", "JOIN renamed ON document_id = old"
    elif changes:
        source = "CROSS JOIN (SELECT DISTINCT n FROM renamed)"
    else:
        return None
    if "sentence_id" in columns:
        changes["sentence_id"] = "n || '-' || sentence_id"
    if table == "documents":
        changes["text"] = "text || ' ' || n"
    replaced = ", ".join(f"{value} AS {name}" for name, value in changes.items())
    rows = f"FROM {table} own {source} WHERE n = $n AND own.rowid <= $held"
    return f"INSERT INTO {table} SELECT own.* REPLACE ({replaced}) {rows}"


def times(small: Workspace, large: Workspace) -> str:
    """The two take turns, so that a busy moment slows them alike."""
    medians = np.median([[_seconds(own) for own in (small, large)] for _ in range(_ROUNDS)], axis=0)
    rows = [
        (
            *(f"{own.sql(f'SELECT count(*) FROM {table}').item():,}" for table in ("documents", "sentence_vectors")),
            *(f"{value:.2f}" for pair in zip(seconds, seconds / medians[0], strict=True) for value in pair),
        )
        for own, seconds in zip((small, large), medians, strict=True)
    ]
    return markdown(["articles", "vectors", "elapsed, s", "ratio", "CPU, s", "ratio"], rows)


def _seconds(workspace: Workspace) -> tuple[float, float]:
    """Elapsed and CPU."""
    command = ["-m", "themeflow", "summarize", "--words", str(_WORDS), "--query", _TIMED[1], "-w", workspace.folder]
    before = os.times()
    subprocess.run([sys.executable, *map(str, command)], check=True, stdout=subprocess.DEVNULL)
    spent = np.subtract(os.times(), before)
    return float(spent[4]), float(spent[2] + spent[3])

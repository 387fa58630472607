"""Any run of nights stores the articles that a plain model says it should. They are our own, about invented events."""

import csv
import io
import json
import random
import shutil
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule, run_state_machine_as_test

from themeflow import ThemeflowError
from themeflow.workspace.articles.entries import find_entries
from themeflow.workspace.articles.ingest import store_entries
from themeflow.workspace.articles.pruning import Pruning
from themeflow.workspace.articles.removal import remove_named
from themeflow.workspace.session import open_session

WORDS = [
    "bridge",
    "ferry",
    "council",
    "harbour",
    "school",
    "clinic",
    "market",
    "tunnel",
    "orchard",
    "choir",
    "union",
    "court",
    "mill",
    "farm",
    "road",
    "depot",
]
FILES = ("north/ids.jsonl", "north/today.txt", "south/urls.csv", "south/plain.jsonl")
files = st.sampled_from(FILES)


@dataclass(frozen=True)
class Story:
    number: int
    version: int = 0

    @property
    def text(self):
        draw = random.Random(self.number)
        clauses = [f"the {' '.join(draw.sample(WORDS, 4))} of ward {self.number}{letter}" for letter in "abc"]
        return f"Inspectors closed {' and '.join(clauses)}. They found {self.version + 2} faults."


def saved(name, stories):
    if name.endswith(".txt"):
        return stories[0].text + "\n"
    if name.endswith(".csv"):
        out = io.StringIO()
        csv.writer(out).writerows([("url", "text"), *((f"https://example.org/{s.number}", s.text) for s in stories)])
        return out.getvalue()
    rows = ({"id": f"n{s.number}", "text": s.text} if "ids" in name else {"text": s.text} for s in stories)
    return "".join(json.dumps(row) + "\n" for row in rows)


class Nights(RuleBasedStateMachine):
    """`disk` has each file's stories, `cut` how many of them a half-written file has whole, and `stored` the model."""

    database = None

    @initialize()
    def first_night(self):
        self.home = Path(tempfile.mkdtemp())
        self.root, self.count = self.home / "inbox", 0
        for table in ("documents", "files", "skips", "old_versions"):
            self.database.execute(f"DELETE FROM {table}")
        self.disk, self.cut, self.stored = {}, {}, {}
        for name in FILES:
            self.save(name, [self.story() for _ in range(1 if name.endswith(".txt") else 3)])
        self.ingest(prune=False)

    def teardown(self):
        shutil.rmtree(self.home)

    def story(self):
        self.count += 1
        return Story(self.count)

    def save(self, name, stories):
        self.disk[name] = stories
        self.cut.pop(name, None)
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(saved(name, stories), newline="")

    @rule(name=files, roll=st.booleans(), prune=st.booleans())
    def add_or_roll_over(self, name, roll, prune):
        kept = self.disk.get(name, [])[1 if roll or name.endswith(".txt") else 0 :]
        self.save(name, [*kept, self.story()])
        self.ingest(prune)

    @rule(name=files, place=st.integers(0, 5), prune=st.booleans())
    def edit(self, name, place, prune):
        if stories := list(self.disk.get(name, ())):
            place %= len(stories)
            stories[place] = replace(stories[place], version=stories[place].version + 1)
            self.save(name, stories)
        self.ingest(prune)

    @rule(name=files, place=st.integers(0, 5), short_by=st.integers(5, 120), prune=st.booleans())
    def truncate(self, name, place, short_by, prune):
        """The cut falls inside the text of an article that is stored: with no other can it be told from an edit."""
        stories = self.disk.get(name, [])
        if stories and self.stored.get((name, (last := stories[place % len(stories)]).number)) == last:
            whole = stories[: stories.index(last)]
            text = saved(name, [*whole, last])[:-short_by].rstrip(". ")
            if not text.endswith("faults"):
                self.cut[name] = len(whole)
                (self.root / name).write_text(text, newline="")
        self.ingest(prune)

    @rule(name=files, prune=st.booleans())
    def delete(self, name, prune):
        (self.root / name).unlink(missing_ok=True)
        self.disk.pop(name, None)
        self.ingest(prune)

    @precondition(lambda self: not self.cut and len(self.disk) >= 3)
    @rule(prune=st.booleans())
    def move(self, prune):
        self.count += 1
        self.root = self.root.rename(self.home / f"inbox-{self.count}")
        self.ingest(prune)

    @rule(place=st.integers(0, 20))
    def remove(self, place):
        """An article is taken down, at the source too."""
        name, number = key = sorted(self.stored)[place % len(self.stored)]
        if others := [story for story in self.disk.get(name, ()) if story.number != number]:
            named = self.database.query("FROM documents WHERE text = $text", {"text": self.stored.pop(key).text})
            assert remove_named(self.database, list(named["document_id"]), None).articles == 1
            self.save(name, others)
            self.ingest(prune=False)

    def ingest(self, prune):
        if not self.disk:
            self.save(FILES[0], [self.story()])
        before = dict(self.stored)
        for name, stories in self.disk.items():
            self.stored |= {(name, story.number): story for story in stories[: self.cut.get(name)]}
        entries = find_entries(self.root, each=True)
        report = store_entries(self.database, entries, "the same options")
        assert report.added == len(self.stored.keys() - before.keys())
        assert report.replaced == sum(self.stored[key] != story for key, story in before.items())
        assert {Path(skip.source).name for skip in report.skips} == {
            Path(name).name for name in self.cut & self.disk.keys()
        }
        if prune:
            self.prune(entries, [skip.source for skip in report.skips])
        rows = self.database.query("SELECT collection, source, text FROM documents").rows()
        expected = [(name.partition("/")[0], str(self.root / name), s.text) for (name, _), s in self.stored.items()]
        assert sorted(rows) == sorted(expected)

    def prune(self, entries, skipped):
        pruning = Pruning.of([self.root], each=True)
        if {Path(name).parent for name, _ in self.stored} - {Path(name).parent for name in self.disk}:
            with pytest.raises(ThemeflowError, match="nothing was pruned"):
                pruning.apply(self.database, entries, skipped)
            return
        gone = [
            (name, number)
            for (name, number), story in self.stored.items()
            if name not in self.disk or (name not in self.cut and story not in self.disk[name])
        ]
        assert pruning.apply(self.database, entries, skipped) == len(gone)
        for key in gone:
            del self.stored[key]


def test_nights_agree_with_the_model(tmp_path, monkeypatch):
    with open_session(tmp_path / "w", write=True, create=True) as session:
        monkeypatch.setattr(Nights, "database", session.database)
        run_state_machine_as_test(Nights, settings=settings(max_examples=15, stateful_step_count=14))

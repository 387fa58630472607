"""A large collection is built from compressed frames and in batches, with the results of a small one."""

import pickle

import polars as pl
import pytest

from benchmarks.bench import ROOT
from benchmarks.kills import contents
from themeflow import Workspace
from themeflow.etl.language.syntax import Sentence
from themeflow.etl.stage import Inputs
from themeflow.workspace.building.shelf import Shelf

ARTICLES = ROOT / "examples" / "dam-collapse"
LIMITS = {
    "workspace.building.runner.LARGE_CHARACTERS": 0,
    "workspace.building.tasks.WHOLE_CHARACTERS": 0,
    "workspace.building.tasks.READ_CHARACTERS": 3000,
    "sql._ROWS_AT_ONCE": 100,
    "etl.annotate.stances._EVENTS_AT_ONCE": 50,
    "etl.language.furniture._TOKENS_AT_ONCE": 500,
    "etl.topics.concepts.words._WORDS_AT_ONCE": 500,
    "graph.themes.candidates._KEYS_AT_ONCE": 100,
    "graph.themes.clustering._PAIRS_AT_ONCE": 200,
    "graph.themes.evidence._MENTIONS_AT_ONCE": 100,
    "graph.story.facts.stage._CLAIMS_IN_USE": 5,
    "graph.story.fitness.features._ROWS_AT_ONCE": 20,
    "graph.story.fitness.model._ROWS_AT_ONCE": 30,
}


def test_a_large_collection_gives_the_rows_and_graph_of_a_small_one(tmp_path):
    small, large = Workspace(tmp_path / "small"), Workspace(tmp_path / "large")
    small.ingest(ARTICLES, for_methods="all", jobs=1)
    with pytest.MonkeyPatch.context() as patch:
        for name, limit in LIMITS.items():
            patch.setattr(f"themeflow.{name}", limit)
        large.ingest(ARTICLES, jobs=1)
        large.ingest(for_methods="all", jobs=1)  # from the stored rows of the first stages
    assert contents(large) == contents(small)


def test_a_shelf_travels_to_a_worker_and_keeps_its_rows_in_order():
    frame = pl.DataFrame({"word": ["dam", None, "town"], "cues": [["a"], [], None]})
    shelf = Shelf({"words": frame.head(2)})
    shelf.extend({"words": frame.tail(1)})
    arrived = pickle.loads(pickle.dumps(shelf))
    assert arrived["words"].equals(frame)
    assert arrived.read("words", ["cues"]).equals(frame.select("cues"))


def test_rows_come_by_sentence_in_the_order_of_the_trees():
    inputs = Inputs({})
    inputs.sentences = [Sentence(id, "d", place, 0, "", True, []) for place, id in enumerate("bac")]
    frame = pl.DataFrame({"sentence_id": ["a", "deleted", "b", "a"], "token": [2, 9, 5, 1]})
    assert list(inputs.by_sentence(frame, "token")) == [[(5,)], [(2,), (1,)], []]
    assert list(inputs.by_sentence(frame.clear(), "token")) == [[], [], []]

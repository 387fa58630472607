import dataclasses

import pytest

from benchmarks.kills import contents
from tests.stories import BRIDGE, ORCHARD, write_story
from tests.workspace.faulty_stages import forgetful_leg
from themeflow import ThemeflowError, Workspace
from themeflow.workspace import stages
from themeflow.workspace.building import relay, runner, tasks, workers, writer


def ledger(workspace):
    return set(workspace.sql("SELECT * FROM ledger").iter_rows())


def test_a_second_ingest_repeats_no_work(bridge, tmp_path):
    workspace = Workspace(tmp_path / "w")
    assert workspace.ingest(bridge).changed == 2
    before = ledger(workspace)
    assert workspace.ingest(bridge).changed == 0
    assert ledger(workspace) == before


def test_an_article_in_two_collections_is_parsed_once(small, bridge):
    small.ingest(bridge, "two")
    assert small.sql("SELECT count(*) FROM ledger WHERE stage = 'parse'").item() == 2
    assert small.summarize("bridge").text == small.summarize("two").text


def test_an_edited_file_replaces_its_old_version(bridge, tmp_path, caplog):
    workspace = Workspace(tmp_path / "w")
    workspace.ingest(bridge)
    workspace.cypher("MATCH ()-[edge:DISCOURSE]->() DELETE edge", write=True)
    write_story(bridge, {"repairs.txt": BRIDGE["repairs.txt"].replace("$9 million", "$11 million")})
    workspace.ingest(bridge)
    assert "discards manual edits" in caplog.text
    for stored in (workspace.sql("SELECT text FROM sentences"), workspace.cypher("MATCH (s:Sentence) RETURN s.text")):
        assert "$11 million" in " ".join(stored.to_series())
        assert "$9 million" not in " ".join(stored.to_series())


def test_a_new_stage_version_is_rebuilt_with_a_notice_and_without_parsing(example_copy, monkeypatch, caplog):
    before, summary = ledger(example_copy), example_copy.summarize()
    monkeypatch.setitem(stages.STAGES, "times", dataclasses.replace(stages.STAGES["times"], version=999))
    monkeypatch.setattr(stages, "recipe", stages.recipe.__wrapped__)
    monkeypatch.setattr("themeflow.workspace.building.plan.recipe", stages.recipe)
    assert "times" in example_copy.status().collections["stale"][0]
    assert example_copy.summarize() == summary
    assert "out of date: times" in caplog.text
    rebuilt = {entry[0] for entry in ledger(example_copy) - before}
    assert {"times", "theme_nodes"} <= rebuilt
    assert "parse" not in rebuilt


def test_rows_and_their_ledger_entries_commit_together(bridge, tmp_path, monkeypatch):
    write_rows = writer._write_rows

    def fail_late(database, stage, results):
        write_rows(database, stage, results)
        if stage.name == "mentions":
            raise ThemeflowError("interrupted")

    workspace = Workspace(tmp_path / "w")
    with monkeypatch.context() as patch, pytest.raises(ThemeflowError, match="interrupted"):
        patch.setattr(writer, "_write_rows", fail_late)
        workspace.ingest(bridge)
    assert workspace.sql("SELECT (SELECT count(*) FROM tokens), (SELECT count(*) FROM ledger)").row(0) == (0, 0)
    assert "Orlen Bridge" in workspace.summarize().text


def test_workers_build_the_same_as_one_process(tmp_path, monkeypatch):
    write_story(tmp_path / "news" / "bridge", BRIDGE)
    write_story(tmp_path / "news" / "orchard", ORCHARD)
    monkeypatch.setattr(runner, "_CHARACTERS_A_WORKER", 1)
    alone, pooled = Workspace(tmp_path / "alone"), Workspace(tmp_path / "pooled")
    alone.ingest(tmp_path / "news", each=True, jobs=1)
    pooled.ingest(tmp_path / "news", each=True, jobs=2)
    assert pooled.collections() == ["bridge", "orchard"]
    assert pooled.summarize_all() == alone.summarize_all()
    assert pooled.sql("FROM tokens ORDER BY ALL").equals(alone.sql("FROM tokens ORDER BY ALL"))


def test_a_collection_is_the_same_built_whole_or_in_parts(tmp_path, monkeypatch):
    for name, story in (("bridge", BRIDGE), ("orchard", ORCHARD)):
        write_story(tmp_path / "news" / name, story)
    whole, parts = Workspace(tmp_path / "whole"), Workspace(tmp_path / "parts")
    whole.ingest(tmp_path / "news", each=True, jobs=1)
    monkeypatch.setattr(tasks, "WHOLE_CHARACTERS", 0)
    monkeypatch.setattr(writer, "_ROWS_A_COMMIT", 1)
    parts.ingest(tmp_path / "news", each=True, jobs=1)
    assert contents(parts) == contents(whole)


@pytest.mark.parametrize("lost", [False, True], ids=["kept", "lost"])
def test_two_workers_link_a_lone_collection_as_one_process_does(tmp_path, monkeypatch, lost):
    """Also if a worker loses its frames on the way, as one does that is replaced."""
    news = write_story(tmp_path / "news", BRIDGE | ORCHARD)
    alone, pooled = Workspace(tmp_path / "alone"), Workspace(tmp_path / "pooled")
    alone.ingest(news, for_methods="all", jobs=1)
    ordinary, run = [], workers.Workers.run
    monkeypatch.setattr(workers.Workers, "run", lambda own, tasks: run(own, (ordinary.append(t) or t for t in tasks)))
    monkeypatch.setattr(runner, "_CHARACTERS_A_WORKER", 1)
    if lost:
        monkeypatch.setattr(relay, "_run_leg", forgetful_leg)
    pooled.ingest(news, for_methods="all", jobs=2)
    assert contents(pooled) == contents(alone)
    assert [task.collection for task in ordinary if task.collection] == ["default"] * lost

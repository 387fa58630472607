"""Many collections, shared among processes. The articles are invented."""

import logging
import shutil

import pytest

from tests.stories import BRIDGE, write_story
from themeflow import ThemeflowError, Workspace
from themeflow.summarize.batch import batches
from themeflow.summarize.summary import REPORT_STAGES
from themeflow.workspace.building import pool


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("batch")
    story = write_story(folder / "news" / "a", BRIDGE)
    for name in "bc":
        shutil.copytree(story, folder / "news" / name)
    (folder / "news" / "d").mkdir()
    (folder / "news" / "d" / "list.txt").write_text("Ferries and bridges\n")
    workspace = Workspace(folder / "workspace")
    workspace.ingest(folder / "news", each=True)
    with workspace.ready(REPORT_STAGES):  # a session that has to build does all the work itself
        return workspace


@pytest.mark.parametrize("options", [{}, {"query": "What happened?"}, {"report": True}])
def test_two_processes_give_the_summaries_errors_and_notices_of_one(workspace, monkeypatch, caplog, options):
    monkeypatch.setattr("themeflow.workspace.answers.batch._COLLECTIONS_A_PROCESS", 1)
    monkeypatch.setattr("themeflow.workspace.answers.batch._HEAD_START", 0)

    def outcome(jobs):
        caplog.clear()
        with caplog.at_level(logging.WARNING, "themeflow"):
            found = workspace.summarize_all(jobs=jobs, **options)
        format = "html" if "report" in options else "json"
        shown = [str(own) if isinstance(own, ThemeflowError) else own.render(format) for own in found.values()]
        return list(found), shown, sorted(caplog.messages)

    names, shown, notices = outcome(2)
    assert (names, shown, notices) == outcome(1)
    assert names == list("abcd")
    assert "no usable sentence" in shown[3]
    assert len(notices) == (3 if "query" in options else 0)


@pytest.mark.parametrize(("most", "expected"), [(1, ["a", "b", "c", "d"]), (10**6, ["abcd"])])
def test_batches_are_bounded_and_give_each_collection_the_summary_that_it_has_alone(
    workspace, monkeypatch, most, expected
):
    monkeypatch.setitem(batches.__globals__, "_MOST_BYTES", most)
    with workspace.ready([]) as (session, names):
        assert ["".join(batch.names) for batch in batches(session.database, names)] == expected
    together = workspace.summarize_all(jobs=1)
    assert all(together[name] == workspace.summarize(name) for name in "abc")


@pytest.mark.parametrize("collections_a_process", [1, 20], ids=["used", "unused"])
def test_the_commands_spare_process_changes_nothing_and_ends(workspace, cli, monkeypatch, collections_a_process):
    monkeypatch.setattr("themeflow.workspace.answers.batch._COLLECTIONS_A_PROCESS", collections_a_process)
    started, start = [], pool._executor
    monkeypatch.setattr(pool, "_executor", lambda frugal: started.append(start(frugal)) or started[-1])
    command = ("summarize", "-w", workspace.folder, "--all", "--jobs")
    assert cli(*command, 2) == cli(*command, 1)
    [spare] = started
    with pytest.raises(RuntimeError, match="shutdown"):
        spare.submit(print)

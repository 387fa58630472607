import json
import tomllib

import pytest

from tests.stories import ROOT
from themeflow import ThemeflowError
from themeflow.summarize import registry

PLUGIN = ROOT / "examples" / "plugin"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Put entry points where an installer would."""

    def put(entry_points):
        (info := tmp_path / "offer-1.0.dist-info").mkdir()
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: offer\nVersion: 1.0\n")
        lines = (f"{name} = {value}\n" for name, value in entry_points.items())
        (info / "entry_points.txt").write_text("".join([f"[{registry.ENTRY_POINTS}]\n", *lines]))
        monkeypatch.syspath_prepend(tmp_path)
        registry._plug_ins.cache_clear()

    yield put
    registry._plug_ins.cache_clear()


def test_the_documented_plug_in_works_like_a_built_in_method(install, monkeypatch, cli, example):
    monkeypatch.syspath_prepend(PLUGIN)
    install(tomllib.loads((PLUGIN / "pyproject.toml").read_text())["project"]["entry-points"][registry.ENTRY_POINTS])
    assert "figures" in cli("methods").out
    summary = json.loads(cli("summarize", "-w", example.folder, "--method", "figures", "--format", "json").out)
    assert summary["method"] == "figures"
    assert sum(character.isdigit() for sentence in summary["sentences"] for character in sentence["text"]) > 5


def test_a_broken_or_clashing_plug_in_takes_no_method_down(install, tmp_path, cli):
    (tmp_path / "clashing.py").write_text("from themeflow import Method\nM = Method('lead', 'An impostor.', print)\n")
    install({"a": "no_such_module:M", "b": "clashing:M", "c": "clashing:Method"})
    listed = cli("methods")
    assert listed.code == 0
    assert "impostor" not in listed.out
    assert [notice.split()[2] for notice in listed.notices] == ["no_such_module:M", "clashing:M", "clashing:Method"]


def test_a_plug_in_reads_the_graph_and_is_held_to_the_budget(install, tmp_path, example):
    (tmp_path / "greedy.py").write_text(
        "from themeflow import Method, Pick\n"
        "QUERY = 'MATCH (s:Sentence {collection: $collection}) RETURN s.id AS id'\n"
        "M = Method('greedy', 'All.', lambda c, r: [Pick(id) for id in c.run_cypher(QUERY)['id']], ('discourse',))\n"
    )
    install({"greedy": "greedy:M"})
    with pytest.raises(ThemeflowError, match="greedy overran the budget"):
        example.summarize(method="greedy")

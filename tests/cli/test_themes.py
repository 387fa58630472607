"""`themeflow themes` and `Workspace.themes`."""

import json

import pytest

from themeflow import UsageError, Workspace


def test_the_top_themes_are_the_main_events(example):
    themes = example.themes(top=10)
    assert [theme.rank for theme in themes] == list(range(1, 11))
    assert [theme.relevance for theme in themes] == sorted((theme.relevance for theme in themes), reverse=True)
    assert "say" not in {theme.predicate for theme in themes}
    burst = next(theme for theme in themes if theme.predicate in ("burst", "collapse"))
    assert "dam" in burst.label.lower()
    assert burst.time == "2024-03-04"
    assert len(burst.sources) > 1
    assert burst.related


def test_text_and_json_show_the_same_themes(example, cli):
    listed = json.loads(cli("themes", "-w", example.folder, "--top", 3, "--format", "json").out)
    text = cli("themes", "-w", example.folder, "--top", 3).out
    assert len(listed) == 3
    for theme in listed:
        assert f"{theme['rank']}. {theme['label']}\n" in text
        assert all(tie["label"] in text for tie in theme["related"])


def test_related_themes_come_from_the_graph_and_labels_stay_text(example_copy, cli):
    for edge in ("COHESION", "COHERENCE"):
        example_copy.cypher(f"MATCH (:Theme)-[edge:{edge}]->(:Theme) DELETE edge", write=True)
    example_copy.cypher("MATCH (t:Theme) SET t.label = $label", {"label": "a\x1b[2J\nb"}, write=True)
    assert not any(theme.related for theme in example_copy.themes())
    assert cli("themes", "-w", example_copy.folder).out.startswith("1. a\\x1b[2J b\n")


def test_a_sentence_that_states_no_event_has_no_theme_and_a_notice(tmp_path, cli):
    (tmp_path / "one.txt").write_text("That is what the mayor said.")
    outcome = cli("themes", tmp_path / "one.txt", "--jobs", 1)
    assert (outcome.code, outcome.out) == (0, "")
    assert outcome.notices == ["The collection has no themes: none of its sentences plainly states an event."]


def test_one_sentence_has_a_theme(tmp_path, cli):
    (tmp_path / "one.txt").write_text("Engineers closed the Orlen Bridge after the long winter.")
    outcome = cli("themes", tmp_path / "one.txt", "--jobs", 1)
    assert outcome.code == 0
    assert outcome.out.startswith("1. ")
    assert "1 source\n" in outcome.out


@pytest.mark.parametrize(
    "arguments", [(), ("a", "-w", "b"), ("a", "-c", "b"), ("a", "--top", 0), ("a", "--format", "x")]
)
def test_wrong_usage(arguments, cli):
    assert cli("themes", *arguments).code == 2


def test_the_api_refuses_no_themes(tmp_path):
    with pytest.raises(UsageError):
        Workspace(tmp_path).themes(top=0)

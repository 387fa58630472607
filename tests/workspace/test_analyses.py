"""Every ready-made analysis, with what it must find in the example story."""

import json
import re
import shutil
from datetime import date

import networkx as nx
import polars as pl
import pytest

import themeflow
from benchmarks.kills import contents
from tests.stories import EXAMPLE, write_story
from themeflow import UsageError, Workspace
from themeflow.graph.schema import EDGES, NODES
from themeflow.workspace.answers.analyses import Analysis, find_analysis
from themeflow.workspace.stages import STAGES

FIRST, THIRD = "01-dam-collapses.txt", "03-ignored-warnings.txt"
# For each analysis: parameters, and one row that it must give. Text stands for words in the cell.
EXPECTED = {
    "changing-figures": ({"measure": "DEAD"}, {"date": date(2024, 3, 13), "value": 54, "status": "latest"}),
    "denials": ({"who": "dalgaard"}, {"action": "deny", "what": "profit before safety", "article": THIRD}),
    "entity-over-time": ({"entity": "ansker"}, {"entity": "Rolf Ansker", "sentence": "resigned on Monday"}),
    "first-reports": ({"top": 60}, {"theme": "Ansker resigned", "first_reported": date(2024, 3, 11), "later": 1}),
    "main-entities": ({"type": "person"}, {"entity": "Edda Korhane", "articles": 5, "first_seen": date(2024, 3, 4)}),
    "new-terms": ({}, {"date": date(2024, 3, 7), "new_terms": "inquiry"}),
    "only-one-source": ({"article": "05"}, {"article": "05-shares", "sentence": "insurance will not cover it"}),
    "quotations": ({"speaker": "undset"}, {"speaker": "Pavel Undset", "sentence": 'another," he said'}),
    "signature-terms": ({"min_words": 2, "top": 1}, {"term": "norvane hydro", "uses": 16, "articles": 8}),
    "stated-causes": ({"about": "sirens"}, {"cause": "batteries were dead", "effect": "failed", "status": "reported"}),
    "timeline": ({}, {"day": date(2024, 3, 8), "event": "Police raided"}),
    "where-it-stands": ({"about": "search"}, {"change": "end", "sentence": "ended its search", "earlier": "continue"}),
    "who-did-what": ({"action": "postpone", "who": "norvane"}, {"whom": "repairs", "articles": 3}),
    "around-a-theme": (
        {"theme": "of homes"},
        {"theme": "hundreds of homes", "told_with": "after a week of heavy rain"},
    ),
    "cause-chains": ({"about": "homes"}, {"cause": "The flood", "effect": "of homes", "sentence": "destroyed"}),
    "central-themes": ({"top": 1}, {"theme": "after a week of heavy rain", "articles": 8}),
    "contrasts": ({}, {"theme": "postponed the repairs", "sentence": "but Norvane Hydro postponed"}),
    "discourse-path": ({"from": "collapsed early", "to": "resigned on"}, {"step": 0, "article": FIRST}),
    "entities-together": ({"entity": "tarnwick", "top": 1}, {"entity": "Orrin Dam", "articles": 8}),
    "entity-themes": ({"entity": "ansker"}, {"entity": "Rolf Ansker", "theme": "resigned", "articles": 4}),
    "repeated-facts": ({"top": 1}, {"article": FIRST, "sentence": "The Orrin Dam collapsed early Monday"}),
    "similar-articles": ({}, {"article": "02-search", "other_article": FIRST}),
    "source-coverage": ({}, {"theme": "Ansker resigned", "article": THIRD, "sentences": 1, "as_fact": 0}),
    "theme-wordings": ({"theme": "of homes"}, {"article": "07-minister", "sentence": "destroying about 400 homes"}),
    "what-follows": ({"sentence": "inspectors warned two"}, {"followed_by": "postponed the repairs"}),
}
CYPHER = [analysis.name for analysis in themeflow.analyses() if analysis.language == "cypher"]


@pytest.fixture(scope="module")
def mixed(example, tmp_path_factory):
    """The example beside a collection of copies and one of a single undated sentence. Its graph is embedded."""
    folder = tmp_path_factory.mktemp("mixed")
    (folder / "copies").mkdir()
    text = (EXAMPLE / FIRST).read_text()
    for name, wording in {"a.txt": text, "b.txt": text, "c.txt": text.replace("March 4", "March 5")}.items():
        (folder / "copies" / name).write_text(wording)
    workspace = Workspace(shutil.copytree(example.folder, folder / "workspace"))
    workspace.ingest(folder / "copies", "copies", jobs=1)
    workspace.ingest("The council of Orlen closed the old bridge after engineers found cracks in it.", "one", jobs=1)
    return workspace


def has_row(rows, wanted):
    def fits(cell, value):
        return value in (cell or "") if isinstance(value, str) else cell == value

    return any(all(fits(row[column], value) for column, value in wanted.items()) for row in rows.to_dicts())


def test_every_analysis_is_tested_and_declares_what_it_uses():
    assert {analysis.name for analysis in themeflow.analyses()} == {*EXPECTED, "syndicated-copies", "disagreements"}
    for analysis in themeflow.analyses():
        scope = {"collection", "workspace"} if analysis.language == "cypher" else {"collection"}
        used = set(re.findall(r"\$(\w+)", analysis.text))
        assert analysis.language == "python" or used == scope | {p.name for p in analysis.parameters}
        assert set(analysis.stages) <= set(STAGES)
        assert analysis.language != "cypher" or analysis.text.splitlines()[-1].startswith("LIMIT")


@pytest.mark.parametrize("name", EXPECTED)
def test_an_analysis_finds_what_the_story_says(mixed, name):
    parameters, wanted = EXPECTED[name]
    rows = mixed.analyze(name, "default", parameters)
    assert has_row(rows, wanted), rows.to_dicts()
    assert "'a.txt'" not in str(rows.rows())
    lone = mixed.analyze(name, "one")
    assert lone.columns == rows.columns
    assert "Orrin" not in str(lone.rows())


def test_copies_are_listed_and_count_as_one_source(mixed):
    copies = mixed.analyze("syndicated-copies", "copies").select("original", "copy", "same_sentences")
    assert copies.rows() == [("a.txt", "b.txt", 1.0), ("a.txt", "c.txt", 1.0)]
    assert mixed.analyze("syndicated-copies", "default").is_empty()
    assert set(mixed.analyze("who-did-what", "copies")["articles"]) == {1}


def test_changes_are_edges_on_both_engines_and_rows_of_two_analyses(tmp_path, neo4j_address):
    articles = {
        "a.txt": "Raid\n\nJune 2, 2031\n\nPolice arrested Ana Tesk. The army shelled the village. "
        "A fire destroyed the school.",
        "b.txt": "Release\n\nJune 6, 2031\n\nPolice released Ana Tesk on Friday. The army denied that it had "
        "shelled the village. A fire did not destroy the school, investigators said.",
    }
    story = write_story(tmp_path / "story", articles)
    edges = {"SUPERSEDES": "arrested", "RETRACTS": "fire", "DISPUTES": "shelled"}
    query = "MATCH (:Theme {{workspace: $workspace}})-[:{}]->(b:Theme) RETURN b.label AS earlier"
    stored = []
    for engine in ("embedded", neo4j_address):
        workspace = Workspace(tmp_path / "w", graph=engine)
        workspace.ingest(story, jobs=1)
        assert workspace.status().graph == engine
        for edge, earlier in edges.items():
            assert has_row(workspace.cypher(query.format(edge)), {"earlier": earlier}), edge
        stored.append({name: rows for name, rows in contents(workspace).items() if name in NODES | EDGES})
    assert stored[0] == stored[1]
    rows = workspace.analyze("disagreements")
    assert rows["kind"].to_list() == ["correction", "denial"]
    assert has_row(rows, {"sentence": "The army shelled the village.", "other_sentence": "denied"})
    assert workspace.analyze("where-it-stands")["change", "overtakes"].rows() == [("correction", 1), ("release", 0)]


def test_the_discourse_path_is_a_shortest_one(example):
    edges = example.cypher("MATCH (a)-[:DISCOURSE]->(b) RETURN a.id AS x, b.id AS y ORDER BY x, y")
    network = nx.DiGraph(edges.rows())
    texts = dict(example.sql("SELECT sentence_id, text FROM sentences").rows())
    lengths = dict(nx.all_pairs_shortest_path_length(network))
    pairs = {lengths[a].get(b, 0): (a, b) for a in sorted(edges["x"].unique()) for b in sorted(texts) if a != b}
    for length in (0, 1, 2, 3):  # 0 stands for no way at all
        start, goal = pairs[length]
        rows = example.analyze("discourse-path", parameters={"from": start, "to": goal})
        ways = nx.all_shortest_paths(network, start, goal) if length else [[]]
        assert rows["sentence"].to_list() in [[texts[id] for id in way] for way in ways]
        assert rows["evidence"].null_count() == min(length, 1)


def test_a_chain_of_two_causes_comes_first_and_never_turns_back(example_copy):
    query = "MATCH (a:Theme)-[r:COHERENCE {relation: 'cause'}]->(b:Theme) RETURN a.id, b.id, r.cause, r.effect"
    source, target, cause, effect = min(example_copy.cypher(query).rows())
    for words, told in ((effect, "an inquiry"), ("some other telling", "a strike")):
        example_copy.cypher(
            "MATCH (a:Theme {id: $target}), (b:Theme) WHERE b.id = $source OR b.label CONTAINS 'Ansker resigned' "
            "CREATE (a)-[:COHERENCE {relation: 'cause', weight: 0.1, evidence: ['none'], cause: $words, "
            "effect: CASE WHEN b.id = $source THEN 'back' ELSE $told END, fits_labels: false}]->(b)",
            {"source": source, "target": target, "words": words, "told": told},
            write=True,
        )
    chains = example_copy.analyze("cause-chains")
    assert chains["leads_to"][0]
    assert chains.filter(cause=cause, effect=effect)["leads_to"].to_list() == ["an inquiry"]


def test_both_engines_give_the_same_rows(mixed, neo4j_address, tmp_path):
    moved = Workspace(shutil.copytree(mixed.folder, tmp_path / "moved"), graph=neo4j_address)
    moved.ingest(jobs=1)
    assert moved.status().graph == neo4j_address
    stages = {stage for name in CYPHER for stage in find_analysis(name).stages}
    with moved.ready(stages) as (server, _), mixed.ready(stages) as (embedded, _):
        for name in CYPHER:
            analysis = find_analysis(name)
            for collection, parameters in (("default", {}), ("default", EXPECTED[name][0]), ("one", {})):
                there, here = (analysis.run(own, collection, analysis.bind(parameters)) for own in (server, embedded))
                assert (name, there.columns, there.rows()) == (name, here.columns, here.rows())


def test_the_commands_list_show_and_run(cli, example, tmp_path):
    listed = json.loads(cli("analyses", "--format", "json").out)
    assert [row["language"] for row in listed].count("cypher") == len(CYPHER) >= 10 <= len(listed) - len(CYPHER)
    assert "-- param per_day: integer = 3;" in cli("analyses", "timeline").out
    assert cli("analyze", "timeline", "-w", example.folder, "-p", "top=2", "-o", tmp_path / "t.parquet").code == 0
    assert pl.read_parquet(tmp_path / "t.parquet").height == 2
    for name, pair in (("quotations", "about=1984"), ("contrasts", "about=' OR true //")):
        nothing = cli("analyze", name, "-w", example.folder, "--param", pair)
        assert (nothing.code, nothing.notices) == (0, [f"{name} found nothing."])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["timelines"], "There are: around-a-theme, "),
        (["timeline", "-p", "days=2"], "It has: per_day, top"),
        (["timeline", "-p", "top=many"], "whole number"),
        (["timeline", "-p", "top=0"], "whole number"),
    ],
)
def test_a_wrong_request_says_what_exists(cli, example, arguments, message):
    outcome = cli("analyze", *arguments, "-w", example.folder)
    assert outcome.code == 2
    assert message in outcome.err


def test_a_missing_stage_is_built_with_a_notice(cli, example, example_copy):
    example_copy.sql("DELETE FROM figures; DELETE FROM ledger WHERE stage = 'figures'", write=True)
    outcome = cli("analyze", "changing-figures", "-w", example_copy.folder)
    assert "Building what is missing or out of date: figures." in outcome.notices
    assert outcome.out == cli("analyze", "changing-figures", "-w", example.folder).out


def test_a_header_gives_the_description_stages_and_typed_parameters(tmp_path):
    file = tmp_path / "mine.sql"
    file.write_text('-- Mine.\n-- A note.\n-- needs: parse, roles\n-- param a: text = "x"; Some; words.\nSELECT $a')
    analysis = Analysis.from_file(file)
    assert (analysis.description, analysis.notes, analysis.stages) == ("Mine.", "A note.", ("parse", "roles"))
    assert (analysis.bind({}), analysis.bind({"a": "y"})) == ({"a": "x"}, {"a": "y"})
    with pytest.raises(UsageError, match="takes text"):
        analysis.bind({"a": 1})

"""What a user adds to the graph outlives rebuilds, on both real engines. The story is invented."""

import dataclasses
import secrets

import pytest

from tests.graph.test_engine_contract import load, story
from themeflow.graph import schema
from themeflow.graph.engines import Build, open_graph
from themeflow.graph.schema import Edge, Property, graph_frame

TABLES = [
    "CREATE NODE TABLE Note (name STRING PRIMARY KEY, workspace STRING)",
    "CREATE REL TABLE ABOUT (FROM Note TO Document, FROM Note TO Theme, FROM Sentence TO Entity, since INT64)",
    "ALTER TABLE Sentence ADD checked BOOLEAN",
    "ALTER TABLE DISCOURSE ADD remark STRING",
]
ADDITIONS = [
    "MATCH (:Sentence {workspace: $workspace})-[e:DISCOURSE {weight: 1}]->() SET e.remark = 'weak'",
    "MATCH (d:Document {workspace: $workspace, id: 'd1'}), (t:Theme {workspace: $workspace}) "
    "CREATE (d)<-[:ABOUT {since: 1}]-(:Note {name: 'tip', workspace: $workspace})-[:ABOUT {since: 2}]->(t)",
    "MATCH (s:Sentence {workspace: $workspace, id: 's1'}), (e:Entity {workspace: $workspace}) "
    "CREATE (s)-[:ABOUT {since: 3}]->(e)",
    "MATCH (s:Sentence {workspace: $workspace, id: 's2'}) SET s.checked = true "
    "CREATE (s)-[:MENTIONS]->(:Entity {key: 'mine', workspace: $workspace, collection: 'flood', name: 'The weir'})",
]
READINGS = {
    "MATCH (a)-[e:ABOUT]->(b) WHERE a.workspace = $workspace RETURN e.since AS since, b.id AS id ORDER BY since": [
        (1, "d1"),
        (2, "t1"),
        (3, "e1"),
    ],
    "MATCH (s:Sentence {workspace: $workspace})-[:DISCOURSE {remark: 'weak'}]->(t) RETURN s.id, t.id": [("s1", "s2")],
    "MATCH (s:Sentence {workspace: $workspace, checked: true}) RETURN s.id": [("s2",)],
    "MATCH (s:Sentence {workspace: $workspace})-[:MENTIONS]->(e:Entity {key: 'mine'}) RETURN s.id, e.name": [
        ("s2", "The weir")
    ],
}


def build(graph, **changes):
    load(graph, [story(**changes)])
    themes = {
        "Theme": graph_frame("Theme", [{"id": "t1", "label": "A weir broke"}]),
        "EXPRESSES": graph_frame("EXPRESSES", [("s1", "t1", 9, "asserted", False)]),
    }
    graph.load("theme_nodes", [Build("flood", "one", themes)])


def add_own_data(graph):
    for text in (TABLES if graph.engine == "embedded" else []) + ADDITIONS:
        graph.query(text, write=True, whole_server=True)


def assert_own_data(graph):
    assert {text: graph.query(text).rows() for text in READINGS} == READINGS


def contents(graph):
    found = graph.collection_subgraph("flood")
    edges = [(found.nodes[a][1]["key"], found.nodes[b][1]["key"], *rest) for a, b, *rest in found.edges.values()]
    return [sorted(map(repr, part)) for part in (found.nodes.values(), edges)]


def change_declaration(monkeypatch):
    """As a later version might: a new property of articles, and a new type of edge."""
    first, *later = schema.LAYERS
    document, *others = first.nodes
    document = dataclasses.replace(document, properties=(*document.properties, Property("desk", "STRING", "")))
    edge = Edge("CITES", "Document", "Document", "")
    first = dataclasses.replace(first, nodes=(document, *others), edges=(*first.edges, edge))
    monkeypatch.setattr(schema, "LAYERS", (first, *later))
    monkeypatch.setitem(schema.NODES, "Document", document)
    monkeypatch.setitem(schema.EDGES, "CITES", edge)


@pytest.fixture(params=["embedded", "neo4j"])
def reopen(request, tmp_path):
    address = "embedded" if request.param == "embedded" else request.getfixturevalue("neo4j_address")
    workspace = secrets.token_hex(8)
    with open_graph(address, tmp_path, workspace, write=True) as graph:
        build(graph)
        add_own_data(graph)
    return lambda: open_graph(address, tmp_path, workspace, write=True)


def test_a_rebuild_keeps_it_and_replaces_all_of_ours(reopen):
    with reopen() as graph:
        before = contents(graph)
        build(graph, text="The weir held.")
        assert_own_data(graph)
        assert "The weir broke." not in str(contents(graph))
        build(graph)
    with reopen() as graph:
        assert contents(graph) == before
        assert_own_data(graph)


@pytest.mark.parametrize("step", ["_refill_nodes", "_add_edges"])
def test_a_load_that_is_cut_short_keeps_it(reopen, monkeypatch, step):
    with reopen() as graph, monkeypatch.context() as patch:
        before = contents(graph)
        patch.setattr(graph, step, lambda *_: (_ for _ in ()).throw(KeyboardInterrupt))
        with pytest.raises(KeyboardInterrupt):
            build(graph)
    with reopen() as graph:
        assert ("flood", "discourse") not in graph.builds()
        assert_own_data(graph)
        build(graph)
        assert contents(graph) == before


def test_it_goes_only_with_the_node_that_it_is_on(reopen, caplog):
    with reopen() as graph:
        graph.vacate(["flood"])
        assert_own_data(graph)
        assert "broke" not in str(contents(graph))
        load(graph, [Build("flood", "two", {"Document": graph_frame("Document", [{"id": "d1"}])})])
        assert graph.query(next(iter(READINGS))).rows() == [(1, "d1"), (2, "t1")]
        assert "Sentence nodes that have left the graph" in caplog.text
        graph.drop(["flood"])
        left = graph.query("MATCH (n) WHERE n.workspace = $workspace RETURN n.name AS name ORDER BY name")
        assert left["name"].to_list() == ["The weir", "tip"]


def test_an_edge_that_does_not_come_back_is_not_kept_for_its_property(reopen, caplog):
    with reopen() as graph:
        load(graph, [Build("flood", "two", {**story().frames, "DISCOURSE": graph_frame("DISCOURSE")})])
        assert graph.query("MATCH (:Sentence {workspace: $workspace})-[e:DISCOURSE]->() RETURN count(e)").item() == 0
        assert "DISCOURSE edges that have left the graph" in caplog.text


def test_another_declaration_keeps_it(reopen, monkeypatch):
    again = story()
    change_declaration(monkeypatch)
    frames = {
        "Document": graph_frame("Document", [{"id": "d1", "desk": "floods"}, {"id": "d2"}]),
        "CITES": graph_frame("CITES", [("d1", "d2")]),
    }
    with reopen() as graph:
        assert graph.builds() == {}
        load(graph, [Build("flood", "two", {**again.frames, **frames})])
    with reopen() as graph:
        assert_own_data(graph)
        cited = graph.query("MATCH (a:Document {workspace: $workspace})-[:CITES]->(b) RETURN a.desk, b.id")
        assert cited.rows() == [("floods", "d2")]

"""One set of promises, kept by both real engines. The story is invented."""

import datetime
import json
import secrets
from dataclasses import replace

import neo4j
import networkx as nx
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from themeflow.cli.export import Export
from themeflow.cli.inputs import Inputs
from themeflow.cli.parameters import read_parameters
from themeflow.errors import QueryError, ThemeflowError, UsageError
from themeflow.graph import schema
from themeflow.graph.engines import Build, base, open_graph
from themeflow.graph.engines.results import Subgraph
from themeflow.graph.network import graphml, to_network
from themeflow.graph.schema import Edge, Layer, Node, Property, graph_frame

LAYERS = ("sentence_nodes", "discourse")
ODD = 'it\'s "a" `b` $c \\ ; // {"k": 1} \x1b[0m é😀\n'
EDGES = """MATCH (a:Sentence {workspace: $workspace, collection: $collection})-[e:DISCOURSE]->(b:Sentence)
RETURN a.id AS source, b.id AS target, e.weight AS weight, e.indicators AS indicators, e.fulfils AS fulfils
ORDER BY source, target, weight"""


def story(collection="flood", fingerprint="one", text="The weir broke."):
    rows = {
        "Document": [
            ("d1", datetime.date(2031, 3, 4), "Weir breaks", "https://news.example/weir"),
            ("d2", None, None, None),
        ],
        "Sentence": [("s1", text, "d1", 0, []), ("s2", "It was old.", "d1", 1, ["weir", ""])],
        "Entity": [("e1", "Orlby", "GPE", None, "place:orlby")],
        "CONTAINS": [("d1", "s1"), ("d1", "s2")],
        "MENTIONS": [("s1", "e1")],
        "DISCOURSE": [("s1", "s2", 1, "marker", ""), ("s1", "s2", 2, text, "weir")],
    }
    return Build(collection, fingerprint, {name: graph_frame(name, rows[name]) for name in rows})


def load(graph, builds, layers=LAYERS):
    for layer in (schema.with_dependents(name)[0] for name in layers):
        own = {*(part.name for part in (*layer.nodes, *layer.edges)), *dict(layer.fills)}
        graph.load(layer.name, [replace(b, frames={n: f for n, f in b.frames.items() if n in own}) for b in builds])


def marks(**fingerprints):
    return {(collection, layer): print for collection, print in fingerprints.items() for layer in LAYERS}


def size(graph):
    nodes = graph.query("MATCH (n) WHERE n.workspace = $workspace RETURN count(n) AS n").item()
    return nodes, graph.query("MATCH (n)-[e]->() WHERE n.workspace = $workspace RETURN count(e) AS n").item()


@pytest.fixture
def address(request, monkeypatch):
    if request.param == "embedded":
        return "embedded"
    server = request.getfixturevalue("neo4j_server")
    monkeypatch.setenv("NEO4J_USERNAME", server.username)
    monkeypatch.setenv("NEO4J_PASSWORD", server.password)
    return server.address


@pytest.fixture
def graph(address, tmp_path):
    with open_graph(address, tmp_path, secrets.token_hex(8), write=True) as graph:
        load(graph, [story()])
        yield graph


def pytest_generate_tests(metafunc):
    metafunc.parametrize(
        "address", ["neo4j"] if "server" in metafunc.function.__name__ else ["embedded", "neo4j"], indirect=True
    )


@pytest.fixture
def read(graph, monkeypatch):
    """Graph.read, with the query's text in place of its name."""
    real = base.query_text
    monkeypatch.setattr(base, "query_text", lambda name, **slots: name if " " in name else real(name, **slots))
    return graph.read


def test_loads_replace_and_drops_remove_one_collection(graph):
    load(graph, [story(), story("fire")])
    load(graph, [story("fire", "two")])
    assert graph.builds() == marks(flood="one", fire="two")
    assert size(graph) == (14, 10)
    graph.drop(["flood", "unknown"])
    assert (graph.builds(), size(graph)) == (marks(fire="two"), (7, 5))
    graph.load("sentence_nodes", [Build("fire", "empty", {})])
    assert (graph.builds(), size(graph)) == ({("fire", "sentence_nodes"): "empty"}, (1, 0))


@pytest.mark.parametrize("name", [ODD, "[1]", '{"a":  1}', "null", "2031-03-04"])
def test_text_stays_text_and_edges_may_repeat(graph, read, name):
    for _ in range(2):
        load(graph, [story(name, text=name)])
    assert_frame_equal(read(EDGES, collection=name), story(text=name).frames["DISCOURSE"])


def test_reads_are_typed_even_with_no_values(read):
    assert_frame_equal(read(EDGES, collection="none", unused=1), graph_frame("DISCOURSE"))
    first = read(EDGES + " LIMIT 1", collection="flood")
    assert_frame_equal(first, story().frames["DISCOURSE"].head(1))
    dates = read("MATCH (d:Document {workspace: $workspace}) RETURN d.id AS id, d.date AS date ORDER BY id")
    assert_frame_equal(dates, story().frames["Document"].select("id", "date"))
    sums = read("MATCH (s:Sentence {workspace: $workspace}) RETURN sum(s.position) AS n, avg(s.position) AS m")
    assert_frame_equal(sums, pl.DataFrame({"n": [1], "m": [0.5]}))


def test_a_failed_load_leaves_no_fingerprint_and_can_be_repeated(graph):
    dangling = {**story().frames, "SAME_TUPLE": graph_frame("SAME_TUPLE", [("s1", "missing")])}
    with pytest.raises(ThemeflowError):
        load(graph, [Build("flood", "two", dangling)])
    assert graph.builds() == {("flood", "sentence_nodes"): "two"}
    load(graph, [story()])
    assert size(graph) == (7, 5)


def test_a_new_layer_is_a_declaration(address, tmp_path, monkeypatch):
    topic = Node("Topic", "", (Property("score", "DOUBLE", ""),))
    edges = (Edge("ABOUT", "Sentence", "Topic", ""), Edge("ECHOES", "Sentence", "Sentence", ""))
    monkeypatch.setattr(schema, "LAYERS", (*schema.LAYERS, Layer("topics", "", (topic,), edges)))
    monkeypatch.setattr(schema, "NODES", schema.NODES | {"Topic": topic})
    monkeypatch.setattr(schema, "EDGES", schema.EDGES | {edge.name: edge for edge in edges})
    rows = {"Topic": [("t", 0.5)], "ABOUT": [("s1", "t")], "ECHOES": [("s1", "s2")]}
    frames = {name: graph_frame(name, rows[name]) for name in rows}
    with open_graph(address, tmp_path, secrets.token_hex(8), write=True) as graph:
        load(graph, [story(), story("fire")])
        for _ in range(2):
            graph.load("topics", [Build("flood", "t", frames), Build("fire", "t", frames)])
        assert size(graph) == (18, 14)
        load(graph, [story()])
        assert set(graph.builds()) == {*marks(flood="", fire=""), ("fire", "topics")}
        assert size(graph) == (16, 12)


def test_a_layer_without_nodes_is_replaced_alone_and_fills_its_property(graph):
    graph.load("story", [Build("flood", "one", {})])
    graph.load("discourse", [Build("flood", "two", {"Sentence": pl.DataFrame({"id": ["s1"], "needs": [["x"]]})})])
    assert graph.builds() == marks(flood="one") | {("flood", "story"): "one", ("flood", "discourse"): "two"}
    first = graph.query("MATCH (s:Sentence {workspace: $workspace, id: 's1'}) RETURN s.text, s.needs")
    assert (first.rows(), size(graph)) == ([("The weir broke.", ["x"])], (8, 3))


def test_users_get_plain_values(graph):
    found = graph.query(
        "MATCH p = (d:Document {workspace: $workspace})-[e:CONTAINS]->(s:Sentence {id: $id}) "
        "OPTIONAL MATCH (s)-[:SAME_TUPLE]->(r) RETURN d, e, p, d.date AS date, r;",
        {"id": "s1"},
    )
    [row] = json.loads(json.dumps(found.to_dicts()))
    common = {"workspace": graph.workspace_id, "collection": "flood", "id": "d1", "key": "5/flood/d1"}
    assert row["d"] == {
        "label": "Document",
        "properties": {**common, "date": "2031-03-04", "title": "Weir breaks", "url": "https://news.example/weir"},
    }
    assert row["e"] == {"type": "CONTAINS", "properties": {}}
    assert [node["label"] for node in row["p"]["nodes"]] == ["Document", "Sentence"]
    assert (row["p"]["edges"], row["date"], row["r"]) == ([row["e"]], "2031-03-04", None)
    assert graph.query(EDGES, {"collection": "none"}).columns == graph_frame("DISCOURSE").columns
    assert graph.query("EXPLAIN MATCH (s:Sentence) RETURN s.id").columns == ["explain result"]


def test_parameters_from_a_command_line(graph):
    load(graph, [story("1984", text="007")])
    text = """MATCH (d:Document {workspace: $workspace, collection: $c})-[:CONTAINS]->(s:Sentence)
    WHERE s.text = $text AND d.date >= $day AND s.id IN $ids AND NOT s.id IN $no AND s.position < $below AND $yes
    RETURN s.text AS text LIMIT $n"""
    pairs = ["c=1984", "text=007", "day=2031-03-04", 'ids=["s1"]', "no=[]", "below=0.5", "yes=true", "n=1"]
    assert graph.query(text, read_parameters(pairs, text)).rows() == [("007",)]


def test_results_become_the_same_network(graph):
    load(graph, [story(text=ODD), story("fire")])
    whole = to_network(graph.collection_subgraph("flood"))
    first, second = "Sentence/flood/s1", "Sentence/flood/s2"
    assert (len(whole), whole.size(), whole.nodes[first]["text"]) == (5, 5, ODD)
    start = "MATCH p = (:Sentence {workspace: $workspace, collection: 'flood', id: 's2'})"
    for rest in ("<-[e:DISCOURSE]-() RETURN e", "-[e:DISCOURSE]-() RETURN p, [e]", "-[e:DISCOURSE*1..1]-() RETURN e"):
        part = to_network(graph.subgraph(start + rest))
        assert dict(part.nodes(data=True)) == {name: whole.nodes[name] for name in (first, second)}
        assert [(*ends, data) for *ends, data in part.edges(data=True)] == [
            (first, second, {"fulfils": "", "indicators": "marker", "weight": 1, "kind": "DISCOURSE"}),
            (
                first,
                second,
                {"fulfils": "weir", "indicators": ODD, "weight": 2, "kind": "DISCOURSE"},
            ),
        ]
    everything = graph.subgraph("MATCH (a {workspace: $workspace, collection: 'flood'})-[e]->() RETURN e")
    assert graphml(to_network(everything)) == graphml(whole.subgraph(set(whole) - {"Document/flood/d2"}).copy())
    read = nx.parse_graphml(graphml(whole))
    assert read.nodes[first]["text"] == ODD.replace("\x1b", "\\x1b")
    assert read.nodes["Document/flood/d1"]["date"] == "2031-03-04"
    assert json.loads(read.nodes[second]["needs"]) == ["weir", ""]
    with pytest.raises(UsageError, match="no node"):
        graph.subgraph("RETURN 1")


def test_mistakes_are_pointed_at_and_leave_the_graph_usable(graph):
    with pytest.raises(QueryError, match=r"line:? 3\b") as caught:
        graph.query("// a note\nMATCH (n)\nWHERE n.id = = 1 RETURN n")
    *_, quoted, pointer = str(caught.value).splitlines()
    assert quoted[pointer.index("^") :].startswith("= 1 RETURN")
    for text in ("RETURN nonsense(1)", "RETURN 'open", "RETURN $workspace = = 1"):
        with pytest.raises(QueryError):
            graph.query(text)
    with pytest.raises(UsageError, match=r"\$absent"):
        graph.query("RETURN $absent")
    load(graph, [story()])
    assert size(graph) == (7, 5)


def test_nothing_changes_without_write(graph, tmp_path):
    delete = "MATCH (:Sentence {workspace: $workspace})-[e:DISCOURSE]->() DELETE e"
    out = tmp_path / "out"
    for text in (delete, f"COPY (RETURN 1) TO '{out}.csv'", f"EXPORT DATABASE '{out}'", f"RETURN 1; {delete}"):
        with pytest.raises(ThemeflowError, match=r"--write|one Cypher statement"):
            graph.query(text)
    with pytest.raises(ThemeflowError), graph._reporting():  # the engine refuses too, behind the statement's check
        graph._user_rows(delete, {"workspace": graph.workspace_id}, Subgraph(), write=False)
    assert (size(graph), list(tmp_path.glob("out*"))) == ((7, 5), [])
    graph.query(delete, write=True, whole_server=True)
    assert size(graph) == (7, 3)


def test_a_reader_sees_the_stored_graph_and_cannot_write(graph, address, tmp_path):
    graph.close()
    with open_graph(address, tmp_path, graph.workspace_id, write=False) as reader:
        with pytest.raises(ThemeflowError, match="reading only"):
            reader.drop(["flood"])
        assert size(reader) == (7, 5)


def test_a_shared_server_keeps_other_data(graph, address, tmp_path):
    tag = secrets.token_hex(8)
    theirs = "(:Document {tag: $tag, id: 'd1', key: '5/flood/d1', collection: 'flood'})"
    graph.query(f"CREATE {theirs}, {theirs}", {"tag": tag}, write=True, whole_server=True)
    with open_graph(address, tmp_path, tag, write=True) as other:
        load(other, [story(fingerprint="other")])
        assert graph.builds() == marks(flood="one")
        with pytest.raises(ThemeflowError, match="--whole-server"):
            other.query("MATCH (n {workspace: $workspace}) DETACH DELETE n", write=True)
        other.drop(["flood"])
    assert size(graph) == (7, 5)
    assert graph.query("MATCH (n:Document {tag: $tag}) RETURN count(n)", {"tag": tag}).item() == 2


def test_a_server_that_refuses_the_password(address, tmp_path, monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", "not-the-password")
    with pytest.raises(ThemeflowError, match="refused the login") as caught:
        open_graph(address, tmp_path, "w", write=False)
    assert "not-the-password" not in str(caught.value)


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_a_servers_database_can_be_named(graph, address, tmp_path, scheme):
    with open_graph(address, tmp_path, graph.workspace_id, write=False, database="neo4j") as named:
        assert named.builds() == graph.builds() != {}
    with pytest.raises(ThemeflowError, match=r"no such database: check NEO4J_DATABASE.*absent"):
        open_graph(address.replace("bolt", scheme), tmp_path, "w", write=False, database="absent")


def test_a_server_without_tls(address, tmp_path):
    with pytest.raises(ThemeflowError, match=r"^TLS with Neo4j .* needs bolt://"):
        open_graph(address.replace("bolt", "bolt+s"), tmp_path, "w", write=False)


def test_a_servers_ids_are_used_only_in_the_transaction_that_read_them(graph, monkeypatch):
    graph.query("MATCH ({workspace: $workspace})-[e:DISCOURSE]->() SET e.remark = 1", write=True, whole_server=True)
    used = []
    for kind in (neo4j.Session, neo4j.Transaction):

        def run(self, text, *rest, real=kind.run):
            used.extend([self] if "elementId" in text or "RETURN e" in text else [])
            return real(self, text, *rest)

        monkeypatch.setattr(kind, "run", run)
    frames = story().frames
    load(graph, [Build("flood", "two", {**frames, "DISCOURSE": frames["DISCOURSE"].head(1)})], ["discourse"])
    assert len(used) >= 3 and all(isinstance(runner, neo4j.Transaction) for runner in used)
    assert max(map(used.count, used)) == 3  # found, one deleted, one filled
    for export in (
        lambda: graph.subgraph("MATCH ({workspace: $workspace})-[e]->() RETURN e"),
        lambda: graph.collection_subgraph("flood"),
    ):
        used.clear()
        assert len(export().edges) == 4
        assert len(set(used)) == 1 and isinstance(used[0], neo4j.Transaction)


def test_a_server_refuses_an_edge_to_a_missing_node(graph):
    frames = {**story().frames, "CONTAINS": graph_frame("CONTAINS", [("d1", "s0"), ("d1", "s2")])}
    with pytest.raises(ThemeflowError, match="not in the graph"):
        load(graph, [Build("flood", "two", frames)], ["sentence_nodes"])
    assert graph.query("MATCH ({workspace: $workspace})-[e:CONTAINS]->() RETURN count(e)").item() == 0


def test_a_server_may_mix_types_in_a_column(graph, tmp_path):
    found = graph.query("UNWIND [[1, 1], [true, 2.5], ['=a', 3], [[1, 'b'], null]] AS r RETURN r[0] AS x, r[1] AS n")
    for name in ("out.csv", "out.parquet"):
        Export.of(None, tmp_path / name, Inputs()).rows(found)
    assert pl.read_parquet(tmp_path / "out.parquet").rows() == [("1", 1), ("true", 2.5), ("=a", 3), ('[1, "b"]', None)]
    assert pl.read_csv(tmp_path / "out.csv")["x"].to_list() == ["1", "true", "'=a", '[1, "b"]']


def test_an_update_sets_one_property_and_leaves_the_others(graph):
    load(graph, [story()])
    graph.update("Entity", graph.read("engine/identities").with_columns(identity=pl.lit("place:other")))
    query = "MATCH (e:Entity {workspace: $workspace}) RETURN e.name AS name, e.identity AS identity"
    assert graph.query(query).rows() == [("Orlby", "place:other")]

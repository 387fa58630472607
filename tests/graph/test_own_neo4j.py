"""Erasing from the files of a workspace's own Neo4j. Each start is slow, so one server goes through it all."""

import pytest

from tests.graph import test_own_data as own
from themeflow.graph.engines import open_graph
from themeflow.graph.engines.local_server import find_server, stop_server
from themeflow.graph.engines.server_home import ServerHome

VALUES = "MATCH (n:Odd:`Two words`) RETURN n.at AS at, n.span AS span, n.place.x AS x, n.list AS list"


def holds(folder, text):
    return any(text in path.read_bytes() for path in folder.rglob("*") if path.is_file())


def test_erasing_leaves_no_deleted_text_and_all_else(tmp_path):
    try:
        with open_graph("neo4j", tmp_path, "w", write=True) as graph:
            own.build(graph, text="The weir — a secret — broke on a night of long and heavy rain.")
            own.add_own_data(graph)
            for text in (
                "CREATE CONSTRAINT one_name FOR (n:Note) REQUIRE n.name IS UNIQUE",
                "CREATE (:Odd:`Two words` {at: datetime('2031-03-04T01:02:03.123456789[Europe/Oslo]'), "
                "span: duration('P1M2D'), place: point({x: 1, y: 2}), list: [1.5]})-[:NEAR]->()",
            ):
                graph.query(text, write=True, whole_server=True)
            own.build(graph, text="The weir — in truth — held through a night of long and heavy rain.")

            def state():
                indexes = graph.query("SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP' RETURN name ORDER BY name")
                found = own.contents(graph), graph.builds(), graph.query(VALUES).rows(), indexes.rows()
                return found, find_server(tmp_path).password

            before = state()
            assert holds(tmp_path, b"a secret")
            graph.erase()
            assert (holds(tmp_path, b"a secret"), holds(tmp_path, b"in truth")) == (False, True)
            assert state() == before
            marked = "MATCH (n) WHERE n:themeflow_copy OR n.themeflow_copy IS NOT NULL RETURN count(n)"
            assert graph.query(marked).item() == 0
            own.assert_own_data(graph)

            graph.query("MATCH (n) DETACH DELETE n", write=True, whole_server=True)
            assert not graph.leave()
        assert (find_server(tmp_path), holds(tmp_path, b"in truth")) == (None, False)
    finally:
        stop_server(tmp_path)


@pytest.mark.parametrize(
    ("left", "kept"),
    [
        (["data/old", "draft/neo4j/data/new"], "old"),
        (["data/old", "data.new/new", "draft/neo4j/login.json"], "new"),
        (["data.new/new"], "new"),
    ],
)
def test_a_start_after_a_kill_finds_one_whole_store(tmp_path, left, kept):
    home = ServerHome(tmp_path)
    for name in left:
        (home.path / name).parent.mkdir(parents=True, exist_ok=True)
        (home.path / name).touch()
    home.prepare()
    assert [path for path in home.path.rglob("*") if path.name in ("old", "new", "draft")] == [
        home.path / "data" / kept
    ]

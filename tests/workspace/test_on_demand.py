"""What `ingest` leaves out is built for the query that reads it."""

import re
from pathlib import Path

import pytest

from tests.stories import BRIDGE, write_story
from themeflow import analyses
from themeflow.workspace.on_demand import read_by_cypher, read_by_sql
from themeflow.workspace.session import open_session
from themeflow.workspace.stages import with_required
from themeflow.workspace.upkeep import INGEST_STAGES

ON_REQUEST = {"discourse", "themes"}


def built(workspace, collection="bridge"):
    return set(workspace.sql("SELECT stage FROM ledger WHERE key = $c", {"c": collection})["stage"])


@pytest.mark.parametrize(
    ("query", "layers"),
    [
        ("MATCH (:Sentence)-[:MENTIONS]->(e:Entity) RETURN e.name AS name, count(*) AS n ORDER BY n DESC", ""),
        ("MATCH (s:Sentence)-[e:EXPRESSES]->(t:Theme) RETURN t.label, count(DISTINCT s), e // DISCOURSE", ""),
        ("MATCH (d:Document {title: 'a --> COHESION'})-[:CONTAINS*1..2]->(s) RETURN d, s.text", ""),
        ("UNWIND [1, 2] AS a RETURN sum((a + 1) * a)", ""),
        ("match (a)<-[:discourse]-(b) return a.id", "discourse"),
        ("MATCH (a)-[:`SAME_TUPLE`|MENTIONS]->(b) RETURN a.id", "discourse"),
        ("MATCH (s:Sentence) RETURN s.needs", "discourse"),
        ("MATCH (s:Sentence) RETURN s", "discourse"),
        ("MATCH (s:Sentence) RETURN collect(s) AS all", "discourse"),
        ("MATCH (s:Sentence) RETURN {node: s} AS map", "discourse"),
        ("MATCH (s:Sentence) WHERE s.position = 0 RETURN s.*", "discourse"),
        ("MATCH (t:Theme) RETURN properties(t)", "themes"),
        ("MATCH (t:Theme) RETURN t.list_position", "themes"),
        ("MATCH (n) RETURN n", "discourse themes"),
        ("MATCH (s:Sentence) RETURN *", "discourse themes"),
        ("MATCH (a)-[e]->(b) RETURN count(e)", "discourse themes"),
        ("MATCH (a)-->(b) RETURN a.id", "discourse themes"),
        ("MATCH (a)-[:!MENTIONS]->(b) RETURN a.id", "discourse themes"),
        ("MATCH p = (:Document)-[:CONTAINS]->() RETURN p", "discourse themes"),
    ],
)
def test_the_layers_that_cypher_may_show(query, layers):
    assert read_by_cypher(query) & ON_REQUEST == set(layers.split())


def test_the_stages_behind_sql(small):
    small.sql(
        "CREATE VIEW mine AS FROM documents; CREATE MACRO tiles() AS TABLE FROM query_table('segments')", write=True
    )
    wanted = {
        "SELECT term FROM signatures -- and no salience": {"signatures"},
        "FROM mine WHERE title = 'salience'": set(),
        'FROM main."Frame_Fills"': {"frames"},
        "SELECT 'é'; FROM 'content_states'": {"content_model"},
        "FROM tiles()": {"segments"},
    }
    with open_session(small.folder, write=False) as session:
        assert {query: read_by_sql(session.database, query) for query in wanted} == wanted
        assert "theme_selection" in read_by_sql(session.database, "FROM themes")


def test_our_own_queries_read_only_what_is_built_for_them(built_bridge):
    usual = INGEST_STAGES
    texts = [
        (analysis.name, analysis.language, analysis.text, analysis.stages)
        for analysis in analyses()
        if analysis.language != "python"
    ]
    for folder in ("default", "digest", "headline", "focus", "facts", "timeline"):
        for path in Path(__file__).parents[2].glob(f"[sg]*/queries/{folder}/*"):
            texts.append((path.name, path.suffix[1:], path.read_text(encoding="utf-8"), usual))
    with open_session(built_bridge.folder, write=False) as session:
        for name, language, text, stages in texts:
            read = read_by_sql(session.database, text) if language == "sql" else read_by_cypher(text)
            # The view `themes` joins that stage's table for one column, and a whole node may only be passed on.
            if "selected" not in text and "theme_selection" not in text:
                read.discard("theme_selection")
            if not re.search(r"DISCOURSE|SAME_TUPLE|\.needs|COHE|COVERS|list_position", text):
                read -= ON_REQUEST
            assert read <= {stage.name for stage in with_required([*usual, *stages])}, name


def test_a_query_builds_what_it_reads_and_later_ingests_keep_it(small, tmp_path, caplog):
    assert built(small).isdisjoint({*ON_REQUEST, "theme_selection", "relations", "content_model", "frames"})
    assert small.sql("SELECT count(*) FROM content_states").item() > 0
    assert "Building what is missing or out of date: content_model." in caplog.text
    assert small.cypher("MATCH (:Sentence)-[e:DISCOURSE]->() RETURN count(e)").item() > 0
    assert small.cypher("MATCH (s:Sentence) WHERE s.needs IS NULL RETURN count(s)").item() == 0
    small.ingest(write_story(tmp_path / "again", BRIDGE), "again", jobs=1)
    assert built(small, "again") == built(small) >= {"content_model", "discourse"}
    assert "themes" not in built(small)
    assert small.status().collections["stale"].to_list() == [[], []]

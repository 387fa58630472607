"""Titles and URLs reach the collection stages, and a change to one makes their results stale. The story is invented."""

import polars as pl

from themeflow import Workspace

NODES = "MATCH (d:Document) RETURN d.title AS title, d.url AS url"


def test_a_changed_title_or_url_is_built_again_without_parsing(tmp_path):
    export, workspace = tmp_path / "weir.csv", Workspace(tmp_path / "workspace")
    row = {"title": "Weir breaks", "url": "https://news.example/1", "text": "The weir at Lorn broke on Monday night."}
    pl.DataFrame([row]).write_csv(export)
    workspace.ingest(export, jobs=1)
    assert workspace.cypher(NODES).rows() == [("Weir breaks", "https://news.example/1")]

    workspace.sql("UPDATE documents SET title = 'Weir gives way', url = NULL", write=True)
    (stale, why), *_ = workspace.status().collections.select("stale", "why").rows()
    assert why == ["a title or URL was changed"]
    assert "sentence_nodes" in stale
    assert "parse" not in stale
    workspace.ingest(export, jobs=1)
    assert workspace.cypher(NODES).rows() == [("Weir gives way", None)]

import numpy as np
import polars as pl
import pytest
from scipy.sparse import csr_array

from themeflow.graph.themes.layer import MOST_EDGES
from themeflow.summarize.papers.themes.extract.themes import sentence_relevance
from themeflow.summarize.papers.themes.order.themes import by_first_theme, walk_themes
from themeflow.summarize.papers.themes.spending import by_untold_themes
from themeflow.summarize.papers.themes.staged import fill_budget
from themeflow.summarize.papers.themes.theme_graph import Walk, make_theme_graph
from themeflow.types import Budget

COVERS = [("s0", "c", 1.0), ("s1", "a", 0.5), ("s1", "d", 2.0), ("s2", "b", 1.5), ("deleted", "a", 1.0)]


def small_graph(links):
    return make_theme_graph(
        {f"s{row}": row for row in range(4)},
        pl.DataFrame({"id": list("abcd"), "relevance": [0.9, 0.2, 0.2, 0.1], "list_position": [1, 2, 3, 4]}),
        pl.DataFrame(COVERS, ["source", "target", "coverage"], orient="row"),
        pl.DataFrame(links, ["source", "target", "weight"], orient="row"),
    )


def test_a_sentence_sums_worth_times_coverage():
    graph = small_graph([])
    assert sentence_relevance(graph, 1 / graph.list_positions).sum(axis=1).tolist() == pytest.approx(
        [1 / 3, 0.5 + 2 / 4, 0.75, 0]
    )


@pytest.mark.parametrize(
    ("terms", "texts", "positions", "wanted"),
    [
        ([[1, 0], [0.9, 0], [0, 0.5]], ["a", "b", "c"], [0, 0, 0], [0, 2]),
        ([[1, 0], [0, 0.9], [0, 0]], ["a long one", "b", "c"], [0, 0, 0], [1, 0]),
        ([[1, 0], [0, 0.9], [0, 0]], ["a", "b", "c"], [20, 0, 0], [1, 0]),
    ],
    ids=["untold", "short", "early"],
)
def test_the_budget_goes_to_untold_themes_in_short_and_early_sentences(terms, texts, positions, wanted):
    rerank = by_untold_themes(csr_array(terms), pl.DataFrame({"text": texts, "position": positions}), [0, 1, 2])
    assert list(fill_budget([0, 1, 2], texts, lambda _: (), lambda *_: (), Budget(2, "sentences"), rerank)) == wanted


def test_themes_without_links_have_no_reputation():
    # The walk restarts at a alone, so b = 0.5 a and a + b = 1.
    graph = small_graph([("a", "b", 1.0), ("b", "a", 0.3)])
    assert graph.reputations(Walk(0.5, 30)).tolist() == pytest.approx([2 / 3, 1 / 3, 0, 0])


def test_sentences_follow_the_list():
    graph = small_graph([])
    assert by_first_theme(graph, graph.list_positions, [3, 0, 2, 1]) == [1, 2, 0, 3]


def test_the_walk_takes_the_heaviest_edge_to_a_new_theme():
    graph = small_graph([("a", "b", 0.4), ("a", "c", 0.6), ("c", "a", 1.0), ("c", "d", 0.1), ("b", "a", 1.0)])
    assert walk_themes(graph, [0, 1, 2]).tolist() == [0, 3, 1, 2]
    assert walk_themes(graph, [1, 2]).tolist() == [0, 1, np.inf, 2]


def test_the_layer_lists_the_selected_themes_first(example):
    stored = example.cypher("MATCH (t:Theme) RETURN t.id AS id, t.list_position AS place ORDER BY place")
    selected = stored["id"].is_in(
        example.sql("SELECT theme_id FROM theme_selection WHERE selected")["theme_id"].implode()
    )
    assert selected[0]
    assert selected.is_sorted(descending=True)
    assert stored.height > 1
    assert stored["place"].to_list() == list(range(1, stored.height + 1))
    degrees = example.cypher("MATCH (a:Theme)-[:COHESION]->(b:Theme) RETURN a.id AS id, count(b) AS degree")
    assert 0 < degrees["degree"].max() <= MOST_EDGES


def test_evidence_states_both_ends_of_a_relation(example):
    stated = example.cypher("MATCH (s:Sentence)-[:EXPRESSES]->(t:Theme) RETURN s.id AS sentence, t.id AS theme")
    edges = example.cypher("MATCH (a:Theme)-[r:COHERENCE]->(b:Theme) RETURN a.id AS a, b.id AS b, r.evidence AS ids")
    assert edges.height
    for a, b, evidence in edges.iter_rows():
        assert {a, b} <= {theme for sentence, theme in stated.iter_rows() if sentence in evidence}


def test_deleting_edges_changes_em5_but_not_em6(example_copy):
    def summaries():
        return [example_copy.summarize(method=method).text for method in ("em5+om3", "em6+om3")]

    before = summaries()
    example_copy.cypher("MATCH (:Theme)-[r:COHESION|COHERENCE]->(:Theme) DELETE r", write=True)
    after = summaries()
    assert after[0] and after[0] != before[0]
    assert after[1] == before[1]

import math

import networkx as nx
import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.parses import parsed
from themeflow.graph.themes.clauses import clause_pairs, find_clauses
from themeflow.graph.themes.coherence import (
    BIAS,
    DEPENDENT_IS_EFFECT,
    RELATIONS,
    Coherence,
    Wording,
    classify,
    coherence_edges,
)
from themeflow.graph.themes.coherence_features import pair_features
from themeflow.graph.themes.cohesion import Cohesion, cohesion_edges
from themeflow.graph.themes.coverage import Recognition, argument_coverage
from themeflow.graph.themes.layer import heaviest
from themeflow.graph.themes.structures import ListScores, RadixKey, list_scores, radix_sort, reputation

BUT = "Vey/NNP/nsubj/1 won:win/VBD/ROOT/1 but/CC/cc/1 Orrin/NNP/nsubj/4 lost:lose/VBD/conj/1"
REPORTED = "Police/NNS/nsubj/1 said:say/VBD/ROOT/1 Vey/NNP/nsubj/3 fled:flee/VBD/ccomp/1"
AFTER = "Vey/NNP/nsubj/1 fled:flee/VBD/ROOT/1 after/IN/prep/1 trying:try/VBG/pcomp/2 to/TO/aux/5 hide/VB/xcomp/3"
RELATIVE = (
    "Police/NNS/nsubj/1 held:hold/VBD/ROOT/1 Vey/NNP/dobj/1 ,/,/punct/2 who/WP/nsubj/5 ran:run/VBD/relcl/2 "
    "mills:mill/NNS/dobj/5"
)
CAUSE_COLUMNS = ["cause_id", "effect_id", "sentence_id", "weight", "cause", "effect", "speaker", "fits_labels"]


def joined_by(word):
    return (
        f"Ferries/NNS/nsubj/1 stop/VBP/ROOT/1 {word}/IN/mark/5 the/DT/det/4 river/NN/nsubj/5 freezes:freeze/VBZ/advcl/1"
    )


def clauses_of(spelled):
    return find_clauses(parsed(spelled).documents[0].sentences[0])


@pytest.mark.parametrize(
    ("spelled", "wanted"),
    [
        (BUT, ["Vey won", "but Orrin lost"]),
        (REPORTED, ["Police said", "Vey fled"]),
        (AFTER, ["Vey fled", "after trying to hide"]),
        (RELATIVE, ["Police held Vey ,", "who ran mills"]),
    ],
)
def test_clauses_share_out_the_words(spelled, wanted):
    assert [" ".join(token.text for token in clause.tokens) for clause in clauses_of(spelled)] == wanted


def test_a_report_is_related_by_what_it_says():
    pairs = clause_pairs(clauses_of(BUT), clauses_of(REPORTED))
    assert [(pair.anchor.verb.text, pair.dependent.verb.text) for pair in pairs] == [("won", "fled")]


def test_opposites_are_a_feature():
    assert "antonyms" in pair_features(*clause_pairs(None, clauses_of(BUT)))
    assert "antonyms" not in pair_features(*clause_pairs(None, clauses_of(AFTER)))


@pytest.mark.parametrize(
    ("spelled", "verbs", "wanted"),
    [
        (BUT, (1, 4), [("main", "other", "contrast")]),
        (joined_by("because"), (1, 5), []),
        (joined_by("if"), (1, 5), [("other", "main", "condition")]),
        (RELATIVE, (1, 5), [("other", "main", "elaboration")]),
        (joined_by("before"), (1, 5), []),
        (joined_by("since").replace("freezes:freeze/VBZ", "froze:freeze/VBD"), (1, 5), []),
        (REPORTED, (1, 3), []),
    ],
)
def test_the_shipped_classifiers_name_and_direct_relations(spelled, verbs, wanted):
    places = {"d-0": dict(zip(verbs, ("main", "other"), strict=True))}
    edges = coherence_edges(parsed(spelled).documents, places, pl.DataFrame(schema=CAUSE_COLUMNS))
    assert [(edge.source, edge.target, edge.relation) for edge in edges] == wanted
    assert all(edge.evidence == ("d-0",) for edge in edges)


def test_cause_edges_are_the_stored_causes_between_kept_themes():
    rows = [("a", "b", "d-0", 0.9), ("a", "b", "e-3", 0.9), ("a", "dropped", "d-0", 0.8), (None, "b", "d-0", 0.9)]
    rows = [(*row, f"ice in {row[2]}", "It sank", None, False) for row in rows]
    edges = coherence_edges([], {"d-0": {1: "a", 4: "b"}}, pl.DataFrame(rows, CAUSE_COLUMNS, orient="row"))
    assert edges == [
        Coherence("a", "b", "cause", 0.9, 2, ("d-0", "e-3"), Wording("ice in d-0", "It sank", None, "d-0", False))
    ]


def test_the_weight_is_the_logistic_of_the_features():
    weights = {relation: {BIAS: -2.0} for relation in RELATIONS} | {DEPENDENT_IS_EFFECT: {"so": 1.0}}
    weights["cause"]["so"] = 2 + math.log(3)
    verdict = classify({"so"}, weights)
    assert (verdict.relation, verdict.probability, verdict.backward) == ("cause", pytest.approx(0.75), True)
    assert classify({"and"}, weights) is None


def test_cohesion_weighs_the_three_lists():
    themes_at = {("d", 0): {"a", "b"}, ("d", 1): {"c"}, ("e", 0): {"a", "b", "c"}, ("e", 2): {"z"}}
    found = {
        (e.source, e.target): (e.weight, e.count) for e in cohesion_edges(themes_at, [["a", "c", "c"], ["a", "b"]])
    }
    # From a: same sentence b 2, c 1; neighbouring c 1; coreferent b 1, c 2.
    assert found["a", "b"] == (pytest.approx(0.5 + 0.2 / 2), 3)
    assert found["a", "c"] == (pytest.approx(0.5 / 2 + 0.3 + 0.2), 4)
    assert found["c", "a"] == (pytest.approx(1), 4)
    assert {theme for pair in found for theme in pair} == {"a", "b", "c"}


def test_coverage_weighs_each_appearance_of_an_argument():
    inputs = parsed(RELATIVE, REPORTED, BUT)
    # "Police" appears twice as one argument, and "Vey, who ran mills" once as another: 1 + 3 in all.
    rows = [("t", 2, "d-0", 0, 1), ("t", 2, "d-1", 0, 1), ("t", 1, "d-0", 2, 7)]
    columns = ["theme_id", "appearances", "sentence_id", "start_token", "end_token"]
    inputs.frames["theme_arguments"] = pl.DataFrame(rows, columns, orient="row")

    def covered(**settings):
        return argument_coverage(inputs, {"t": ["d-0"]}, Recognition(**settings)).drop("target").rows()

    assert covered(least_share=0.25) == [("d-0", 4), ("d-1", 2), ("d-2", 1)]
    assert covered(least_share=0.5) == [("d-0", 4), ("d-1", 2)]
    assert covered(least_share=0.25, most=0) == [("d-0", 4)]


def test_a_theme_keeps_its_heaviest_edges():
    edges = [Cohesion("a", "b", 0.1, 1), Cohesion("a", "c", 0.9, 1), Cohesion("b", "a", 0.2, 1)]
    assert list(heaviest(edges, 1)) == edges[1:]


def test_the_four_scores_of_the_list():
    cohesion = [Cohesion(*edge) for edge in [("a", "b", 1, 3), ("a", "c", 1, 1), ("b", "a", 1, 3), ("c", "a", 1, 1)]]
    kinds = [("a", "b", "cause", 3), ("b", "c", "cause", 1), ("a", "c", "contrast", 2)]
    coherence = [Coherence(source, target, kind, 1, count, ()) for source, target, kind, count in kinds]
    assert list_scores({"a": 0.1, "b": 0.5, "c": 0.9}, cohesion, coherence) == {
        "a": ListScores(0.1, 1, 4, 3 / 4 + 1),
        "b": ListScores(0.5, 0.5, 3, 1),
        "c": ListScores(0.9, 0.5, 1, 1 / 4 + 1),
    }


def test_a_later_digit_decides_only_within_a_bucket():
    rows = {"a": (0.1, 1), "b": (0.2, 8), "c": (0.8, 2), "d": (0.9, 9)}
    scores = {theme: ListScores(position, 0, ties, 0) for theme, (position, ties) in rows.items()}
    assert radix_sort(scores, [RadixKey("position", False, 2), RadixKey("cohesion", True, 2)]) == list("badc")


@given(st.dictionaries(st.tuples(st.integers(0, 5), st.integers(0, 5)), st.floats(0.1, 1), min_size=1))
def test_reputation_is_pagerank_over_the_linked_themes(edges):
    graph = nx.DiGraph((a, b, {"weight": weight}) for (a, b), weight in edges.items())
    wanted = nx.pagerank(graph, 0.6, {theme: theme + 1 for theme in graph}, tol=1e-12)
    found = reputation(*np.array(list(edges)).T, np.array(list(edges.values())), np.arange(1.0, 8), 0.6)
    assert found.tolist() == pytest.approx([wanted.get(theme, 0) for theme in range(7)], abs=1e-8)

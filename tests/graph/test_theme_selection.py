"""The features of Table II, and the tree that reads them."""

import math

import numpy as np
import polars as pl
import pytest
from sklearn.tree import DecisionTreeClassifier

from tests.graph.test_theme_clusters import ARRESTED, BOUGHT, GROUNDED, SAID, analysed
from themeflow.graph.themes import features
from themeflow.graph.themes.features import FEATURES
from themeflow.graph.themes.prominence import likest_the_leads
from themeflow.graph.themes.relevance import theme_relevance, without_repeats
from themeflow.graph.themes.selection import theme_selection
from themeflow.graph.themes.selector import Selector
from training.theme_tree import export


def test_the_worked_numbers_of_table_three():
    assert features.frequency_share(15, 973) == pytest.approx(0.0154, abs=5e-5)
    assert features.coverage(15, 853, 2) == pytest.approx(39.45, abs=5e-3)
    assert features.position((1 * 3 + 4 * 5 + 5 * 2) / 10, 22.3) == pytest.approx(0.15, abs=5e-3)
    states = [1] * 5 + [2, 2, 3, 3, 4, 4, 5, 6] + [0, 0]
    sizes = dict.fromkeys(range(23), 10) | {1: 6}
    assert features.content_signature(states, sizes) == pytest.approx(0.43, abs=5e-3)


@pytest.fixture
def story():
    inputs = analysed(ARRESTED, GROUNDED, BOUGHT, SAID)
    inputs.frames.update(
        signatures=pl.DataFrame({"term": ["arrest", "vey", "tessaly"], "length": 1, "weight": [30.0, 50.0, 12.0]}),
        relation_instances=pl.DataFrame(
            {"sentence_id": ["d-0", "d-1"], "head_token": [1, 2], "dependent_token": [2, 0], "rank": 1, "weight": 7.0}
        ),
        content_states=pl.DataFrame({"sentence_id": ["d-0", "d-1", "d-2", "d-3"], "state": [1, 1, 1, 0]}),
        frame_fills=pl.DataFrame(
            {"sentence_id": ["d-0", "d-0", "d-1"], "head": [0, 2, 0], "frame": "Arrest"}
            | {"slot": ["Authorities", "Suspect", "Suspect"]}
        ),
    )
    return inputs


def test_every_feature_of_a_small_theme(story):
    # Five structures make four themes. The arrest is in two of the three sentences of one of two states.
    expected = dict.fromkeys(FEATURES, 0.0) | {
        "frequency_share": 2 / 5, "coverage": 2 * math.log10(4), "predicate_signature": 30, "patient_signature": 50,
        "modifier_signature": 12, "patient_relation": 7, "relation_sum": 7, "position": 1.5 / 4,
        "content_signature": 2 / 3 * math.log10(2), "frame_slots": 2,
    }  # fmt: skip
    found = features.theme_features(story).filter(theme_id="d-0-1").drop("theme_id")
    assert found.row(0, named=True) == pytest.approx(expected)


def test_the_repeated_event_comes_first_and_the_report_is_left_out(story):
    story.frames.update(theme_relevance(story))
    verdicts = theme_selection(story)["theme_selection"].join(story["theme_clusters"], on="theme_id")
    ranked = verdicts.sort("relevance", descending=True).select("predicate", "selected").rows()
    assert (ranked[0], ranked[-1]) == (("arrest", True), ("say", False))


def test_the_exported_tree_decides_as_scikit_learn_does():
    values = np.random.default_rng(0).random((400, len(FEATURES)))
    tree = DecisionTreeClassifier(max_depth=4, random_state=0).fit(values, values[:, 1] + values[:, 5] > 1)
    selector = Selector(export(tree.tree_), 0.5, 0.0, dict.fromkeys(FEATURES, 0.0))
    assert selector.shares(values) == pytest.approx(tree.predict_proba(values)[:, 1], abs=1e-6)


def test_the_event_that_the_article_leads_with_is_the_main_one(story):
    assert theme_relevance(story)["main_events"].rows() == [("d-0-1", 1.0)]


def test_the_label_that_sums_up_the_leads_must_be_from_a_theme_that_opens_an_article():
    evidence = pl.DataFrame({"lead_likeness": [0.3, 1.2, 2.0, 2.0], "first_share": [0.6, 0.2, 0.0, 0.5]})
    assert likest_the_leads(evidence, np.array([True, True, True, False])) == 1
    assert likest_the_leads(evidence, np.array([False, False, True, False])) is None


def test_a_label_that_repeats_a_better_one_falls_below_the_others():
    labels = ["A blast killed two miners in Orlen", "The blast killed two miners", "Police arrested Vey"]
    assert np.argsort(-without_repeats(np.array([0.9, 0.8, 0.4]), labels)).tolist() == [0, 2, 1]


def test_a_label_that_first_tells_a_better_theme_is_a_repeat():
    labels = ["The dam collapsed", "It burst, wrecking 400 homes", "The minister resigned"]
    assert np.argsort(-without_repeats(np.array([0.9, 0.8, 0.4]), labels, {1: {0}})).tolist() == [0, 2, 1]

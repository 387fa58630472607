"""The articles and sentences here are invented."""

import datetime
from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from themeflow.summarize.baselines import lexrank, mmr, submodular
from themeflow.summarize.baselines.pool import make_pool
from themeflow.summarize.papers.themes.order.context import arrange
from themeflow.summarize.vectors import Weighting, cosines, count_words
from themeflow.types import Budget

SELECTORS = [lexrank, mmr, submodular]
TEXTS = st.lists(
    st.lists(st.sampled_from(["the", "ferry", "storm", "pier", "crew", "rope", "fog"]), min_size=1, max_size=8).map(
        " ".join
    ),
    min_size=1,
    max_size=14,
)


def analysed(texts, **columns):
    ids = [f"s{row:04}" for row in range(len(texts))]
    sentences = pl.DataFrame(
        {"sentence_id": ids, "document_id": ids, "text": texts, "usable": [True] * len(texts), **columns}
    )
    words = sentences.select("sentence_id", lemma=pl.col("text").str.split(" ")).explode("lemma")
    return sentences, count_words(sentences, words.with_columns(stop=pl.col("lemma") == "the"))


def embedded(texts, **columns):
    sentences, terms = analysed(texts, **columns)
    return sentences, terms.vectors(Weighting())


def test_vectors_ignore_function_words_and_favour_rare_ones():
    _, vectors = embedded(["the", "year zorvath", "the year", "the zorvath"])
    similarity = cosines(vectors, np.arange(4))
    assert similarity.diagonal().tolist() == [0, 1, 1, 1]
    assert similarity[1, 3] > similarity[1, 2] > similarity[2, 3] == 0


@pytest.mark.parametrize("method", SELECTORS)
@given(TEXTS, st.integers(1, 40), st.sampled_from(["words", "bytes", "sentences"]))
def test_selection_keeps_the_budget_and_leaves_no_room(method, texts, limit, unit):
    budget, usable = Budget(limit, unit), [row % 4 != 3 for row in range(len(texts))]
    pool = make_pool(*analysed(texts, usable=usable), Weighting(), budget)
    chosen = method.select(pool, method.SETTINGS)
    shown = [texts[row] for row in pool.rows[chosen]]
    assert budget.fits(shown)
    assert len(set(shown)) == len(shown)
    assert all(usable[row] for row in pool.rows[chosen])
    assert not pool.open_after(chosen, 0.01).any()


@pytest.mark.parametrize("method", SELECTORS)
def test_two_sentences_cover_both_subjects(method):
    storm = ["storm pier ferry", "storm pier ferry rope", "storm pier ferry fog", "storm pier ferry gull"]
    vote = ["council vote budget", "council vote mayor", "council budget levy"]
    texts = ["lantern parade", *storm, *vote]
    pool = make_pool(*analysed(texts), Weighting(), Budget(2, "sentences"))
    assert {texts[row].split()[0] for row in method.select(pool, method.SETTINGS)} == {"storm", "council"}


@given(TEXTS)
def test_submodular_gains_are_true_differences_and_diminish(texts):
    pool = make_pool(*analysed([*texts, "ferry crew", "storm crew"]), Weighting(), Budget())
    objective = submodular.Objective(pool, replace(submodular.SETTINGS, clusters=0.4))
    rest = np.arange(2, len(pool.rows))
    gains = objective.gains([0, 1], rest)
    assert gains == pytest.approx([objective.value([0, 1, row]) - objective.value([0, 1]) for row in rest], abs=1e-6)
    assert (gains <= objective.gains([0], rest) + 1e-6).all()


def test_lexrank_ranks_a_hub_first_and_a_stray_last():
    _, vectors = embedded(["ferry rope", "ferry storm pier", "storm fog", "pier crew", "lantern"])
    ranks = lexrank.centralities(cosines(vectors, np.arange(5)), 0.1)
    assert (ranks.argmax(), ranks.argmin()) == (1, 4)


def test_a_large_collection_is_cut_to_central_sentences_that_fit():
    texts = ["lantern", "storm pier ferry rope fog", "storm pier", "storm pier", "storm ferry"]
    assert make_pool(*analysed(texts), Weighting(), Budget(3), size=2).rows.tolist() == [2, 4]


def test_order_follows_dates_when_contexts_say_nothing():
    days = [datetime.date(2031, 3, day) for day in (1, 2)]
    story = embedded(["ferry", "council"], document_id=["a", "b"], position=[5, 0], date=days)
    assert arrange(*story, np.array([0, 1])) == [0, 1]


def test_context_can_outweigh_dates():
    days = [datetime.date(2031, 3, day) for day in (1, 1, 2, 2)]
    texts = ["ferry sank", "divers searched", "ferry sank pier", "divers searched wreck"]
    story = embedded(texts, document_id=["a", "a", "b", "b"], position=[0, 1, 0, 1], date=days)
    assert arrange(*story, np.array([1, 2])) == [1, 0]


def test_reordering_keeps_the_sentences_and_each_articles_order(example):
    plain, reordered = (
        example.summarize(method=m, words=200).sentences for m in ("submodular", "submodular-reordered")
    )
    assert set(plain) == set(reordered)
    for document in {sentence.document_id for sentence in reordered}:
        starts = [sentence.start for sentence in reordered if sentence.document_id == document]
        assert starts == sorted(starts)


def test_lead_opens_the_latest_article(example):
    first = example.summarize(method="lead").sentences[0]
    assert first.date == example.sql("SELECT max(date) FROM documents").item()
    opening = "SELECT min(start_char) FROM sentences WHERE usable AND document_id = $id"
    assert first.start == example.sql(opening, {"id": first.document_id}).item()

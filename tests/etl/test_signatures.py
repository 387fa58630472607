import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binom

from tests.parses import parsed
from themeflow.etl.topics.signatures import CUTOFF, count_terms, log_likelihood_ratio, signatures
from themeflow.sql import table_schemas
from training.background import count_background

FERRY = "The/DT/det/3 Lorn/NNP/compound/3 harbor/NN/compound/3 ferry/NN/nsubj/4 said:say/VBD/ROOT/4"


def ratio(*numbers):
    return pl.select(log_likelihood_ratio(*map(pl.lit, numbers))).item()


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.integers(0, 50), st.integers(0, 50), st.integers(1, 10**6), st.integers(1, 10**6))
def test_the_ratio_is_that_of_the_papers_two_hypotheses(o11, o12, o21, o22):
    def likelihood(p1, p2):
        return binom.logpmf(o11, o11 + o12, p1) + binom.logpmf(o21, o21 + o22, p2)

    p = (o11 + o21) / (o11 + o12 + o21 + o22)
    expected = -2 * (likelihood(p, p) - likelihood(o11 / max(o11 + o12, 1), o21 / (o21 + o22)))
    assert abs(ratio(o11, o11 + o21, o12, o12 + o22)) == pytest.approx(expected, abs=1e-5)


def test_a_term_rarer_than_in_the_background_weighs_less_than_nothing():
    assert ratio(1, 1000, 500, 10000) < 0 < ratio(500, 10000, 1, 1000)


def test_terms_stop_at_function_words_and_sentence_ends():
    inputs = parsed("Ferries:ferry/NNS/ROOT/0 of/IN/prep/0 Lorn/NNP/pobj/1", "Crews:crew/NNS/nsubj/1 left/VBD/ROOT/1")
    assert set(count_terms(inputs["tokens"])["term"]) == {"ferry", "lorn", "crew", "left", "crew left"}


def test_repeated_rare_terms_lead():
    found = signatures(parsed(*[FERRY] * 5))["signatures"]
    assert found.schema == {name: kind for name, kind in table_schemas()["signatures"].items() if name != "collection"}
    assert found["rank"].to_list() == list(range(1, len(found) + 1))
    weights = dict(found.select("term", "weight").rows())
    assert weights["lorn"] > weights["say"] and weights["lorn harbor ferry"] > CUTOFF
    assert found.filter(term="harbor ferry").select("length", "pos", "count", "document_count").row(0) == (
        (2, "NOUN", 5, 1)
    )


def test_a_tiny_collection_keeps_its_best_terms_and_an_empty_one_has_none():
    found = signatures(parsed("People/NNS/nsubj/1 said:say/VBD/ROOT/1"))["signatures"]
    assert set(found["term"]) == {"people", "say"} and found["weight"].max() < CUTOFF
    assert signatures(parsed())["signatures"].is_empty()


def test_background_totals_count_the_phrases_that_are_left_out():
    table = count_background(parsed(FERRY)["tokens"])
    assert table.filter(term="").select("length", "count").rows() == [(1, 4), (2, 3), (3, 2)]
    assert table.filter(pl.col("term") != "")["length"].to_list() == [1] * 4

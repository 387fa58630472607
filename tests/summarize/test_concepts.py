"""Copies, strays, concept weights and the shortlist. The articles are our own, about invented events."""

from datetime import date

import numpy as np
import polars as pl
import pytest
from sklearn.ensemble import HistGradientBoostingRegressor

from tests.parses import parsed
from tests.stories import BRIDGE, EXAMPLE, ORCHARD
from themeflow.etl.language.stems import stems
from themeflow.etl.parse.model import locate_model
from themeflow.etl.stage import Inputs
from themeflow.etl.topics.concepts.coverage import find_uses
from themeflow.etl.topics.concepts.forest import Forest
from themeflow.etl.topics.concepts.model import MOST_PAIRS, MOST_WORDS
from themeflow.etl.topics.concepts.shortlist import rank_sentences
from themeflow.etl.topics.concepts.words import read_words
from themeflow.workspace.stages import STAGES, with_required
from training.concepts_fit import fit_forest


def body(article):
    return article.split("\n\n", 2)[2].strip()


DAM = {file.name[:2]: body(file.read_text("utf-8")) for file in sorted(EXAMPLE.glob("*.txt"))}
NEW_LEAD = "Divers recovered a church bell from the mud on Friday."
ARTICLES = {
    **DAM,
    **{f"copy{n}": DAM["05"] for n in range(4)},
    "edited": f"{NEW_LEAD}\n\n{DAM['05'].replace(' said', ' stated', 1)}",
    **{f"frost{n}": body(ORCHARD["frost.txt"]) for n in range(3)},
    "bridge": body(BRIDGE["closure.txt"]),
    "notice": "This page is a stored copy. Our crawler saves pages every day, and you can browse them here. " * 9,
    "short": "The dam fell.",
    "greek": "Το φράγμα κατέρρευσε.",
    "marks": "Café owners don't pay $3.5m 🙂 for U.S.-made naïve 10am ads. They cannot.",
}


@pytest.fixture(scope="module")
def analyse():
    """Run the stages on some of the articles, which are parsed once."""
    documents = pl.DataFrame({"document_id": list(ARTICLES), "date": date(2031, 3, 7), "text": ARTICLES.values()})
    headings = documents.select("document_id", title=None, url=None)
    every = Inputs({"documents": documents, "headings": headings}, locate_model(None))
    for stage in with_required(["times"]):
        every.frames.update(stage.run(every))

    def run(*ids):
        return weighed({name: frame.filter(pl.col("document_id").is_in(ids)) for name, frame in every.frames.items()})

    return run


def weighed(frames):
    inputs = Inputs(frames)
    for name in ("origins", "concepts"):
        inputs.frames.update(STAGES[name].run(inputs))
    return inputs


def shown(inputs):
    return inputs["candidates"].join(inputs["sentences"], "sentence_id").sort("rank")


def column(inputs, name):
    return dict(inputs["concepts"]["term", name].iter_rows())


def test_distinct_articles_of_one_story_are_independent_and_on_topic(analyse):
    assert analyse(*DAM)["origins"].rows() == [(id, id, True, 0) for id in DAM]


def test_copies_change_no_weight_and_no_rank(analyse):
    alone, copied = analyse(*DAM), analyse(*DAM, "copy0", "copy1", "copy2", "copy3")
    assert copied["origins"].filter(origin_id="05").height == 5
    assert copied["concepts"].equals(alone["concepts"])
    assert copied["candidates"].equals(alone["candidates"])


def test_an_edited_version_shares_its_origin_and_offers_its_new_sentence(analyse):
    inputs = analyse(*DAM, "edited")
    assert inputs["origins"].row(-1) == ("edited", "05", True, 0)
    assert NEW_LEAD in shown(inputs)["text"]
    assert shown(inputs)["text"].is_unique().all()


def test_a_syndicated_stray_gives_neither_weights_nor_candidates(analyse):
    alone, mixed = analyse(*DAM), analyse(*DAM, "frost0", "frost1", "frost2")
    assert mixed["origins"].filter(~pl.col("on_topic"))["document_id"].to_list() == ["frost0", "frost1", "frost2"]
    assert mixed["concepts"].equals(alone["concepts"])
    assert mixed["candidates"].equals(alone["candidates"])


def test_two_unrelated_articles_are_two_stories_and_each_has_candidates(analyse):
    inputs = analyse("bridge", "frost0")
    assert sorted(inputs["origins"].select("story", "on_topic").rows()) == [(0, True), (1, False)]
    offered = shown(inputs).join(inputs["origins"], "document_id", maintain_order="left")
    assert offered["story"].is_sorted()
    assert offered.filter(story=1)["position"][0] == 0


def test_stories_are_numbered_by_their_independent_articles(analyse):
    found = analyse("01", "02", "frost0", "frost1", "frost2")["origins"]
    assert found["story"].to_list() == [0, 0, 1, 1, 1]


def test_a_site_notice_is_neither_the_main_story_nor_a_second_one(analyse):
    inputs = analyse("short", "notice")
    assert inputs["origins"].filter("on_topic")["document_id"].to_list() == ["short"]
    assert shown(inputs)["text"].to_list() == [ARTICLES["short"]]


def test_the_story_outweighs_its_details(analyse):
    inputs = analyse(*DAM, "edited")
    chance, uses, kind = (column(inputs, name) for name in ("chance", "uses", "kind"))
    assert chance["dam"] > 0.7 > 0.15 > chance["bell"]
    assert uses["the"] > 3 > uses["bell"] >= 1
    assert [kind[term] for term in ("the", "bell", "church bell", "the dam")] == ["function", "noun", "phrase", "pair"]
    assert inputs["concepts"].select(pl.col("opening").is_between(0, pl.col("chance")).all()).item()
    assert inputs["concepts"].height <= MOST_WORDS + MOST_PAIRS


def test_every_usable_sentence_is_ranked_and_a_lead_comes_first(analyse):
    inputs = analyse(*DAM)
    assert shown(inputs)["rank"].to_list() == list(range(1, inputs["sentences"]["usable"].sum() + 1))
    assert shown(inputs)["position"][0] == 0


def test_terms_are_those_that_the_search_finds(analyse):
    inputs = analyse("marks")
    words = read_words(inputs)
    assert [words.vocabulary[own] for own in words.stem] == stems(ARTICLES["marks"])
    assert set(find_uses(inputs["sentences"]["text"].to_list()).terms) <= set(inputs["concepts"]["term"])


def test_terms_that_edits_make_have_weights(analyse):
    # "the free ferry" loses its adjective, and "on Tuesday" becomes "on March 4".
    assert {"a ferri", "on march", "march 4"} <= set(analyse("bridge")["concepts"]["term"])


def test_one_sentence_is_enough(analyse):
    assert column(analyse("short"), "chance")["dam"] > 0


def test_text_without_a_term_has_no_concepts(analyse):
    assert analyse("greek")["concepts"].is_empty()


def test_undated_text_is_weighed():
    inputs = parsed("Police/NNS/nsubj/1 left:leave/VBD/ROOT/1 Tuesday/NNP/npadvmod/1/DATE ././punct/1")
    found = weighed(inputs.frames | STAGES["times"].run(inputs))
    assert {"polic", "tuesdai"} & set(found["concepts"]["term"])
    assert found["candidates"].rows() == [("d-0", 1)]


def test_a_sentence_that_adds_something_passes_one_that_repeats():
    texts = ["dam fell", "fell dam", "town wept", "dam fell"]
    sentences = pl.DataFrame({"sentence_id": list("abcd"), "position": 1, "text": texts})
    weights = pl.DataFrame({"term": ["dam", "town"], "chance": [0.5, 0.49], "uses": 1.0, "opening": 0.0})
    assert rank_sentences(sentences, weights).rows() == [("a", 1), ("c", 2), ("b", 3)]
    assert rank_sentences(sentences.clear(), weights).is_empty()


def test_stored_trees_give_the_function_that_they_were_fitted_to():
    a, b = np.random.default_rng(0).integers(0, 5, (2, 500)) / 10
    features, target = {"b": b, "a": a}, 3 + 2.0 * (a > 0.2) * (b <= 0.1) - (b > 0.3)
    trees = HistGradientBoostingRegressor(max_iter=20, max_depth=3, learning_rate=0.9, min_samples_leaf=1)
    forest = Forest.from_frame(fit_forest(trees, features, target, np.ones(500)).to_frame())
    assert forest.predict(features) == pytest.approx(target, abs=1e-3)

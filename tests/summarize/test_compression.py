import re
from itertools import combinations
from math import log10

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.parses import parsed
from themeflow.etl.annotate.cuts.deletion import deletion_edits, is_word
from themeflow.etl.annotate.cuts.optional import possible_cuts
from themeflow.etl.language.edits import apply_edits
from themeflow.summarize.papers.themes.compress.basic_elements import Element, basic_elements, reduce_tree
from themeflow.summarize.papers.themes.compress.trigrams import END, START, TrigramModel, news_model
from themeflow.summarize.papers.themes.compress.word_deletion import words_to_delete
from themeflow.summarize.papers.themes.compress.word_scores import score_words
from themeflow.summarize.papers.themes.trees import Trees
from training.trigrams import estimate

ARREST = (
    "Police/NNS/nsubj/1 arrested:arrest/VBD/ROOT/1 Vey/NNP/dobj/1/PERSON in/IN/prep/1 Orlen/NNP/pobj/3/GPE "
    "on/IN/prep/1 Monday/NNP/pobj/5/DATE ././punct/1"
)


def tree(spelled):
    return parsed(spelled).documents[0].sentences[0]


def without(sentence, deleted):
    return apply_edits(sentence.text, deletion_edits(sentence, deleted, "word"))


@pytest.fixture(scope="module")
def story(example):
    """The example's sentences that can be cut, and the scores of its words."""
    with example.ready(["parse"]) as (session, [name]):
        collection = session.collection(name)
        trees = collection.shared(Trees)
        sentences = [trees[row] for row in range(collection.sentences.height)]
        assert [sentence.text for sentence in sentences] == collection.sentences["text"].to_list()
    return [sentence for sentence in sentences if sentence.usable and possible_cuts(sentence)], score_words(
        trees.tokens
    )


@pytest.mark.parametrize(
    ("spelled", "expected"),
    [
        (ARREST, "Police arrested Vey."),
        (ARREST.replace("Police/NNS", "Nobody/NN"), "Nobody arrested Vey in Orlen on Monday."),
        (ARREST.replace("Vey/NNP/dobj/1/PERSON", "30/CD/dobj/1"), "Police arrested 30 in Orlen."),
        (ARREST.replace("arrested:arrest", "put"), "Police put Vey in Orlen on Monday."),
        ("Vey/NNP/nsubj/2 allegedly/RB/advmod/2 lied/VBD/ROOT/2 ././punct/2", "Vey allegedly lied."),
        (
            "If/IN/mark/2 it/PRP/nsubj/2 rains/VBZ/advcl/5 ,/,/punct/5 we/PRP/nsubj/5 go/VBP/ROOT/5",
            "If it rains, we go",
        ),
    ],
)
def test_only_what_the_claim_can_spare_may_be_cut(spelled, expected):
    sentence = tree(spelled)
    assert without(sentence, {i for cut in possible_cuts(sentence) for i in cut.words}) == expected


def test_the_default_method_keeps_a_date_that_the_papers_may_cut():
    sentence = tree(ARREST)
    assert [cut.top.text for cut in possible_cuts(sentence)] == ["in", "on"]
    assert [cut.top.text for cut in possible_cuts(sentence, wary=True)] == ["in"]


def test_a_preposition_is_the_relation_of_a_basic_element():
    found = set(basic_elements(tree(ARREST)).values())
    assert {Element("arrest", "police", "nsubj"), Element("arrest", "orlen", "in")} < found


def test_cm1_drops_what_was_seen_and_backtracks_at_what_was_not():
    sentence, top_words = tree(ARREST), {"orlen", "monday", "friday"}
    earlier = tree(ARREST.replace("Monday", "Friday"))
    assert reduce_tree(sentence, [], top_words) == set()
    assert without(sentence, reduce_tree(sentence, [earlier], top_words)) == "Police arrested Vey on Monday."
    assert without(sentence, reduce_tree(sentence, [], {"orlen"})) == "Police arrested Vey in Orlen."


@pytest.mark.parametrize(("span", "expected"), [((3, 5), "in Orlen"), ((5, 7), "on Monday")])
def test_cm2_keeps_the_argument_of_a_theme(span, expected):
    inputs = parsed(ARREST)
    spans = pl.DataFrame([("d-0", *span)], ["sentence_id", "start_token", "end_token"], orient="row")
    scores, sentence = score_words(inputs["tokens"], spans), inputs.documents[0].sentences[0]
    assert (
        max(scores.theme.values())
        == 2 * max(scores.role.values())
        == pytest.approx(2 * max(scores.significance.values()))
    )
    assert without(sentence, words_to_delete(sentence, scores, 5 / 7)) == f"Police arrested Vey {expected}."


def test_dynamic_programming_finds_what_trying_everything_does(story):
    sentences, scores = story

    def total(sentence, deleted):
        kept = [token for token in sentence.tokens if is_word(token) and token.i not in deleted]
        forms = [START, START, *(scores.model.known(token.text) for token in kept), END]
        return sum(map(scores.word, kept)) + sum(map(scores.language, forms, forms[1:], forms[2:]))

    for sentence in sentences:
        cuts, found = possible_cuts(sentence), words_to_delete(sentence, scores, 0.8)
        every = [{i for cut in some for i in cut.words} for n in range(len(cuts) + 1) for some in combinations(cuts, n)]
        assert found in every
        assert total(sentence, found) == pytest.approx(max(total(sentence, d) for d in every if len(d) == len(found)))


@settings(max_examples=300)
@given(data=st.data())
def test_no_cuts_lose_a_negation_a_subject_or_a_verb_or_spoil_the_punctuation(story, data):
    sentence = data.draw(st.sampled_from(story[0]))
    cuts = data.draw(st.lists(st.sampled_from(possible_cuts(sentence)), min_size=1))
    deleted = {i for cut in cuts for i in cut.words}
    for token in (sentence.tokens[i] for i in deleted):
        assert token.lower not in ("not", "n't", "no", "never", "without")
        assert token.head is not None
        assert token.head.i in deleted or token.dep not in ("nsubj", "nsubjpass", "aux", "auxpass", "dobj", "ccomp")
        assert all(child.i in deleted for child in token.children if is_word(child))
    text = without(sentence, deleted)
    assert len(text) < len(sentence.text)
    assert text.count('"') % 2 == 0
    assert all(text.count(a) == text.count(b) for a, b in ("()", "“”"))
    assert not re.search(r"^[\s,a-z]|\s[\s,.]|,[,.]|\.\.$|[^.!?\"”]$", text)


def test_no_cut_hands_a_verb_to_another_subject(story):
    [sentence] = [own for own in story[0] if "resigned on Monday, a week after the collapse" in own.text]
    texts = [without(sentence, set(cut.words)) for cut in possible_cuts(sentence)]
    assert texts and all("collapse" in text for text in texts if "killed" in text)


def test_the_trigram_model_on_a_case_worked_by_hand():
    model = TrigramModel.of(estimate(pl.DataFrame({"topic": ["x", "y"], "words": [["a", "b"], ["a", "c"]]}), 1))
    # P(b) = 1/6; P(b | a) = 0.25/2 + 0.75 P(b) = 0.25; P(b | <s> a) = 0.25/2 + 0.75 * 0.25.
    assert model.log_probability(START, "a", "b") == pytest.approx(log10(0.3125), abs=0.01)
    assert sum(10 ** model.log_probability(START, "a", w) for w in ("a", "b", "c", END)) == pytest.approx(1, abs=0.03)


def test_the_shipped_model_prefers_english():
    model = news_model()
    assert model.log_probability("one", "of", "the") > model.log_probability("one", "of", "said") + 2
    assert model.known("Zzyzxq") == "<unk>"


@pytest.mark.parametrize("method", ["mds9", "mds33"])
def test_a_compressed_summary_has_shortened_sentences(example, method):
    sentences = example.summarize(method=method, words=200).sentences
    assert sum(len(sentence.text) for sentence in sentences) < sum(len(sentence.original) for sentence in sentences)

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import polars as pl
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from tests.stories import EXAMPLE
from themeflow.etl.language import foreign
from themeflow.etl.parse import pipeline, rules
from themeflow.etl.parse.model import locate_model
from themeflow.etl.parse.network.encoder import FEATURES
from themeflow.etl.parse.sentences import sentence_spans
from themeflow.etl.parse.stage import parse_spans
from themeflow.etl.readers import find_files, read_file

TEXT = 'Ferry news\n\nThe  ferry\tsank on Monday; Ana Brell swam.  "It was cold. We left," she said. A sad, grey day.'
ODD = [
    "Let's say there's a boat, but I ain't gonna sail it and y'all won't.",
    "Who did the mayor say that she wanted to meet, and what was the money for?",
    "A hearing is scheduled on the issue today.",
    "Velmark",
    "the Orrin Dam Authority of New",
    "Zoë paid €5 (at www.example.org) :-) ... 北京 ROOT nsubj",
]
PIECES = [*"().,:;-'\"/$%8sé…’", "Mr.", "U.S.", "can't", "n't", "'s", "km", "cos", "colour", "a.org", "ROOT", "x" * 50]


def parsed(*texts):
    return parse_spans((str(i), text, sentence_spans(text)) for i, text in enumerate(texts))


def test_offsets_roots_and_flags():
    frames = parsed(TEXT)
    sentences, tokens = frames["sentences"], frames["tokens"]
    assert sentences["usable"].to_list() == [False, True, False, False, False]
    assert sentences["quoted"].to_list()[:3] == [0, 0, 1]
    for sentence in sentences.iter_rows(named=True):
        assert TEXT[sentence["start_char"] : sentence["end_char"]] == sentence["text"]
        own = tokens.filter(sentence_id=sentence["sentence_id"])
        assert own.filter(pl.col("head") == pl.col("position"))["dep"].to_list() == ["ROOT"]
        for start, text in own.select("start_char", "text").iter_rows():
            assert text.strip() == sentence["text"][start : start + len(text)] == text


def test_nothing_to_parse():
    assert [frame.height for frame in parsed("", " \n").values()] == [0, 0]


def test_a_parse_does_not_depend_on_other_documents():
    assert parsed(TEXT)["tokens"].equals(parsed(TEXT, "Another boat came.")["tokens"].filter(document_id="0"))


def test_not_even_rounding_depends_on_the_rest_of_a_batch():
    network, random = pipeline.load_pipeline(None)._network, np.random.default_rng(0)
    words, tokens = random.integers(2**63, size=(600, 6), dtype=np.uint64), np.arange(600)
    vectors = network._shared(words, tokens, [1, 2, 597])
    assert np.array_equal(vectors[:1], network._shared(words[:1], tokens[:1], [1]))
    assert np.array_equal(vectors[3:], network._shared(words[3:], tokens[:597], [597]))
    chooser, slots, situations = network._parser._chooser, random.integers(-1, 300, (50, 8)), np.full(50, 3)
    terms = chooser.terms(vectors)
    assert np.array_equal(terms[0], chooser.terms(vectors[:1])[0])
    scores = chooser._score(terms, slots, situations)
    for size in range(1, 50):
        assert np.array_equal(scores[-size:], chooser._score(terms, slots[-size:], situations[:size]))


def test_a_later_run_needs_no_spacy_and_reports_to_nobody():
    pipeline.load_pipeline(None)
    code = "import os, sys, themeflow.etl.parse.stage as s; s.load_pipeline().parse(['Go.']); "
    code += "print('spacy' in sys.modules, os.environ['ORT_DISABLE_TELEMETRY'])"
    environment = {name: value for name, value in os.environ.items() if not name.startswith("ORT_")}
    assert subprocess.check_output([sys.executable, "-c", code], text=True, env=environment) == "False 1\n"


def test_kept_rules_that_are_damaged_or_cannot_be_written_are_read_again(tmp_path, monkeypatch):
    folder = Path(locate_model())
    monkeypatch.setattr(rules, "_read", lambda folder: {"read": 1})
    monkeypatch.setenv("THEMEFLOW_CACHE", str(tmp_path))
    rules.model_rules(folder)
    (kept,) = (tmp_path / "rules").iterdir()
    kept.write_text('{"re')
    assert rules.model_rules(folder) == {"read": 1} and kept.read_text() == '{"read": 1}'
    monkeypatch.setenv("THEMEFLOW_CACHE", str(kept))
    assert rules.model_rules(folder) == {"read": 1}


def test_the_kept_language_identifier_answers_as_the_packed_one(tmp_path, monkeypatch):
    monkeypatch.setenv("THEMEFLOW_CACHE", str(tmp_path))
    packed, kept = foreign._identifier.__wrapped__(), foreign._identifier.__wrapped__()
    assert not kept.nb_ptc.flags.writeable
    ranks = kept.rank("el barco se hundió el lunes")
    assert ranks == packed.rank("el barco se hundió el lunes") and ranks[0][0] == "es"


@pytest.fixture(scope="module")
def stock():
    return spacy.load(locate_model())


def assert_same_answers(nlp, ours, sentences):
    expected = []
    for sentence in sentences:
        doc = nlp.make_doc(sentence)
        for token in doc[1:]:
            token.is_sent_start = False
        for t in nlp(doc):
            word = (t.i, t.idx, t.text, (t.lemma_ or t.text).lower(), t.pos_, t.tag_, t.dep_, t.head.i)
            expected.append((*word, t.ent_type_, t.ent_iob_ == "B", t.is_stop or t.is_punct))
    assert list(zip(*ours.parse(sentences).columns.values(), strict=True)) == expected


def test_same_answers_as_spacy(stock):
    ours = pipeline.load_pipeline(None)
    assert isinstance(ours, pipeline.OwnPipeline)
    for text in (article.text for path in find_files(EXAMPLE) for article in read_file(path)):
        assert_same_answers(stock, ours, [text[a:b] for a, b, _ in sentence_spans(text)])
    assert_same_answers(stock, ours, ODD[2:4] + ODD + ODD[:1])


@given(st.lists(st.lists(st.sampled_from(" ".join(ODD).split()), min_size=1).map(" ".join), min_size=1, max_size=3))
def test_same_answers_on_jumbled_words(stock, sentences):
    assert_same_answers(stock, pipeline.load_pipeline(None), sentences)


@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join), min_size=1).map(" ".join))
def test_same_words_and_features_as_spacy(stock, sentence):
    ours = pipeline.load_pipeline(None)
    found = [[word[0], *ours._lexicon.describe(word)[: len(FEATURES)]] for word in ours._tokenizer(sentence)]
    doc = stock.make_doc(sentence)
    assert found == [[token.text, *row] for token, row in zip(doc, doc.to_array(FEATURES).tolist(), strict=True)]


@pytest.mark.parametrize("disabled", ["ner", "lemmatizer"])
def test_another_kind_of_model_runs_in_spacy(tmp_path, monkeypatch, disabled):
    folder = shutil.copytree(locate_model(), tmp_path / "model")
    config = (folder / "config.cfg").read_text()
    (folder / "config.cfg").write_text(config.replace('disabled = ["senter"]', f'disabled = ["senter","{disabled}"]'))
    ours = pipeline.load_pipeline.__wrapped__(str(folder))
    assert isinstance(ours, pipeline.SpacyPipeline)
    with monkeypatch.context() as patch:
        patch.setattr(pipeline, "_MAX_VOCABULARY", 0)
        assert ours.parse(["The zorblats left."]).columns["text"][1] == "zorblats"
    assert "zorblats" not in ours._nlp.vocab.strings
    assert_same_answers(spacy.load(folder), ours, ODD)

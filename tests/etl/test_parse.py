import shutil

import polars as pl
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from tests.stories import EXAMPLE
from themeflow.etl.parse import pipeline
from themeflow.etl.parse.model import locate_model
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


def test_a_full_vocabulary_changes_nothing_and_stops_growing(monkeypatch):
    text = "The zorblats were quexing Vrill's oxen. Worse snarfles had flimmed."
    vocabulary = pipeline.load_pipeline(None)._nlp.vocab
    with monkeypatch.context() as patch:
        patch.setattr(pipeline, "_MAX_VOCABULARY", 0)
        first, second = parsed(text)["tokens"], parsed(text)["tokens"]
    assert "zorblats" not in vocabulary.strings
    assert first.equals(second) and first.equals(parsed(text)["tokens"])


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
    assert ours._network is not None
    for text in (article.text for path in find_files(EXAMPLE) for article in read_file(path)):
        assert_same_answers(stock, ours, [text[a:b] for a, b, _ in sentence_spans(text)])
    assert_same_answers(stock, ours, ODD)


@given(st.lists(st.lists(st.sampled_from(" ".join(ODD).split()), min_size=1).map(" ".join), min_size=1, max_size=3))
def test_same_answers_on_jumbled_words(stock, sentences):
    assert_same_answers(stock, pipeline.load_pipeline(None), sentences)


@pytest.mark.parametrize("disabled", ["ner", "lemmatizer"])
def test_another_kind_of_model_runs_in_spacy(tmp_path, disabled):
    folder = shutil.copytree(locate_model(), tmp_path / "model")
    config = (folder / "config.cfg").read_text()
    (folder / "config.cfg").write_text(config.replace('disabled = ["senter"]', f'disabled = ["senter","{disabled}"]'))
    ours = pipeline.Pipeline(str(folder))
    assert ours._network is None
    assert_same_answers(spacy.load(folder), ours, ODD)

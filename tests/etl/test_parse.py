from pathlib import Path

import polars as pl
import spacy

from themeflow.etl import pipeline
from themeflow.etl.model import locate_model
from themeflow.etl.parse import parse_spans
from themeflow.etl.readers import read_file
from themeflow.etl.segment import sentence_spans

TEXT = 'Ferry news\n\nThe  ferry\tsank on Monday; Ana Brell swam.  "It was cold. We left," she said. A sad, grey day.'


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


def test_same_answers_as_spacy():
    (article,) = read_file(min(Path(__file__).parents[2].glob("examples/*/*.txt")))
    text = article.text + " Let's say there's a boat, but I ain't gonna sail it and y'all won't."
    sentences = [text[a:b] for a, b, _ in sentence_spans(text)]
    stock = spacy.load(locate_model())
    for sentence, ours in zip(sentences, pipeline.load_pipeline(None).parse(sentences), strict=True):
        doc = stock.make_doc(sentence)
        for token in doc[1:]:
            token.is_sent_start = False
        expected = [(t.idx, t.lemma_.lower(), t.pos_, t.tag_, t.dep_, t.head.i, t.ent_type_) for t in stock(doc)]
        names = ("start_char", "lemma", "pos", "tag", "dep", "head", "entity")
        assert list(zip(*(ours[name] for name in names), strict=True)) == expected

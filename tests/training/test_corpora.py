import pytest

from themeflow.errors import ThemeflowError
from training.corpora import CLEAN_DUC2003, opened, read_training_corpus, training_topics
from training.grouping import read_heap

# Invented articles, under the names of two clean topics and of one that is not.
TOPICS = {
    "d100a": "The Harwick ferry ran aground on Monday, and the coast guard took forty passengers to the shore.",
    "d30012t": "The council of Elmsby closed the old library on Tuesday, after a storm tore away part of its roof.",
    "d30003t": "A fire burned the grain store at Tolvane on Friday, and the farmers lost most of their harvest.",
}
CLEAN = ["d100a", "d30012t"]


def write_corpus(folder, topics=TOPICS):
    (folder / "models").mkdir(parents=True)
    for name, text in topics.items():
        (folder / "docs" / name).mkdir(parents=True)
        (folder / "docs" / name / "article.txt").write_text(text)
        (folder / "models" / f"{name[:-1].upper()}.M.100.T.A").write_text(text)
    return folder


def test_every_way_of_reading_duc2003_leaves_out_the_topics_that_overlap_the_test_set(tmp_path, monkeypatch):
    monkeypatch.setattr("training.corpora.cache_folder", lambda name: tmp_path / "cache" / name)
    corpus = write_corpus(tmp_path / "duc2003")
    assert len(CLEAN_DUC2003) == 38
    assert [topic.name for topic in training_topics(tmp_path, (), ("duc2003",))] == CLEAN
    assert sorted(read_heap(corpus).topics) == CLEAN
    with opened(tmp_path, "duc2003", ("parse",)) as collections:
        assert [own.sentences["text"].to_list() for own in collections] == [[TOPICS[name]] for name in CLEAN]


def test_other_corpora_are_read_whole(tmp_path):
    assert {topic.name for topic in read_training_corpus(write_corpus(tmp_path / "tac2009")).topics} == set(TOPICS)


@pytest.mark.parametrize("read", [read_training_corpus, read_heap])
def test_the_test_set_is_refused(tmp_path, read):
    with pytest.raises(ThemeflowError, match="test set"):
        read(write_corpus(tmp_path / "duc2004"))


def test_duc2003_under_other_names_is_refused(tmp_path):
    with pytest.raises(ThemeflowError, match="such as d100a"):
        read_training_corpus(write_corpus(tmp_path / "duc2003", {"d30003t": TOPICS["d30003t"]}))

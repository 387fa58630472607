import csv
import io
import json

import duckdb
import pytest

import themeflow
from tests.stories import BRIDGE, ORCHARD, write_story

REFERENCES = {
    "d901t": "Zebracorn engineers closed the Orlen Bridge after finding cracks.\nRepairs will take a year.\n",
    "d902t": "A late frost destroyed the Velm cherry crop.\nThe union asked for emergency loans.\n",
}
STORIES = {"d901t": BRIDGE, "d902t": ORCHARD}


@pytest.fixture
def corpus(tmp_path):
    for topic, story in STORIES.items():
        write_story(tmp_path / "corpus" / "docs" / topic, story)
        write_story(tmp_path / "corpus" / "models", {f"{topic[:-1].upper()}.M.100.T.A": REFERENCES[topic]})
    return tmp_path / "corpus"


@pytest.fixture
def copyist(tmp_path):
    return write_story(tmp_path / "copyist", {f"{topic}.txt": text for topic, text in REFERENCES.items()})


def test_score_gives_the_documented_json(cli, corpus, copyist, tmp_path):
    half = write_story(tmp_path / "half", {"d901t.txt": REFERENCES["d901t"], "d902t.txt": "Nothing else."})
    scores = json.loads(cli("score", corpus, copyist, half, "--format", "json").out)
    assert [scores["copyist"]["rouge-su4"][statistic] for statistic in ("recall", "precision", "f1")] == [1, 1, 1]
    assert scores["half"]["rouge-2"]["recall"] == 0.5
    assert scores["half"]["rouge-2"]["interval"]["recall"] == [0, 1]
    assert "100" in scores["half"]["rouge-1"]["signature"]
    assert "-50.00" in cli("score", corpus, copyist, half).out


@pytest.mark.parametrize(("lost", "topic"), [("copyist/d902t.txt", "d902t"), ("corpus/models/D901.M.100.T.A", "d901t")])
def test_a_missing_summary_or_reference_is_named(cli, corpus, copyist, tmp_path, lost, topic):
    (tmp_path / lost).unlink()
    done = cli("score", corpus, copyist)
    assert (done.code, done.out) == (1, "")
    assert topic in done.err


def test_eval_stores_its_run_but_no_reference(cli, corpus, tmp_path):
    arguments = ["--method", "lead", "--method", "oracle", "--words", 30, "-w", tmp_path / "w", "--format", "csv"]
    done = cli("eval", corpus, *arguments, "--out-dir", tmp_path / "out")
    means = {
        (r["system"], r["metric"], r["statistic"]): float(r["value"]) for r in csv.DictReader(io.StringIO(done.out))
    }
    assert means["oracle", "rouge-2", "recall"] > means["lead", "rouge-2", "recall"]
    assert 1 <= means["lead", "reading", "mean"] <= 5
    again = json.loads(cli("score", corpus, tmp_path / "out" / "lead", "--words", 30, "--format", "json").out)
    assert again["lead"]["rouge-1"]["recall"] == means["lead", "rouge-1", "recall"]
    with duckdb.connect(tmp_path / "w" / "themeflow.duckdb", read_only=True) as stored:
        query = (
            "SELECT avg(value) FROM run_scores WHERE (run, system, metric, statistic) = (1, 'lead', 'rouge-1', 'f1')"
        )
        assert stored.sql(query).fetchall()[0][0] == pytest.approx(means["lead", "rouge-1", "f1"])
        for (table,) in stored.sql("SHOW TABLES").fetchall():
            assert "zebracorn" not in str(stored.table(table).fetchall()).lower()
    assert cli("summarize", "-w", tmp_path / "w", "-c", "d901t", "--method", "oracle").code == 2


def test_json_lines_score_like_the_same_topics_in_folders(corpus, tmp_path):
    lines = (
        json.dumps({"ID": t, "Documents": list(s.values()), "references": [REFERENCES[t]]}) for t, s in STORIES.items()
    )
    (tmp_path / "corpus.jsonl").write_text("\r\n\r\n".join(lines), encoding="utf-8-sig")
    runs = [themeflow.evaluate(path, ["lead"], reading=False) for path in (corpus, tmp_path / "corpus.jsonl")]
    assert runs[0].scores.equals(runs[1].scores)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{oops", "line 1"),
        ('{"id": "a", "documents": ["It rained."]}', "topic a"),
        ('{"id": "b", "summary": "x"}', "topic b"),
    ],
)
def test_a_broken_json_corpus_names_the_place(tmp_path, line, cause):
    (tmp_path / "corpus.jsonl").write_text(line)
    with pytest.raises(themeflow.ThemeflowError, match=cause):
        themeflow.evaluate(tmp_path / "corpus.jsonl")


def test_eval_will_not_mix_a_topic_into_another_collection(corpus, bridge, tmp_path):
    themeflow.Workspace(tmp_path / "w").ingest(bridge, "d902t")
    with pytest.raises(themeflow.ThemeflowError, match="not in this corpus"):
        themeflow.evaluate(corpus, workspace=tmp_path / "w")

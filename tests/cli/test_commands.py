import csv
import io
import json
import socket
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.stories import BRIDGE, EXAMPLE, ORCHARD, write_story


def test_formats_show_the_same_sentences(cli, example):
    shown = {
        f: cli("summarize", "-w", example.folder, "--format", f).out for f in ("text", "plain", "json", "markdown")
    }
    summary = json.loads(shown["json"])
    assert summary["collection"] == "default"
    assert shown["plain"].splitlines() == [sentence["text"] for sentence in summary["sentences"]]
    for sentence in summary["sentences"]:
        assert {"text", "original", "source", "start", "end", "date"} <= sentence.keys()
        assert f"{sentence['text']} [" in " ".join(shown["text"].split())
        assert Path(sentence["source"]).name in shown["text"]
        assert sentence["text"] in shown["markdown"].replace("\\", "")


def test_a_batch_writes_a_file_for_each_collection_inside_the_folder(cli, tmp_path):
    write_story(tmp_path / "news" / "bridge", BRIDGE)
    orchard = write_story(tmp_path / "news" / "orchard", ORCHARD)
    assert cli("ingest", tmp_path / "news", "-w", tmp_path / "w", "--each").code == 0
    assert cli("ingest", orchard, "-w", tmp_path / "w", "-c", "../it's").code == 0
    assert cli("summarize", "-w", tmp_path / "w").code == 2
    done = cli("summarize", "-w", tmp_path / "w", "--all", "--out-dir", tmp_path / "out", "--format", "json")
    assert (done.code, done.out) == (0, "")
    assert sorted(path.name for path in (tmp_path / "out").glob("[!.]*")) == [
        "%2E.%2Fit's.json",
        "bridge.json",
        "orchard.json",
    ]


def test_queries_print_json_csv_and_tables(cli, example):
    query = "SELECT sum(1) AS n, '=1+1' AS formula, chr(27) || '[31m[b]' AS code, -2 AS low FROM documents"
    shown = {f: cli("sql", "-w", example.folder, query, "--format", f).out for f in ("json", "csv", "table")}
    assert json.loads(shown["json"]) == [{"n": 8, "formula": "=1+1", "code": "\x1b[31m[b]", "low": -2}]
    assert list(csv.reader(io.StringIO(shown["csv"])))[1] == ["8", "'=1+1", "\\x1b[31m[b]", "-2"]
    assert "\\x1b[31m[b]" in shown["table"]
    counted = cli("cypher", "-w", example.folder, "MATCH (d:Document) RETURN count(d) AS n", "--format", "json")
    assert json.loads(counted.out) == [{"n": 8}]


def test_status_and_methods(cli, example):
    [collection] = json.loads(cli("status", "-w", example.folder, "--format", "json").out)["collections"]
    assert (collection["articles"], collection["stale"]) == (8, [])
    assert "embedded" in cli("status", "-w", example.folder).out
    assert "gflow-coh" in cli("methods").out


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ("summarize {tmp}/missing", 1, "No such file"),
        ("summarize {tmp}/empty", 1, "no files"),
        ("summarize {tmp}/blank.txt", 1, "empty"),
        ("summarize {tmp}/list.txt", 1, "no usable sentence"),
        ("summarize -w {example} --words 2", 1, "fits 2 words"),
        ("summarize -w {example} --words 0", 2, "at least 1"),
        ("summarize -w {example} --words 9 --bytes 9", 2, "one budget"),
        ("summarize -w {example} --method gflw", 2, "Did you mean gflow"),
        ("summarize -w {example} --format yaml", 2, "Unknown format"),
        ("summarize -w {example} -c other", 1, "no collection"),
        ("summarize -w {example} -o {tmp}/missing/out.txt", 1, "No such file"),
        ("summarize -w {tmp}/empty", 1, "no workspace"),
        ("summarize {bridge} --graph {closed}", 1, "Neo4j"),
        ("summarize {bridge} --graph mysql", 2, "must be embedded"),
        ("summarize {bridge} --model no_such_model", 1, "no_such_model"),
        ("summarize", 2, "either"),
        ("ingest {bridge}", 2, "--workspace"),
        ("sql -w {example}", 2, "in one way"),
        ("frobnicate", 2, "No such command"),
    ],
)
def test_bad_input_gets_one_line(cli, example, bridge, tmp_path, monkeypatch, arguments, code, cause):
    monkeypatch.setenv("NEO4J_USERNAME", "neo4j")
    monkeypatch.setenv("NEO4J_PASSWORD", "any-password")
    (tmp_path / "empty").mkdir()
    write_story(tmp_path, {"blank.txt": "\n", "list.txt": "apples\n\npears\n\nplums\n"})
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        closed = f"bolt://127.0.0.1:{unanswered.getsockname()[1]}"
        places = {"tmp": tmp_path, "example": example.folder, "bridge": bridge, "closed": closed}
        done = cli(*(word.format(**places) for word in arguments.split()))
    assert (done.code, done.out, done.notices) == (code, "", [])
    assert len(done.err.splitlines()) == 1
    assert cause in done.err


def test_the_suffix_of_the_output_chooses_the_format_unless_one_is_named(cli, example, tmp_path):
    file = tmp_path / "brief.JSON"
    assert cli("summarize", "-w", example.folder, "-o", file).code == 0
    told = json.loads(file.read_text())
    assert told["method"] == "themeflow"
    assert cli("summarize", "-w", example.folder, "-o", file, "--format", "plain").code == 0
    assert file.read_text().startswith(told["sentences"][0]["text"])


def test_the_version(cli):
    outcome = cli("--version")
    assert (outcome.code, outcome.out) == (0, f"themeflow {version('themeflow')}\n")


def test_the_example_corpus_is_scored(cli):
    outcome = cli("eval", EXAMPLE.parent / "corpus.jsonl", "--method", "themeflow,lead", "--format", "json")
    assert list(json.loads(outcome.out)) == ["themeflow", "lead"]


def test_an_update_of_the_example_gives_no_outdated_toll(example):
    text = example.summarize(since="2024-03-06").text
    assert "54 people" in text
    assert "52" not in text

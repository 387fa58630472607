"""Names that look like code stay text, through every command."""

import json
import os

from tests.stories import BRIDGE, ORCHARD, write_story

NAME = "it's \"a\" `b` $c $(d) {e} [red]<i>*f*_%\\ '); DROP TABLE documents;--\nnext\x1b[31m"


def test_names_stay_text_through_every_command(tmp_path, cli):
    root, folder = tmp_path / "news", tmp_path / "w '$x` \x1b[2J"
    files = {f"{NAME}{name}": text for name, text in {**BRIDGE, "empty.txt": ""}.items()}
    sources = {str(write_story(root / NAME, files) / name) for name in files}

    def run(*arguments, code=0):
        outcome = cli(*arguments, "-w", folder)
        assert outcome.code == code, outcome.err
        assert "\x1b" not in outcome.out + outcome.err + "".join(outcome.notices)
        assert outcome.err.count("\n") == code and not any("\n" in line for line in outcome.notices)
        return outcome.out

    run("ingest", root, "--each", "--prune")
    run("ingest", root, "--each", "--strict", code=1)
    summary = json.loads(run("summarize", "-c", NAME, "--format", "json"))
    assert summary["collection"] == NAME and summary["sentences"][0]["source"] in sources
    assert "[red]<i>*f*" in run("summarize")
    assert r"\`b\` \$c \$(d) {e} \[red\]\<i\>\*f\*" in run("summarize", "--format", "markdown")
    run("summarize", "--all", "--out-dir", tmp_path / "out")
    assert len(list((tmp_path / "out").glob("[!.]*"))) == 1
    run("summarize", "-c", NAME + "?", code=1)
    assert "Orlen" in run("themes", "-c", NAME)
    for command in (
        ("sql", "SELECT collection FROM files"),
        ("cypher", "MATCH (d:Document) RETURN d.collection"),
        ("status",),
    ):
        assert json.dumps(NAME) in run(*command, "--format", "json")
        for format in ("table", "csv"):
            assert "`b` $c $(d) {e} [red]<i>" in run(*command, "--format", format)
    run("remove", root / NAME / f"{NAME}closure.txt", "-c", NAME)
    run("remove", root / NAME[:-1], code=1)
    run("remove", "-c", NAME)
    assert json.loads(run("cypher", "MATCH (n) RETURN count(n) AS n", "--format", "json")) == [{"n": 0}]


def test_names_that_are_not_unicode_are_stored_and_removed(tmp_path, cli):
    name, folder = os.fsdecode(b"caf\xe9"), tmp_path / "w"
    write_story(tmp_path / "news" / name, {f"{name}.txt": ORCHARD["frost.txt"]})
    for _ in range(2):
        assert cli("ingest", tmp_path / "news", "--each", "--prune", "-w", folder).code == 0
    assert "frost" in cli("summarize", "-w", folder, "-c", name).out
    assert cli("remove", tmp_path / "news" / name, "-w", folder).code == 0

"""The commands for people's judgements, on invented annotations and summaries."""

import csv
import json

import pytest

UNITS = (
    "topic,kind,summary,unit\n"
    "ferry,reference,A,sank\nferry,reference,A,rescue\nferry,reference,A,spill\n"
    "ferry,reference,B,sank\nferry,reference,B,captain\n"
    "ferry,system,ours,Sank\nferry,system,ours,sank\nferry,system,ours,unmatched\nferry,system,blank,\n"
)
VERDICT = 5


def test_pyramid_scores(cli, tmp_path):
    (tmp_path / "units.csv").write_text(UNITS)
    assert json.loads(cli("pyramid", tmp_path / "units.csv", "--format", "json").out) == [
        {"system": "blank", "topics": 1, "original": 0, "modified": 0},
        {"system": "ours", "topics": 1, "original": pytest.approx(2 / 3), "modified": pytest.approx(2 / 3.5)},
    ]


@pytest.mark.parametrize(
    ("row", "named"),
    [
        ("ferry,system,ours,snak", "snak"),
        ("mill,reference,A,fire", "mill"),
        ("mill,system,ours,fire", "mill"),
        ("ferry,peer,ours,sank", "row 11"),
    ],
)
def test_faulty_annotations_are_named(cli, tmp_path, row, named):
    (tmp_path / "units.csv").write_text(UNITS + row)
    done = cli("pyramid", tmp_path / "units.csv")
    assert done.code == 1 and named in done.err


@pytest.fixture
def draw(cli, tmp_path):
    topics = [f"t{number}" for number in range(6)]
    corpus = tmp_path / "corpus.jsonl"
    corpus.write_text("".join(json.dumps({"id": name, "references": ["=Café; shut."]}) + "\n" for name in topics))
    for system, text in (("alpha", "Good,\ntext."), ("beta", "Poor text.")):
        (tmp_path / system).mkdir()
        for name in topics:
            (tmp_path / system / f"{name}.txt").write_text(text)

    def run(*extra):
        files = ("-o", tmp_path / "sheet.csv", "--key", tmp_path / "key.json")
        return cli("pairwise", "sheet", corpus, tmp_path / "alpha", tmp_path / "beta", *files, *extra)

    assert run().code == 0
    return run


def judged(folder, liked="Good"):
    header, *rows = csv.reader((folder / "sheet.csv").read_text("utf-8-sig").splitlines())
    for row in rows:
        row[VERDICT] = "first" if row[3].startswith(liked) else "2"
    return [header, *rows]


def save(path, rows, delimiter=",", encoding="utf-8"):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    return path


def test_the_sheet_is_blind_balanced_and_inert(draw, tmp_path):
    rows = judged(tmp_path)[1:]
    assert "alpha" not in str(rows) and "beta" not in str(rows)
    assert sum(row[3] == "Good, text." for row in rows) == 3
    assert {row[2] for row in rows} == {"'=Café; shut."}


def test_filled_work_is_never_replaced(draw, tmp_path):
    assert draw().code == 0
    filled = save(tmp_path / "sheet.csv", judged(tmp_path)).read_bytes()
    assert draw().code == 1
    assert (tmp_path / "sheet.csv").read_bytes() == filled
    (tmp_path / "sheet.csv").unlink()
    assert "key.json" in draw("--seed", "1").err


@pytest.mark.parametrize(("delimiter", "encoding"), [(";", "utf-8-sig"), (",", "cp1252"), ("\t", "utf-16")])
def test_a_majority_decides_after_a_spreadsheet(draw, cli, tmp_path, delimiter, encoding):
    header, *rows = [[cell.upper() for cell in row] for row in judged(tmp_path)]
    sheets = [
        save(tmp_path / "1.csv", judged(tmp_path, "Poor")),
        save(tmp_path / "2.csv", [header, *rows[::-1], [""] * 7], delimiter, encoding),
        save(tmp_path / "3.csv", judged(tmp_path)),
    ]

    def tally(*files):
        return json.loads(cli("pairwise", "tally", *files, "--key", tmp_path / "key.json", "--format", "json").out)[0]

    assert list(tally(*sheets).values()) == ["alpha", "beta", 3, 6, 0, 0, 2 / 64]
    assert list(tally(*sheets[:2]).values()) == ["alpha", "beta", 2, 0, 6, 0, 1]


def test_a_faulty_sheet_names_the_topic(draw, cli, tmp_path):
    *rows, last = judged(tmp_path)
    for ending in ([], [last, last], [[*last[:VERDICT], "A"]], [last[:VERDICT]]):
        done = cli("pairwise", "tally", save(tmp_path / "1.csv", rows + ending), "--key", tmp_path / "key.json")
        assert done.code == 1 and f"topic {last[1]}" in done.err
    assert "not a key" in cli("pairwise", "tally", tmp_path / "1.csv", "--key", tmp_path / "1.csv").err

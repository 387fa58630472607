"""Tables of invented articles, as different programs save them."""

import csv
import datetime
import gzip
import io
import json
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from themeflow.errors import UnusableFileError
from themeflow.etl.readers import frames, read_file, read_text
from themeflow.etl.readers.date_column import read_dates
from themeflow.types import Article, Columns

DAM = 'The Orrin Dam failed on Monday, officials said.\n\n"We lost the café; it is gone," the mayor said.'
FERRY = "The Lenn ferry stopped for a day, and the crews went home."
MARCH_4, MARCH_25 = datetime.date(2024, 3, 4), datetime.date(2024, 3, 25)
HEADER = ["title", "date", "text"]
ROWS = [["Dam fails", "2024-03-04", DAM], ["Ferry stops", "2024-03-25", FERRY]]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)


def delimited(rows: list[list[str]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def parquet(frame: pl.DataFrame) -> bytes:
    frame.write_parquet(data := io.BytesIO())
    return data.getvalue()


def read(folder: Path, name: str, data: str | bytes, **columns: str) -> list[Article]:
    (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return read_file(folder / name, Columns(**columns))


SAVED = {
    "plain.csv": delimited([HEADER, *ROWS]),
    "no-extension": delimited([HEADER, *ROWS]),
    "windows.csv": delimited([HEADER, *ROWS], ";").encode("cp1252"),
    "declared.csv": ("sep=^\r\n" + delimited([HEADER, *ROWS], "^")).encode("utf-8-sig"),
    "unicode.txt": delimited([HEADER, *ROWS], "\t").encode("utf-16"),
    "titled.csv": delimited(
        [["Article"], [], ["", " HeadLine ", "Pub Date", "BODY"], [""] * 4, *(["", *r] for r in ROWS)]
    ),
    "joined.csv": delimited([HEADER, ROWS[0], HEADER, ROWS[1]]),
    "copied-column.csv": delimited([[*row, row[2]] for row in [HEADER, *ROWS]]),
    "piped": delimited([["My export"], ["Headline", "Published At", "Body Text"], *ROWS]),
    "padded.csv": delimited([HEADER, *ROWS]).replace('"\r', '"  \r'),
    "wrapped.json": json.dumps([{"title": {"rendered": t}, "date": d, "content": {"rendered": x}} for t, d, x in ROWS]),
    "list.json": json.dumps(RECORDS, indent=1),
    "api.json": json.dumps(
        {"description": "Some news.", "articles": [r | {"source": {"title": "X"}} for r in RECORDS]}
    ),
    "search.json": json.dumps({"hits": {"hits": [{"_source": record} for record in RECORDS]}}),
    "columns.json": json.dumps({name: {str(i): r[name] for i, r in enumerate(RECORDS)} for name in HEADER}),
    "split.json": json.dumps({"columns": HEADER, "data": ROWS}),
    "paragraphs.json": json.dumps([r | {"text": r["text"].split("\n\n")} for r in RECORDS]),
    "html.json": json.dumps([r | {"text": "<p>" + r["text"].replace("\n\n", "</p><p>") + "</p>"} for r in RECORDS]),
    "jq": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "renamed.jsonl": LINES.replace('"text"', '"Body"', 1),
    "lines.jsonl.gz": gzip.compress(LINES.encode()),
    "typed.parquet": parquet(pl.DataFrame(RECORDS).with_columns(pl.col("date").str.to_datetime(time_unit="ns"))),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_gives_the_same_articles(tmp_path: Path, name: str) -> None:
    found = [(a.row, a.title, a.date, a.text) for a in read(tmp_path, name, SAVED[name])]
    assert found == [(1, "Dam fails", MARCH_4, DAM), (2, "Ferry stops", MARCH_25, FERRY)]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("strings.json", json.dumps([FERRY])),
        ("one.json", json.dumps({"text": FERRY, "comments": [{"text": "That is a shame."}]})),
        ("unquoted.csv", f"Text\n{FERRY}\n"),
        ("numbered.csv", delimited([["article", "description", "text"], ["7", "It stopped for a day.", FERRY]])),
    ],
)
def test_one_text(tmp_path: Path, name: str, data: str) -> None:
    assert [article.text for article in read(tmp_path, name, data)] == [FERRY]


@pytest.mark.parametrize("head", ["Text, email fail", "Title, text, date", "Tarnwick,Velmark", "Story", "[1] Notes"])
def test_prose_with_commas_is_no_table(head: str) -> None:
    [article] = read_text(f"{head}\n\n{FERRY}\n\n{DAM}\n\nNobody was hurt.", "prose")
    assert article.row is None and FERRY in article.text


@pytest.mark.parametrize(
    ("header", "options", "message"),
    [
        (["text", "body"], {}, "two text columns.*'text', 'body'"),
        (["text", "text"], {}, "rename one"),
        (["first", "second"], {}, "no text column.*'first', 'second'"),
        (["text", "other"], {"date": "day"}, "no column 'day'.*'text', 'other'"),
    ],
)
def test_doubtful_columns_are_listed(tmp_path: Path, header: list[str], options: dict[str, str], message: str) -> None:
    with pytest.raises(UnusableFileError, match=message):
        read(tmp_path, "a.csv", delimited([header, [DAM, FERRY]]), **options)


def test_named_columns_win(tmp_path: Path) -> None:
    record = {"text": DAM, "Notes": FERRY, "source": {"name": "Wire"}}
    [article] = read(tmp_path, "a.json", json.dumps([record]), text="notes", collection="source.name")
    assert (article.text, article.collection) == (FERRY, "Wire")


@pytest.mark.parametrize(
    ("name", "bad"),
    [
        ("a.csv", 'Cut,2024-03-05,"It was never closed.\r\nIt rained, he said, all day.\r\n'),
        ("a.csv", "Wide,2024-03-05,It rained, he said.\r\n"),
        ("a.csv", "Empty,2024-03-05,NULL\r\n"),
        ("a.jsonl", '{"text": "It was cut\n'),
        ("a.jsonl", "[" * 5000 + "\n"),
        ("a.csv", "Stray,It rained today, he said.\r\n"),
        ("a.jsonl", "7\n"),
    ],
    ids=range(7),
)
def test_a_bad_row_is_reported_and_loses_no_other(tmp_path: Path, name: str, bad: str) -> None:
    csv_text = delimited([HEADER, ROWS[0]]) + bad + delimited([ROWS[1]])
    found = read(tmp_path, name, csv_text if name == "a.csv" else LINES.replace("\n", "\n" + bad, 1))
    assert [(article.row, article.text) for article in found] == [(1, DAM), (3, FERRY)]
    assert "row 2" in found.reason


@pytest.mark.parametrize(
    "cell",
    [
        *("2024-03-04T23:30:00-08:00", "Mon, 04 Mar 2024 23:30:00 -0800", "Mon Mar 04 10:00:00 +0000 2024"),
        *(1709553600, 1709553600000.0, "1709553600", 20240304, "45355", "4-Mar-24", "March 4th, 2024", "2024/3/4"),
    ],
)
def test_spellings_of_a_date(cell: object) -> None:
    assert read_dates({1: cell}, None) == {1: MARCH_4}


def test_day_and_month_are_never_guessed() -> None:
    assert read_dates({1: "04/03/2024", 2: "25/03/2024"}, None) == {1: MARCH_4, 2: MARCH_25}
    assert read_dates({1: "3/4/24 9:00", 2: "3/25/24 9:00"}, None) == {1: MARCH_4, 2: MARCH_25}
    assert "--date-order" in read_dates({1: "04/03/2024", 2: "2024-03-25"}, None)[1]
    assert "mixes" in read_dates({1: "04/03/2024", 2: "25/03/2024", 3: "03/25/2024"}, None)[1]
    assert read_dates({1: "04/03/2024", 2: "03/25/2024"}, "dmy") == {1: MARCH_4, 2: "not in the order dmy"}


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.dates(datetime.date(1990, 1, 1), datetime.date(2060, 1, 1)), max_size=4),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%m-%d-%y", "%y-%m-%d", "%Y%m%d", "%d %b %y"]),
)
def test_a_date_is_right_or_unknown(days: list[datetime.date], spelling: str) -> None:
    found = read_dates({i: day.strftime(spelling) for i, day in enumerate(days)}, None)
    assert all(isinstance(found[i], str) or found[i] == day for i, day in enumerate(days))


def test_limits(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    with pytest.raises(UnusableFileError, match="nested too deeply"):
        read(tmp_path, "a.json", '{"a":' * 300 + "1" + "}" * 300)
    monkeypatch.setattr(frames, "MAX_UNPACKED_BYTES", 1_000_000)
    with pytest.raises(UnusableFileError, match="too large when unpacked"):
        read(tmp_path, "a.parquet", parquet(pl.DataFrame({"text": [FERRY * 100] * 1000})))


@pytest.mark.parametrize("name", ["list.json", "typed.parquet"])
def test_a_file_that_is_cut_short_is_refused(tmp_path: Path, name: str) -> None:
    with pytest.raises(UnusableFileError, match=r"not valid JSON|corrupt"):
        read(tmp_path, name, SAVED[name][:-20])


@pytest.mark.parametrize(
    "name",
    [
        *("published_utc", "Date Published", "publishedDateTime", "first_published_at", "Publishing Date", "pub_time"),
        *("Date (UTC)", "date_posted", "Release date", "Issue Date", "created_on", "seendate", "When", "Datum", "dt"),
    ],
)
def test_the_date_column_is_found_under_its_many_names(tmp_path: Path, name: str) -> None:
    rows = [["updated_at", "Published", "Date scraped", "Words", name, "text"]]
    rows.append(["2024-03-25", "yes", "2024-03-26", "45000", "2024-03-04", FERRY])
    assert read(tmp_path, "a.csv", delimited(rows))[0].date == MARCH_4


@pytest.mark.parametrize("names", [["Last updated"], ["Load-Date"], ["author.created_at"], ["From", "To"]])
def test_other_days_are_not_taken_for_the_date(tmp_path: Path, names: list[str], monkeypatch) -> None:
    monkeypatch.setattr("themeflow.etl.readers.rows.notice", (notices := []).append)
    [article] = read(tmp_path, "a.csv", delimited([[*names, "text"], [*["2024-03-04"] * len(names), FERRY]]))
    assert (article.date, article.fields) == (None, dict.fromkeys(names, "2024-03-04"))
    assert f"--date-column may name {names[0]!r}" in notices[0]


def test_the_other_columns_are_kept_as_text(tmp_path: Path) -> None:
    record = {"text": FERRY, "Source": "https://example.org/feed", "site_name": "Lenn Post", "Desk ID": 7, "note": None}
    record |= {"authors": [{"name": "Ana Brell"}, "Tom Lind"], "tags": ["sea"], "paid": True, "geo": {"land": "NA"}}
    [article] = read(tmp_path, "a.json", json.dumps([record]))
    assert (article.outlet, article.author) == ("Lenn Post", "Ana Brell, Tom Lind")
    others = {"Source": record["Source"], "Desk ID": "7", "tags": '["sea"]', "paid": "true", "geo.land": "NA"}
    assert article.fields == others

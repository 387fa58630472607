"""All the articles here are invented."""

import datetime
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from themeflow.errors import ThemeflowError, UnusableFileError
from themeflow.etl.readers import find_files, read_file, read_text

MARCH_4 = datetime.date(2024, 3, 4)
PARAGRAPHS = [
    "The ferry to Orsay ran aground on Monday in thick fog, and its 40 passengers were taken off by a well-known tug.",
    '"Nobody was hurt," the harbour master said. She added that the ferry would be towed to Lenn on the next tide.',
    "Sailings are suspended until Friday, when inspectors from the mainland are expected to finish their work.",
]
PROSE = "\n\n".join(PARAGRAPHS)


def one(text):
    (article,) = read_text(text, "test")
    return article


def written(folder, data, name="a.txt"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return path


@pytest.mark.parametrize(
    "head",
    [
        "Ferry aground\n\nMonday, March 4, 2024 \n\n",
        "Ferry aground\n4 March 2024\n",
        "Ferry aground\nBy Ana Brell\nPublished: 2024-03-04T09:30:00Z\n\n",
        "Ferry aground\n\nMonday, March 4, 2024 ",
        "2024/03/04 Ferry aground\n\n",
        "Mar. 4, 2024\n\n# Ferry aground\n\n",
    ],
)
def test_title_and_date_leave_the_text(head):
    article = one(head + PROSE)
    assert (article.title, article.date, article.text) == ("Ferry aground", MARCH_4, PROSE)


@pytest.mark.parametrize(
    "first", ["The ferry sank.", 'He said: "It sank."', "March 4, 2024 was a bad day.", "The port said:"]
)
def test_a_first_sentence_is_no_title_and_no_date(first):
    article = one(f"{first}\n\n{PROSE}")
    assert (article.title, article.date, article.text) == (None, None, f"{first}\n\n{PROSE}")


@pytest.mark.parametrize(("line", "day"), [("03/04/2024", None), ("25/03/2024", 25), ("03/25/2024", 25)])
def test_day_and_month_are_never_guessed(line, day):
    article = one(f"Ferry aground\n{line}\n\n{PROSE}")
    assert (article.date, article.text) == (day and datetime.date(2024, 3, day), PROSE)


@pytest.mark.parametrize(
    ("name", "date"),
    [
        ("2024-03-04-ferry.txt", MARCH_4),
        ("XYZ20240304.0240", MARCH_4),
        ("ferry_4_March_2024.txt", MARCH_4),
        ("04-03-2024.txt", None),
        ("20241399.txt", None),
    ],
)
def test_date_in_the_file_name(tmp_path, name, date):
    assert read_file(written(tmp_path, PROSE, name))[0].date == date


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.integers(30, 130), st.sampled_from(["\n", "\r\n"]), st.sampled_from([("", "\n\n"), ("    ", "\n")]))
def test_wrapping_does_not_change_the_text(width, line_end, layout):
    indent, gap = layout
    wrapped = gap.join(textwrap.fill(paragraph, width, initial_indent=indent) for paragraph in PARAGRAPHS)
    article = one(wrapped.replace("\n", line_end))
    assert (article.title, article.text) == (None, PROSE)


def test_a_wrapped_day_of_the_month_is_no_list_item():
    text = (
        "The ferry was last seen by the\ncrew of a tug at dusk on Oct.\n16. It has not been found and\nmay have sunk."
    )
    assert one(text).text == text.replace("\n", " ")


def test_one_paragraph_a_line():
    article = one("\n".join(["Ferry aground", *PARAGRAPHS]))
    assert (article.title, article.text) == ("Ferry aground", PROSE)


@pytest.mark.parametrize(
    ("dateline", "dash"),
    [
        ("LENN (AP)", " -- "),
        ("PORT LENN, January 22 (Xinhua)", " -- "),
        ("NEW LENN", " _ "),
        ("LENN", " — "),
        ("LENN, Va. (Reuters)", " - "),
        ("Lenn, Orsay", " — "),
        ("Port Lenn, Orsay", " – "),
    ],
)
def test_datelines_are_moved(dateline, dash):
    article = one(dateline + dash + PROSE)
    assert (article.dateline, article.text) == (dateline, PROSE)


@pytest.mark.parametrize(
    "text",
    ["NATO -- which sent a tug -- said no.", "NATO -- Orsay's only ally -- said no.", "COVID-19 closed the port."],
)
def test_a_subject_is_no_dateline(text):
    assert one(text).text == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["Zoë’s café took €5 — “a record”.", "It cost £5.", "½ ±± §§ ¶¶ ÆØÅ ÿÿ ©®™ a."])
def test_encodings(tmp_path, encoding, text):
    assert read_file(written(tmp_path, text.encode(encoding)))[0].text == text


@pytest.mark.parametrize(
    ("data", "reason"),
    [(b"", "empty"), (b" \n", "empty"), (bytes(range(256)) * 4, "binary"), (b"12 34\n", "no article text")],
)
def test_unusable_files_say_why(tmp_path, data, reason):
    with pytest.raises(UnusableFileError, match=reason):
        read_file(written(tmp_path, data))


def test_a_nist_stamp_with_the_day_first_yields_to_the_id(tmp_path):
    head = "<DOCNO>XYZ20240304.0001</DOCNO><DATE_TIME>04/03/2024 16:34:00</DATE_TIME>"
    [article] = read_file(written(tmp_path, f"<DOC>{head}<TEXT>The ferry was towed to Lenn.</TEXT></DOC>", "XYZ.1"))
    assert article.date == MARCH_4


def test_nist_dialects_in_one_file(tmp_path):
    markup = """
<DOC><DOCNO> XYZ20240301.0001 </DOCNO><DATE_TIME> 03/04/2024 16:34:00 </DATE_TIME>
<HEADER>w1 &Cx1f;</HEADER><HEADLINE> Ferry\naground &QL;</HEADLINE>
<TEXT>
\t   LENN (AP) _ Brell &AMP; Sons _ the owner _ called it ``a\nmishap.'' &QL;
\t   (Eds: Fixes the name.)
<ANNOTATION>(MORE TO COME)</ANNOTATION>
\t   It was towed.
</TEXT><TRAILER>AP-NY-03-04-24</TRAILER></DOC>
<doc id="XYZ_ENG_20240305.0002"><dateline>LENN</dateline><text><p>It sailed\nagain.</p><p>All cheered.</p></text></doc>
"""
    first, second = read_file(written(tmp_path, markup, "XYZ.0240"))
    assert first.text == 'Brell & Sons -- the owner -- called it "a mishap."\n\nIt was towed.'
    assert (first.row, first.title, first.date, first.dateline) == (1, "Ferry aground", MARCH_4, "LENN (AP)")
    assert (second.row, second.date.day, second.dateline) == (2, 5, "LENN")
    assert second.text == "It sailed again.\n\nAll cheered."


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.text(max_size=8) | st.sampled_from(["\n", "<DOC>", "<TEXT>", "May 4, 2024", "LENN -- ", " A."])))
def test_any_text_gives_clean_paragraphs_or_a_reason(parts):
    try:
        articles = read_text("".join(parts), "test")
    except UnusableFileError:
        return
    for article in articles:
        assert all(part and part == " ".join(part.split()) for part in article.text.split("\n\n"))


def test_find_files_skips_what_is_not_input(tmp_path):
    root = tmp_path / "in"
    for name in ["b.txt", "a/c", ".hidden", ".git/x", "Thumbs.db", "b.txt~", "w/themeflow.duckdb", "w/graph", "../out"]:
        written(root, "x", name)
    (root / "a" / "loop").symlink_to(root)
    (root / "up").symlink_to(tmp_path)
    (root / "broken").symlink_to(root / "gone")
    assert find_files(root) == [root / "a/c", root / "b.txt"]
    with pytest.raises(ThemeflowError, match="does not exist"):
        find_files(root / "gone")


@pytest.mark.parametrize(
    "lines",
    [
        "Updated: March 9, 2024\nPublished: March 4, 2024",
        "Published\n4 March 2024\nUpdated\n9 March 2024",
        "Updated March 9, 2024 | Published March 4, 2024",
        "Published: 10:32 GMT, 4 March 2024 | Updated: 11:00 GMT, 5 March 2024",
        "Last modified on Sat 9 Mar 2024 12.00 GMT\n\nBy Ana Brell\n\nMon 4 Mar 2024 10.32 GMT",
        "Updated 10:32 AM EST, Mon March 4, 2024",
        "March 4, 202410:32 AM GMT+1Updated 2 days ago",
        "March 4, 2024 / 10:32 AM EST / Lenn News",
        "By Ana Brell, Staff Writer | March 4, 2024",
        "By Ana Brell and Tom Vey on March 4, 2024",
        "By Ana Brell - Mar 4, 2024",
        "Posted on March 4th, 2024 by Ana Brell",
        "Ana Brell · Mar 4, 2024 · 4 min read",
        "Ana Brell, Lenn Post | 4 March 2024",
        "Lenn Post - March 4, 2024",
        "Mar 04, 2024, 10:32am EST",
        "4 March 2024 • 10:32am",
        "Originally published Monday, March 4, 2024 at 7 p.m. (UTC)",
        "Publication date: 04-Mar-2024",
        "Date: Mon, 04 Mar 2024 23:30:00 -0800",
    ],
)
def test_date_lines_copied_from_the_web(lines):
    article = one(f"Ferry aground\n\n{lines}\n\n{PROSE}")
    assert (article.title, article.date, article.text) == ("Ferry aground", MARCH_4, PROSE)


@pytest.mark.parametrize(
    "line",
    [
        "Election set for March 4, 2024",
        "Deadline: March 4, 2024",
        "Photo: Ana Brell | March 4, 2024",
        "Next sailing | March 4, 2024",
        "By March 4, 2024, the ferry had gone.",
        "Published 03/04/2024\nUpdated 25/04/2024",
        "Published March 4 | Updated March 9, 2024",
    ],
)
def test_other_dates_are_not_the_day_of_publication(line):
    assert one(f"Ferry aground\n\n{line}\n\n{PROSE}").date is None


@pytest.mark.parametrize(
    "points",
    [
        [
            "Ferry crews went back to work on Monday",
            "Shops lost two million crowns in all",
            "40 boats are still in port",
        ],
        ["The harbour reopened on Monday after a long strike", "The union accepted a pay rise of four percent"],
    ],
)
def test_lines_without_full_stops_stay_apart(points):
    assert one("\n".join(points)).text == "\n\n".join(f"{point}." for point in points)
    assert one("\n".join(["Ferry notes", *points])).title == "Ferry notes"

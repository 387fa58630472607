"""Document formats, and files that cannot be used. All the articles here are invented."""

import datetime
import gzip
import io
import random
import subprocess
import sys
import zipfile
import zlib
from contextlib import suppress
from dataclasses import replace
from itertools import permutations

import pytest

from tests.etl import saved
from tests.etl.saved import FERRY, FORMATS, save
from themeflow.errors import UnusableFileError
from themeflow.etl.language.foreign import is_foreign
from themeflow.etl.parse.clean import restore_spaces
from themeflow.etl.readers import binary, limits, read_file
from themeflow.etl.readers.rows import PartlyRead

SPANISH = "El transbordador encalló el lunes por la niebla, y sus cuarenta pasajeros fueron rescatados por un barco."


@pytest.fixture
def read(tmp_path):
    return lambda data, name="a": read_file(save(tmp_path, name, data))


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def raw_pdf(stream, pages=1):
    kids = b" ".join(b"%d 0 R" % (4 + i) for i in range(pages))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[%s]/Count %d>>" % (kids, pages),
        b"<</Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream" % (len(packed := zlib.compress(stream, 1)), packed),
        *[b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 3 0 R>>"] * pages,
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer\n<</Root 1 0 R>>\n%%EOF\n"


@pytest.mark.parametrize("name", FORMATS, ids=ascii)
def test_every_format_gives_the_same_article(read, name):
    (article,) = read(FORMATS[name](FERRY), name)
    assert (article.text, article.title, article.date) == (FERRY.text, FERRY.title, FERRY.date)
    assert article.source.encode()


@pytest.mark.parametrize(
    ("head", "day"),
    [
        ('<meta property="article:published_time" content="2031-03-04T10:00:00Z">', 4),
        ('<script type="application/ld+json">{broken</script><meta name="DC.date" content="25/03/2031">', 25),
        ('<meta name="date" content="04/03/2031">', None),
        ('<meta property="article:modified_time" content="2031-03-09">', None),
    ],
)
def test_a_page_is_dated_only_by_its_publication(read, head, day):
    (article,) = read(saved.page(FERRY, head=head))
    assert (article.date, article.url) == (day and datetime.date(2031, 3, day), "https://example.org/ferry")


@pytest.mark.parametrize("write", [saved.pdf, saved.word])
def test_the_day_of_saving_is_not_the_date(read, monkeypatch, write):
    monkeypatch.setattr(saved.Story, "date_line", "By Ana Brell")
    assert [(article.date, article.text) for article in read(write(FERRY))] == [(None, FERRY.text)]


def test_pdf_hyphens_and_columns_drawn_row_by_row(read):
    left = [
        "The passengers were evacu-",
        "ated on Monday by a well-",
        "known tug from the port of Vel-",
        "mark, and they",
    ]
    right = ["were taken to a school where", "the council gave them soup and", "blankets until the next morning."]
    lines = [(x, 50 + 5 * i, line) for x, column in ((20, left), (110, right)) for i, line in enumerate(column)]
    (article,) = read(saved.printed_lines(sorted(lines, key=lambda line: line[1])))
    assert article.text == (
        "The passengers were evacuated on Monday by a well-known tug from the port of Velmark, and they "
        + " ".join(right)
    )


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_pdf_columns_are_read_in_order_however_they_are_drawn(read, order):
    columns = [
        (20, 50, ["The harbour master, Ana Vey, was", "praised on Monday by the council,"]),
        (20, 120, ["which said that she had rescued a", "sailor who has since been charged"]),
        (110, 120, ["with stealing the ferry to Orsay and", "running it aground in the thick fog."]),
    ]
    drawn = [(x, y + 5 * i, line) for x, y, column in (columns[n] for n in order) for i, line in enumerate(column)]
    (article,) = read(saved.printed_lines(drawn))
    assert article.text == " ".join(line for _, _, column in columns for line in column)


def test_two_pdf_stories_one_above_the_other_are_not_interleaved(read):
    columns = [
        (20, 50, ["The ferry to Orsay ran aground on", "Monday in thick fog, and all of its"]),
        (110, 50, ["passengers were taken off by a tug", "that had come from the port of Lenn."]),
        (20, 120, ["The school in Lenn will open again", "on Friday, when the builders have"]),
        (110, 120, ["mended the roof that a storm tore off", "in the first week of the winter term."]),
    ]
    (article,) = read(saved.printed_lines((x, y + 5 * i, line) for x, y, c in columns for i, line in enumerate(c)))
    assert " ".join(article.text.split()) == " ".join(line for _, _, column in columns for line in column)


@pytest.mark.parametrize("stamp", ["", "Scanned with Lenn Scan"])
def test_a_scanned_page_is_reported_and_no_sentence_is_joined_across_it(read, stamp):
    before, after = "The ferry ran aground on Monday. Its captain, Ana Vey, was", "charged with theft on Friday."
    articles = read(saved.with_a_picture_page(before, stamp, after, height=297))
    assert articles.reason.startswith("1 of 3 pages, from page 2: a picture with no text")
    assert articles[0].text == f"{before}\n\n{after}"


def test_the_end_of_an_article_over_a_background_picture_is_no_scan(read):
    articles = read(saved.with_a_picture_page("The ferry ran aground.", 'Vey said, "Nobody was hurt."', "", height=297))
    assert not isinstance(articles, PartlyRead)
    assert articles[0].text.endswith('"Nobody was hurt."')


def test_a_small_picture_on_a_page_of_its_own_is_no_scan(read):
    articles = read(saved.with_a_picture_page("The ferry ran aground.", "", "Nobody was hurt.", height=60))
    assert not isinstance(articles, PartlyRead)


def test_a_feed_has_a_row_for_each_entry_and_reports_the_unusable(read):
    articles = read(saved.rss(FERRY, replace(FERRY, paragraphs=(SPANISH,)), FERRY))
    assert [article.row for article in articles] == [1, 3]
    assert "row 2: not English" in articles.reason


def test_a_feed_reads_no_entity(read, tmp_path):
    other = save(tmp_path, "other", "LEAKED")
    feed = f"""<!DOCTYPE rss [<!ENTITY x SYSTEM "{other.as_uri()}">]><rss version="2.0"><channel><item>
        <description>The ferry sank &x; on Monday.</description></item></channel></rss>"""
    (article,) = read(feed)
    assert article.text.startswith("The ferry sank") and "LEAKED" not in article.text


UNUSABLE = {
    "encrypted PDF": lambda: saved.pdf(FERRY, password="secret"),
    "scanned": lambda: raw_pdf(b"q BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"),
    "corrupt or incomplete PDF": lambda: saved.pdf(FERRY)[:900],
    "corrupt DOCX": lambda: saved.word(FERRY)[:9000],
    "corrupt or incomplete gzip": lambda: gzip.compress(FERRY.text.encode())[:-20],
    "corrupt or incomplete feed": lambda: saved.rss(FERRY)[:-200],
    "empty": lambda: gzip.compress(b""),
    "not English": lambda: SPANISH,
    "RTF": lambda: r"{\rtf1\ansi The ferry sank.}",
    r"archive \(zip": lambda: zipped({"a.txt": "The ferry sank."}),
    "corrupt XLSX": lambda: zipped({"[Content_Types].xml": "", "_rels/.rels": "", "xl/workbook.xml": ""}),
    r"\(doc,": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600),
    r"image \(png": lambda: b"\x89PNG\r\n\x1a\n" + bytes(40),
    "XML": lambda: '<?xml version="1.0"?><settings><a>It is on.</a></settings>',
    "nested too deeply": lambda: "<html>" + "<div>" * 5_000 + "The ferry sank.",
    "too long": lambda: "The ferry sank. " * 70_000,
    "too many pages": lambda: raw_pdf(b"", limits.MAX_PAGES + 1),
    "unpacked: the limit is 50 MB": lambda: raw_pdf(b" " * (limits.MAX_MARKUP_BYTES + 1)),
    "too large when unpacked": lambda: zipped(
        {"[Content_Types].xml": "", "word/document.xml": b" " * (limits.MAX_MARKUP_BYTES + 1)}
    ),
}


@pytest.mark.parametrize("reason", UNUSABLE)
def test_unusable_files_say_why(read, reason):
    with pytest.raises(UnusableFileError, match=reason):
        read(UNUSABLE[reason]())


def test_size_limits(read, tmp_path, monkeypatch):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(UnusableFileError, match="too large: the limit is 500 MB"):
        read_file(tmp_path / "huge")
    monkeypatch.setattr(binary, "MAX_UNPACKED_BYTES", limits.MEGABYTE)
    with pytest.raises(UnusableFileError, match="too large when unpacked"):
        read(gzip.compress(bytes(3 * limits.MEGABYTE)))


@pytest.mark.parametrize("name", ["notes.md", "page.html", "feed.xml", "word.docx", "print.pdf", "notes.md.gz"])
def test_damage_gives_articles_or_a_reason(read, tmp_path, name):
    whole, chance = save(tmp_path, name, FORMATS[name](FERRY)).read_bytes(), random.Random(0)
    for _ in range(15):
        at = chance.randrange(len(whole))
        with suppress(UnusableFileError):
            assert all(article.text for article in read(whole[:at] + chance.randbytes(3) + whole[at + 9 :], name))


@pytest.mark.parametrize(
    ("text", "foreign"),
    [
        ("Ferry sinks.", False),
        ("José María de la Peña met François van der Meer in São João del Rei on Monday.", False),
        ("Heavy rain closes mountain roads as rivers rise across northern districts overnight.", False),
        ("Die Fähre lief am Montag im dichten Nebel auf Grund, und die Fahrgäste wurden von einem Boot geholt.", True),
        ("De veerboot liep maandag in dichte mist aan de grond en was in de avond nog niet vlot.", True),
        (SPANISH.upper(), True),
        ("Паром сел на мель в понедельник.", True),
        ("渡轮周一在浓雾中搁浅，乘客全部获救。", True),
    ],
)
def test_language(text, foreign):
    assert is_foreign(text) == foreign


@pytest.mark.parametrize(
    "text",
    [
        'It sank off Lenn.|Rescue boats came.|"We swam," he said.|"It was cold."|Nobody died.|40 were saved.',
        "IT SANK.|NOBODY DIED IN THE U.S. ZONE.",
        "A Ph.D. from the U.S.|The cost was 2.5 million, says example.org/a.Html and Amazon.com at 9 a.m. today.",
    ],
)
def test_lost_spaces_are_restored(text):
    assert restore_spaces(text.replace("|", "")) == text.replace("|", " ")


def test_plain_text_loads_no_reader_library(tmp_path):
    script = (
        "import sys, pathlib; from themeflow.etl.readers import read_file; read_file(pathlib.Path(sys.argv[1]));"
        "print(*{'pdfminer', 'docx', 'feedparser', 'trafilatura', 'py3langid', 'yaml'} & set(sys.modules))"
    )
    path = save(tmp_path, "a.txt", FERRY.text)
    assert subprocess.check_output([sys.executable, "-c", script, path]).strip() == b""


def test_labelled_lines_above_plain_text(read):
    (article,) = read(
        f"Title: Aground\nAuthor: Ana Brell\nDate: 2031-03-04\nURL: https://example.org/a\n\n{FERRY.text}"
    )
    assert (article.title, article.date, article.url) == ("Aground", FERRY.date, "https://example.org/a")
    assert article.text == FERRY.text


def test_notes_without_full_stops_become_sentences(read):
    (article,) = read("- The ferry ran aground\n- Two tugs were sent\n")
    assert article.text == "The ferry ran aground.\n\nTwo tugs were sent."


def rewritten(data, changes):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    for old, new in changes.items():
        assert any(old.encode() in part for part in members.values())
        members = {name: part.replace(old.encode(), new.encode()) for name, part in members.items()}
    return zipped(members)


WORD_DIALECTS = {
    "strict.docx": {
        "schemas.openxmlformats.org/wordprocessingml/2006/main": "purl.oclc.org/ooxml/wordprocessingml/main",
        "schemas.openxmlformats.org/officeDocument/2006/": "purl.oclc.org/ooxml/officeDocument/",
    },
    "macros.docm": {"openxmlformats-officedocument.wordprocessingml.document.": "ms-word.document.macroEnabled."},
    "template.dotx": {"wordprocessingml.document.main": "wordprocessingml.template.main"},
    **{f"{off}.docx": {"<w:r>": f'<w:r><w:rPr><w:vanish w:val="{off}"/></w:rPr>'} for off in ("0", "false", "off")},
    "hidden.docx": {"</w:ins>": "</w:ins><w:r><w:rPr><w:vanish/></w:rPr><w:t>Check this.</w:t></w:r>"},
}  # fmt: skip


@pytest.mark.parametrize("name", WORD_DIALECTS)
def test_dialects_of_word(read, name):
    (article,) = read(rewritten(saved.word(FERRY), WORD_DIALECTS[name]), name)
    assert (article.text, article.title, article.date) == (FERRY.text, FERRY.title, FERRY.date)


@pytest.mark.parametrize("drawn", [0, 90, 180, 270])
@pytest.mark.parametrize("shown", [0, 90, 180, 270])
def test_a_turned_pdf_page_is_read(read, drawn, shown):
    lines = ["The ferry ran aground on Monday in thick", "fog, and a tug took off its passengers."]
    data = saved.printed_lines([(60, 140 + 5 * i, line) for i, line in enumerate(lines)], drawn)
    (article,) = read(data.replace(b"/Type /Page\n", b"/Type /Page /Rotate %d\n" % shown))
    assert article.text == " ".join(lines)

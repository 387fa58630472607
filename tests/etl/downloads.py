"""Invented articles, laid out as news databases and spreadsheets lay them out."""

import datetime
import html
import io
import textwrap
import zipfile
from typing import NamedTuple

import docx


class Story(NamedTuple):
    title: str
    date: datetime.date
    outlet: str
    author: str
    paragraphs: tuple[str, ...]

    @property
    def text(self):
        return "\n\n".join(self.paragraphs)


STORIES = (
    Story(
        "Halden harbour reopens after the ferry crews accept a pay rise and end their three-week strike",
        datetime.date(2031, 3, 4),
        "The Halden Courier (Skarra)",
        "Ines Varro",
        (
            "The harbour at Port Halden reopened on Monday after a strike that lasted three weeks and shut the quay.",
            "IN THE end the union accepted a pay rise of four percent from the ferry company, its leader said.",
            "Location: the talks were held in the town hall, where Zoë Marr’s café served the delegates.",
            "About 900 passengers had been stranded on the island of Skarra.",
        ),
    ),
    Story(
        "Strike Cost Shops Dear",
        datetime.date(2031, 3, 16),
        "Lenn Post",
        "Tom Lind and Ana Brell",
        (
            "AN AUDIT found that the strike had cost local shops two million crowns, the mayor said on Sunday.",
            "VARRO: Will the council pay for that?",
            "The council will vote on a fund for shopkeepers in April, and the ferry company has been asked to pay.",
        ),
    ),
)


def wrapped(*paragraphs, gap="\n\n"):
    return gap.join(textwrap.fill(paragraph, 80) for paragraph in paragraphs)


def classic(stories, counter="{} of {} DOCUMENTS", edition="", labelled=False, wrap=wrapped):
    parts = ["Download Request: Selected Items: 1-2\nTime Of Request: Monday, June 2, 2031  09:12:40\n\nTerms: (ferry)"]
    for n, s in enumerate(stories, 1):
        parts += [counter.format(n, len(stories)).center(80), s.outlet.center(80)]
        parts += [f"{s.date:%B} {s.date.day}, {s.date:%Y %A} 4:05 PM GMT".center(80) + edition]
        parts += [wrap("HEADLINE: " * labelled + s.title, f"BYLINE: By {s.author}", "SECTION: NEWS; Pg. 3")]
        parts += [wrap("LENGTH: 1,028 words", "DATELINE: HALDEN", "HIGHLIGHT: " + "Boats sail again. " * 7)]
        parts += ["BODY:\n" * labelled + wrap(*s.paragraphs), "URL: https://example.org/" + str(n)]
        parts += ["LOAD-DATE: March 29, 2031", "LANGUAGE: ENGLISH", wrap("GRAPHIC: " + "Boats at the quay. " * 6)]
        parts += ["Copyright 2031 Halden Media".center(80) + "\n" + "All Rights Reserved".center(80)]
    return "\n\n".join(parts) + "\n"


def uni(stories, cover=True):
    parts = ["User Name: Desk", "Date and Time: Monday, June 2, 2031 9:12:00 AM", "Job Number: 1234", "Documents (2)"]
    for n, s in enumerate(stories, 1):
        parts += [f"{n}. {s.title}", "Client/Matter: -None-", "Search Terms: ferry", "Narrowed by:", "News", "-None-"]
    parts *= cover
    for s in stories:
        parts += [s.title, s.outlet, f"{s.date:%B} {s.date.day}, {s.date:%Y %A}", "Edition 1, National Edition"]
        parts += ["Copyright 2031 Halden Media All Rights Reserved", "Section:\xa0NEWS; Pg. 3", "Length:\xa028 words"]
        parts += [f"Byline:\xa0{s.author}", "Highlight: Boats sail again.", "Body", *s.paragraphs]
        parts += ["Graphic", "Boats lie at the quay.", "Classification", "Language: ENGLISH", "Subject: STRIKES (90%)"]
        parts += ["Load-Date:\xa0March 29, 2031", "End of Document"]
    return "\n\n".join(parts) + "\n"


def proquest(stories, details=True, wrap=lambda *paragraphs, gap: gap.join(paragraphs)):
    parts = ["Report Information from ProQuest\nJune 02 2031 09:12", "Table of contents\n\n1. Halden harbour reopens"]
    for n, s in enumerate(stories, 1):
        own = [f"Document {n} of 2", s.title, f"Author: {s.author}"]
        own += [f"Publication info: {s.outlet} , Late Edition; Halden [Halden]{s.date:%d %b %Y}: A.3."]
        own += ["ProQuest document link", "Abstract: Boats sail again.", "Links: Check for full text"]
        own += ["Full text: " + wrap(*s.paragraphs, gap="\n"), "Credit: Staff reporter"]
        if details:
            own += ["Subject: Strikes; Ferries", "Location: Skarra", f"Title: {s.title}"]
            own += [f"Publication title: {s.outlet}; Halden", f"Publication date: {s.date:%b %d, %Y}"]
            own += [
                "Section: NEWS; Pg. 3",
                f"ProQuest document ID: {n}00",
                "Last updated: 2031-05-01",
                "Database: News",
            ]
        parts.append("\n\n".join(own))
    return f"\n\n{'_' * 60}\n\n".join(["", *parts, "Contact ProQuest\nCopyright 2031 ProQuest LLC."])


def factiva(stories, gap=None):
    """`gap` stands between a field's code and its value. Without one there are no codes."""
    parts = []
    for s in stories:
        fields = {"SE": "News", "HD": s.title, "BY": s.author, "WC": "1,028 words"}
        fields |= {"PD": f"{s.date.day} {s.date:%B %Y}", "ET": "10:30", "SN": s.outlet, "SC": "HALCOU", "PG": "3"}
        fields |= {"LA": "English", "CY": "(c) 2031 Halden Media", "LP": "\n\n".join(s.paragraphs[:2])}
        fields |= {"TD": "\n\n".join(s.paragraphs[2:])}
        fields |= {"IN": "i74 : Water Transport", "NS": "glab : Labour Disputes | gcat : General News"} if gap else {}
        fields |= {"PUB": "Halden Media Ltd", "AN": f"Document HALCOU00{s.date:%Y%m%d}ek3400001"}
        parts += [f"{code}{gap}{value}" if gap else value for code, value in fields.items()]
        parts.append("Page 1 of 2 © 2031 Factiva, Inc. All rights reserved.")
    return "\n\n".join([*parts, "Search Summary", "Text\tferry"]) + "\n"


def _blocks(text):
    return [[line.strip(" ") for line in block.split("\n")] for block in text.strip().split("\n\n")]


def as_word(text):
    document = docx.Document()
    for block in _blocks(text):
        document.add_paragraph("\n".join(block))
    document.save(data := io.BytesIO())
    return data.getvalue()


def as_page(text):
    body = "\n".join(f"<div><p>{'<br>'.join(map(html.escape, block))}</p></div>" for block in _blocks(text))
    return f"<!DOCTYPE html><html><head><title>Results</title></head><body>{body}</body></html>"


def as_rtf(text):
    body = "\\par\n".join("\\line ".join(block).replace("\t", "\\tab ") for block in _blocks(text))
    return "{\\rtf1\\ansi " + "".join(c if c.isascii() else f"\\u{ord(c)}?" for c in body) + "}"


def workbook(sheets, hidden=(), extra=""):
    """A date is stored as Excel stores it: as a number with a date's format."""

    def cell(value, place):
        if isinstance(value, datetime.date):
            return f'<c r="{place}" s="1"><v>{(value - datetime.date(1899, 12, 30)).days}</v></c>'
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{html.escape(value)}</t></is></c>'
        return f'<c r="{place}"><v>{value}</v></c>'

    schemas = "http://schemas.openxmlformats.org"
    kinds = f"{schemas}/officeDocument/2006/relationships"
    names = f'xmlns="{schemas}/spreadsheetml/2006/main" xmlns:r="{kinds}"'
    links = f'<Relationships xmlns="{schemas}/package/2006/relationships">{{}}</Relationships>'
    listed, linked = "", ""
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", f'<Types xmlns="{schemas}/package/2006/content-types"/>')
        main = f'<Relationship Id="r0" Type="{kinds}/officeDocument" Target="xl/workbook.xml"/>'
        archive.writestr("_rels/.rels", links.format(main))
        for n, (name, rows) in enumerate(sheets.items(), 1):
            listed += (
                f'<sheet name="{name}" sheetId="{n}" state="{"hidden" if name in hidden else "visible"}" r:id="r{n}"/>'
            )
            linked += f'<Relationship Id="r{n}" Type="{kinds}/worksheet" Target="worksheets/sheet{n}.xml"/>'
            cells = ("".join(cell(v, f"{chr(65 + x)}{y}") for x, v in enumerate(row)) for y, row in enumerate(rows, 1))
            body = "".join(f'<row r="{y}">{own}</row>' for y, own in enumerate(cells, 1)) + extra
            archive.writestr(
                f"xl/worksheets/sheet{n}.xml", f"<worksheet {names}><sheetData>{body}</sheetData></worksheet>"
            )
        archive.writestr("xl/workbook.xml", f"<workbook {names}><sheets>{listed}</sheets></workbook>")
        archive.writestr("xl/_rels/workbook.xml.rels", links.format(linked))
        styles = '<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>'
        archive.writestr("xl/styles.xml", f"<styleSheet {names}>{styles}</styleSheet>")
    return data.getvalue()

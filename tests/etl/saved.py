"""An invented article, saved as people and their programs save it."""

import datetime
import gzip
import io
import json
import re
import textwrap
from dataclasses import dataclass
from html import escape

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from fpdf import FPDF
from PIL import Image


@dataclass(frozen=True)
class Story:
    title: str
    date: datetime.date
    paragraphs: tuple[str, ...]

    @property
    def date_line(self):
        return f"{self.date:%B} {self.date.day}, {self.date.year}"

    @property
    def text(self):
        return "\n\n".join(self.paragraphs)


FERRY = Story(
    "Ferry runs aground off Orsay",
    datetime.date(2031, 3, 4),
    (
        "The ferry to Orsay ran aground on Monday in thick fog, and its 40 passengers were evacuated by a well-known"
        " tug. Dr. Zoë Brell of the U.S. Coast Office said the hull had suffered significant damage.",
        '"Nobody was hurt," the harbour master said. She added that the ferry would be towed to Lenn on the next tide,'
        " at a cost of £2.5 million to Brell & Sons.",
        "What happens next",
        "Sailings are suspended until Friday, when inspectors from the mainland are expected to finish their work."
        " The island's council has asked for a replacement.",
        "Shops on the island have flour for five days.",
    ),
)


def text(story, width=None, gap="\n\n"):
    body = [textwrap.fill(paragraph, width) if width else paragraph for paragraph in story.paragraphs]
    return gap.join([story.title, story.date_line, *body]) + "\n"


def markdown(story):
    body = [textwrap.fill(p, 60, break_on_hyphens=False) if p[-1] == "." else f"## {p}" for p in story.paragraphs]
    body[0] = body[0].replace("ferry", "[ferry](https://example.org/f)").replace(" on ", " **on**[^1] ")
    body[-1] = "- " + body[-1]
    extras = ["![A tug pulls the ferry.](tug.png)", "```\nThis is code.\n```", "[^1]: This is a footnote."]
    return "\n\n".join([f"---\ntitle: {story.title}\ndate: {story.date}\n---", f"# {story.title}", *body, *extras])


def fragment(story):
    return "".join(f"<p>{escape(p)}</p>" if p[-1] == "." else f"<h2>{p}</h2>" for p in story.paragraphs)


def page(story, wrapper="article", head=None):
    linked = {"@graph": [{"@type": "NewsArticle", "datePublished": f"{story.date}T23:30:00-08:00"}]}
    head = f'<script type="application/ld+json">{json.dumps(linked)}</script>' if head is None else head
    inserts = """</p><div class="ad-slot"><p>Our mattresses will change the way you sleep.</p></div>
        <figure><img src="a.png"><figcaption>A tug pulls the ferry off the rocks.</figcaption></figure>"""
    return f"""<!DOCTYPE html><html><head><title>{story.title} | Lenn Post</title>{head}
        <link rel="canonical" href="https://example.org/ferry"></head><body class="has-sidebar">
        <nav><a href="/">Home</a></nav><div class="cookieBar"><p>We value your privacy very much.</p></div>
        <{wrapper}><h1>{story.title}</h1>{fragment(story).replace("</p>", inserts, 1)}</{wrapper}>
        <div><a href="/b">Another boat sank last year, and nobody knows why.</a></div>
        <section id="comments"><article><p>{"I blame the council for all of this. " * 40}</p></article></section>
        <footer><p>The Post is a free paper.</p></footer></body></html>"""


def rss(*stories):
    items = "".join(
        f"<item><title>{s.title}</title><pubDate>{s.date:%a, %d %b %Y} 23:30:00 -0800</pubDate>"
        f"<description>A teaser.</description><c:encoded><![CDATA[{fragment(s)}]]></c:encoded></item>"
        for s in stories
    )
    space = "http://purl.org/rss/1.0/modules/content/"
    return f'<?xml version="1.0"?><rss version="2.0" xmlns:c="{space}"><channel>{items}</channel></rss>'


def atom(story):
    return (
        f'<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>{story.title}</title>'
        f'<updated>{story.date}T01:00:00+09:00</updated><content type="html">{escape(fragment(story))}</content>'
        "</entry></feed>"
    )


def word(story):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "The Lenn Post prints this."
    document.add_heading(story.title, 0)
    document.add_paragraph(story.date_line)
    for paragraph in story.paragraphs:
        added = document.add_paragraph(paragraph[:9], None if paragraph[-1] == "." else "Heading 2")._p
        added.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>never</w:delText></w:r></w:del>"))
        kept = f'<w:r><w:t xml:space="preserve">{escape(paragraph[9:])}</w:t></w:r>'
        added.append(parse_xml(f"<w:ins {nsdecls('w')}>{kept}</w:ins>"))
    document.add_paragraph("A tug pulls the ferry.", "Caption")
    for cell in document.add_table(1, 2).rows[0].cells:
        cell.text = "It has 40 seats."
    document.save(saved := io.BytesIO())
    return saved.getvalue()


class _Printed(FPDF):
    def header(self):
        with self.local_context(font_size=11):
            self.text(20, 10, "The Lenn Post")

    def footer(self):
        with self.local_context(font_size=11):
            self.text(90, self.h - 8, f"Page {self.page_no()}")


def pdf(story, columns=1, password=None):
    """Pages so small that sentences run across them."""
    document = _Printed(format=(210, 62 if columns == 1 else 75))
    document.set_margins(20, 20)
    document.set_auto_page_break(True, 18)
    document.set_font("Times", size=16)
    document.add_page()
    document.cell(text=story.title, h=9, new_x="LMARGIN", new_y="NEXT")
    document.set_font_size(11)
    with document.text_columns(ncols=columns, text_align="J", line_height=1.2) as flow:
        for paragraph in (story.date_line, *story.paragraphs):
            with flow.paragraph(bottom_margin=3) as written:
                written.write(paragraph)
    if password is not None:
        document.set_encryption("owner", password)
    return bytes(document.output())


def printed_lines(lines, angle=0):
    document = FPDF()
    document.set_font("Times", size=11)
    document.add_page()
    with document.rotation(angle, 105, 148):
        for x, y, line in lines:
            document.text(x, y, line)
    return bytes(document.output())


def with_a_picture_page(before, stamp, after, height):
    document = FPDF()
    document.set_font("Times", size=11)
    for number, line in enumerate((before, stamp, after)):
        document.add_page()
        if number == 1:
            document.image(Image.new("L", (8, 8)), 0, 0, 210, height)
        document.text(20, 50 + 20 * number, line)
    return bytes(document.output())


FORMATS = {
    "plain.txt": text,
    "bom.txt": lambda story: text(story).encode("utf-8-sig"),
    "utf16.txt": lambda story: text(story, 60).replace("\n", "\r\n").encode("utf-16"),
    "unmarked.txt": lambda story: text(story).encode("utf-16-le"),
    "windows.txt": lambda story: text(story, 72).replace("\n", "\r\n").encode("cp1252"),
    "mac.txt": lambda story: text(story, 45).replace("\n", "\r"),
    "lines.txt": lambda story: text(story, gap="\n"),
    "bullets.txt": lambda story: text(story).replace(".\n\n", ".\n• "),
    "glued.txt": lambda story: re.sub(r"(?<=[a-z]{3}\.) (?=[A-Z])", "", text(story)),
    "copied.txt": lambda story: text(story).replace("fi", "ﬁ").replace("he ", "h\u200be\xa0").replace("ss", "s\xads"),
    "hyphenated.txt": lambda story: text(story, 60).replace("inspectors", "inspec-\ntors"),
    "notes.md": markdown,
    "page.html": page,
    "divs.htm": lambda story: page(story, "div").encode("cp1252"),
    "page.pdf": page,
    "feed.xml": rss,
    "feed.atom": lambda story: atom(story).encode("utf-16"),
    "word.docx": word,
    "print.pdf": pdf,
    "columns": lambda story: pdf(story, columns=2),
    "unlocked.pdf": lambda story: pdf(story, password=""),
    "notes.md.gz": lambda story: gzip.compress(markdown(story).encode()),
    "print.pdf.gz": lambda story: gzip.compress(pdf(story)),
    "caf\udce9.txt": text,
}


def save(folder, name, data):
    path = folder / name
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return path

"""Downloads from news databases, which hold many articles. Each database has one layout, whatever the file's format."""

import re
from dataclasses import replace

from themeflow.errors import UnusableFileError
from themeflow.etl.readers.exports import factiva, nexis, proquest
from themeflow.etl.readers.exports.layout import printed_text
from themeflow.etl.readers.plain import compose, read_layout
from themeflow.etl.readers.reader import Content
from themeflow.types import Article

_DATABASES = (proquest, nexis, factiva)
_ONCE_AN_ARTICLE = ("End of Document", r"\d of \d+ DOCUMENTS", "ProQuest document ID", r"Document \w{6,12}\d{8}\w{5}")


def refuse_printed(text: str) -> None:
    """In a PDF, page headers fall among the labels. Left whole, all its articles would have the first one's date."""
    if any(len(re.findall(mark, text)) > 1 for mark in _ONCE_AN_ARTICLE):
        raise UnusableFileError("a PDF of several articles from a news database: download them as DOCX, RTF or text")


def accepts(content: Content) -> bool:
    text = printed_text(content)
    return any(database.wrote(text) for database in _DATABASES)


def read(content: Content) -> list[Article]:
    text = printed_text(content)
    records = list(next(database for database in _DATABASES if database.wrote(text)).records(text))
    nameless = Content(content.source, b"")  # the date in a download's name is the day of the download
    articles = []
    for row, record in enumerate(records, 1):
        article = compose(read_layout(record.body), nameless, record.title, record.date, record.url)
        articles.append(
            replace(
                article,
                row=row if len(records) > 1 else None,
                dateline=article.dateline or record.dateline,
                given_id=record.id,
                open_ended=row == len(records) and not record.closed,
                outlet=record.outlet or None,
                author=record.author or None,
                fields={name: value for name, value in record.fields.items() if value},
            )
        )
    return articles

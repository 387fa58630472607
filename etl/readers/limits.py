"""How much one input may hold. Each limit is far above what a real article or export needs."""

from typing import NoReturn

from themeflow.errors import UnusableFileError

MEGABYTE = 1_000_000
# A file as it lies on disk, and what a gzip or Parquet file unpacks to. Exports of many articles are the large ones.
MAX_FILE_BYTES = 500 * MEGABYTE
MAX_UNPACKED_BYTES = 500 * MEGABYTE
# What is handed to a slow parser: a page of HTML or Markdown, a feed, the XML of a DOCX, the streams of a PDF.
MAX_MARKUP_BYTES = 50 * MEGABYTE
MAX_NESTING = 200
MAX_PAGES = 1_000
MAX_ARTICLE_CHARS = 1_000_000


def check_size(size: int, limit: int, what: str = "too large") -> None:
    if size > limit:
        raise UnusableFileError(f"{what}: the limit is {limit // MEGABYTE} MB")


def check_length(characters: int) -> None:
    if characters > MAX_ARTICLE_CHARS:
        raise UnusableFileError(f"too long for one article: the limit is {MAX_ARTICLE_CHARS:,} characters")


def refuse_nesting() -> NoReturn:
    raise UnusableFileError(f"nested too deeply: the limit is {MAX_NESTING} levels")

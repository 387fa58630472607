"""Markdown, with YAML or TOML front matter."""

import re
import tomllib
from dataclasses import replace
from typing import Any

import yaml
from markdown_it import MarkdownIt

from themeflow.etl.parse.clean import normalize
from themeflow.etl.readers.dates import read_stamp
from themeflow.etl.readers.limits import MAX_ARTICLE_CHARS, MAX_NESTING, check_length
from themeflow.etl.readers.markup import blocks, drop_non_prose, parse_html
from themeflow.etl.readers.page_metadata import plain
from themeflow.etl.readers.plain import compose, read_layout
from themeflow.etl.readers.reader import Content
from themeflow.types import Article

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+) *\n(?=\s*[\w#\"-]+ ?[:= ])(.*?)\n(?:\1|\.\.\.) *(?:\n|\Z)", re.DOTALL)
_FOOTNOTE = re.compile(r"^\[\^[^\]\s]{1,30}\]:.*|\[\^[^\]\s]{1,30}\]", re.MULTILINE)
_EMBEDDED_IMAGE = re.compile(r"data:image/[\w+]+;base64,[\w+/=]+")


def read(content: Content) -> list[Article]:
    text = _EMBEDDED_IMAGE.sub("", content.text)
    # Addresses of links take room that the article does not.
    check_length(len(text) // 2)
    text = normalize(text).replace("\xa0", " ")
    fields: dict[str, str] = {}
    if front := _FRONT_MATTER.match(text[:MAX_ARTICLE_CHARS]):
        fields, text = _fields(front[1], front[2]), text[front.end() :]
    # Indented paragraphs are far more common in articles than indented code, and `` opens a quotation.
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING + 1}).enable(["table", "strikethrough"])
    root = parse_html(parser.disable("code").render(_FOOTNOTE.sub("", re.sub(r"``(?=[^`]{1,2000}'')", '"', text))))
    drop_non_prose(root)
    for caption in root.xpath("//p[img and not(text()[normalize-space()])]"):
        caption.drop_tree()
    found = []
    for block in blocks(root):
        # Single line ends may part a title from its date, or paragraphs from each other, as in plain text.
        lines = block.element.text_content()
        wrapped = block.element.tag == "p" and " ".join(lines.split()) == block.text
        found.extend(read_layout(lines) if wrapped else [block.text])
    heading = next((found[0] for block in blocks(root)[:1] if block.element.tag == "h1"), None)

    def field(names: str, pattern: str = ".") -> str | None:
        return next((fields[name] for name in names.split() if re.match(pattern, fields.get(name, ""))), None)

    stamp = read_stamp(field("date published pubdate publishdate publisheddate datepublished publishedat") or "")
    url = field("url canonicalurl link source permalink", "https?://")
    outlet = field("outlet publisher publication sitename site source", "(?!https?://).")
    article = compose(found, content, field("title headline") or heading, stamp, url)
    return [replace(article, outlet=outlet, author=field("author authors byline"))]


def _fields(fence: str, text: str) -> dict[str, str]:
    parsed: Any
    try:
        # This loader builds nothing but strings, lists and mappings.
        parsed = tomllib.loads(text) if fence == "+++" else yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, tomllib.TOMLDecodeError):
        # People leave a colon in a title unquoted.
        parsed = {key: value.strip("\"' ") for key, value in re.findall(r"(?m)^(\w+) *[:=](.*)", text)}
    pairs = parsed.items() if isinstance(parsed, dict) else []
    return {re.sub(r"[\W_]", "", key.lower()): plain(value) for key, value in pairs}

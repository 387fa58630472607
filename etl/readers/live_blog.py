"""A live blog. Each post is an article of its own, since its "today" and its figures belong to its own time."""

import re
from collections import defaultdict

from lxml.html import HtmlElement

from themeflow.etl.parse.clean import ends_sentence
from themeflow.etl.readers.dates import is_date_line, read_stamp
from themeflow.etl.readers.markup import blocks, fragment_paragraphs
from themeflow.etl.readers.page_metadata import PageMetadata, plain
from themeflow.etl.readers.plain import compose
from themeflow.etl.readers.reader import Content
from themeflow.types import Article

_LIVE = re.compile(r"(?i)live[ _-]?(?:blog|updates?|coverage|feed|news|post)|as.it.happened|/live/|^live\b|[-–—:|] live\b|\b(?:live|latest):")
_TIMES = "//body//*[self::time or @itemprop='datePublished'][not(ancestor::p[string-length() > 60])]"

# A stamp, the time as it is printed, and the paragraphs.
Post = tuple[str, str, list[str]]


def posts(root: HtmlElement, known: PageMetadata, extracted: list[str], content: Content) -> list[Article]:
    """The posts, oldest first, or none if this is no live blog. Text outside them has no day that can be trusted."""
    marks = [known.linked.get("@type"), known.title, known.url, *root.xpath("//body//*[.//time]/@class")]
    if not any(_LIVE.search(str(mark)) for mark in marks):
        return []
    updates = known.linked.get("liveBlogUpdate")
    stated: list[Post] = [
        (plain(post.get("datePublished")), "", fragment_paragraphs(body.replace("\n", "<br>")))
        for post in (updates if isinstance(updates, list) else [])
        if isinstance(post, dict) and isinstance(body := post.get("articleBody"), str)
    ]
    # The page shows whole posts, where its JSON-LD may cut them short.
    found = max(_shown(root), stated, key=lambda found: sum(bool(read_stamp(stamp)) for stamp, _, _ in found))
    if len(found) < 2:
        return []
    timed = [(read_stamp(stamp), printed, texts) for stamp, printed, texts in reversed(found)]
    timed.sort(key=lambda post: post[0].utctimetuple() if post[0] else ())
    told = " ".join(text for _, _, texts in found for text in texts)
    if rest := [text for text in extracted if ends_sentence(text) and text[:60] not in told]:
        timed.append((None, "", rest))
    # The dates in the page's address and in the file's name are those of the blog, and not of a post.
    return [
        compose(texts, Content(content.source, b""), date=stamp, row=row, printed=printed)
        for row, (stamp, printed, texts) in enumerate(timed, start=1)
    ]


def _shown(root: HtmlElement) -> list[Post]:
    """A time heads the prose that follows it in the nearest element with any, or signs all of that prose."""
    everything = blocks(root)
    with_prose = {up for b in everything if ends_sentence(b.text) and not is_date_line(b.text) for up in b.element.iterancestors()}
    times = defaultdict(list)
    for time in root.xpath(_TIMES):
        times[next((up for up in time.iterancestors() if up in with_prose), root)].append(time)
    outer = {up for holder in times for up in holder.iterancestors()}
    place = {element: number for number, element in enumerate(root.iter())}
    found = defaultdict(list)
    for text, element in everything:
        holder = next((up for up in (element, *element.iterancestors()) if up in times), None)
        if holder is None or holder in outer or element.tag == "h1":
            continue
        time = next((time for time in reversed(times[holder]) if place[time] <= place[element]), times[holder][0])
        if ends_sentence(text) or not any(plain(one.text_content()) in text for one in times[holder] if one.text):
            found[time].append(text)
    return [
        (time.get("datetime") or time.get("content") or time.text_content(), time.text_content(), texts)
        for time, texts in found.items()
        if any(map(ends_sentence, texts))
    ]

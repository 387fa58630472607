"""A live blog. Each post is an article of its own, since its "today" and its figures belong to its own time."""

from collections import defaultdict

from lxml.html import HtmlElement

from themeflow.etl.parse.clean import ends_sentence
from themeflow.etl.readers.dates import is_date_line, read_stamp
from themeflow.etl.readers.markup import Block
from themeflow.etl.readers.page_metadata import PageMetadata, plain, stated_body
from themeflow.etl.readers.plain import compose
from themeflow.etl.readers.reader import Content
from themeflow.types import Article

_TIMES = "//body//*[self::time or @itemprop='datePublished'][not(ancestor::p[string-length() > 60])]"

# A stamp, the time as it is printed, and the paragraphs.
Post = tuple[str, str, list[str]]


def posts(root: HtmlElement, shown: list[Block], known: PageMetadata, own: list[str], source: str) -> list[Article]:
    """The posts, oldest first, or none if this is no live blog. Text outside them has no day that can be trusted."""
    updates = [post for post in known.linked.get("liveBlogUpdate") or [] if stated_body(post)]
    stated = [(plain(post.get("datePublished")), "", stated_body(post)) for post in updates]
    # The page shows whole posts, where its JSON-LD may cut them short.
    found = max(*_series(root, shown, known), stated, [], key=lambda one: sum(bool(read_stamp(p[0])) for p in one))
    told = " ".join(text for _, _, texts in found for text in texts)
    prose = list(filter(ends_sentence, own))
    rest = [text for text in prose if text[:60] not in told]
    if len(found) < 2 or (2 * len(rest) >= len(prose) and "LiveBlog" not in str(known.linked.get("@type"))):
        return []
    timed = [(read_stamp(stamp), printed, texts) for stamp, printed, texts in reversed(found)]
    timed.sort(key=lambda post: post[0].utctimetuple() if post[0] else ())
    # The dates in the page's address and in the file's name are those of the blog, and not of a post.
    return [
        compose(texts, Content(source, b""), date=stamp, row=row, printed=printed)
        for row, (stamp, printed, texts) in enumerate(timed + [(None, "", rest)] * bool(rest), start=1)
    ]


def _series(root: HtmlElement, shown: list[Block], known: PageMetadata) -> list[list[Post]]:
    """Series of posts that are built alike. A time belongs to the nearest element with prose, and heads or signs it."""
    prose = {up for text, one in shown if ends_sentence(text) and not is_date_line(text) for up in one.iterancestors()}
    place = {element: number for number, element in enumerate(root.iter())}
    times, texts, series = defaultdict(list), defaultdict(list), defaultdict(list)
    written = [one for text, one in shown if ":" in text and is_date_line(text) and len(one.text_content()) < 60]
    for time in root.xpath(_TIMES) or written:
        times[next((up for up in time.iterancestors() if up in prose), root)].append(time)
    for text, element in shown:
        for holder in [up for up in (element, *element.iterancestors()) if up in times][:1]:
            time = next((one for one in reversed(times[holder]) if place[one] <= place[element]), times[holder][0])
            if ends_sentence(text) or all(plain(one.text_content()) not in text for one in times[holder] if one.text):
                texts[holder, time].append(text)
    for (holder, time), found in texts.items():
        build = holder.tag, len(list(holder.iterancestors())), any(one is known.headline for one in holder.iter())
        if any(map(ends_sentence, found)):
            stamp = time.get("datetime") or time.get("content") or time.text_content()
            series[build].append((stamp, time.text_content(), found))
    # Beside the headline, two times are those of publication and of an update.
    return [found for (_, _, headed), found in series.items() if len(found) > 2 or not headed]

"""Saved pages, live blogs and feeds, built in many ways. All the articles here are invented."""

import json

import pytest

from themeflow.errors import UnusableFileError
from themeflow.etl.readers import read_text

TITLE = "Halden harbour reopens"
PROSE = [
    "The harbour at Port Halden reopened on Monday after a strike that lasted three weeks.",
    "The union accepted a pay rise of four percent from the ferry company.",
    "About 900 passengers had been stranded on the island of Skarra.",
    "The mayor said that the strike had cost local shops two million crowns.",
]
OTHERS = [
    "The regional bank raised its lending rate for the second time this year, and warned of more rises.",
    "A rare white stork has nested on the chimney of the old brewery, where crowds gather every evening.",
    "The football club has dismissed its manager after a run of nine defeats left the team at the bottom.",
]


def tagged(texts, start="<p>", end="</p>"):
    return "".join(f"{start}{text}{end}" for text in texts)


H1, BODY, REST = f"<h1>{TITLE}</h1>", tagged(PROSE), tagged(PROSE[1:])
TEASERS = tagged(OTHERS, '<div><h3><a href="/other">Other news</a></h3><p>', "</p></div>")


def read(body, head=f"<title>{TITLE}</title>"):
    return read_text(f"<!DOCTYPE html><html><head>{head}</head><body>{body}</body></html>", "page")


def meta(**named):
    return "".join(f'<meta property="{name.replace("_", ":", 1)}" content="{value}">' for name, value in named.items())


def linked(**fields):
    return f'<script type="application/ld+json">{json.dumps({"@type": "NewsArticle", **fields})}</script>'


LAYOUTS = {
    **{
        f"body of class {name}": f"<article>{H1}<p>{PROSE[0]}</p><div class='{name}'>{REST}</div></article>"
        for name in ("paywall", "subscriber-only", "premium-content", "story share-enabled", "has-ads")
    },
    "paragraphs of class paywall": f"<main>{H1}{tagged(PROSE, '<p class=paywall-text>')}</main>",
    "wrapper named for a sidebar": f"<div class='with-sidebar'>{H1}<div class='social-ready'>{BODY}</div></div>",
    "page in a form": f"<form><div>{H1}{BODY}</div></form>",
    "open aside": f"<aside><a href='/w'>Weather</a><div><h2>{TITLE}</h2>{BODY}</div>",
    "open nav": f"<nav><a href='/w'>Weather</a><main>{H1}{BODY}</main>",
    "open figure": f"<article>{H1}<figure><img src=a.png><figcaption>A tug waits.</figcaption>{BODY}</article>",
    "open aside under the headline": f"<article>{H1}<aside><a href='/w'>Weather</a><div>{BODY}</div></article>",
    "hidden behind a dialog": f"<div aria-hidden='true'>{H1}</div><div aria-hidden='true'><main>{BODY}</main></div>",
    "layout table": f"<table><tr><td><a href='/'>Home</a></td><td>{H1}{BODY}</td></tr></table>",
    "line breaks": f"<div>{H1}<div>{tagged(PROSE, '', '<br><br>')}</div></div>",
    "between adverts": f"<div>{H1}{tagged(PROSE, '<div><p>', '</p></div><div class=ad>Advertisement</div>')}</div>",
    "desktop and mobile": f"<article>{H1}<div class=desktop>{BODY}</div><div class=mobile>{BODY}</div></article>",
    "again as one paragraph": f"<article>{H1}{BODY}<div itemprop=articleBody>{' '.join(PROSE)}</div></article>",
    "lead shown twice": f"<article>{H1}<p class=standfirst>{PROSE[0]}</p>{BODY}</article>",
    "ticker above": f"<div><ul>{tagged(OTHERS, '<li>', '</li>')}</ul>{H1}{BODY}</div>",
    "ticker below": f"<div>{H1}{BODY}<div class='news-ticker'>{tagged(OTHERS)}</div></div>",
    "links in the middle": f"<main>{H1}<p>{PROSE[0]}<h2>Related stories</h2><ul><li><a href=/a>Fog</a></ul>{REST}",
    "looping ticker below": f"<div>{H1}{BODY}<div>{tagged(OTHERS * 2, '<div><p>', '</p></div>')}</div></div>",
    "headline in a div": f"<div>{tagged(OTHERS)}<div class=headline>{TITLE}</div>{BODY}</div>",
    "premium part": f"<article>{H1}{tagged(PROSE[:2])}<div id=premium>{tagged(PROSE[2:])}</div></article>",
    "marquee": f"<div>{H1}<marquee>{OTHERS[0]}</marquee>{BODY}</div>",
    "teasers below": f"<div>{H1}<div>{BODY}</div><div>{TEASERS}</div></div>",
    "teasers under a heading": f"<main>{H1}{BODY}<div><h2>More stories</h2>{tagged(OTHERS)}</div></main>",
    "teasers as articles": f"<main><article>{H1}{BODY}</article>{tagged(OTHERS, '<article><p>', '</article>')}</main>",
    "site's name as a heading": f"<h1>The Courier</h1><div><h2>{TITLE}</h2>{BODY}</div>",
    "consent banner": f"<div>{H1}{BODY}<p>We use cookies to improve your visit to this site.</p></div>",
    "offer at the end": f"<article>{H1}{BODY}<p>Subscribe now to keep reading the Courier.</p></article>",
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_the_article_and_nothing_else(name):
    (article,) = read(LAYOUTS[name])
    assert (article.title, article.text.split("\n\n")) == (TITLE, PROSE)


@pytest.mark.parametrize("start", ["<!doctype html>", "<!doctype html><meta charset=utf-8>", "<title>News</title>"])
def test_optional_tags_may_be_left_out(start):
    (article,) = read_text(f"{start}<header>Menu</header><main>{H1}{tagged(PROSE, end='')}</main><footer>Bye.", "page")
    assert (article.title, article.text.split("\n\n")) == (TITLE, PROSE)


@pytest.mark.parametrize(
    ("head", "heading"),
    [
        (meta(og_title=f"{TITLE} - Courier Online"), H1),
        (meta(og_title=f"The Courier: {TITLE}", og_site_name="The Courier"), ""),
        (meta(og_title=f"{TITLE} – Courier", og_site_name="The Courier"), ""),
        (meta(og_title=f"{TITLE} - Courier", og_url="https://www.courier.example/a"), ""),
        (meta(og_title="The Courier", og_site_name="The Courier"), H1),
        (linked(headline=f"{TITLE} — The Courier", publisher={"name": "The Courier"}), ""),
        (f"<title>{TITLE} | Local news | Courier</title>", ""),
        (f"<title>The Halden Evening Courier and Post » {TITLE}</title>", H1),
    ],
)
def test_the_title_lacks_the_name_of_the_site(head, heading):
    assert read(f"<article>{heading}{BODY}</article>", head)[0].title == TITLE


def test_a_dash_inside_a_headline_stays():
    title = "Harbour reopens - at a price"
    assert read(BODY, meta(og_title=title, og_site_name="Courier"))[0].title == title


@pytest.mark.parametrize(
    "texts",
    [
        ["We value your privacy.", "We and our partners use cookies. You can accept or reject them below."],
        [
            "This article is for subscribers only.",
            "Get unlimited access for 1 crown a week.",
            "Already a member? Log in.",
        ],
        ["You have reached your limit of free articles this month.", "Support local journalism today."],
        ["Please enable JavaScript and disable any ad blocker."],
        ["Checking your browser before you can go on.", "This may take a few seconds."],
        ["The harbour at Port Halden reopened on...", "Register or sign in to continue reading this story."],
    ],
)
def test_a_wall_is_no_article(texts):
    with pytest.raises(UnusableFileError, match="consent, sign-in or paywall"):
        read(f"<main>{H1}{tagged(texts)}</main>")


def test_an_article_about_cookies_is_no_wall():
    texts = [
        "The privacy regulator fined the Courier on Monday for setting cookies without consent.",
        "Its 214 partners had relied on legitimate interest to process personal data.",
        '"We respect your privacy," the editor said.',
        "The ruling means that you can refuse cookies with one click.",
    ]
    assert read(f"<article>{H1}{tagged(texts)}</article>")[0].text.split("\n\n") == texts


@pytest.mark.parametrize(
    ("head", "shown", "day"),
    [
        (meta(article_published_time="2031-03-05T03:40:00Z"), "<div>By Ana Brell | Mar 4, 2031 7:40pm PST</div>", 4),
        (meta(article_published_time="2031-03-05T03:40:00Z"), "<p>Updated 10:50 PM EST, Tue March 4, 2031</p>", 4),
        (meta(article_published_time="2031-03-05T03:40:00Z"), "<p>HALDEN, March 4 (Reuters) - It is over.</p>", 4),
        (meta(article_published_time="2031-03-03T21:00:00+00:00"), "<span>Tuesday 4 March 2031</span>", 4),
        (meta(article_published_time="2031-03-04T21:00:00Z"), "<p>Updated March 5, 2031</p>", 4),
        (meta(article_published_time="2031-03-04T21:00:00Z"), "<p>March 9, 2031</p>", 4),
        (meta(article_published_time="2031-03-05T03:00:00Z", og_url="https://a.example/2031/03/04/x"), "", 4),
        (linked(datePublished="2031-03-05T03:00Z") + meta(article_published_time="2031-03-04T19:00-08:00"), "", 4),
        ("", '<time datetime="2031-03-05T03:40:00Z">March 4, 2031</time>', 4),
        ("", '<time datetime="2031-03-05T03:40:00Z">March 4, 7:40 p.m.</time>', 4),
        ("", '<p>Updated <time datetime=2031-03-09>Sun</time><p>Published <time datetime=2031-03-04>Tue</time>', 4),
        ("", '<p>Updated <time datetime=2031-03-09>9 Mar</time>, posted <time datetime=2031-03-04>4 Mar</time>', 4),
        ("", '<time class=updated datetime="2031-03-09"></time><time datetime="2031-03-04"></time>', 4),
        ("", "<div>Last updated: 9 March 2031</div><div>First published: 4 March 2031</div>", 4),
        (meta(og_url="https://a.example/2031/mar/04/harbour"), "", 4),
        (meta(og_url="https://a.example/world/harbour-2031-03-04/"), "", 4),
        (meta(og_url="https://a.example/2031/03/4-ferries-sail/"), "", None),
        (meta(og_url="https://a.example/2031/03/12"), "", None),
        (meta(og_url="https://a.example/news/world-20310304"), "", None),
        (meta(og_url="https://a.example/what-happened-on-march-4-2031/"), "", None),
        ('<meta name="date" content="March 2031">', "", None),
        ('<meta name="date" content="31-03-04">', "", None),
    ],
)  # fmt: skip
def test_the_day_of_publication(head, shown, day):
    (article,) = read(f"<header>Friday, March 28, 2031</header><article>{H1}{shown}{BODY}</article>", head)
    assert (article.date and str(article.date)) == (day and f"2031-03-0{day}")


STAMPS = ["2031-10-07T16:00:00+01:00", "2031-10-07T09:00:00+01:00", "2031-10-06T14:00:00+01:00"]


def blog(post):
    return "".join(
        post.format(f'<time datetime="{at}">{at[11:16]}</time>', text) for at, text in zip(STAMPS, PROSE, strict=False)
    )


UPDATES = [{"datePublished": at, "articleBody": text} for at, text in zip(STAMPS, PROSE, strict=False)]


@pytest.mark.parametrize(
    ("head", "body"),
    [
        ("<title>Harbour strike: live updates</title>", blog("<article><header>{}</header><p>{}</p></article>")),
        ("<title>Harbour strike – as it happened</title>", blog("<h3>{}</h3><p>{}</p>")),
        ("<title>Harbour strike live: talks go on</title>", blog("<div><p>{1}</p><footer>{0}</footer></div>")),
        ("", f"<ol class=liveblog>{blog('<li><div>{}</div><div><p>{}</p></div></li>')}</ol>"),
        ("<title>Harbour strike</title>", blog("<div class=entry>{}<p>{}</p></div>")),
        (linked(**{"@type": "LiveBlogPosting"}, liveBlogUpdate=UPDATES), "<div id=app></div>"),
    ],
)
def test_each_post_of_a_live_blog_has_its_own_day(head, body):
    found = read(
        f"<main><h1>Harbour strike</h1><time datetime='2031-10-05'>Sunday</time><div>{body}</div></main>", head
    )
    assert [(a.row, a.date.day, a.text) for a in found] == [(1, 6, PROSE[2]), (2, 7, PROSE[1]), (3, 7, PROSE[0])]


def test_posts_under_printed_times_are_parted():
    found = read(H1 + "".join(f"<h3>{7 - i} October 2031, 16:00</h3><p>{PROSE[i]}</p>" for i in range(3)))
    assert [(article.date.day, article.text) for article in found] == [(5, PROSE[2]), (6, PROSE[1]), (7, PROSE[0])]


def test_the_time_of_an_update_makes_no_live_blog():
    first, last = '<time datetime="2031-03-04">Tuesday</time>', '<time datetime="2031-03-09">Sunday</time>'
    (article,) = read(f"<article>{H1}{first}{BODY}<p>Updated {last}</p><p>A name was corrected.</p></article>")
    assert (article.title, article.date.day) == (TITLE, 4)


@pytest.mark.parametrize("box", ["<div id=comments>{}</div>", "<section>{}</section>"])
def test_dated_comments_and_teasers_make_no_live_blog(box):
    dated = tagged(OTHERS, '<div><time datetime="2031-10-07">7 Oct</time><p>', "</p></div>")
    (article,) = read(f"<article>{H1}{BODY}</article>{box.format(dated)}")
    assert (article.date, article.text.split("\n\n")) == (None, PROSE)


def feed(item):
    spaces = {
        "content": "http://purl.org/rss/1.0/modules/content/",
        "media": "http://search.yahoo.com/mrss/",
        "itunes": "http://www.itunes.com/dtds/podcast-1.0.dtd",
        "dc": "http://purl.org/dc/elements/1.1/",
    }
    declared = " ".join(f'xmlns:{prefix}="{address}"' for prefix, address in spaces.items())
    return read_text(
        f"<rss version='2.0' {declared}><channel><title>The Courier</title>\n<item>{item}</item></channel></rss>",
        "feed",
    )


ITEM = f"<title>{TITLE}</title><description>{PROSE[1]}</description>"


@pytest.mark.parametrize(
    "extra",
    [
        f"<media:title>A tug</media:title><media:description>{OTHERS[0]}</media:description>",
        f"<itunes:title>Episode 4</itunes:title><itunes:summary>{OTHERS[0]}</itunes:summary>",
        f"<dc:description>{OTHERS[0]}</dc:description>",
        "<content:encoded/>",
        "<content:encoded><![CDATA[ <img src='a.jpg'> ]]></content:encoded>",
        f"<image><title>A tug</title><description>{OTHERS[0]}</description></image>",
        "<source url='https://a.example'>Wire</source><author><name>Ana Brell</name><title>Editor</title></author>",
    ],
)  # fmt: skip
def test_an_entry_keeps_its_own_title_and_description(extra):
    for item in (ITEM + extra, extra + ITEM):
        assert [(article.title, article.text) for article in feed(item)] == [(TITLE, PROSE[1])]


def test_a_podcast_with_only_a_summary_is_read():
    assert feed(f"<title>{TITLE}</title><itunes:summary>{PROSE[0]}</itunes:summary>")[0].text == PROSE[0]


@pytest.mark.parametrize(
    "stamp",
    ["Mon, 04 Mar 24 23:30 EST", "4 Mar 24 00:10:00 +0900", "Tues, 4 March 2024 10:00", "Mon Mar 4 10:00:00 2024"],
)
def test_the_date_of_an_entry(stamp):
    assert str(feed(f"{ITEM}<pubDate>{stamp}</pubDate>")[0].date) == "2024-03-04"


def test_a_broken_feed_is_read_and_reported():
    found = feed(f"{ITEM}<category>Ships & ports</category>")
    assert (found[0].text, found.reason) == (PROSE[1], "broken XML at line 2: entries may be missing or damaged")


def test_outlet_and_author_are_kept():
    found = [
        *read(BODY, linked(publisher={"name": "The Courier"}, author=[{"name": "Ana Brell"}, {"name": "Tom Vey"}])),
        *read(BODY, meta(og_site_name="The Courier", author="By Ana Brell, Tom Vey")),
        *feed(f"{ITEM}<dc:creator>Ana Brell, Tom Vey</dc:creator>"),
        *read_text(f"---\npublisher: The Courier\nauthors: [Ana Brell, Tom Vey]\n---\n{PROSE[0]}", "notes"),
    ]
    assert [(article.outlet, article.author) for article in found] == [("The Courier", "Ana Brell, Tom Vey")] * 4

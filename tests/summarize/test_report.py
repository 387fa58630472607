"""The report, read as a document and used in a real browser."""

import datetime
import re
from dataclasses import replace
from html import escape
from urllib.parse import unquote

import lxml.html
import polars as pl
import pytest

from tests.browser_fixture import small_targets
from tests.stories import BRIDGE, EXAMPLE
from themeflow import Edit, UsageError, Workspace, summarize
from themeflow.summarize.output.citations import SummarySentence
from themeflow.summarize.output.report import articles, evidence, themes

MARKUP = "</script><img src=x onerror=console.log(1)>"
ASTRAL = "A flood 🌊 closed the Orlen Bridge in Tessaly yesterday and forced thousands of drivers onto a mountain road."
AWKWARD = f"{ASTRAL} A painter wrote {MARKUP} and {{{{ 7 * 7 }}}} on the northern pier of the bridge."
PHONE = {"width": 360, "height": 700}
DESKTOP = {"width": 1280, "height": 800}


@pytest.fixture(scope="module")
def summary(example):
    return example.summarize(report=True)


@pytest.fixture(scope="module")
def html(summary):
    return summary.render("html")


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    """One undated article full of markup; two that disagree, in a collection called "Index"; and sixty days of news."""
    first = datetime.date(2031, 3, 4)
    toll = "A flood in Tessaly has killed {} people, officials said. Rescuers searched the ruined town for survivors."
    rows = [
        ("<i>a#b", escape(AWKWARD, quote=False), MARKUP, None, "javascript:console.log(1)"),
        *(("Index", f"{toll.format(n)} {more}", None, first, "https://example.org/a") for n, more in _rivals()),
        *(("many", toll.format(20 + n), None, first + datetime.timedelta(n), None) for n in range(60)),
    ]
    workspace = Workspace(tmp_path_factory.mktemp("odd"))
    frame = pl.DataFrame(rows, ["story", "text", "title", "date", "url"], orient="row")
    workspace.ingest(frame, collection_column="story", jobs=1)
    return workspace


def _rivals():
    return zip((31, 44), (text.split("\n\n", 2)[2] for text in BRIDGE.values()), strict=True)


def parse(html):
    """The document, once every link within it is known to lead to exactly one element."""
    page = lxml.html.fromstring(html)
    ids = page.xpath("//@id")
    assert len(ids) == len(set(ids))
    assert {href[1:] for href in page.xpath("//@href") if href.startswith("#")} <= set(ids)
    return page


def words(element):
    return " ".join(element.text_content().split())


def test_a_report_changes_no_summary_and_no_other_format(example, summary):
    plain = example.summarize()
    assert summary == plain
    assert summary.render("json") == plain.render("json")
    with pytest.raises(UsageError, match="report=True"):
        plain.render("html")


def test_it_is_small_repeatable_and_names_no_folder(example, html):
    assert len(html) < 200_000
    assert html == example.summarize(report=True).render("html")
    assert "01-dam-collapses.txt" in html
    assert str(EXAMPLE.parent) not in html and str(example.folder) not in html


@pytest.mark.parametrize("method", ["themeflow", "gflow", "lead", "em1+cm1", "em6+cm2+om4"])
def test_marked_edits_turn_each_source_into_its_sentence(example, method):
    summary = example.summarize(method=method, report=True)
    marks = parse(summary.render("html")).xpath("//mark")
    for mark, sentence in zip(marks, summary.sentences, strict=True):
        assert "".join(mark.xpath("text() | del/text()")) == sentence.original
        assert "".join(mark.xpath("text() | ins/text()")) == sentence.text
    assert ("records no reasons" in summary.render("html")) == (method != "themeflow")


def test_reasons_name_only_what_a_sentence_adds(summary):
    opener, *others = summary.story.evidence
    assert "opens" in opener.reasons.placed[0]
    assert any("central figure" in reason for own in (opener, *others) for reason in own.reasons.chosen)
    assert all(own.reasons.placed for own in others)
    said = set()
    for own in summary.story.evidence:
        added = re.findall("“(.*?)”", own.reasons.chosen[0])
        assert added and all(phrase in own.text for phrase in added)
        assert said.isdisjoint(" ".join(added).split())
        said.update(own.text.split())


def test_the_timeline_and_figures_follow_the_story(example, html):
    page = parse(html)
    shown = zip(page.xpath("//time/@datetime"), page.xpath("//ol[@class='days']//p/span/text()"), strict=True)
    assert list(shown) == [(str(entry.date), entry.text) for entry in example.timeline()]
    tolls = [words(cell) for cell in page.xpath("//div[starts-with(h3, 'Dead')]//td[2]")]
    assert (tolls[0], tolls[-1]) == ("at least 14", "54 latest")


def test_coverage_agrees_with_the_graph(example, html):
    page = parse(html)
    rows = page.xpath("//table[@class='matrix']/tbody/tr")
    for row, theme in zip(rows, example.themes(), strict=True):
        shown = words(row[0])
        assert theme.label.startswith(shown[:-1]) if shown.endswith(" …") else shown == theme.label
        assert len(row.find_class("dot")) == len(theme.sources)
    left_out = [words(row[0]) for row in rows if words(row[-1]) == "left out"]
    assert left_out == page.xpath("//*[@id='left-out']//a/text()")
    assert 0 < len(left_out) < len(rows)


def test_a_theme_that_was_cut_is_not_counted_as_told():
    original = "The port closed, stranding 300 people."
    whole = SummarySentence(original, original, "a", None, 0, len(original), None, None, None, "d", "d-0")
    cut = replace(whole, text="The port closed.", edits=(Edit(15, 37, "", "clause"),))
    assert themes.keeps(whole, original.index("stranding")) and themes.keeps(cut, original.index("closed"))
    assert not themes.keeps(cut, original.index("stranding"))


@pytest.mark.parametrize(
    ("text", "mention", "verb", "label", "predicate", "told"),
    [
        ("The port closed.", None, "closed", "The port was shut", "shut", True),
        ("The port closed.", None, "closed", "The port flooded", "flood", False),
        ("Ana Tesk resigned.", "resigned", "resigned", "Ana Tesk resigned after a long inquiry", "resign", True),
        ("Shares fell after the raid.", "raid", "fell", "Police raided the offices of Norvane Hydro", "raid", False),
        ("Harbour master Ana Tesk wept.", None, "wept", "Harbour master Ana Tesk resigned", "resign", False),
        ("The port closed.", "closed", "closed", "The port was not closed", "close", False),
    ],
)
def test_a_theme_is_told_only_by_its_own_event(text, mention, verb, label, predicate, told):
    sentence = SummarySentence(text, text, "a", None, 0, len(text), None, None, None, "d", "d-0")
    lemma = {"closed": "close", "resigned": "resign", "fell": "fall", "wept": "weep"}[verb]
    starts = [text.index(mention)] if mention else []
    assert themes.tells(sentence, starts, {text.index(verb): lemma}, label, predicate) == told


def test_the_page_has_a_headline_the_latest_word_and_no_jargon(example, html):
    page = parse(html)
    assert page.findtext(".//title") == page.findtext(".//h1")
    assert page.findtext(".//h1") in example.sql("SELECT title FROM articles")["title"]
    assert "ended its search" in words(page.get_element_by_id("developments"))
    assert not re.search("cohesion|coherence", words(page.find(".//main")), re.IGNORECASE)
    assert not page.xpath("//*[@id='index']")


def test_a_methods_notices_are_on_the_page(odd, caplog):
    page = parse(odd.summarize("<i>a#b", since="2031-01-01", report=True).render("html"))
    [shown] = map(words, page.find_class("notice"))
    assert "with no date" in shown and shown in caplog.messages


def test_an_empty_summary_gives_its_reason(example):
    page = parse(example.summarize(since="2030-01-01", report=True).render("html"))
    assert "Nothing is new" in words(page.get_element_by_id("summary"))


def test_a_one_off_report_outlives_its_workspace(bridge):
    page = parse(summarize(bridge, method="lead", jobs=1, report=True).render("html"))
    assert "12,000 drivers" in words(page.get_element_by_id("sources"))


def test_a_large_collection_is_cut_to_its_limits(odd, monkeypatch):
    monkeypatch.setattr(articles, "ALL_WHOLE", 500)
    summary = odd.summarize("many", report=True)
    story = summary.story
    assert story.articles == 60 > len(story.sources) >= articles.MOST_LISTED
    assert 0 < sum(len(q.text) for source in story.sources if source.whole for q in source.paragraphs[0]) <= 500
    assert len(story.theme_map.columns) == themes.MOST_COLUMNS
    assert max(len(own.support) for own in story.evidence) <= evidence.MOST_SUPPORT
    assert [reading.text for reading in story.measures[0].readings][::9] == ["20", "79"]
    assert "of the 60 articles" in words(parse(summary.render("html")))


def test_all_writes_an_index_that_leads_to_every_report(odd, cli, tmp_path):
    assert cli("summarize", "-w", odd.folder, "--all", "--out-dir", tmp_path, "--format", "html").code == 0
    cards = parse((tmp_path / "index.html").read_text()).xpath("//article")
    links = {card.find_class("collection")[0].text: card.find("h2/a") for card in cards}
    pages = {name: parse((tmp_path / unquote(link.get("href"))).read_text()) for name, link in links.items()}
    assert all(pages[name].findtext(".//h1") == link.text for name, link in links.items())
    assert {page.get_element_by_id("index").get("href") for page in pages.values()} == {"./index.html"}
    assert "44 people" in words(pages["Index"].get_element_by_id("disputes"))
    assert list(pages) == ["<i>a#b", "Index", "many"]
    assert len({file.name.lower() for file in tmp_path.glob("*.html")}) == 4
    assert "sources differ" in words(pages["Index"].get_element_by_id("figures"))
    assert "https://example.org/a" in pages["Index"].xpath("//@href")


def test_each_citation_leads_to_its_span(example, summary, html, open_page):
    texts = dict(example.sql("SELECT document_id, text FROM documents").iter_rows())
    page = open_page(html)
    number, sentence = max(enumerate(summary.sentences, 1), key=lambda own: len(own[1].support))
    page.click(f"#sentence-{number} .cite")
    assert page.locator("#summary .panel:visible").get_attribute("id") == f"s{number}"
    links = page.locator(f"#s{number} figcaption a").all()
    assert len(links) > 1
    for link, cited in zip(links, [sentence, *sentence.support], strict=True):
        link.click()
        span = page.locator(":target")
        assert span.text_content() == texts[cited.document_id][cited.start : cited.end]
        assert 0 <= span.bounding_box()["y"] < page.viewport_size["height"]
        assert cited.title in page.locator("details:has(:target) summary").inner_text()


def test_it_works_by_keyboard(summary, html, open_page):
    page = open_page(html)

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)
        return page.locator(":focus")

    page.focus("#sentence-1")
    assert press("Tab", "Enter").get_attribute("id") == "s2"
    assert press("Tab", "Enter").text_content() == summary.sentences[1].original
    assert press("Escape", "Escape").get_attribute("id") == "sentence-2"
    page.focus("#theme-2")
    assert press("Enter").get_attribute("id") == "t2"


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP])
def test_going_back_keeps_the_place_and_targets_are_large(html, open_page, viewport):
    page = open_page(html, viewport=viewport)
    assert small_targets(page) == []
    page.click("#theme-2")
    link = page.locator("#t2 figcaption a").first
    link.scroll_into_view_if_needed()
    place = link.bounding_box()
    for go_back in (page.go_back, page.locator("#back").click):
        link.click()
        assert 0 <= page.locator(".text :target").bounding_box()["y"] < viewport["height"]
        assert small_targets(page) == []
        go_back()
        page.wait_for_function("() => history.state !== null")
        assert link.bounding_box() == place
        assert page.locator("#back").is_hidden()
    page.reload()
    assert link.bounding_box() == place


def test_markup_in_an_article_stays_text(odd, open_page):
    page = open_page(odd.summarize("<i>a#b", report=True).render("html"), viewport=PHONE)
    assert page.locator("img, i, .prose b, .text b, a:not([href^='#'])").count() == 0
    assert page.locator("script").count() == 1
    assert page.locator("#s1 del").first.inner_text().strip() == "yesterday"
    page.click("#s1 figcaption a")
    assert page.locator(":target").inner_text() == ASTRAL
    assert MARKUP in page.inner_text("#a1 summary")
    assert page.inner_text(".text").strip() == AWKWARD
    assert "no timeline" in page.inner_text("#timeline")


def test_it_fits_a_phone_in_the_dark_and_prints_every_sentence(summary, html, open_page):
    page = open_page(html, viewport=PHONE, color_scheme="dark")
    paper = "getComputedStyle(document.body).backgroundColor"
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert page.evaluate(paper) == "rgb(20, 23, 27)"
    page.click("#sentence-2 .cite")
    assert 0 <= page.locator("#s2").bounding_box()["y"] < 100
    page.emulate_media(media="print")
    assert page.evaluate(paper) == "rgb(255, 255, 255)"
    assert page.locator("mark:visible").count() == len(summary.sentences)


def test_it_reads_without_scripts(summary, html, open_page):
    page = open_page(html, java_script_enabled=False)
    assert page.locator("mark:visible").count() == len(summary.sentences)
    page.locator("#s2 figcaption a").first.click()
    assert page.locator(":target:visible").inner_text() == summary.sentences[1].original

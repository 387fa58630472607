"""The evaluation's page, in a real browser. The scores are made up."""

import random
from itertools import combinations
from pathlib import Path

import polars as pl
import pytest

from tests.browser_fixture import small_targets
from tests.stories import write_story
from themeflow.eval.results import Evaluation
from themeflow.types import Budget

MARKUP = '<img src="x.png"><script>alert(1)</script>'
BOXES = "labels => labels.map(label => label.getBoundingClientRect().toJSON())"


def evaluation(count, more=0):
    draw = random.Random(0)
    texts = {"flood": MARKUP, "fire": "It burned."} | {f"storm-{number}": "It blew." for number in range(more)}
    systems = {f"system-{number}": texts for number in range(count)}
    rows = [
        (system, topic, metric, statistic, draw.gauss(middle, middle / 10), "made-up")
        for system, summaries in systems.items()
        for metric, statistic, middle in (("rouge-2", "recall", 0.09), ("reading", "mean", 2.5))
        for topic in summaries
    ]
    columns = ["system", "topic", "metric", "statistic", "value", "signature"]
    return Evaluation(Path("invented"), Budget(), systems, pl.DataFrame(rows, columns, orient="row"))


@pytest.mark.parametrize("count", [3, 50])
def test_labels_are_apart_on_a_phone_and_on_a_desktop(open_page, count):
    page = open_page(evaluation(count).html())
    for width in (360, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        boxes = page.locator(".point text").evaluate_all(BOXES)
        assert len(boxes) == count
        for a, b in combinations(boxes, 2):
            across = min(a["right"], b["right"]) - max(a["left"], b["left"])
            assert min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) <= 1


def test_the_keyboard_chooses_topics_and_systems_and_markup_stays_text(open_page):
    page = open_page(evaluation(7).html())
    assert page.locator(".text:visible").all_inner_texts() == [MARKUP] * 6
    page.get_by_role("checkbox", name="system-6").press("Space")
    page.locator("summary", has_text="fire").press("Enter")
    assert page.locator(".text:visible").all_inner_texts() == [MARKUP] * 7 + ["It burned."] * 7


def test_scores_by_topic_sort_and_lead_to_their_summaries(open_page):
    scored = evaluation(3, more=4)
    page = open_page(scored.html(), viewport={"width": 360, "height": 700})
    assert small_targets(page) == []
    assert page.locator("#too-few").count() == 0 < page.locator("#differences").count()
    page.select_option("#measure", "reading")
    table = page.locator(".sortable:visible")
    own = scored.scores.filter(system="system-1", metric="reading").sort("value")
    for order in (own.reverse(), own):
        table.get_by_role("button", name="system-1").click()
        assert table.locator("tbody th").all_inner_texts() == order["topic"].to_list()
        assert table.locator("td:nth-child(3)").all_inner_texts() == [f"{value:.2f}" for value in order["value"]]
    table.get_by_role("link", name="fire").click()
    assert "It burned." in page.inner_text(":target")


def test_five_topics_are_too_few_to_compare():
    page = evaluation(2, more=3).html()
    assert "Too few topics to compare" in page and 'id="differences"' not in page


def test_score_writes_a_page_with_references_only_on_request(cli, tmp_path):
    write_story(tmp_path / "corpus/docs/d901t", {"a.txt": "The weir broke."})
    write_story(tmp_path / "corpus/models", {"D901.M.100.T.A": "The weir broke near Zebracorn."})
    mine, out = write_story(tmp_path / "mine", {"d901t.txt": "The weir broke."}), tmp_path / "out.html"
    assert cli("score", tmp_path / "corpus", mine, "-o", out).code == 0
    page = out.read_text()
    assert "ROUGE-2 50.00" in page  # two of the reference's four bigrams
    assert 'class="point' in page
    assert "Zebracorn" not in page
    assert (
        "Zebracorn" in cli("score", tmp_path / "corpus", mine, "--format", "html", "--references", "--no-reading").out
    )

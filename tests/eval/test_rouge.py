import json
import subprocess
import sys
from dataclasses import astuple
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from themeflow.errors import ThemeflowError
from themeflow.etl.language.stems import stems
from themeflow.eval.rouge import Rouge, RougeScore
from themeflow.eval.rouge.subsequences import Passage, _table
from themeflow.types import Budget

PINNED = json.loads(Path(__file__).with_name("rouge155.json").read_text())
REFERENCES, SUMMARIES = PINNED["references"], PINNED["summaries"]
TOKENS = st.lists(st.sampled_from("abc"), max_size=14)


@pytest.mark.parametrize("case", PINNED["cases"], ids=lambda case: f"{case['summary']}-{case['limit'][0]}")
def test_scores_are_the_originals(case):
    rouge = Rouge(Budget(*case["limit"]))
    scores = rouge.score(SUMMARIES[case["summary"]], rouge.prepare(REFERENCES))
    assert {name: astuple(score) for name, score in scores.items()} == {
        name: pytest.approx(tuple(values), abs=2e-5) for name, values in case["scores"].items()
    }


def test_tokens_are_stems_of_ascii_words():
    assert stems("Better children's half-hopping café was") == ["good", "child", "s", "half", "hop", "caf", "was"]


def test_a_budget_of_sentences_cuts_nothing():
    rouge = Rouge(Budget(1, "sentences"), ["rouge-1"])
    assert rouge.score("a\nb", rouge.prepare(["b"]))["rouge-1"].recall == 1
    assert rouge.signature == Rouge(None).signature != Rouge().signature


def test_wrong_requests_are_refused():
    for request in (lambda: Rouge(metrics=["bleu"]), lambda: Rouge().prepare([]), lambda: Rouge().prepare("text")):
        with pytest.raises(ThemeflowError):
            request()


@settings(derandomize=True, deadline=None, max_examples=200)
@given(TOKENS, TOKENS, st.sampled_from([1.0, 1.2]))
def test_the_shared_rows_equal_the_textbook_table(first, second, weight):
    table, runs = ([[0] * (len(second) + 1) for _ in range(len(first) + 1)] for _ in range(2))
    for i, left in enumerate(first):
        for j, right in enumerate(second):
            if left == right:
                runs[i + 1][j + 1] = runs[i][j] + 1
                table[i + 1][j + 1] = table[i][j] + (runs[i][j] + 1) ** weight - runs[i][j] ** weight
            else:
                table[i + 1][j + 1] = max(table[i][j + 1], table[i + 1][j])
    assert _table(first, len(second), Passage(second, [second]).places[0], weight) == table


@pytest.mark.parametrize("summary", SUMMARIES.values(), ids=SUMMARIES)
def test_the_packages_figures_are_unchanged(summary):
    from rouge_score.rouge_scorer import RougeScorer

    theirs = RougeScorer(["rouge1", "rouge2", "rougeL", "rougeLsum"], use_stemmer=True).score_multi(REFERENCES, summary)
    ours = RougeScore(None)
    assert [astuple(score) for score in ours.score(summary, ours.prepare(REFERENCES)).values()] == [
        (score.recall, score.precision, score.fmeasure) for score in theirs.values()
    ]


def test_the_package_scores_the_cut_text():
    rouge = RougeScore(Budget(2))
    assert rouge.score("a b c", rouge.prepare(["a b d"]))["rouge-score-1"].f1 == 1


def test_importing_is_light():
    code = "import sys, themeflow.eval.rouge; print({'nltk', 'rouge_score', 'scipy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"

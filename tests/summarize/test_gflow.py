from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import themeflow
from themeflow.graph.discourse.weights import Tradeoffs
from themeflow.summarize.papers.gflow.objective import Objective
from themeflow.summarize.papers.gflow.problem import Problem
from themeflow.summarize.papers.gflow.search import search

TRADEOFFS = Tradeoffs(alpha=0.5, beta=0.5, lambda_=2, gamma=0.5)


def random_problem(seed, size):
    random = np.random.default_rng(seed)
    needs = random.integers(0, 2, size).astype(float)
    overlap, redundant = np.triu(random.random((size, size)), 1), random.random((size, size)) < 0.05
    return Problem(
        salience=random.random(size) * 4,
        overlap=overlap + overlap.T,
        cost=random.integers(5, 30, size),
        limit=80,
        positive=random.integers(0, 3, (size, size)).astype(float),
        unmet=needs * (random.random((size, size)) < 0.8),
        needs=needs,
        redundant=redundant | redundant.T,
        leads=random.random(size) < 0.2,
    )


def allowed(problem, summary):
    clash = any(a == b or problem.redundant[a, b] for a, b in combinations(summary, 2))
    return bool(summary) and not clash and problem.cost[summary].sum() <= problem.limit


def neighbours(summary, size):
    for place in range(len(summary) + 1):
        yield summary[:place] + summary[place + 1 :]
        for row in range(size):
            yield [*summary[:place], row, *summary[place:]]
            yield [*summary[:place], row, *summary[place + 1 :]]
    for a, b in combinations(summary, 2):
        yield [{a: b, b: a}.get(row, row) for row in summary]


@given(st.integers(0, 10_000), st.integers(1, 12))
def test_search_keeps_the_constraints_and_ends_where_no_move_helps(seed, size):
    problem = random_problem(seed, size)
    summary, score = search(problem, TRADEOFFS, restarts=2), Objective(problem, TRADEOFFS)
    assert allowed(problem, summary)
    assert summary == search(problem, TRADEOFFS, restarts=2)
    assert all(score(other) <= score(summary) + 1e-6 for other in neighbours(summary, size) if allowed(problem, other))


def test_a_sentence_follows_the_one_that_fulfils_its_need():
    zeros = np.zeros((3, 3))
    unmet = np.array([[1.0, 0, 0], [1, 0, 0], [0, 0, 0]])
    problem = Problem(
        np.array([5.0, 3, 2.5]), zeros, np.ones(3, int), 2, zeros, unmet, unmet[0], zeros > 0, zeros[0] > 0
    )
    assert search(problem, TRADEOFFS) == [2, 0]
    assert sorted(search(problem, replace(TRADEOFFS, alpha=0))) == [0, 1]


def test_the_objective_is_the_formula_and_the_ablation_drops_only_salience():
    problem, summary = random_problem(seed=1, size=4), [2, 0, 3]
    salience = problem.salience[summary].sum()
    gamma = TRADEOFFS.gamma * min(1, 5 * problem.cost.mean() / problem.limit)
    salience -= gamma * sum(problem.overlap[pair] for pair in combinations(summary, 2))
    coherence = 6 * problem.leads[2] - TRADEOFFS.lambda_ * problem.needs[2]
    coherence += sum(problem.positive[pair] - TRADEOFFS.lambda_ * problem.unmet[pair] for pair in pairwise(summary))
    rest = TRADEOFFS.alpha * coherence - TRADEOFFS.beta * len(summary)
    assert Objective(problem, TRADEOFFS)(summary) == pytest.approx(salience + rest)
    assert Objective(problem, TRADEOFFS, with_salience=False)(summary) == pytest.approx(rest)


@pytest.mark.parametrize("method", ["gflow", "gflow-sal", "gflow-coh"])
def test_every_unit_of_budget_is_kept(example, method):
    assert 50 < len(example.summarize(method=method, words=100).text.split()) <= 100
    assert 0 < len(example.summarize(method=method, bytes=300).text.encode()) <= 300
    assert len(example.summarize(method=method, sentences=3).sentences) == 3


def test_the_graph_and_the_tables_are_really_read(example_copy):
    before = example_copy.summarize(method="gflow")
    example_copy.cypher("MATCH (:Sentence)-[edge:DISCOURSE]->(:Sentence) DELETE edge", write=True)
    after = example_copy.summarize(method="gflow")
    assert after.text != before.text
    gone = after.sentences[0].sentence_id
    example_copy.sql("DELETE FROM sentences WHERE sentence_id = $id", {"id": gone}, write=True)
    assert gone not in [sentence.sentence_id for sentence in example_copy.summarize(method="gflow").sentences]


@pytest.mark.parametrize("method", ["gflow", "gflow-coh"])
def test_a_lone_sentence_is_its_own_summary_even_if_it_needs_context(tmp_path, method):
    sentence = "However, he closed the harbour of Velm after the storm."
    (tmp_path / "note.txt").write_text(sentence)
    assert themeflow.summarize([tmp_path / "note.txt"], method=method).text == sentence

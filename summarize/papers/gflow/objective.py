"""G-FLOW's objective (sections 4.1, 4.2 and 4.4), for a summary X = <x_1, ..., x_n>:

    F(X)   = Sal(X) + alpha * Coh(X) - beta * |X|
    Sal(X) = the sum of salience(x_i)
    Coh(X) = the sum of positive(x_i, x_i+1) - lambda * unmet(x_i, x_i+1)

The search maximizes F within the budget, with no redundant pair. Two terms are not the paper's:

- Sal(X) loses gamma times the overlap of each pair, so that a word said twice is not paid for twice.
- Coh(X) has an edge into x_1, which fulfils none of its needs, and is positive if x_1 opens its article.
"""

import numpy as np

from themeflow.graph.discourse.weights import Tradeoffs
from themeflow.summarize.papers.gflow.problem import Problem

_LEAD_EDGE = 6  # an article's first sentence was written to need no context
# Gamma shrinks for a budget of more sentences: pairs outgrow sentences, and a long summary names its subject often.
_SHORT_SUMMARY = 5


class Objective:
    """F, as a `worth` for each sentence, an `overlap` for each pair and a `link` for each pair of neighbours.

    One more row and column of `link`, numbered `end`, stand for the summary's two ends.
    """

    def __init__(self, problem: Problem, tradeoffs: Tradeoffs, with_salience: bool = True) -> None:
        self.end = len(problem.cost)
        shrunk = problem.overlap * min(1, _SHORT_SUMMARY * problem.cost.mean() / problem.limit)
        self.worth = with_salience * problem.salience - tradeoffs.beta
        self.overlap = with_salience * tradeoffs.gamma * shrunk
        self.link = np.zeros((self.end + 1, self.end + 1))
        self.link[:-1, :-1] = tradeoffs.alpha * (problem.positive - tradeoffs.lambda_ * problem.unmet)
        self.link[-1, :-1] = tradeoffs.alpha * (_LEAD_EDGE * problem.leads - tradeoffs.lambda_ * problem.needs)

    def __call__(self, summary: list[int]) -> float:
        worth = self.worth[summary].sum() - self.overlap[summary][:, summary].sum() / 2
        return float(worth + self.link[[self.end, *summary], [*summary, self.end]].sum())

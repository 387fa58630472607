"""G-FLOW and its two ablations (section 5.4): read candidates by SQL and edges by Cypher, then search."""

from dataclasses import replace

from themeflow.graph.discourse.weights import Tradeoffs, shipped_weights
from themeflow.summarize.collection import Collection
from themeflow.summarize.method import Pick, Request
from themeflow.summarize.papers.gflow.problem import build_problem, shortlist
from themeflow.summarize.papers.gflow.search import search


def gflow(collection: Collection, request: Request) -> list[Pick]:
    return _summarize(collection, request, shipped_weights().tradeoffs)


def salience_only(collection: Collection, request: Request) -> list[Pick]:
    return _summarize(collection, request, replace(shipped_weights().tradeoffs, alpha=0))


def coherence_only(collection: Collection, request: Request) -> list[Pick]:
    # The full method's beta is in units of salience, and no edge could pay it. The weakest edge can pay this one.
    tradeoffs = shipped_weights().tradeoffs
    return _summarize(collection, request, replace(tradeoffs, beta=tradeoffs.alpha / 2), with_salience=False)


def _summarize(
    collection: Collection, request: Request, tradeoffs: Tradeoffs, with_salience: bool = True
) -> list[Pick]:
    candidates = shortlist(collection.sql("gflow/candidates"), request.budget)
    if candidates.is_empty():
        return []
    ids = candidates["sentence_id"].to_list()
    graph = (collection.cypher(f"gflow/{query}", ids=ids) for query in ("needs", "discourse", "redundant"))
    problem = build_problem(candidates, request.budget, collection.sql("gflow/word_spread"), *graph)
    return [Pick(ids[row]) for row in search(problem, tradeoffs, with_salience=with_salience)]

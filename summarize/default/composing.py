"""From wordings to picks: the search that plain and focused summaries share."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from themeflow.summarize.collection import Collection
from themeflow.summarize.default.material import Material
from themeflow.summarize.default.options import Options
from themeflow.summarize.default.plan import read_plan
from themeflow.summarize.default.problem import build_problem
from themeflow.summarize.default.reasons import explain
from themeflow.summarize.default.search import Values, search
from themeflow.summarize.default.settings import Settings
from themeflow.summarize.default.years import with_year_once
from themeflow.summarize.method import Pick, Request

_PARAGRAPH_WORDS = 110
_WORDS_A_CANDIDATE = 4


def candidate_count(request: Request, settings: Settings) -> int:
    return settings.candidates + max(request.budget.words - 100, 0) // _WORDS_A_CANDIDATE


def compose(
    material: Material,
    options: Options,
    request: Request,
    settings: Settings,
    collection: Collection | None = None,
    opening_price: Callable[[Sequence[str]], Values] | None = None,
) -> list[Pick]:
    """`opening_price` is a further price for opening with each of some texts, in the search's units.

    For a report, the picks get their reasons, which name themes and edges of the `collection`.
    """
    if not options.wordings:
        return []
    budget = request.budget
    paragraphs = max(round(budget.words / _PARAGRAPH_WORDS), 1)
    plan = read_plan(material, options)
    problem = build_problem(material, options, plan, budget, settings)
    if opening_price:
        problem = replace(problem, opening=problem.opening - opening_price([w.text for w in options.wordings]))
    found = search(problem, budget.limit, paragraphs, max(settings.width // paragraphs, 8))
    ids = material.sentences["sentence_id"]
    placed = [
        (paragraph, int(options.sentence[n]), options.wordings[n]) for paragraph, own in enumerate(found) for n in own
    ]
    edits = with_year_once([(material.sources[row], wording) for _, row, wording in placed])
    picks = [Pick(ids[row], own, paragraph) for (paragraph, row, _), own in zip(placed, edits, strict=True)]
    if request.report and collection:
        reasons = explain(collection, request, material, options, plan, found)
        return [replace(pick, reasons=own) for pick, own in zip(picks, reasons, strict=True)]
    return picks

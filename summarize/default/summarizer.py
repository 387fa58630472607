"""The `themeflow` method: shortlist sentences, list their wordings, and search for the best text."""

from dataclasses import replace

from themeflow.etl.language.edits import apply_edits
from themeflow.summarize.collection import Collection
from themeflow.summarize.default.composing import candidate_count, compose
from themeflow.summarize.default.material import Material, read_material
from themeflow.summarize.default.options import list_options
from themeflow.summarize.default.settings import CAUTIOUS, COVERAGE, Settings, suited
from themeflow.summarize.default.stories import further_budgets, further_material, name_left_out, read_stories
from themeflow.summarize.default.wordings import Source
from themeflow.summarize.method import Pick, Request


def summarize(collection: Collection, request: Request) -> list[Pick]:
    if request.focus:
        from themeflow.summarize.default.focus.summarizer import summarize_focus

        return summarize_focus(collection, request)
    return _brief(collection, request, Settings())


def summarize_cautiously(collection: Collection, request: Request) -> list[Pick]:
    return _brief(collection, request, CAUTIOUS)


def _brief(collection: Collection, request: Request, prices: Settings) -> list[Pick]:
    stories, further = read_stories(collection), {}
    for story, budget in further_budgets(stories, request.budget):
        if (material := further_material(collection, story)) and (
            picks := tell(collection, material, replace(request, budget=budget), suited(prices, story.reports, budget))
        ):
            further[story] = picks
    texts = (apply_edits(collection.text_of(pick.sentence_id), pick.edits) for own in further.values() for pick in own)
    left = replace(request.budget, limit=request.budget.limit - sum(map(request.budget.cost, texts)))
    material, settings = main_material(collection, request), suited(prices, stories[0].reports, request.budget)
    picks = tell(collection, material, replace(request, budget=left), settings)
    if further and not picks:
        picks, further = tell(collection, material, request, settings), {}
    for own in further.values():
        first = picks[-1].paragraph + 1
        picks += [replace(pick, paragraph=first + pick.paragraph) for pick in own]
    name_left_out(collection, [story for story in stories[1:] if story not in further])
    return picks


def cover(collection: Collection, request: Request) -> list[Pick]:
    return tell(collection, main_material(collection, request), request, COVERAGE)


def main_material(collection: Collection, request: Request) -> Material:
    candidates = collection.sql("default/candidates", most=candidate_count(request, Settings()))
    return read_material(collection, candidates, collection.sql("default/concepts"))


def tell(collection: Collection, material: Material, request: Request, settings: Settings) -> list[Pick]:
    def search(own: Material) -> list[Pick]:
        return compose(own, list_options(own, request.budget, request.verbatim), request, settings, collection)

    return search(material) or search(replace(material, sources=list(map(_as_it_stands, material.sources))))


def _as_it_stands(source: Source) -> Source:
    """For articles that never explain themselves, such as a synopsis: nothing waits for an antecedent."""
    return replace(source, needs=[replace(need, clear=True) for need in source.needs])

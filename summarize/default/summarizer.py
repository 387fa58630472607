"""The `themeflow` method: shortlist sentences, list their wordings, and search for the best text."""

from dataclasses import replace

from themeflow.summarize.collection import Collection
from themeflow.summarize.default.composing import candidate_count, compose
from themeflow.summarize.default.material import Material, read_material
from themeflow.summarize.default.options import list_options
from themeflow.summarize.default.settings import COVERAGE, Settings
from themeflow.summarize.default.wordings import Source
from themeflow.summarize.method import Pick, Request


def summarize(collection: Collection, request: Request) -> list[Pick]:
    if request.focus:
        from themeflow.summarize.default.focus.summarizer import summarize_focus

        return summarize_focus(collection, request)
    return tell(collection, main_material(collection, request), request, Settings())


def cover(collection: Collection, request: Request) -> list[Pick]:
    return tell(collection, main_material(collection, request), request, COVERAGE)


def main_material(collection: Collection, request: Request) -> Material:
    candidates = collection.sql("default/candidates", most=candidate_count(request, Settings()))
    return read_material(collection, candidates, collection.sql("default/concepts"))


def tell(collection: Collection, material: Material, request: Request, settings: Settings) -> list[Pick]:
    picks = compose(material, list_options(material, request.budget, request.verbatim), request, settings, collection)
    if not picks:
        material = replace(material, sources=list(map(_as_it_stands, material.sources)))
        picks = compose(
            material, list_options(material, request.budget, request.verbatim), request, settings, collection
        )
    return picks


def _as_it_stands(source: Source) -> Source:
    """For articles that never explain themselves, such as a synopsis: nothing waits for an antecedent."""
    return replace(source, needs=[replace(need, clear=True) for need in source.needs])

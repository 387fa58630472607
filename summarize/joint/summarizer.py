"""The `themeflow` method: shortlist sentences, list their wordings, and search for the best text."""

from themeflow.summarize.collection import Collection
from themeflow.summarize.joint.material import Material, read_material
from themeflow.summarize.joint.problem import Options, build_problem, list_options
from themeflow.summarize.joint.search import search
from themeflow.summarize.joint.settings import Settings
from themeflow.summarize.method import Pick, Request

_PARAGRAPH_WORDS = 110
_WORDS_A_CANDIDATE = 4


def summarize(collection: Collection, request: Request) -> list[Pick]:
    settings = Settings()
    wanted = settings.candidates + max(request.budget.words - 100, 0) // _WORDS_A_CANDIDATE
    candidates, concepts = collection.sql("joint/candidates", most=wanted), collection.sql("joint/concepts")
    material = read_material(collection, candidates, concepts)
    return compose(material, list_options(material, request.budget, request.verbatim), request, settings)


def compose(material: Material, options: Options, request: Request, settings: Settings) -> list[Pick]:
    if not options.wordings:
        return []
    budget = request.budget
    paragraphs = max(round(budget.words / _PARAGRAPH_WORDS), 1)
    problem = build_problem(material, options, budget, settings)
    found = search(problem, budget.limit, paragraphs, max(settings.width // paragraphs, 8))
    ids = material.sentences["sentence_id"]
    return [
        Pick(ids[int(options.sentence[number])], options.wordings[number].edits, paragraph)
        for paragraph, numbers in enumerate(found)
        for number in numbers
    ]

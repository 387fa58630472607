"""The default method's search, on material that a question or a reader's knowledge has narrowed."""

from themeflow.errors import ThemeflowError
from themeflow.etl.language.edits import apply_edits
from themeflow.etl.language.questions import Question
from themeflow.progress import notice
from themeflow.summarize.collection import Collection
from themeflow.summarize.default.composing import candidate_count, compose
from themeflow.summarize.default.focus.material import Focus, read_focus
from themeflow.summarize.default.focus.query_model import QueryModel
from themeflow.summarize.default.options import list_options
from themeflow.summarize.default.settings import Settings
from themeflow.summarize.method import NothingToSayError, Pick, Request


def summarize_focus(collection: Collection, request: Request, model: QueryModel | None = None) -> list[Pick]:
    """`model` replaces the shipped query model."""
    if request.query:
        question = Question(request.query)
        if question.general:
            notice(f"The query {request.query!r} names nothing in particular, so the whole story answers it.")
        elif not question.survey:
            from themeflow.summarize.default.focus.answers import answer_collection

            return answer_collection(collection, request)
    budget = request.budget
    focus = read_focus(collection, request, candidate_count(request, Settings()), model)
    texts = dict(focus.material.sentences["sentence_id", "text"].iter_rows())
    picks = _search(collection, focus, request)
    if 2 * sum(budget.cost(apply_edits(texts[pick.sentence_id], pick.edits)) for pick in picks) < budget.limit:
        # With so little to choose from, an answer that speaks of "the sprinklers" unannounced is better than none.
        relaxed = focus.taking_as_known(collection.sentences["text"].to_list())
        picks = max(picks, _search(collection, relaxed, request), key=len)
    if picks:
        return picks
    kind = "relevant" if request.query else "new"
    if (shortest := min(map(budget.cost, texts.values()))) > budget.limit:
        raise ThemeflowError(f"No {kind} sentence of {collection.name!r} fits {budget}: the shortest takes {shortest}.")
    raise NothingToSayError(
        f"Nothing {kind} in {collection.name!r} can be shown: it is out of date, or cannot stand without its article."
    )


def _search(collection: Collection, focus: Focus, request: Request) -> list[Pick]:
    options = list_options(focus.material, request.budget, request.verbatim)
    return compose(focus.material, options, request, Settings(), collection, focus.opening_price)

"""A finished summary, with the source of every sentence."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from themeflow.errors import ThemeflowError
from themeflow.etl.language.edits import apply_edits
from themeflow.progress import notice
from themeflow.summarize.collection import Collection
from themeflow.summarize.method import Method, NothingToSayError, Pick, Request
from themeflow.summarize.output.citations import SummarySentence, Support
from themeflow.summarize.output.formats import Brief, find_format
from themeflow.summarize.support import SUPPORT_STAGES, Row, find_support

# The stages that a report reads, whatever the method.
REPORT_STAGES = ("figures", "origins", "themes")


@dataclass(frozen=True)
class Summary(Brief):
    def render(self, format: str = "text") -> str:
        """The summary as the command line prints it in this format. "html" needs `summarize(..., report=True)`."""
        return find_format(format).render(self)

    def __str__(self) -> str:
        return self.text


def write_summary(collection: Collection, method: Method, request: Request) -> Summary:
    """Run a method, hold it to the budget, and cite what it picked."""
    if not collection.sentences["usable"].any():
        raise ThemeflowError(f"The collection {collection.name!r} has no usable sentence: none is whole English prose.")
    try:
        picks = method.run(collection, request)
    except NothingToSayError as reason:
        notice(str(reason))
        picks, summary = (), Summary(collection.name, method.name, (), str(reason))
    else:
        summary = _cite(collection, method, request, picks)
    if request.report:
        from themeflow.summarize.output.report.story import read_story

        return replace(summary, story=read_story(collection, summary.sentences, picks, method, request))
    return summary


def _cite(collection: Collection, method: Method, request: Request, picks: Sequence[Pick]) -> Summary:
    if request.verbatim and any(pick.edits for pick in picks):
        raise ThemeflowError(f"The method {method.name} edits sentences, and has no way to honour --verbatim.")
    if not picks:
        shortest = min(map(request.budget.cost, collection.sentences.filter("usable")["text"]))
        if shortest <= request.budget.limit:
            raise ThemeflowError(
                f"{method.name} found no sentence of {collection.name!r} that can stand alone within {request.budget}."
            )
        raise ThemeflowError(
            f"No sentence of {collection.name!r} fits {request.budget}: the shortest takes {shortest}."
        )
    citations = collection.sql("citations").rows_by_key("document_id", named=True, include_key=True, unique=True)

    def cited(row: Row) -> dict[str, Any]:
        place = {"start": row["start_char"], "end": row["end_char"], "sentence_id": row["sentence_id"]}
        return citations[row["document_id"]] | place

    sentences = []
    for pick in picks:
        if pick.sentence_id not in collection.row_of:
            raise ThemeflowError(
                f"The method {method.name} picked {pick.sentence_id!r}, which is not in the collection."
            )
        stored = collection.sentences.row(collection.row_of[pick.sentence_id], named=True)
        text, edits = apply_edits(stored["text"], pick.edits), tuple(sorted(pick.edits))
        sentences.append(SummarySentence(text, stored["text"], edits=edits, paragraph=pick.paragraph, **cited(stored)))
    if not request.budget.fits(sentence.text for sentence in sentences):
        raise ThemeflowError(f"The method {method.name} overran the budget of {request.budget}.")
    if SUPPORT_STAGES.issubset(method.needs):
        found = find_support(collection, picks)
        sentences = [
            replace(s, support=tuple(Support(**cited(row)) for row in found[s.sentence_id])) for s in sentences
        ]
    return Summary(collection.name, method.name, tuple(sentences))

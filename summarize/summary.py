"""A finished summary, with the source of every sentence."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from themeflow.errors import ThemeflowError
from themeflow.etl.language.edits import Edit, Origin, apply_edits
from themeflow.progress import notice, noticed
from themeflow.summarize.collection import Collection
from themeflow.summarize.default import METHODS
from themeflow.summarize.method import Method, NothingToSayError, Pick, Request
from themeflow.summarize.origins import find_origins
from themeflow.summarize.output.citations import CitedEdit, SummarySentence, Support
from themeflow.summarize.output.formats import Brief, find_format
from themeflow.summarize.support import SUPPORT_STAGES, Row, find_support

# The stages that a timeline reads, and those that a report reads, whatever the method.
TIMELINE_STAGES = (*METHODS[0].needs, "event_days")
REPORT_STAGES = (*TIMELINE_STAGES, "figures", "origins", "standing", "themes")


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
        with noticed() as notices:
            picks = method.run(collection, request)
    except NothingToSayError as reason:
        notice(str(reason))
        picks, summary = (), Summary(collection.name, method.name, (), str(reason))
    else:
        summary = cite_picks(collection, method, request, picks)
    if request.report:
        from themeflow.summarize.headline import find_headline
        from themeflow.summarize.output.report.story import read_story

        told = summary.sentences
        lead = Pick(collection.sentences.filter("usable")["sentence_id"][0])
        shown = told or cite_picks(collection, method, Request.of(sentences=1), [lead]).sentences
        title = find_headline(collection, shown, update=True)
        return replace(summary, story=read_story(collection, title, told, picks, method, request, notices))
    return summary


def cite_picks(collection: Collection, method: Method, request: Request, picks: Sequence[Pick]) -> Summary:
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

    def piece(origin: Origin) -> Support:
        row = collection.sentences.row(collection.row_of[origin.sentence_id], named=True)
        return Support(
            **cited(row) | {"start": row["start_char"] + origin.start, "end": row["start_char"] + origin.end}
        )

    def cited_edit(sentence_id: str, edit: Edit) -> CitedEdit:
        origins = tuple(map(piece, find_origins(collection, picks, sentence_id, edit)))
        source = origins[0].source if origins else None
        return CitedEdit(edit.start, edit.end, edit.replacement, edit.kind, edit.origin, source, origins)

    named = [pick.sentence_id for pick in picks] + [e.origin.sentence_id for p in picks for e in p.edits if e.origin]
    for id in named:
        if id not in collection.row_of:
            raise ThemeflowError(f"The method {method.name} picked {id!r}, which is not in the collection.")
    sentences = []
    for pick in picks:
        stored = collection.sentences.row(collection.row_of[pick.sentence_id], named=True)
        text = apply_edits(stored["text"], pick.edits)
        edits = tuple(cited_edit(pick.sentence_id, edit) for edit in sorted(pick.edits))
        place: dict[str, Any] = cited(stored) | {"paragraph": pick.paragraph, "collection": collection.name}
        sentences.append(SummarySentence(text, stored["text"], edits=edits, **place))
    if not request.budget.fits(sentence.text for sentence in sentences):
        raise ThemeflowError(f"The method {method.name} overran the budget of {request.budget}.")
    if SUPPORT_STAGES.intersection(method.needs):
        found = find_support(collection, picks)
        sentences = [
            replace(s, support=tuple(Support(**cited(row)) for row in found[s.sentence_id])) for s in sentences
        ]
    return Summary(collection.name, method.name, tuple(sentences))

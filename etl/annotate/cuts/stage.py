"""The cuts stage: for each sentence, the edits that may be made to it and those that must."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from themeflow.etl.annotate.cuts.central import is_central
from themeflow.etl.annotate.cuts.dates import Time, date_changes
from themeflow.etl.annotate.cuts.deletion import Cut
from themeflow.etl.annotate.cuts.mends import mends
from themeflow.etl.annotate.cuts.optional import possible_cuts
from themeflow.etl.annotate.cuts.required import bare_dateline, inner_links, opening
from themeflow.etl.annotate.cuts.splices import independent, splice
from themeflow.etl.annotate.cuts.years import year_edits
from themeflow.etl.language.edits import Edit
from themeflow.etl.language.syntax import Document, Sentence
from themeflow.etl.stage import Frames, Inputs
from themeflow.sql import table_frame


class Change(NamedTuple):
    """A row of `cuts`, without its keys."""

    start: int
    end: int
    replacement: str | None
    kind: str
    required: bool


def cuts(inputs: Inputs) -> Frames:
    """Fill `cuts`, for the sentences that a summary may show."""
    times = defaultdict(list)
    columns = ("sentence_id", "start_token", "end_token", "unit", "first_day", "last_day")
    for sentence_id, *time in inputs["times"].filter("relative").select(columns).iter_rows():
        times[sentence_id].append(Time(*time))
    rows = [
        (document.id, sentence.id, *change)
        for document in inputs.documents
        for sentence in document.sentences
        if sentence.usable
        for change in _changes(sentence, times[sentence.id], document)
    ]
    return {"cuts": table_frame("cuts", rows)}


def _changes(sentence: Sentence, times: Sequence[Time], document: Document) -> Iterator[Change]:
    tokens = sentence.tokens
    first = done = 0
    if lead := opening(sentence) or bare_dateline(sentence):
        first, done = lead.end, tokens[lead.end].start
        yield Change(0, done, "" if lead.droppable else None, lead.kind, required=True)
    needed = [*inner_links(sentence, first), *date_changes(sentence, times, document)]
    drops, spare = [], []
    required: list[Edit] = []
    for need in sorted((need for need in needed if need.start >= first), key=lambda need: need.start):
        drop = Cut.of(tokens[need.start : need.end], need.kind)
        if need.may_stay:
            spare += [drop] * need.droppable
            continue
        dropped = splice(sentence, drop, first) if need.droppable else None
        # Required edits that overlap are read as alternatives, so those of two neighbours must not.
        ways = [edit for edit in (dropped, *need.rewordings) if edit and edit.start >= done]
        if dropped in ways:
            drops.append(drop)
        required += ways
        if not ways:
            yield Change(tokens[need.start].start, tokens[need.end - 1].end, None, need.kind, required=True)
        done = max((edit.end for edit in ways), default=done)
    for plain, dated in year_edits(sentence, times, document):
        if plain.start >= tokens[first].start and all(e.end <= plain.start or plain.end <= e.start for e in required):
            required += [plain, dated]
    for mend in mends(sentence, document):
        if mend.start >= tokens[first].start and all(e.end <= mend.start or mend.end <= e.start for e in required):
            required.append(mend)
    # Whether a date may go on its own has been settled above.
    proposed = [
        replace(cut, kind="central") if is_central(sentence, cut) else cut
        for cut in possible_cuts(sentence, wary=True, first=first)
        if not any(need.start - 1 <= cut.words[0] and cut.words[-1] < need.end for need in needed)
    ]
    optional = independent(sentence, [*proposed, *spare], drops, first)
    for edit in required:
        yield Change(edit.start, edit.end, edit.replacement, edit.kind, True)
    for edit in optional:
        yield Change(edit.start, edit.end, edit.replacement, edit.kind, required=False)

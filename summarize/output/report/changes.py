"""What happened when, where the story stands, and where its sources disagree."""

from dataclasses import dataclass

from themeflow.etl.language.edits import apply_edits
from themeflow.summarize.collection import Collection
from themeflow.summarize.events import Event, choose_events
from themeflow.summarize.output.report.articles import Library, Quote

_MOST_CHANGES = 4


@dataclass(frozen=True)
class Entry:
    """An entry of the timeline. `quotes` are its sentence and those that gave it words."""

    event: Event
    text: str
    quotes: list[Quote]


@dataclass(frozen=True)
class Change:
    """`kind` is as in `theme_changes`."""

    kind: str
    later: Quote
    earlier: Quote


def read_entries(collection: Collection, library: Library) -> list[Entry]:
    entries = []
    for event in choose_events(collection):
        id, edits = event.pick.sentence_id, event.pick.edits
        ids = dict.fromkeys([id, *(edit.origin.sentence_id for edit in edits if edit.origin)])
        entries.append(Entry(event, apply_edits(collection.text_of(id), edits), list(map(library.quote, ids))))
    return entries


def read_changes(collection: Collection, library: Library, *, disputed: bool) -> list[Change]:
    """The disputes, or else the developments. Of several that bear on one sentence, only the newest."""
    rows = collection.sql("report/changes").filter(disputed=disputed)
    rows = rows.unique("earlier_sentence_id", keep="first", maintain_order=True).head(_MOST_CHANGES)
    return [Change(kind, library.quote(later), library.quote(earlier)) for _, kind, later, earlier in rows.iter_rows()]

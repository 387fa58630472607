"""A finished timeline."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import overload

from themeflow.summarize.collection import Collection
from themeflow.summarize.events import PER_DAY, choose_events, why_no_events
from themeflow.summarize.headline import find_headline
from themeflow.summarize.method import Request
from themeflow.summarize.registry import find_method
from themeflow.summarize.summary import cite_picks
from themeflow.summarize.timeline.entry import TimelineEntry
from themeflow.summarize.timeline.formats import find_format


@dataclass(frozen=True)
class Timeline(Sequence[TimelineEntry]):
    """The entries in order of time. With none, `reason` says why."""

    collection: str
    headline: str
    entries: tuple[TimelineEntry, ...] = ()
    reason: str | None = None

    @overload
    def __getitem__(self, index: int) -> TimelineEntry: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[TimelineEntry]: ...

    def __getitem__(self, index: int | slice) -> TimelineEntry | Sequence[TimelineEntry]:
        return self.entries[index]

    def __len__(self) -> int:
        return len(self.entries)

    def render(self, format: str = "text") -> str:
        """The timeline as the command line prints it: text, markdown, html or json."""
        return find_format(format)(self.entries, self.headline, self.reason)

    def __str__(self) -> str:
        return self.render()


def write_timeline(collection: Collection, top: int, per_day: int = PER_DAY) -> Timeline:
    if not (events := choose_events(collection, top, per_day)):
        return Timeline(collection.name, "No timeline", reason=why_no_events(collection))
    picks = [event.pick for event in events]
    cited = cite_picks(collection, find_method(None), Request.of(sentences=len(picks)), picks).sentences
    entries = [TimelineEntry(e.day, e.exact, e.main, e.articles, own) for e, own in zip(events, cited, strict=True)]
    main_first = [entry.sentence for entry in sorted(entries, key=lambda entry: not entry.main)]
    return Timeline(collection.name, find_headline(collection, main_first), tuple(entries))

"""Sheets for a judge of the story model: `python -m benchmarks.story_sheet OUT WORKSPACE...`.

It samples labels, who-did-what rows and support citations with a fixed seed, and sets each beside its source.
Every collection's timeline is listed whole.
"""

import argparse
import datetime
import random
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

from themeflow import Summary, Workspace

SIZE, SEED, TOP_THEMES = 100, 0, 25
_BUDGETS = (100, 250)
_SENTENCES = """
SELECT collection, position, sentence, sentence_id,
       lag(sentence, 1, '(none)') OVER (PARTITION BY collection, document_id, article ORDER BY position) AS before,
       date
FROM article_sentences ORDER BY collection, date, document_id, position
"""


class Stories:
    """The items that one workspace offers to each sheet."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.themes = {name: workspace.themes(name, top=TOP_THEMES) for name in workspace.collections()}
        self.sentences = workspace.sql(_SENTENCES)
        self.before = {(name, text): before for name, _, text, _, before, _ in self.sentences.reverse().iter_rows()}

    def source(self, name: str, sentence: str | None, heading: str = "SOURCE") -> str:
        return f"   BEFORE: {self.before.get((name, sentence), '(none)')}\n   {heading}: {sentence}"

    def labels(self) -> Iterator[str]:
        for name, themes in self.themes.items():
            for theme in themes:
                yield f"[{name}]\n   LABEL: {theme.label}\n{self.source(name, theme.sentence)}"

    def deeds(self) -> Iterator[str]:
        for name in self.themes:
            for row in self.workspace.analyze("who-did-what", name).iter_rows(named=True):
                shown = " | ".join(
                    f"{key}: {row[key] or '-'}" for key in ("who", "action", "whom", "status", "speaker")
                )
                yield f"[{name}]\n   ROW: {shown}\n{self.source(name, row['sentence'])}"

    def citations(self, words: int) -> Iterator[str]:
        for name, brief in self.workspace.summarize_all(words=words, jobs=1).items():
            for sentence in brief.sentences if isinstance(brief, Summary) else ():
                told = f"[{name}]\n   BRIEF: {sentence.text}\n{self.source(name, sentence.original)}"
                for support in sentence.support:
                    cited = self.sentences.filter(sentence_id=support.sentence_id)["sentence"][0]
                    yield f"{told}\n{self.source(name, cited, 'ALSO')}"

    def main_events(self) -> Iterator[str]:
        for name, themes in self.themes.items():
            leads = self.sentences.filter(collection=name, position=0)["sentence"]
            lines = [*(f"THEME {theme.rank}: {theme.label}" for theme in themes[:3]), *(f"LEAD: {s}" for s in leads)]
            yield "\n   ".join([f"[{name}]", *lines])

    def timelines(self) -> Iterator[str]:
        for name in self.themes:
            timeline, lines = self.workspace.timeline(name), [f"[{name}]"]
            for entry in timeline:
                told = entry.sentence
                lines += [
                    f"   ENTRY ({'on' if entry.exact else 'by'} {_day(entry.date)}): {entry.text}",
                    f"      PUBLISHED: {_day(told.date)}",
                    textwrap.indent(self.source(name, told.original), "   "),
                ]
                taken = (self.sentences.filter(sentence_id=origin.sentence_id) for origin in told.origins)
                lines += [f"      WORDS FROM: {own['sentence'][0]}" for own in taken]
            leads = self.sentences.filter(collection=name, position=0)["date", "sentence"]
            lines += [f"   NO ENTRY: {timeline.reason}"] * (not timeline)
            yield "\n".join([*lines, *(f"   LEAD ({_day(date)}): {lead}" for date, lead in leads.iter_rows())])


def _day(date: datetime.date | None) -> str:
    return f"{date:%A} {date}" if date else "undated"


def sample(items: Sequence[str], seed: int) -> list[str]:
    return random.Random(seed).sample(items, min(SIZE, len(items)))


def write_sheets(out: Path, workspaces: Sequence[Workspace], seed: int = SEED) -> None:
    stories = [Stories(workspace) for workspace in workspaces]
    for words in _BUDGETS:
        citations = [item for each in stories for item in each.citations(words)]
        if len(citations) >= SIZE:
            break
    sheets = {
        "labels": (
            "Is the LABEL grammatical and true? Does it make a fact of an accusation, denial or question?",
            sample([item for each in stories for item in each.labels()], seed),
        ),
        "who-did-what": (
            "Is the ROW true to its SOURCE? Does it make a fact of an accusation, denial or question?",
            sample([item for each in stories for item in each.deeds()], seed),
        ),
        "support": (
            f"Does ALSO state the main claim of the BRIEF's sentence? The briefs have {words} words.",
            sample(citations, seed),
        ),
        "main-events": (
            "Do the LEADs tell of one event? If so, is it among the three THEMEs?",
            [item for each in stories for item in each.main_events()],
        ),
        "timelines": (
            "Is each ENTRY true to its SOURCE, and did its event happen on that day (or, for 'by', no later)? "
            "Do the LEADs tell of one event? If so, is it among the ENTRYs?",
            [item for each in stories for item in each.timelines()],
        ),
    }
    out.mkdir(parents=True, exist_ok=True)
    for name, (question, items) in sheets.items():
        numbered = (f"{number}. {item}" for number, item in enumerate(items, 1))
        (out / f"{name}.txt").write_text("\n\n".join([question, *numbered]) + "\n", encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the folder for the sheets")
    parser.add_argument("workspaces", type=Path, nargs="+")
    parser.add_argument("--seed", type=int, default=SEED, help="another seed draws a fresh sample")
    given = parser.parse_args()
    write_sheets(given.out, [Workspace(folder) for folder in given.workspaces], given.seed)

"""The `plan` stage: the words by which a sentence does a job in a brief."""

import datetime
from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from themeflow.etl.language.entities import PLACE_TYPES
from themeflow.etl.language.stance import FACTUAL
from themeflow.etl.stage import Frames, Inputs
from themeflow.graph.story.tellings import OPENING
from themeflow.sql import collection_frame

# Changes that are not news in themselves. A later figure has a job of its own.
_MINOR = ("figure", "denial", "outcome")
_UNSETTLED = ("future", "hypothetical")
_LESSER = 0.5
_NEARLY = 0.8


class Job(NamedTuple):
    sentence_id: str
    start: int
    job: str
    fact: str = ""
    weight: float = 1.0


class _Story:
    """The main story's reports in time."""

    def __init__(self, inputs: Inputs) -> None:
        self.inputs = inputs
        self.sentences = {sentence.id: sentence for document in inputs.documents for sentence in document.sentences}
        self.dates = {document.id: document.date for document in inputs.documents}
        self.origins = dict(inputs["origins"].filter("on_topic")["document_id", "origin_id"].iter_rows())
        days = [day for id in self.origins if (day := self.dates[id])]
        self.first_day, self.last_day = min(days, default=None), max(days, default=None)
        self.unsettled = set(inputs["voices"].filter(pl.col("status").is_in(_UNSETTLED))["sentence_id"])
        changes = inputs["theme_changes"].filter("stands", ~pl.col("kind").is_in(_MINOR))
        self.ended = set(changes["earlier_sentence_id"])
        self.developments = [
            row
            for row in changes["sentence_id", "start_char", "kind", "theme_id"].unique().iter_rows()
            if self.sentences[row[0]].position < OPENING and self.sentences[row[0]].document_id in self.origins
        ]

    def date(self, id: str) -> datetime.date | None:
        return self.dates[self.sentences[id].document_id]

    def start(self, id: str, token: int) -> int:
        return self.sentences[id].tokens[token].start


def plan(inputs: Inputs) -> Frames:
    return {"jobs": collection_frame("jobs", sorted(set(_jobs(inputs))))}


def _jobs(inputs: Inputs) -> Iterator[Job]:
    story = _Story(inputs)
    for find in (_figures, _toll, _ages, _developments, _main_event, _breaking, _next):
        yield from find(story)
    places = inputs.where("tokens", "entity_start", pl.col("entity").is_in(list(PLACE_TYPES)))
    yield from (Job(id, start, "placed") for id, start in places["sentence_id", "start_char"].iter_rows())


def _figures(story: _Story) -> Iterator[Job]:
    reports = max(len(set(story.origins.values())), 1)
    for row in story.inputs["figures"].iter_rows(named=True):
        place = row["sentence_id"], row["start_char"]
        yield Job(*place, "figure", row["measure"])
        if row["latest"] and row["bound"] != "vague":
            if row["central"]:
                yield Job(*place, "central")
            if row["replaced"]:
                # In full for a death toll that a third of the reports open with an outdated number for.
                urgency = (1 if row["kind"] == "dead" else 0.4) * min(1, 3 * row["replaced"] / reports)
                yield Job(*place, "latest", row["measure"], round(urgency, 4))


def _toll(story: _Story) -> Iterator[Job]:
    """Where no figure is in enough leads to be central, the highest death toll of an article's opening nearly is."""
    figures = story.inputs["figures"]
    if figures["central"].any():
        return
    tolls = figures.filter("latest", pl.col("bound") != "vague", kind="dead", stance="report")
    rows = tolls["sentence_id", "start_char", "value"].rows()
    highest = max((value for id, _, value in rows if story.sentences[id].position < OPENING), default=None)
    yield from (Job(id, start, "central", "", _NEARLY) for id, start, value in rows if value == highest)


def _ages(story: _Story) -> Iterator[Job]:
    """A person's age is a figure too: articles differ on it, and a brief gives one."""
    numbers = story.inputs.where("tokens", pl.col("text").str.contains(r"^\d\d?$"), tag="CD")
    for id, token in numbers["sentence_id", "position"].iter_rows():
        sentence = story.sentences[id]
        name = sentence.token_at(token - 2)
        if name and name.pos == "PROPN" and sentence.word_at(token - 1) == "," == sentence.word_at(token + 1):
            yield Job(id, story.start(id, token), "figure", f"age ({name.text})")


def _developments(story: _Story) -> Iterator[Job]:
    """A development is also told by a later verb of its theme, and by a later lead that states the same fact.

    An outcome is how something awaited turned out, or its new day. One that leads an article is a lesser development.
    """
    inputs, doubtful = story.inputs, story.ended | story.unsettled
    outcomes = inputs["theme_changes"].filter("stands", kind="outcome")["sentence_id", "start_char", "kind", "theme_id"]
    for id, start, kind, theme in (*story.developments, *outcomes.unique().iter_rows()):
        if kind == "outcome":
            yield Job(id, start, "outcome")
            if story.sentences[id].position:
                continue
        weight = _LESSER if kind == "outcome" else 1.0
        yield Job(id, start, "development", kind, weight)
        if kind == "correction" or not (day := story.date(id)):
            continue
        stances = inputs["theme_members"].filter(theme_id=theme or "").join(inputs["stances"], ["sentence_id", "token"])
        facts = stances.filter(pl.col("status").is_in(FACTUAL), ~pl.col("negated"))
        verbs = [(other, story.sentences[other].tokens[at]) for other, at in facts["sentence_id", "token"].iter_rows()]
        again = [(other, word.start) for other, word in verbs if word.tag in ("VBD", "VBN")]
        # An outcome's lead often retells the story too, so what is shared must be the outcome itself.
        shared = pl.col("start_char").le(start) & pl.col("end_char").gt(start) | (kind != "outcome")
        for other in inputs["same_facts"].filter("repeats", shared, sentence_id=id)["other_id"]:
            if not story.sentences[other].position and other not in doubtful:
                again.append((other, story.sentences[other].root.start))
        later = (place for place in again if (story.date(place[0]) or day.min) >= day)
        yield from (Job(*place, "development", kind, weight) for place in later)


def _main_event(story: _Story) -> Iterator[Job]:
    inputs = story.inputs
    for theme, strength in inputs["main_events"]["theme_id", "strength"].iter_rows():
        for id, token in inputs["theme_members"].filter(theme_id=theme)["sentence_id", "token"].iter_rows():
            yield Job(id, story.start(id, token), "main", "", strength)
        causes = inputs["causes"].filter(pl.col("cue").is_not_null(), effect_id=theme)
        yield from (Job(id, story.start(id, at), "cause") for id, at in causes["sentence_id", "cause_token"].rows())


def _breaking(story: _Story) -> Iterator[Job]:
    """The lead that broke the story, by how many other articles come back to its event, or by their being few."""
    articles = len(story.origins)
    leads = {
        document.sentences[0].id
        for document in story.inputs.documents
        if document.sentences and document.id in story.origins and document.date == story.first_day
    }
    members = story.inputs["theme_members"].filter(pl.col("sentence_id").is_in(list(leads - story.unsettled)))
    counted = members.join(story.inputs["theme_clusters"]["theme_id", "document_count"], "theme_id")
    for id, token, count in counted["sentence_id", "token", "document_count"].iter_rows():
        if (word := story.sentences[id].tokens[token]).tag.startswith("VB"):
            weight = max(((count - 1) / max(articles - 1, 1)) ** 2, (2 / articles) ** 1.5)
            yield Job(id, word.start, "breaking", "", round(min(weight, 1.0), 4))


def _next(story: _Story) -> Iterator[Job]:
    """The last reports' forecasts say what is next."""
    for id, token in story.inputs["stances"].filter(status="future")["sentence_id", "token"].iter_rows():
        if story.last_day and story.date(id) == story.last_day:
            yield Job(id, story.start(id, token), "next")

"""Why the search took each wording and put it there, read from the terms of its objective. This changes no choice."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import polars as pl

from themeflow.etl.language.stems import stems
from themeflow.summarize.collection import Collection
from themeflow.summarize.default.material import Material
from themeflow.summarize.default.openings import event_values
from themeflow.summarize.default.options import Options, stated_facts
from themeflow.summarize.default.search import Problem
from themeflow.summarize.default.settings import Settings
from themeflow.summarize.method import Reasons, Request

_MOST_WORDS, _MOST_THEMES = 6, 2
_WORD = re.compile(r"\w+(?:[-'’]\w+|[.,]\d+)*")
_INDICATORS = {
    "continuation": "it carries on with the same people, places or events",
    "coreference": "it refers back to someone or something named there",
    "deverbal": "it refers back to the event told there",
    "inferred": "an article puts much the same two statements side by side",
    "marker": "it has a connecting word that points back to it",
}


def explain(
    collection: Collection,
    request: Request,
    material: Material,
    options: Options,
    problem: Problem,
    paragraphs: Sequence[Sequence[int]],
    settings: Settings,
) -> list[Reasons]:
    """The reasons for each wording of the paragraphs that the search found."""
    text = _Text(collection, material, options, problem, [number for own in paragraphs for number in own])
    asked = ["It bears on the question."] if request.query else []
    asked += ["It tells something that the reader has not seen."] if request.since or request.known else []
    reasons: list[Reasons] = []
    for own in paragraphs:
        for before, number in zip([None, *own], own, strict=False):
            if before is not None:
                placed = tuple(text.following(before, number))
            elif reasons:
                placed = ("It starts a new paragraph, with what the earlier ones had not yet said.",)
            else:
                placed = tuple(text.opening(number, settings))
            earlier = text.numbers[: len(reasons)]
            reasons.append(Reasons((*asked, *text.new_words(number, earlier), *text.facts(number)), placed))
    return reasons


@dataclass(frozen=True)
class _Text:
    """`numbers` are the chosen wordings, in reading order."""

    collection: Collection
    material: Material
    options: Options
    problem: Problem
    numbers: list[int]

    def new_words(self, number: int, earlier: Sequence[int]) -> Iterator[str]:
        """The heaviest concepts that the wording is the first to use, as it spells them."""
        said = {stem for other in earlier for stem in stems(self.options.wordings[other].text)}
        chances = dict(self.options.described.filter(pl.col("kind") != "function")["term", "chance"].iter_rows())
        text = self.options.wordings[number].text
        weighed = []
        for word in _WORD.finditer(text):
            own = stems(word[0])
            if chance := max((chances.get(stem, 0) for stem in own if stem not in said), default=0):
                weighed.append((-chance, *word.span()))
            said.update(own)
        spans: list[list[int]] = []
        for start, end in sorted((start, end) for _, start, end in sorted(weighed)[:_MOST_WORDS]):
            if spans and text[spans[-1][1] : start] == " ":
                spans[-1][1] = end
            else:
                spans.append([start, end])
        if spans:
            listed = ", ".join(f"“{text[start:end]}”" for start, end in spans)
            yield f"It adds key words of the story: {listed}."
        else:
            yield "It adds no key word, but the summary scored higher with it than without it."

    def facts(self, number: int) -> Iterator[str]:
        """The themes and latest figures that it was rewarded for. No two chosen wordings share one."""
        wordings, facts, relevance = stated_facts(self.material, self.options)
        names = self.material.statements["fact"].unique(maintain_order=True)
        own = sorted(facts[wordings == number].tolist(), key=lambda fact: -relevance[fact])
        stated = [names[fact].split(" ", 1) for fact in own]
        labels = self.collection.shared(_theme_labels)
        for id in [id for kind, id in stated if kind == "theme"][:_MOST_THEMES]:
            yield f"It states the theme “{labels[id]}”."
        if any(kind == "latest" for kind, _ in stated):
            yield "It gives the latest figure for a count that earlier articles put differently."
        if any(kind == "development" for kind, _ in stated):
            yield "It tells a development or a correction that overtakes earlier articles."

    def opening(self, number: int, settings: Settings) -> Iterator[str]:
        row = int(self.options.sentence[number])
        sentence = self.material.sentences.row(row, named=True)
        yield "Of the drafts that were compared, the best opens with it."
        if event_values(self.material, settings)[row] >= settings.event / 2:
            yield f"Its main verb, “{sentence['lemma']}”, tells a main event of the story."
        if sentence["position"] == 0:
            yield "It leads its own article."
        if any(edit.kind == "date" and edit.replacement for edit in self.options.wordings[number].edits):
            yield "It says when the event happened."

    def following(self, before: int, number: int) -> Iterator[str]:
        rows = self.options.sentence[[before, number]].tolist()
        first, second = (self.material.sentences.row(row, named=True) for row in rows)
        pair = first["sentence_id"], second["sentence_id"]
        edges = self.collection.cypher("report/indicators", source=pair[0], target=pair[1])
        found = ", ".join(edges["indicators"].drop_nulls()).split(", ")
        if ties := [tie for name, tie in sorted(_INDICATORS.items()) if name in found]:
            yield f"It follows on from the sentence before: {'; '.join(ties)}."
        if any({source, target} == set(pair) for source, target, _ in self.material.coherence.iter_rows()):
            yield "A theme of it and one of the sentence before are related, as cause, contrast, condition or detail."
        if first["document_id"] == second["document_id"]:
            next_one = second["position"] == first["position"] + 1
            yield f"It comes {'straight after' if next_one else 'later than'} the sentence before in the same article."
        elif first["date"] and second["date"] and first["date"] < second["date"]:
            yield "Its article is later than that of the sentence before, so time runs forward."
        if self.options.wordings[number].after:
            yield "As worded here, it refers to something that an earlier sentence had to introduce."
        if self.problem.link[rows[0], rows[1]] <= 0:
            yield "No tie to the sentence before earned it this place: it is here for what it says."


def _theme_labels(collection: Collection) -> dict[str, str]:
    return dict(collection.cypher("themes/ranked")["id", "label"].iter_rows())

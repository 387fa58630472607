"""Why the search took each wording and put it there, read from the terms of its objective. This changes no choice."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import polars as pl

from themeflow.etl.language.stems import stems
from themeflow.summarize.collection import Collection
from themeflow.summarize.default.material import Material
from themeflow.summarize.default.options import Options
from themeflow.summarize.default.plan import Plan
from themeflow.summarize.method import Reasons, Request

_MOST_WORDS, _MOST_THEMES = 6, 2
_WORD = re.compile(r"\w+(?:[-'’]\w+|[.,]\d+)*")
_JOBS = {
    "central": "It gives the story's central figure, as it now stands.",
    "latest": "It gives the latest figure for a count that earlier articles put differently.",
    "development": "It tells a development or a correction that overtakes earlier articles.",
    "cause": "It says why the main event happened.",
    "next": "It says what comes next.",
}
_OPENING_JOBS = {"main": "It tells the story's main event.", "placed": "It names a place."}


def explain(
    collection: Collection,
    request: Request,
    material: Material,
    options: Options,
    plan: Plan,
    paragraphs: Sequence[Sequence[int]],
) -> list[Reasons]:
    """The reasons for each wording of the paragraphs that the search found."""
    text = _Text(collection, material, options, plan, [number for own in paragraphs for number in own])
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
                placed = tuple(text.opening(number))
            earlier = text.numbers[: len(reasons)]
            reasons.append(Reasons((*asked, *text.new_words(number, earlier), *text.facts(number)), placed))
    return reasons


@dataclass(frozen=True)
class _Text:
    """`numbers` are the chosen wordings, in reading order."""

    collection: Collection
    material: Material
    options: Options
    plan: Plan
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
        """The themes that it states, and the jobs that it does."""
        stated = self.plan.facts[self.plan.fact[self.plan.wording == number]]
        themes = stated.filter(job="theme").sort("weight", descending=True, maintain_order=True)
        labels = self.collection.shared(_theme_labels)
        for id in themes["fact"][:_MOST_THEMES]:
            yield f"It touches on the theme “{labels[id]}”."
        yield from (reason for job, reason in _JOBS.items() if job in stated["job"])

    def opening(self, number: int) -> Iterator[str]:
        yield "Of the drafts that were compared, the best opens with it."
        yield from (reason for job, reason in _OPENING_JOBS.items() if self.plan.doing(job)[number])
        if self.material.sentences["position"][int(self.options.sentence[number])] == 0:
            yield "It leads its own article."
        if self.options.dated[number]:
            yield "It says when the event happened."

    def following(self, before: int, number: int) -> Iterator[str]:
        rows = self.options.sentence[[before, number]].tolist()
        first, second = (self.material.sentences.row(row, named=True) for row in rows)
        if first["document_id"] == second["document_id"]:
            next_one = second["position"] == first["position"] + 1
            yield f"It comes {'straight after' if next_one else 'later than'} the sentence before in the same article."
        elif first["date"] and second["date"] and first["date"] < second["date"]:
            yield "Its article is later than that of the sentence before, so time runs forward."
        else:
            yield "No tie to the sentence before earned it this place: it is here for what it says."
        if self.options.wordings[number].after:
            yield "As worded here, it refers to something that an earlier sentence had to introduce."


def _theme_labels(collection: Collection) -> dict[str, str]:
    return dict(collection.cypher("themes/ranked")["id", "label"].iter_rows())

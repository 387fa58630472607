"""The jobs that the story gives a brief, and what each wording gains by doing them.

The first sentence says what happened, where and when. The central figure and the developments that still stand must be
told. Then come cause, consequence and what is next.
"""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeflow.summarize.default.material import Material
from themeflow.summarize.default.options import Options
from themeflow.summarize.default.search import Flags, Indexes
from themeflow.summarize.default.settings import Settings

Floats = NDArray[np.float64]
# The jobs that are rewarded once, wherever they are done.
_REWARDED = ("theme", "central", "latest", "development", "outcome", "cause", "next")
# The turn of a sentence that does each job. One that does none tells a consequence or a detail.
_TURNS = {"central": 0, "latest": 0, "development": 0, "cause": 1, "next": 3}
_CONSEQUENCE = 2


@dataclass(frozen=True)
class Plan:
    """Each row of `facts` has a `job`, `fact` and `weight`. `wording[n]` states `fact[n]` by `weight[n]`."""

    facts: pl.DataFrame
    wording: Indexes
    fact: Indexes
    weight: Floats
    size: int

    def doing(self, job: str) -> Floats:
        """How well each wording does a job, from 0 to 1."""
        own = (self.facts["job"] == job).to_numpy()[self.fact]
        done = np.zeros(self.size)
        np.maximum.at(done, self.wording[own], self.weight[own])
        return done

    def rewards(self, settings: Settings, depth: int) -> Floats:
        """`[fact, k]` is what a text gains from its (k + 1)-th statement. A measure has one figure in a text."""
        prices = np.array([getattr(settings, job) if job in _REWARDED else 0 for job in self.facts["job"]])
        rewards = np.outer(prices * self.facts["weight"].to_numpy(), np.eye(depth)[0])
        rewards[(self.facts["job"] == "figure").to_numpy(), 1:] -= settings.refigure
        return rewards


def read_plan(material: Material, options: Options) -> Plan:
    """What each wording states. A statement is lost with the word that makes it."""
    statements = material.statements
    facts = statements.group_by("job", "fact", maintain_order=True).agg(pl.max("weight"))
    number = {key: row for row, key in enumerate(facts["job", "fact"].iter_rows())}
    places = defaultdict(list)
    for id, start, job, fact, weight in statements.iter_rows():
        places[id].append((start, number[job, fact], weight))
    ids = material.sentences["sentence_id"].to_list()
    stated: dict[tuple[int, int], float] = {}
    for own, (row, wording) in enumerate(zip(options.sentence.tolist(), options.wordings, strict=True)):
        made = [place for place in places[ids[row]] if not any(c.start <= place[0] < c.end for c in wording.cuts)]
        for id, start, end in filter(None, (cut.origin for cut in wording.cuts)):
            made += [place for place in places[id] if start <= place[0] < end]
        for _, fact, weight in made:
            stated[own, fact] = max(weight, stated.get((own, fact), 0))
    wordings, stated_facts = np.array(list(stated), np.intp).reshape(-1, 2).T
    return Plan(facts, wordings, stated_facts, np.array(list(stated.values())), len(options.wordings))


def opening_values(plan: Plan, options: Options, settings: Settings) -> Floats:
    """What a wording gains as the first, by telling the main event with its figure, place and day."""
    return np.asarray(
        settings.main * plan.doing("main")
        + settings.breaking * plan.doing("breaking")
        + settings.upfront * plan.doing("central")
        + settings.placed * plan.doing("placed")
        + settings.dated * options.dated
    )


def out_of_turn(material: Material) -> Flags:
    """`[a, b]` says that b's job comes before a's."""
    turns = defaultdict(list)
    for id, _, job, _, _ in material.statements.iter_rows():
        if job in _TURNS:
            turns[id].append(_TURNS[job])
    turn = np.array([min(turns[id], default=_CONSEQUENCE) for id in material.row_of])
    return np.asarray(turn[:, None] > turn)

"""What the critic sees of each candidate, and of each pair of candidates."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
import polars as pl

from themeflow.etl.language.keys import content, keys, rarity
from themeflow.graph.story.plan.traits import TRAITS
from themeflow.summarize.default.faults import same_fact_chances
from themeflow.summarize.default.links import same_article
from themeflow.summarize.default.material import Material
from themeflow.summarize.default.plan import Floats

_JOBS = ("main", "central", "development", "stale", "next", "figure", "breaking", "placed")
# These also count by how many articles came later.
_TIMELY = (
    "top", "of its day", "unsettled", "figure", "main", "of old",
    "present", "modal", "progressive", "awaited", "perfect", "past", "number",
)  # fmt: skip
# Words that a writer uses as if the reader knew them: those after "the", and names.
_PRESUMED = re.compile(r"\b[Tt]h(?:e|is|ese|ose) ((?:[a-z][\w-]+ ?){1,2})|(?<=\w )([A-Z]\w+)")
_NAME = re.compile(r"\b[A-Z]\w+")


@dataclass(frozen=True)
class Features:
    """`own[name][b]` describes b, and `pairs[name][a, b]` describes b after a."""

    own: dict[str, Floats]
    pairs: dict[str, Floats]


def read_features(material: Material) -> Features:
    sentences = material.sentences
    texts = sentences["text"].to_list()
    said = [keys(text) for text in texts]
    presumed = [keys(" ".join(map(" ".join, _PRESUMED.findall(text)))) for text in texts]
    vocabulary = sorted(content(set().union(*said)))
    known = set(vocabulary)
    has, given = _marks(said, vocabulary), _marks(presumed, vocabulary)
    rare = np.array([rarity(word) for word in vocabulary])
    spread = has.mean(axis=0)
    # The story's subject recurs in any good text. Other words that recur are noticed.
    telling = rare * (1 - np.sqrt(spread)) ** 2
    article = sentences["document_id"].rle_id().to_numpy()
    articles = np.eye(article.max() + 1)[article].T @ has
    akin = _cosines(np.sqrt(articles) * rare)
    position = sentences["position"].to_numpy().astype(np.float64)
    days = sentences["date"].cast(pl.Float64).fill_null(strategy="max").fill_null(0).to_numpy()
    together, gap = article[:, None] == article, days - days[:, None]
    phrases = [[f"{a} {b}" for a, b in pairwise(own) if a in known or b in known] for own in said]
    shared = has * telling @ has.T
    own = _own(material, position, days[np.unique(article, return_index=True)[1]], days) | {
        "presumes": np.log1p(given @ telling),
        "words": np.log1p(has.sum(axis=1)),
        "typical": has @ (rare * spread) / (has @ rare + 1),
        "central article": (akin.sum(axis=1) - 1)[article] / max(len(akin) - 1, 1),
        "focus": np.full(len(texts), (akin.sum() - len(akin)) / max(len(akin) ** 2 - len(akin), 1)),
    }
    likeness = _cosines(has * rare)
    own["told later"] = (likeness * (gap > 0)).max(axis=1)
    own["told later at the top"] = (likeness * (gap > 0) * (position < 2)).max(axis=1)
    own["settled since"] = own["unsettled"] * (likeness * (gap >= 0) * ~together * (1 - own["unsettled"])).max(axis=1)
    own["last report's"] = (akin[article][:, article] * (days == days.max())).max(axis=1)
    named = _marks([keys(" ".join(_NAME.findall(text))) for text in texts], vocabulary)
    lemma = sentences["verb"].fill_null("be").to_numpy()
    pairs = {
        "same fact": same_fact_chances(material),
        "shared": np.log1p(shared),
        "contained": shared / (has @ telling + 1),
        "likeness": likeness,
        "names": _cosines(named * rare),
        "years apart": np.abs(gap) > 200,
        "phrases": np.log1p(_overlap(phrases)),
        "numbers": np.minimum(_overlap([filter(str.isdigit, own) for own in said]), 2),
        "themes": np.log1p(_shared_themes(material)),
        "same verb": (lemma[:, None] == lemma) & (lemma != "be"),
        "explains": has @ (given * telling).T / (given @ telling + 1),
        "same article": together,
        "its lead": together & (position[:, None] == 0),
        "neighbour": together & (position[:, None] + 1 == position),
        "near": (together & (position > position[:, None])) / np.maximum(position - position[:, None], 1),
        "akin": akin[article][:, article] * ~together,
        "both openings": ~together / np.sqrt((1 + position[:, None]) * (1 + position)),
        "same day": ~together & (np.abs(gap) <= 1),
        "earlier": np.log1p(np.maximum(-gap, 0)),
        "later": np.log1p(np.maximum(gap, 0)),
        "earlier news": (gap < 0) * own["of its day"],
        "earlier state": (gap < 0) * own["stale"],
    }
    return Features(own, {name: np.asarray(values, np.float64) for name, values in pairs.items()})


def _own(material: Material, position: Floats, article_days: Floats, days: Floats) -> dict[str, Floats]:
    sentences = material.sentences
    own = {name: np.zeros(sentences.height) for name in (*_JOBS, *TRAITS)}
    row_of = material.row_of
    for id, _, job, _, weight in material.statements.iter_rows():
        if job in _JOBS and id in row_of:
            own[job][row_of[id]] = max(own[job][row_of[id]], weight)
    for row, traits in enumerate(sentences["traits"].to_list()):
        for trait in traits or ():
            own[trait][row] += 1
    chances = {name: sentences[name].to_numpy().clip(0.01, 0.99) for name in ("opener", "alone", "worth")}
    own |= {name: np.log(chance / (1 - chance)) for name, chance in chances.items()}
    own["best opener"] = chances["opener"] / chances["opener"].max()
    own["article's opener"] = (same_article(sentences) * chances["opener"]).max(axis=1)
    later, top = (article_days > days[:, None]).mean(axis=1), 1 / np.sqrt(1 + position)
    age = np.log1p(days.max() - days)
    own |= {"lead": 1.0 * (position == 0), "top": top, "later reports": later, "age": age, "last day": 1.0 * (age == 0)}
    own["depth"] = np.log1p(position)
    timely = {name: own[name] for name in _TIMELY}
    return own | {f"old {name}": np.sqrt(later) * values for name, values in timely.items()}


def _marks(lists: Sequence[Iterable[str]], vocabulary: Sequence[str]) -> Floats:
    column = {word: number for number, word in enumerate(vocabulary)}
    marks, width = np.zeros((len(lists), len(column))), len(column)
    marks.put([row * width + column[word] for row, words in enumerate(lists) for word in words if word in column], 1)
    return marks


def _overlap(lists: Sequence[Iterable[str]]) -> Floats:
    sets = [set(own) for own in lists]
    marks = _marks(sets, sorted(item for item, count in Counter(chain(*sets)).items() if count > 1))
    return np.asarray(marks * (1 - np.sqrt(marks.mean(axis=0))) ** 2 @ marks.T)


def _cosines(vectors: Floats) -> Floats:
    unit = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return np.asarray(unit @ unit.T)


def _shared_themes(material: Material) -> Floats:
    themes: list[list[str]] = [[] for _ in material.sources]
    for id, _, job, fact, _ in material.statements.iter_rows():
        if job == "theme" and id in material.row_of:
            themes[material.row_of[id]].append(fact)
    return _overlap(themes)

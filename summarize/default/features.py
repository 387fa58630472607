"""What the critic sees of each pair of candidates."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

import numpy as np
import polars as pl

from themeflow.etl.language.keys import content, keys, rarity
from themeflow.summarize.default.faults import same_fact_chances
from themeflow.summarize.default.material import Material
from themeflow.summarize.default.plan import Floats

# Words that a writer uses as if the reader knew them: those after "the", and names.
_PRESUMED = re.compile(r"\b[Tt]h(?:e|is|ese|ose) ((?:[a-z][\w-]+ ?){1,2})|(?<=\w )([A-Z]\w+)")
_NAME = re.compile(r"\b[A-Z]\w+")
_YEARS = 200  # days


def read_features(material: Material) -> dict[str, Floats]:
    """For each feature, `[a, b]` describes b after a."""
    sentences = material.sentences
    texts = sentences["text"].to_list()
    said = [keys(text) for text in texts]
    presumed = [keys(" ".join(map(" ".join, _PRESUMED.findall(text)))) for text in texts]
    vocabulary = sorted(content(set().union(*said)))
    known = set(vocabulary)
    has, given = _marks(said, vocabulary), _marks(presumed, vocabulary)
    named = _marks([keys(" ".join(_NAME.findall(text))) for text in texts], vocabulary)
    rare = np.array([rarity(word) for word in vocabulary])
    spread = has.mean(axis=0)
    # The story's subject recurs in any good text. Other words that recur are noticed.
    telling = rare * (1 - np.sqrt(spread)) ** 2
    article = sentences["document_id"].rle_id().to_numpy()
    akin = _cosines(np.sqrt(np.eye(article.max() + 1)[article].T @ has) * rare)
    position = sentences["position"].to_numpy().astype(np.float64)
    days = sentences["date"].cast(pl.Float64).fill_null(strategy="max").fill_null(0).to_numpy()
    together, gap = article[:, None] == article, np.abs(days - days[:, None])
    phrases = [[f"{a} {b}" for a, b in pairwise(own) if a in known or b in known] for own in said]
    shared, likeness, same = has * telling @ has.T, _cosines(has * rare), same_fact_chances(material)
    verb = np.unique(sentences["verb"].fill_null("be").to_list(), return_inverse=True)[1]
    above = together & (position > position[:, None])
    pairs = {
        "same fact": same,
        "same as a third": _cosines(same + np.eye(len(same))),
        "shared": np.log1p(shared),
        "contained": shared / (has @ telling + 1),
        "likeness": likeness,
        "like the same": _cosines(likeness**2),
        "plain words": _cosines(has * (1 - named.max(axis=0)) * rare),
        "names": _cosines(named * rare),
        "phrases": np.log1p(_overlap(phrases)),
        "numbers": np.minimum(_overlap([filter(str.isdigit, own) for own in said]), 2),
        "themes": np.log1p(_shared_themes(material)),
        "same verb": (verb[:, None] == verb) & (sentences["verb"].fill_null("be") != "be").to_numpy(),
        "explains": has @ (given * telling).T / (given @ telling + 1),
        "leaves unexplained": np.log1p((1 - has) @ (given * telling).T),
        "same article": together,
        "its lead": together & (position[:, None] == 0),
        "neighbour": together & (position[:, None] + 1 == position),
        "near": above / np.maximum(position - position[:, None], 1),
        "akin": akin[article][:, article] * ~together,
        "both openings": ~together / np.sqrt((1 + position[:, None]) * (1 + position)),
        "same day": ~together & (gap <= 1),
        "days apart": np.log1p(gap),
        "years apart": gap > _YEARS,
    }
    # What a's like in b's own article would do for b, a may do too.
    for name, places in (("lead", pairs["its lead"] & above), ("neighbour", pairs["neighbour"])):
        pairs[f"like its {name}"] = likeness @ places * ~together
        pairs[f"same as its {name}"] = same @ places * ~together
    own = {
        "lead": position == 0,
        "top": 1 / np.sqrt(1 + position),
        "words": np.log1p(has.sum(axis=1)),
        "typical": has @ (rare * spread) / (has @ rare + 1),
        "often told": np.log1p(same.sum(axis=1)),
    }
    for name, values in own.items():
        pairs[f"first's {name}"], pairs[f"second's {name}"] = np.broadcast_arrays(values[:, None], values)
    return {name: np.asarray(values, np.float64) for name, values in pairs.items()}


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

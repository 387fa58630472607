"""Where each theme is recognized, and how much of its arguments each of those sentences covers (section 4.1).

Each appearance of an argument has the paper's weight, W_A = 1 / appearances. A sentence covers it by the
content words that it shares with it, each counted by the share of the collection's articles that use it.

A theme is also recognized in sentences that only cover much of it. This is a wide reading of the paper, because most
themes are stated in only one or two sentences.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl

from themeflow.etl.stage import Inputs
from themeflow.graph.schema import frame_schema


@dataclass(frozen=True)
class Recognition:
    """Besides its own sentences, a theme is recognized in the `most` best that cover `least_share` of its arguments."""

    least_share: float = 0.5
    spread_power: float = 1.0
    most: int = 20


RECOGNITION = Recognition()


def argument_coverage(
    inputs: Inputs, stated_in: Mapping[str, Iterable[str]], settings: Recognition = RECOGNITION
) -> pl.DataFrame:
    """The COVERS edges of the themes in `stated_in`, which has the ids of each one's own sentences."""
    sentences = [sentence for document in inputs.documents for sentence in document.sentences]
    row_of = {sentence.id: row for row, sentence in enumerate(sentences)}
    postings: dict[str, list[int]] = defaultdict(list)
    for row, sentence in enumerate(sentences):
        for word in {token.lemma for token in sentence.tokens if not token.stop}:
            postings[word].append(row)
    weights: dict[str, dict[str, float]] = {theme: defaultdict(float) for theme in stated_in}
    arguments = inputs["theme_arguments"].filter(pl.col("theme_id").is_in(list(stated_in)))
    places = arguments.select("theme_id", "appearances", "sentence_id", "start_token", "end_token")
    for theme, appearances, sentence_id, start, end in sorted(places.iter_rows()):
        for word in sorted({t.lemma for t in sentences[row_of[sentence_id]].tokens[start:end] if not t.stop}):
            weights[theme][word] += 1 / appearances
    used = {word: np.array(postings[word]) for words in weights.values() for word in words}
    spread = {
        word: len({sentences[row].document_id for row in postings[word]}) / len(inputs.documents) for word in used
    }
    edges = []
    for theme, words in weights.items():
        covered, total = np.zeros(len(sentences)), 0.0
        for word, weight in words.items():
            worth = weight * spread[word] ** settings.spread_power
            covered[used[word]] += worth
            total += worth
        covered = covered.round(6)
        rows = np.flatnonzero((covered > 0) & (covered >= round(settings.least_share * total, 6)))
        best = rows[np.argsort(-covered[rows], kind="stable")[: settings.most]].tolist()
        recognized = sorted({*best, *(row_of[own] for own in stated_in[theme])})
        edges += [(sentences[row].id, theme, float(covered[row])) for row in recognized]
    return pl.DataFrame(edges, frame_schema("COVERS"), orient="row")

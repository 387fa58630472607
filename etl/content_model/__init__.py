"""Content models: TR4 of Harabagiu and Lacatusu (2010), section 2.4, after Barzilay and Lee (2004)."""

import numpy as np
import polars as pl

from themeflow.etl.content_model.clusters import initial_clusters
from themeflow.etl.content_model.hmm import ETCETERA, Article, fit
from themeflow.etl.stage import Frames, Inputs

# The `state` of a transition from the start of an article.
START = -1
# The model is fitted to so many sentences at most, and then decodes them all.
SAMPLE = 600
_STATES = pl.Schema({"sentence_id": pl.String(), "state": pl.Int32()})
_TRANSITIONS = pl.Schema({"state": pl.Int32(), "next_state": pl.Int32(), "probability": pl.Float64()})


def content_model(inputs: Inputs) -> Frames:
    # Ids are hashes, so the first sentences in this order are those of a random sample of articles.
    sentences = (
        inputs["tokens"]
        .lazy()
        .filter(pl.col("lemma").str.contains(r"[\p{L}\p{N}]"))
        .sort("sentence_id", "position")
        .group_by("sentence_id")
        .agg(words="lemma", content=pl.col("lemma").filter(~pl.col("stop")))
        .join(inputs["sentences"].lazy().select("sentence_id", "document_id", "position"), on="sentence_id")
        .sort("document_id", "position")
        .collect()
    )
    states: dict[str, int] = {}
    transitions = [(START, ETCETERA, 1.0), (ETCETERA, ETCETERA, 1.0)]
    if sentences.height:
        sample = sentences.head(SAMPLE)
        vocabulary = sorted({word for words in sample["words"].to_list() for word in words})
        numbers = {word: number for number, word in enumerate(vocabulary, start=1)}
        # Two more words: the start of a sentence, and any word that the sample lacks.
        size = len(numbers) + 2
        model, decoded = fit(_articles(sample, numbers), initial_clusters(sample["content"].to_list()), size)
        if sentences.height > SAMPLE:
            decoded = np.concatenate([model.decode(article) for article in _articles(sentences, numbers)])
        states = dict(zip(sentences["sentence_id"], decoded.tolist(), strict=True))
        transitions = [
            (state, following, probability)
            for state in range(START, len(model.transitions) - 1)
            for following, probability in enumerate(model.transitions[state].tolist())
        ]
    rows = [(sentence, states.get(sentence, ETCETERA)) for sentence in inputs["sentences"]["sentence_id"].sort()]
    return {
        "content_states": pl.DataFrame(rows, _STATES, orient="row"),
        "content_transitions": pl.DataFrame(transitions, _TRANSITIONS, orient="row"),
    }


def _articles(sentences: pl.DataFrame, numbers: dict[str, int]) -> list[Article]:
    unknown = len(numbers) + 1
    articles: dict[str, tuple[list[int], list[int]]] = {}
    for document, lemmas in zip(sentences["document_id"], sentences["words"].to_list(), strict=True):
        words, starts = articles.setdefault(document, ([], []))
        starts.append(len(words))
        words.extend([numbers.get(lemma, unknown) for lemma in lemmas])
    return [Article(np.array(words), np.array(starts)) for words, starts in articles.values()]

"""Content models: TR4 of Harabagiu and Lacatusu (2010), section 2.4, after Barzilay and Lee (2004).

The paper gives none of the constants; they were chosen on DUC 2003 and TAC 2009. Names and numbers stay as they are,
since all the articles tell one story. In a very small collection every sentence is in the etcetera state.
"""

import numpy as np
import polars as pl

from themeflow.etl.language.syntax import Sentence, Token
from themeflow.etl.stage import Frames, Inputs
from themeflow.etl.topics.content_model.clusters import initial_clusters
from themeflow.etl.topics.content_model.hmm import ETCETERA, Article, fit

# The `state` of a transition from the start of an article.
START = -1
# The model is fitted to so many sentences at most, and then decodes them all.
SAMPLE = 600
_STATES = pl.Schema({"sentence_id": pl.String(), "state": pl.Int32()})
_TRANSITIONS = pl.Schema({"state": pl.Int32(), "next_state": pl.Int32(), "probability": pl.Float64()})


def content_model(inputs: Inputs) -> Frames:
    # Ids are hashes, so the first sentences in this order are those of a random sample of articles.
    documents = sorted(inputs.documents, key=lambda document: document.id)
    is_word = set(inputs["tokens"]["lemma"].unique().str.extract(r"(?s)^.*[\p{L}\p{N}].*$", 0).drop_nulls())
    sentences = [
        (sentence, words)
        for document in documents
        for sentence in document.sentences
        if (words := [token for token in sentence.tokens if token.lemma in is_word])
    ]
    states: dict[str, int] = {}
    transitions = [(START, ETCETERA, 1.0), (ETCETERA, ETCETERA, 1.0)]
    if sentences:
        sample = sentences[:SAMPLE]
        vocabulary = sorted({word.lemma for _, words in sample for word in words})
        numbers = {word: number for number, word in enumerate(vocabulary, start=1)}
        # Two more words: the start of a sentence, and any word that the sample lacks.
        size = len(numbers) + 2
        content = [[word.lemma for word in words if not word.stop] for _, words in sample]
        model, decoded = fit(_articles(sample, numbers), initial_clusters(content), size)
        if len(sentences) > SAMPLE:
            decoded = np.concatenate([model.decode(article) for article in _articles(sentences, numbers)])
        states = {sentence.id: state for (sentence, _), state in zip(sentences, decoded.tolist(), strict=True)}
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


def _articles(sentences: list[tuple[Sentence, list[Token]]], numbers: dict[str, int]) -> list[Article]:
    unknown = len(numbers) + 1
    articles: dict[str, tuple[list[int], list[int]]] = {}
    for sentence, tokens in sentences:
        words, starts = articles.setdefault(sentence.document_id, ([], []))
        starts.append(len(words))
        words.extend([numbers.get(token.lemma, unknown) for token in tokens])
    return [Article(np.array(words), np.array(starts)) for words, starts in articles.values()]

"""Initial topic induction: step 1 of TR4."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from themeflow.etl.topics.content_model.hmm import ETCETERA, Floats, Ints

# Clusters merge while every two of their sentences have at least this cosine.
LEAST_COSINE = 0.05
# Smaller clusters are merged into the etcetera cluster.
SMALLEST_CLUSTER = 4


def initial_clusters(sentences: Sequence[Sequence[str]]) -> Ints:
    """A cluster for each sentence, given its content words. They are numbered from 1, the largest first."""
    clusters = np.full(len(sentences), ETCETERA, dtype=np.int64)
    groups = sorted(complete_link(_cosines(sentences), LEAST_COSINE), key=len, reverse=True)
    for number, members in enumerate(groups, start=1):
        if len(members) >= SMALLEST_CLUSTER:
            clusters[members] = number
    return clusters


def _cosines(sentences: Sequence[Sequence[str]]) -> Floats:
    """Between sets of words. A word that one sentence alone has adds to its length only, and needs no column."""
    spread = Counter(word for words in sentences for word in dict.fromkeys(words))
    columns = {word: column for column, word in enumerate(word for word, count in spread.items() if count > 1)}
    vectors = np.zeros((len(sentences), len(columns)), dtype=np.float32)
    for vector, words in zip(vectors, sentences, strict=True):
        vector[[columns[word] for word in words if word in columns]] = 1
    sizes = np.array([len(set(words)) or 1 for words in sentences])
    cosines: Floats = vectors @ vectors.T / np.sqrt(np.outer(sizes, sizes))
    return cosines


def complete_link(similarities: Floats, least: float) -> list[list[int]]:
    """Merge the two groups whose least similar members are most similar, while those reach `least`."""
    links = similarities.copy()
    np.fill_diagonal(links, -np.inf)
    groups = {row: [row] for row in range(len(links))}
    while len(groups) > 1:
        kept, merged = divmod(int(links.argmax()), len(links))
        if links[kept, merged] < least:
            break
        links[kept] = links[:, kept] = np.minimum(links[kept], links[merged])
        links[merged] = links[:, merged] = -np.inf
        groups[kept] += groups.pop(merged)
    return list(groups.values())

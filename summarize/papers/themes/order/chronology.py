"""OM1, after Barzilay et al. (2002): keep related sentences together, and otherwise follow the dates.

In an article without paragraphs, TextTiling segments stand in for them. Undated articles come last.
"""

import datetime
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import combinations

import numpy as np
from scipy.cluster.hierarchy import DisjointSet
from sklearn.cluster import AgglomerativeClustering

from themeflow.summarize.collection import Collection
from themeflow.summarize.vectors import Floats, cosines, sentence_vectors

# Every two sentences of a cluster have more than this cosine.
ALIKE = 0.2
# Two clusters are related when Rpara / Rdoc is above this.
RELATED = 0.6


def order_by_chronology(collection: Collection, rows: Sequence[int]) -> list[int]:
    """Blocks of related clusters stand in the order of their earliest sentences; each runs by date and position."""
    if len(rows) <= 1:
        return list(rows)
    sentences = collection.sentences
    rows = sorted(rows, key=lambda row: (sentences["date"][row] or datetime.date.max, sentences["position"][row], row))
    passages = collection.shared(_passages)
    places = [(sentences["document_id"][row], passages[sentences["sentence_id"][row]]) for row in rows]
    clusters = complete_link(cosines(collection.shared(sentence_vectors), np.array(rows)))
    blocks: dict[int, list[int]] = {}
    for row, block in zip(rows, related_blocks(clusters, places), strict=True):
        blocks.setdefault(block, []).append(row)
    return [row for block in blocks.values() for row in block]


def _passages(collection: Collection) -> dict[str, int]:
    return dict(collection.sql("topics/passages").rows())


def complete_link(similarities: Floats) -> list[int]:
    """Each sentence's cluster, from the square matrix of their cosines."""
    model = AgglomerativeClustering(None, metric="precomputed", linkage="complete", distance_threshold=1 - ALIKE)
    return list(map(int, model.fit_predict(np.maximum(1 - similarities, 0))))


def related_blocks(clusters: Sequence[int], places: Sequence[tuple[Hashable, int]]) -> list[int]:
    """Each sentence's block: the transitive closure of related clusters. A place is a document and a paragraph."""
    same_document: Counter[tuple[int, int]] = Counter()
    same_paragraph: Counter[tuple[int, int]] = Counter()
    by_cluster = sorted(zip(clusters, places, strict=True), key=lambda sentence: sentence[0])
    for (one, here), (other, there) in combinations(by_cluster, 2):
        if here[0] == there[0]:
            same_document[one, other] += 1
            same_paragraph[one, other] += here == there
    blocks = DisjointSet(clusters)
    for pair, count in same_document.items():
        if same_paragraph[pair] / count > RELATED:
            blocks.merge(*pair)
    return [blocks[cluster] for cluster in clusters]

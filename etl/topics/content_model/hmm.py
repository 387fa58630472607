"""The hidden Markov model of TR4: its parameters (step 2) and their Viterbi re-estimation (step 3)."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

ETCETERA = 0
# The paper's delta 1 and delta 2.
EMISSION_SMOOTHING = 0.001
TRANSITION_SMOOTHING = 0.01
MOST_CYCLES = 10
# Logarithms are rounded to so many places, so that ties do not hang on a platform's last bits.
_PLACES = 6


@dataclass(frozen=True)
class Article:
    """`words` are numbered from 1. `starts` has the place of each sentence's first word; no sentence is empty."""

    words: Ints
    starts: Ints

    def bigrams(self, vocabulary: int) -> Ints:
        """Each word with the one before it, as one number. Word 0 stands before a sentence."""
        before = np.concatenate([[0], self.words[:-1]])
        before[self.starts] = 0
        return np.asarray(before * vocabulary + self.words)


@dataclass(frozen=True)
class ContentModel:
    """`emissions` has a column for each state, and a row of log p(w'|w) for each of the sorted `bigrams`; then a row
    for each w, which serves every w' that was never seen after it. The last row of `transitions` starts an article.
    """

    vocabulary: int
    bigrams: Ints
    emissions: Floats
    transitions: Floats

    def decode(self, article: Article) -> Ints:
        """The most likely state of each sentence."""
        bigrams = article.bigrams(self.vocabulary)
        rows = np.searchsorted(self.bigrams, bigrams).clip(max=len(self.bigrams) - 1)
        rows = np.where(self.bigrams[rows] == bigrams, rows, len(self.bigrams) + bigrams // self.vocabulary)
        return viterbi(np.add.reduceat(self.emissions[rows], article.starts), np.log(self.transitions))


def viterbi(emissions: Floats, transitions: Floats) -> Ints:
    """The best path, from log probabilities: sentences by states, and states (then the start) by next states."""
    emissions, transitions = emissions.round(_PLACES), transitions.round(_PLACES)
    best = [transitions[-1] + emissions[0]]
    steps = transitions[:-1]
    for emission in emissions[1:]:
        best.append(np.maximum.reduce(best[-1][:, None] + steps) + emission)
    path = [best.pop().argmax()]
    while best:
        path.append((best.pop() + steps[:, path[-1]]).argmax())
    return np.array(path[::-1], dtype=np.int64)


def transition_probabilities(paths: Sequence[Ints], states: int) -> Floats:
    """p(sj|si) = (D(ci, cj) + delta2) / (D(ci) + delta2 m), where D counts articles. The last row is the start."""
    pairs, present = np.zeros((states + 1, states)), np.zeros((states + 1, 1))
    for path in paths:
        started = np.append(states, path)
        # An index that is repeated adds once, so each article counts once.
        pairs[started[:-1], path] += 1
        present[started] += 1
    return (pairs + TRANSITION_SMOOTHING) / (present + TRANSITION_SMOOTHING * states)


def emission_probabilities(counts: Floats, before: Ints, vocabulary: int) -> Floats:
    """p(w'|w) = (f(ww') + delta1) / (f(w) + delta1 |V|), from `counts` of bigrams by states, whose w is `before`.

    Rows are those of `ContentModel.emissions`. As in Barzilay and Lee (2004), the etcetera state is the
    complement of the others: its p(w'|w) is proportional to 1 - the highest of theirs.
    """
    seen, states = counts.shape
    histories, firsts = np.unique(before, return_index=True)
    totals = np.full((vocabulary, states), EMISSION_SMOOTHING * vocabulary)
    totals[histories] += np.add.reduceat(counts, firsts)
    probabilities = np.empty((seen + vocabulary, states))
    np.divide(counts + EMISSION_SMOOTHING, totals[before], out=probabilities[:seen])
    np.divide(EMISSION_SMOOTHING, totals, out=probabilities[seen:])
    # NumPy finds the greatest of many long rows far faster than that of each short one.
    rest = 1 - probabilities.T[ETCETERA + 1 :].copy().max(axis=0, initial=0)
    unseen = vocabulary - np.bincount(before, minlength=vocabulary)
    sums = np.bincount(before, rest[:seen], vocabulary) + unseen * rest[seen:]
    probabilities[:, ETCETERA] = rest / np.append(sums[before], sums)
    return probabilities


def fit(articles: Sequence[Article], clusters: Ints, vocabulary: int) -> tuple[ContentModel, Ints]:
    """The model and each sentence's state: estimate, decode, and repeat until none moves. An empty state goes."""
    bigrams, kinds = np.unique(np.concatenate([each.bigrams(vocabulary) for each in articles]), return_inverse=True)
    lengths = np.concatenate([np.diff(each.starts, append=len(each.words)) for each in articles])
    bounds = np.cumsum([0, *(len(each.starts) for each in articles)])
    for _ in range(MOST_CYCLES):
        clusters = np.unique(np.append(clusters, ETCETERA), return_inverse=True)[1][:-1]
        states = int(clusters.max()) + 1
        counts = np.bincount(kinds * states + np.repeat(clusters, lengths), minlength=len(bigrams) * states)
        emissions = emission_probabilities(counts.reshape(-1, states).astype(float), bigrams // vocabulary, vocabulary)
        transitions = transition_probabilities([clusters[start:end] for start, end in pairwise(bounds)], states)
        model = ContentModel(vocabulary, bigrams, np.log(emissions), transitions)
        decoded = np.concatenate([model.decode(article) for article in articles])
        if np.array_equal(decoded, clusters):
            break
        clusters = decoded
    return model, decoded

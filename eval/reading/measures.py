"""A summary's single measures. Each is a rate or a share, so that summaries of different lengths compare."""

from collections import Counter
from itertools import pairwise

from themeflow.eval.reading.analysis import Analysis
from themeflow.eval.reading.faults import KINDS, faults_of
from themeflow.eval.reading.grid import grid_coherence
from themeflow.eval.reading.references import are_related
from themeflow.eval.reading.scores import GRID_FILE, load_weights
from themeflow.graph.discourse.bounds import BOUNDS, Scope
from themeflow.graph.discourse.indicators import Linker

# Words count as repeated within this reach, or a longer summary would always seem to repeat itself more.
_REACH = 60


def measures_of(analysis: Analysis) -> dict[str, float]:
    faults = faults_of(analysis)
    counts, words = Counter(fault.kind for fault in faults), analysis.words
    positive, negative = _edge_shares(analysis)
    return {
        **{kind: 100 * counts[kind] / max(words, 1) for kind in KINDS},
        "bad_opening": float(any(fault.sentence == 0 for fault in faults)),
        "repetition": _repeated_bigrams(analysis),
        "positive_edges": positive,
        "negative_edges": negative,
        "discourse": positive - negative,
        "entity_grid": grid_coherence(analysis.sentences, load_weights(GRID_FILE)),
        "words": float(words),
    }


def _edge_shares(analysis: Analysis) -> tuple[float, float]:
    """The shares of neighbouring sentences that G-FLOW's indicators join by a positive edge, and by a negative one."""
    linker = Linker(Scope(analysis.profiles, BOUNDS), analysis.redundancy)
    positive = negative = 0
    for before, after in pairwise(analysis.profiles):
        # In an article, "But" or "he" vouches for the sentence before it. In a summary that is the very question.
        linked = are_related(before, after) and any(before.row in rows[after.row] for rows in linker.sources.values())
        met = set(linker.fulfils.get((before.row, after.row), ()) if linked else ())
        for source in range(after.row):
            supplied = linker.fulfils.get((source, after.row), ())
            met.update(need for need in supplied if need.startswith(("name:", "event:")))
        positive += linked
        negative += not linker.needs[after.row] <= met
    pairs = max(len(analysis.profiles) - 1, 1)
    return positive / pairs, negative / pairs


def _repeated_bigrams(analysis: Analysis) -> float:
    """The share of pairs of successive content words that were used shortly before."""
    lemmas = [token.lemma for sentence in analysis.sentences for token in sentence.tokens if not token.stop]
    last: dict[tuple[str, str], int] = {}
    repeated = 0
    for i, bigram in enumerate(pairwise(lemmas)):
        repeated += bigram in last and i - last[bigram] <= _REACH
        last[bigram] = i
    return repeated / max(len(lemmas) - 1, 1)

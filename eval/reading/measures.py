"""A summary's single measures. Each is a rate or a share, so that summaries of different lengths compare."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, starmap

from themeflow.etl.language.syntax import Sentence
from themeflow.eval.reading.faults import KINDS, REFERENCE_KINDS, faults_of
from themeflow.eval.reading.grid import grid_coherence
from themeflow.eval.reading.references import follows_on
from themeflow.eval.reading.scores import GRID_FILE, load_weights

_WORD = re.compile(r"\S*\w\S*")
# Words count as repeated within this reach, or a longer summary would always seem to repeat itself more.
_REACH = 60


def measures_of(sentences: Sequence[Sentence]) -> dict[str, float]:
    """Neighbours have a positive edge if one follows on the other, and a negative one if it has a loose reference."""
    faults = faults_of(sentences)
    counts, words = Counter(fault.kind for fault in faults), sum(len(_WORD.findall(own.text)) for own in sentences)
    pairs = max(len(sentences) - 1, 1)
    positive = sum(starmap(follows_on, pairwise(sentences))) / pairs
    negative = len({fault.sentence for fault in faults if fault.sentence and fault.kind in REFERENCE_KINDS}) / pairs
    return {
        **{kind: 100 * counts[kind] / max(words, 1) for kind in KINDS},
        "bad_opening": float(any(fault.sentence == 0 for fault in faults)),
        "repetition": _repeated_bigrams(sentences),
        "positive_edges": positive,
        "negative_edges": negative,
        "discourse": positive - negative,
        "entity_grid": grid_coherence(sentences, load_weights(GRID_FILE)),
        "words": float(words),
    }


def _repeated_bigrams(sentences: Sequence[Sentence]) -> float:
    """The share of pairs of successive content words that were used shortly before."""
    lemmas = [token.lemma for sentence in sentences for token in sentence.tokens if not token.stop]
    last: dict[tuple[str, str], int] = {}
    repeated = 0
    for i, bigram in enumerate(pairwise(lemmas)):
        repeated += bigram in last and i - last[bigram] <= _REACH
        last[bigram] = i
    return repeated / max(len(lemmas) - 1, 1)

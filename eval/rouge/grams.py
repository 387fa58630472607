"""The units that ROUGE-N, ROUGE-S and ROUGE-SU count. They run across sentence ends."""

from collections import Counter
from collections.abc import Sequence

from themeflow.eval.rouge.score import Score, share

Grams = Counter[tuple[str, ...]]

_LONGEST_SKIP = 4


def ngrams(tokens: Sequence[str], n: int) -> Grams:
    return Counter(zip(*(tokens[start:] for start in range(n)), strict=False))


def skip_bigrams(tokens: Sequence[str]) -> Grams:
    """Ordered pairs with at most four tokens between them."""
    pairs: Grams = Counter()
    for distance in range(1, _LONGEST_SKIP + 2):
        pairs.update(zip(tokens, tokens[distance:], strict=False))
    return pairs


def skip_bigrams_and_unigrams(tokens: Sequence[str]) -> Grams:
    grams = skip_bigrams(tokens)
    grams.update(zip(tokens[:-1]))  # the original leaves the last token out
    return grams


def overlap(summary: Grams, references: Sequence[Grams]) -> Score:
    """Clipped matches, pooled over the references."""
    hits = sum(min(summary[gram], grams[gram]) for grams in references for gram in summary.keys() & grams.keys())
    wanted = sum(grams.total() for grams in references)
    return Score.of(share(hits, wanted), share(hits, summary.total() * len(references)))

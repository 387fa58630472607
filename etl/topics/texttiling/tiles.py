"""Hearst's (1997) TextTiling by block comparison: where a document moves to another subtopic."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from math import sqrt
from statistics import fmean, pstdev

from themeflow.etl.language.syntax import Sentence
from themeflow.etl.stage import Frames, Inputs
from themeflow.sql import table_frame

# The paper's w and k (footnote 6): words in a token sequence, and sequences in a block.
SEQUENCE, BLOCK = 20, 4
# So many token sequences lie between two boundaries, at least.
APART = 3
_PLACES = 9


def segments(inputs: Inputs) -> Frames:
    rows = []
    for document in inputs.documents:
        starts = segment_starts(document.sentences)
        rows += [(document.id, each.id, bisect_right(starts, n)) for n, each in enumerate(document.sentences)]
    return {"segments": table_frame("segments", rows)}


def segment_starts(sentences: Sequence[Sentence]) -> list[int]:
    """The sentences that open a segment after the first. They open paragraphs, if the text has any."""
    words: list[str | None] = []
    offsets = []
    for sentence in sentences:
        offsets.append(len(words))
        words += [None if t.stop else t.lemma for t in sentence.tokens if t.pos not in ("PUNCT", "SPACE")]
    later = range(1, len(sentences))
    breaks = [n for n in later if sentences[n].paragraph != sentences[n - 1].paragraph] or list(later)
    if not breaks:
        return []
    starts = set()
    for gap in boundaries(smoothed(gap_scores(words))):
        offset = (gap + 1) * SEQUENCE
        after = bisect_left(breaks, offset, key=offsets.__getitem__)
        starts.add(min((abs(offsets[n] - offset), n) for n in breaks[max(after - 1, 0) : after + 1])[1])
    return sorted(starts)


def gap_scores(words: Sequence[str | None]) -> list[float]:
    """The cosine between the blocks on either side of each gap. A stop word is None: it only takes up room."""
    scores = []
    for gap in range(SEQUENCE, len(words) - SEQUENCE // 2 + 1, SEQUENCE):
        left = Counter(filter(None, words[max(gap - SEQUENCE * BLOCK, 0) : gap]))
        right = Counter(filter(None, words[gap : gap + SEQUENCE * BLOCK]))
        shared = sum(left[word] * right[word] for word in left.keys() & right.keys())
        squares = sum(n * n for n in left.values()) * sum(n * n for n in right.values())
        scores.append(shared / sqrt(squares) if shared else 0.0)
    return scores


def smoothed(scores: Sequence[float]) -> list[float]:
    """One round of averaging each score with its two neighbours."""
    return [round(fmean(scores[max(gap - 1, 0) : gap + 2]), _PLACES) for gap in range(len(scores))]


def valley_depths(scores: Sequence[float]) -> dict[int, float]:
    """For each valley, how far it lies below the peak on its left plus how far below the peak on its right."""
    depths = {}
    for gap in range(1, len(scores) - 1):
        if scores[gap - 1] > scores[gap] <= scores[gap + 1]:
            left = right = gap
            while left > 0 and scores[left - 1] >= scores[left]:
                left -= 1
            while right + 1 < len(scores) and scores[right + 1] >= scores[right]:
                right += 1
            if scores[right] > scores[gap]:
                depths[gap] = round(scores[left] + scores[right] - 2 * scores[gap], _PLACES)
    return depths


def boundaries(scores: Sequence[float]) -> list[int]:
    """The gaps whose depth reaches the valleys' mean less half their standard deviation. The deeper go first."""
    if not (depths := valley_depths(scores)):
        return []
    cutoff = round(fmean(depths.values()) - pstdev(depths.values()) / 2, _PLACES)
    chosen: set[int] = set()
    for gap in sorted(depths, key=lambda gap: -depths[gap]):
        if depths[gap] >= cutoff and chosen.isdisjoint(range(gap - APART + 1, gap + APART)):
            chosen.add(gap)
    return sorted(chosen)

"""ROUGE-L and ROUGE-W: each reference sentence against the union of its alignments with the summary's sentences."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from themeflow.eval.rouge.score import Score, share

WEIGHT = 1.2  # a run of k matches is worth k ** WEIGHT


@dataclass(frozen=True)
class Passage:
    """A summary or a reference, as stems."""

    tokens: list[str]
    sentences: list[list[str]]

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.tokens)

    @cached_property
    def places(self) -> list[dict[str, list[int]]]:
        """For each sentence, where each of its tokens stands, counting from 1."""
        found: list[dict[str, list[int]]] = [{} for _ in self.sentences]
        for places, sentence in zip(found, self.sentences, strict=True):
            for place, token in enumerate(sentence, 1):
                places.setdefault(token, []).append(place)
        return found


def longest_subsequence(summary: Passage, references: Sequence[Passage]) -> Score:
    hits = 0
    for reference in references:
        matched = Counter(
            sentence[place] for sentence in reference.sentences for place in _union(sentence, summary, 1.0)
        )
        hits += (matched & summary.counts & reference.counts).total()
    wanted = sum(len(sentence) for reference in references for sentence in reference.sentences)
    return Score.of(share(hits, wanted), share(hits, len(summary.tokens) * len(references)))


def weighted_subsequence(summary: Passage, references: Sequence[Passage]) -> Score:
    hits = sum(run**WEIGHT for reference in references for run in _runs(summary, reference))
    # The original weights a reference's length twice, so even a copy of it has a recall below 1.
    wanted = sum(sum(len(sentence) ** WEIGHT for sentence in each.sentences) ** WEIGHT for each in references)
    offered = len(summary.tokens) ** WEIGHT * len(references)
    return Score.of(share(hits, wanted) ** (1 / WEIGHT), share(hits, offered) ** (1 / WEIGHT))


def _runs(summary: Passage, reference: Passage) -> Iterator[int]:
    """The lengths of the runs of matched reference tokens. No token matches more often than both texts have it."""
    unused = summary.counts & reference.counts
    for sentence in reference.sentences:
        matched, run = _union(sentence, summary, WEIGHT), 0
        for place in sorted(matched):
            if unused[sentence[place]] > 0:
                unused[sentence[place]] -= 1
                run += 1
                if place + 1 not in matched:
                    yield run
                    run = 0


def _union(sentence: list[str], summary: Passage, weight: float) -> set[int]:
    matched: set[int] = set()
    for other, places in zip(summary.sentences, summary.places, strict=True):
        if not places.keys().isdisjoint(sentence):
            matched.update(_align(sentence, other, places, weight))
    return matched


def _align(sentence: list[str], other: list[str], places: dict[str, list[int]], weight: float) -> list[int]:
    """The places in `sentence` of its heaviest common subsequence with `other` (Lin 2004, section 4)."""
    table = _table(sentence, len(other), places, weight)
    matched = []
    row, column = len(sentence), len(other)
    while row and column and table[row][column]:
        if sentence[row - 1] == other[column - 1]:
            row, column = row - 1, column - 1
            matched.append(row)
        elif table[row - 1][column] >= table[row][column - 1]:
            row -= 1
        else:
            column -= 1
    return matched


def _table(sentence: list[str], length: int, places: dict[str, list[int]], weight: float) -> list[list[float]]:
    """The weight of each pair of prefixes.

    Most tokens match nothing, and leave a rising row as it is. So a row is shared with the one above it, or is a copy
    in which each match raises one stretch.
    """
    row = [0.0] * (length + 1)
    table = [row]
    runs: dict[int, int] = {}
    rising = True
    for token in sentence:
        above, earlier, runs = row, runs, {}
        if token in places:
            row = above.copy()
            for column in places[token]:
                run = earlier.get(column - 1, 0)
                runs[column] = run + 1
                row[column] = above[column - 1] + (run + 1) ** weight - run**weight
            rising = _spread(row, places[token]) if rising else _fill(row, runs)
        elif not rising:
            row = above.copy()
            rising = _fill(row, runs)
        table.append(row)
    return table


def _spread(row: list[float], matches: list[int]) -> bool:
    """Carry each match's value rightwards through a row that was rising. Tells whether it still is."""
    for column, stop in zip(matches, [*matches[1:], len(row)], strict=True):
        end = bisect_left(row, row[column], column + 1, stop)
        row[column:end] = [row[column]] * (end - column)
    return all(row[column - 1] <= row[column] for column in matches)


def _fill(row: list[float], matches: Container[int]) -> bool:
    """The same for any row, cell by cell. A match keeps its value even when a heavier run lies to its left."""
    for column in range(1, len(row)):
        if row[column] < row[column - 1] and column not in matches:
            row[column] = row[column - 1]
    return row == sorted(row)

"""ROUGE-1.5.5's figures, as with its options `-m -n 4 -w 1.2 -2 4 -U -f A -p 0.5` and `-l N` or `-b N`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from themeflow.errors import ThemeflowError, UsageError
from themeflow.etl.language.stems import stems
from themeflow.eval.rouge.grams import Grams, ngrams, overlap, skip_bigrams, skip_bigrams_and_unigrams
from themeflow.eval.rouge.score import Score
from themeflow.eval.rouge.subsequences import WEIGHT, Passage, longest_subsequence, weighted_subsequence
from themeflow.eval.rouge.text import aligned_lines, cut, cutting, limit_signature
from themeflow.types import Budget

ALL_METRICS = ("rouge-1", "rouge-2", "rouge-3", "rouge-4", "rouge-l", "rouge-w", "rouge-s4", "rouge-su4")
DEFAULT_LIMIT = Budget(100)

_COUNTED: dict[str, Callable[[Sequence[str]], Grams]] = {
    **{f"rouge-{n}": partial(ngrams, n=n) for n in range(1, 5)},
    "rouge-s4": skip_bigrams,
    "rouge-su4": skip_bigrams_and_unigrams,
}
_ALIGNED = {"rouge-l": longest_subsequence, "rouge-w": weighted_subsequence}


@dataclass(frozen=True)
class References:
    """A topic's references, counted once for any number of summaries."""

    passages: tuple[Passage, ...]
    grams: dict[str, tuple[Grams, ...]]


class Rouge:
    """Texts have a sentence a line. The limit cuts summaries and references alike."""

    def __init__(self, limit: Budget | None = DEFAULT_LIMIT, metrics: Sequence[str] = ALL_METRICS) -> None:
        for name in metrics:
            if name not in ALL_METRICS:
                raise UsageError(f"There is no metric {name!r}. Choose from {', '.join(ALL_METRICS)}.")
        self.limit = cutting(limit)
        self.metrics = tuple(metrics)
        self.signature = f"rouge-1.5.5|{limit_signature(self.limit)}|stem:yes|stopwords:kept|refs:average|w:{WEIGHT}"

    def prepare(self, references: Sequence[str]) -> References:
        check_references(references)
        passages = tuple(map(self._read, references))
        counted = [name for name in self.metrics if name in _COUNTED]
        return References(passages, {name: tuple(_COUNTED[name](each.tokens) for each in passages) for name in counted})

    def score(self, summary: str, prepared: References) -> dict[str, Score]:
        passage = self._read(summary)
        return {
            name: overlap(_COUNTED[name](passage.tokens), prepared.grams[name])
            if name in _COUNTED
            else _ALIGNED[name](passage, prepared.passages)
            for name in self.metrics
        }

    def _read(self, text: str) -> Passage:
        tokens = stems(" ".join(cut(text, self.limit)))
        return Passage(tokens, [stems(line) for line in aligned_lines(text, self.limit)])


def check_references(references: Sequence[str]) -> None:
    if isinstance(references, str):
        raise UsageError("Give the references as a list of texts, even if there is only one.")
    if not references:
        raise ThemeflowError("ROUGE needs at least one reference.")

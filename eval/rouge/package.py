"""The figures of Google's `rouge-score` package, which most recent papers report."""

from collections.abc import Sequence
from functools import lru_cache
from importlib.metadata import version

from themeflow.eval.rouge.score import Score
from themeflow.eval.rouge.scorer import DEFAULT_LIMIT, check_references
from themeflow.eval.rouge.text import cut, cutting, limit_signature
from themeflow.types import Budget

_NAMES = {
    "rouge-score-1": "rouge1",
    "rouge-score-2": "rouge2",
    "rouge-score-l": "rougeL",
    "rouge-score-lsum": "rougeLsum",
}


class RougeScore:
    """Each metric takes the reference with the best F1. The package has no limit, so texts are cut as for `Rouge`."""

    metrics = tuple(_NAMES)

    def __init__(self, limit: Budget | None = DEFAULT_LIMIT) -> None:
        from rouge_score.rouge_scorer import RougeScorer

        self.limit = cutting(limit)
        self.signature = f"rouge-score-{version('rouge-score')}|{limit_signature(self.limit)}|stem:yes|refs:best"
        self._scorer = RougeScorer(list(_NAMES.values()), tokenizer=_Tokenizer())

    def prepare(self, references: Sequence[str]) -> tuple[str, ...]:
        check_references(references)
        return tuple(map(self._cut, references))

    def score(self, summary: str, prepared: tuple[str, ...]) -> dict[str, Score]:
        found = self._scorer.score_multi(prepared, self._cut(summary))
        return {
            name: Score(float(found[key].recall), float(found[key].precision), float(found[key].fmeasure))
            for name, key in _NAMES.items()
        }

    def _cut(self, text: str) -> str:
        return "\n".join(cut(text, self.limit))


class _Tokenizer:
    """The package's own tokenizer and stemmer, with each word stemmed once."""

    def __init__(self) -> None:
        from rouge_score.tokenizers import DefaultTokenizer

        self._tokens_of = lru_cache(maxsize=200_000)(DefaultTokenizer(use_stemmer=True).tokenize)

    def tokenize(self, text: str) -> list[str]:
        return [token for word in text.split() for token in self._tokens_of(word)]

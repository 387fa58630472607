"""The terms of CM2's compression score, with the weights of footnote 18.

The whole topic counts as the paper's "document", and the range of the trigram score is taken to be the same in every
topic.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from math import log10

import polars as pl

from themeflow.etl.language.clauses import WITH_RECIPIENT
from themeflow.etl.language.syntax import Token
from themeflow.etl.topics.signatures import background
from themeflow.summarize.papers.themes.compress.trigrams import TrigramModel, news_model

# The paper's lambda_default: the SOV and theme score of a word that has neither.
DEFAULT = 0.5
THEME_RANGE = 2.0
# L runs from 0 down to about this, the log probability of the model's rarest words.
_LEAST_LIKELY = -6.0


@dataclass(frozen=True)
class WordScores:
    """By lemma, with its lambda applied: I, SOV for a word in such a role, and Th for a word of a theme's argument."""

    significance: Mapping[str, float]
    role: Mapping[str, float]
    theme: Mapping[str, float]
    no_role: float
    no_theme: float
    model: TrigramModel

    def word(self, token: Token) -> float:
        """lambda_I I(v) + lambda_SOV SOV(v) + lambda_Th Th(v)."""
        if token.stop:
            return self.no_role + self.no_theme
        has_role = token.pos == "VERB" or token.dep in WITH_RECIPIENT
        role = self.role.get(token.lemma, self.no_role) if has_role else self.no_role
        return self.significance.get(token.lemma, 0.0) + role + self.theme.get(token.lemma, self.no_theme)

    def language(self, first: str, second: str, word: str) -> float:
        """lambda_L L(v | the two words before it)."""
        return self.model.log_probability(first, second, word) / -_LEAST_LIKELY


def score_words(tokens: pl.DataFrame, theme_spans: pl.DataFrame | None = None) -> WordScores:
    """Score a topic's words. `theme_spans` has the `sentence_id, start_token, end_token` of its themes' arguments."""
    content = tokens.filter(~pl.col("stop")).select("document_id", "sentence_id", "position", "lemma")
    counts = content.group_by("lemma").agg(frequency=pl.len(), documents=pl.n_unique("document_id"))
    frequency, documents = (dict(counts.select("lemma", name).iter_rows()) for name in ("frequency", "documents"))
    in_themes: list[str] = []
    if theme_spans is not None:
        inside = pl.col("position").is_between(pl.col("start_token"), pl.col("end_token"), closed="left")
        in_themes = content.join(theme_spans, on="sentence_id").filter(inside)["lemma"].unique().to_list()
    corpus = _corpus_frequencies()
    significance = {lemma: count * log10(corpus[""] / corpus.get(lemma, 1)) for lemma, count in frequency.items()}
    role, no_role = _scaled(frequency, 1.0)
    theme, no_theme = _scaled({lemma: documents[lemma] for lemma in in_themes}, THEME_RANGE)
    return WordScores(_scaled(significance, 1.0)[0], role, theme, no_role, no_theme, news_model())


def _scaled(values: Mapping[str, float], limit: float) -> tuple[dict[str, float], float]:
    """A term's values and its default, times the lambda that makes it run from 0 to `limit` in this topic."""
    weight = limit / max(1.0, max(values.values(), default=0.0))
    return {lemma: weight * value for lemma, value in values.items()}, weight * DEFAULT


@cache
def _corpus_frequencies() -> dict[str, int]:
    return dict(background().filter(pl.col("length") == 1).select("term", "count").iter_rows())

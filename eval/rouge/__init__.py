"""ROUGE (Lin 2004): the figures of ROUGE-1.5.5, and those of the `rouge-score` package under their own names."""

from themeflow.eval.rouge.package import RougeScore
from themeflow.eval.rouge.score import Score
from themeflow.eval.rouge.scorer import ALL_METRICS, References, Rouge

__all__ = ["ALL_METRICS", "References", "Rouge", "RougeScore", "Score"]

"""How well summaries read, judged from their text alone, so that no method gains from how it was built."""

from collections.abc import Sequence

from themeflow.eval.reading.analysis import analyse
from themeflow.eval.reading.faults import KINDS, Fault, faults_of
from themeflow.eval.reading.measures import measures_of
from themeflow.eval.reading.order import kendall_tau
from themeflow.eval.reading.scores import predict_ratings, weights_digest

__all__ = ["KINDS", "SIGNATURE", "Fault", "find_faults", "kendall_tau", "measure_reading"]

# Raise the version whenever a detector, or the parser, would count differently.
SIGNATURE = f"reading|version:2|faults:per-100-words|weights:{weights_digest()}"


def measure_reading(summaries: Sequence[str], model: str | None = None) -> list[dict[str, float]]:
    """Each summary's measures, led by `reading` and `clarity`: predicted ratings from 1 (very poor) to 5.

    A summary is a sentence a line, or running text. Pass many at once: a sentence that they share is parsed once.
    """
    distinct = list(dict.fromkeys(summaries))
    measured = dict(zip(distinct, map(measures_of, analyse(distinct, model)), strict=True))
    return [predict_ratings(measured[summary]) | measured[summary] for summary in summaries]


def find_faults(summary: str, model: str | None = None) -> list[Fault]:
    """What `measure_reading` counts against a summary, in reading order."""
    return faults_of(next(analyse([summary], model)))

"""The times stage: dates in the text, resolved against the date of their document."""

from themeflow.etl.language.dates.expressions import expressions
from themeflow.etl.stage import Frames, Inputs
from themeflow.sql import table_frame


def times(inputs: Inputs) -> Frames:
    """Fill `times`."""
    rows = []
    for document in inputs.documents:
        for sentence in document.sentences:
            for found in expressions(sentence, document.date):
                place = (document.id, sentence.id, found.start, found.end, sentence.span_text(found.start, found.end))
                period = found.period
                resolved = (period.value, period.first, period.last) if period else (None, None, None)
                rows.append((*place, found.unit, found.relative, *resolved))
    return {"times": table_frame("times", rows)}

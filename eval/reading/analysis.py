"""Summaries as parsed sentences. The splitter and the parser are all that they share with articles."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

import polars as pl

from themeflow.etl.language.syntax import Sentence, build_documents
from themeflow.etl.parse.sentences import sentence_spans
from themeflow.etl.parse.stage import parse_spans

_SUMMARIES_A_BATCH = 100  # bounds the memory that trees take
_OPENING_QUOTE = re.compile(r"`` ?")
_CLOSING_QUOTE = re.compile(r" ?''")
_TOKENIZED = re.compile(r" (?=(?:[,;:?!]|(?<!\. )\.(?! \.)|'s|n't)(?:[\s\"]|$))")
_ENDED = re.compile(r"[.!?…]\W*$")


def split_sentences(summary: str) -> list[str]:
    """A line's end closes a sentence, unless the line stops short of one and the next goes on in lower case."""
    visible = "".join(char for char in summary if char.isprintable() or char.isspace())
    lines: list[str] = []
    for raw in unicodedata.normalize("NFKC", visible).splitlines():
        line = " ".join(raw.split())
        line = _TOKENIZED.sub("", _CLOSING_QUOTE.sub('"', _OPENING_QUOTE.sub('"', line)))
        if lines and lines[-1] and line[:1].islower() and not _ENDED.search(lines[-1]):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
    text = "\n".join(lines)
    return [text[start:end] for start, end, _ in sentence_spans(text)]


def analyse(summaries: Sequence[str], model: str | None = None) -> Iterator[list[Sentence]]:
    """Each summary's sentences, whose parse does not depend on the others. Each distinct one is parsed once."""
    split = [split_sentences(summary) for summary in summaries]
    distinct = sorted({sentence for sentences in split for sentence in sentences})
    spans, start = [], 0
    for paragraph, sentence in enumerate(distinct):
        spans.append((start, start + len(sentence), paragraph))
        start += len(sentence) + 1
    parsed = parse_spans([("all", "\n".join(distinct), spans)], model)
    document = pl.DataFrame({"document_id": ["all"], "date": [None]})
    for first in range(0, len(split), _SUMMARIES_A_BATCH):
        batch = split[first : first + _SUMMARIES_A_BATCH]
        rows = parsed["sentences"].filter(pl.col("text").is_in([text for texts in batch for text in texts]))
        [built] = build_documents(document, rows, [parsed["tokens"].join(rows, on="sentence_id", how="semi")])
        trees = {sentence.text: sentence for sentence in built.sentences}
        yield from ([trees[text] for text in texts if text in trees] for texts in batch)

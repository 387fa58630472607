"""Summaries as small documents: split, parsed and annotated by the stages that articles go through."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import polars as pl

from themeflow.etl.annotate.roles import roles
from themeflow.etl.annotate.times import times
from themeflow.etl.coreference import mentions
from themeflow.etl.language.syntax import Document, Sentence
from themeflow.etl.parse.clean import ends_sentence, normalize
from themeflow.etl.parse.sentences import sentence_spans
from themeflow.etl.parse.stage import parse_spans
from themeflow.etl.stage import Frames, Inputs
from themeflow.graph.discourse.bounds import BOUNDS, Scope
from themeflow.graph.discourse.profiles import Profile, build_profiles
from themeflow.graph.discourse.redundancy import Redundancy, find_redundancy

_SUMMARIES_A_BATCH = 100  # bounds the memory that trees take
_OPENING_QUOTE = re.compile(r"`` ?")
_CLOSING_QUOTE = re.compile(r" ?''")
_TOKENIZED = re.compile(r" (?=(?:[,;:?!]|(?<!\. )\.(?! \.)|'s|n't)(?:[\s\"]|$))")
_WORD = re.compile(r"\S*\w\S*")


@dataclass(frozen=True)
class Analysis:
    """One summary, as the discourse graph's indicators see it."""

    profiles: list[Profile]
    redundancy: Redundancy

    @property
    def sentences(self) -> list[Sentence]:
        return [profile.sentence for profile in self.profiles]

    @property
    def words(self) -> int:
        return sum(len(_WORD.findall(sentence.text)) for sentence in self.sentences)


def split_sentences(summary: str) -> list[str]:
    """A line's end closes a sentence, unless the line stops short of one and the next goes on in lower case."""
    lines: list[str] = []
    for raw in normalize(summary).splitlines():
        line = " ".join(raw.split())
        line = _TOKENIZED.sub("", _CLOSING_QUOTE.sub('"', _OPENING_QUOTE.sub('"', line)))
        if lines and lines[-1] and line[:1].islower() and not ends_sentence(lines[-1]):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
    text = "\n".join(lines)
    return [text[start:end] for start, end, _ in sentence_spans(text)]


def analyse(summaries: Sequence[str], model: str | None = None) -> Iterator[Analysis]:
    """Each summary's analysis, which does not depend on the others. Each distinct sentence is parsed once."""
    split = [split_sentences(summary) for summary in summaries]
    distinct = sorted({sentence for sentences in split for sentence in sentences})
    spans, start = [], 0
    for paragraph, sentence in enumerate(distinct):
        spans.append((start, start + len(sentence), paragraph))
        start += len(sentence) + 1
    parsed = parse_spans([("all", "\n".join(distinct), spans)], model)
    for first in range(0, len(split), _SUMMARIES_A_BATCH):
        yield from analyse_parsed(_assemble(split[first : first + _SUMMARIES_A_BATCH], parsed))


def analyse_parsed(inputs: Inputs) -> Iterator[Analysis]:
    """Each parsed document as a summary, and as a collection of its own."""
    annotations = mentions(inputs) | roles(inputs) | times(inputs)
    parts = {table: frame.partition_by("document_id", as_dict=True) for table, frame in annotations.items()}
    for document in inputs.documents:
        own = {table: parts[table].get((document.id,), frame.clear()) for table, frame in annotations.items()}
        yield _analysis(document, own)


def _analysis(document: Document, annotations: Frames) -> Analysis:
    inputs = Inputs(annotations)
    inputs.documents = [document]
    profiles = build_profiles(inputs)
    return Analysis(profiles, find_redundancy(inputs, Scope(profiles, BOUNDS)))


def _assemble(split: Sequence[Sequence[str]], parsed: Frames) -> Inputs:
    """Frames in which each summary is an undated document, with its own copy of each sentence's parse."""
    rows = [(str(n), f"{n}-{i}", i, text) for n, sentences in enumerate(split) for i, text in enumerate(sentences)]
    schema = pl.Schema({"document_id": pl.String, "sentence_id": pl.String, "position": pl.Int32, "text": pl.String})
    known = parsed["sentences"].select("text", "usable", parse="sentence_id")
    sentences = pl.DataFrame(rows, schema, orient="row").join(known, on="text").with_columns(paragraph=0)
    tokens = sentences.select("document_id", "sentence_id", "parse").join(
        parsed["tokens"].drop("document_id").rename({"sentence_id": "parse"}), on="parse"
    )
    documents = pl.DataFrame({"document_id": [str(n) for n in range(len(split))]}).with_columns(date=None)
    return Inputs({"documents": documents, "sentences": sentences, "tokens": tokens})

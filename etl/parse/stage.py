"""The parse stage: documents to sentences and tokens."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import polars as pl

from themeflow.etl.language.foreign import is_foreign_sentence
from themeflow.etl.language.furniture import CERTAIN
from themeflow.etl.language.stance.voices import is_transcript, turn_words
from themeflow.etl.parse.furniture import sentence_odds
from themeflow.etl.parse.pipeline import load_pipeline
from themeflow.etl.parse.sentences import Span, sentence_spans
from themeflow.etl.parse.usable import Quotation, has_clause, looks_like_prose, quotations
from themeflow.etl.stage import Frames, Inputs
from themeflow.sql import table_frame, table_schemas

_Pending = tuple[str, int, Span, str, Quotation, bool]


def parse(inputs: Inputs) -> Frames:
    rows = inputs["documents"].select("document_id", "text").iter_rows()
    frames, odds = _parsed(((id, text, sentence_spans(text)) for id, text in rows), inputs.model)
    inputs.share(sentence_odds, odds)
    return frames


def parse_spans(documents: Iterable[tuple[str, str, Sequence[Span]]], model: str | None = None) -> Frames:
    """Parse documents whose sentences are already known: (document_id, text, [(start, end, paragraph)])."""
    return _parsed(documents, model)[0]


def _parsed(
    documents: Iterable[tuple[str, str, Sequence[Span]]], model: str | None
) -> tuple[Frames, dict[str, float | None]]:
    sentences, tokens = [table_frame("sentences")], [table_frame("tokens")]
    for batch in _batches(documents, model):
        sentence_frame, token_frame = _parse_batch(batch, model)
        sentences.append(sentence_frame)
        tokens.append(token_frame)
    found, words = pl.concat(sentences, rechunk=True), pl.concat(tokens, rechunk=True)
    # A label has got this far only in a transcript, where it is a speaker's.
    turns = pl.Series([turn_words(text) is not None for text in found["text"]], dtype=pl.Boolean)
    odds = sentence_odds(Inputs({"sentences": found, "tokens": words}))
    usable = found["usable"] & (turns | (pl.Series(odds.values(), dtype=pl.Float64) < CERTAIN))
    return {"sentences": found.with_columns(usable=usable), "tokens": words}, odds


def _batches(documents: Iterable[tuple[str, str, Sequence[Span]]], model: str | None) -> Iterator[list[_Pending]]:
    batch: list[_Pending] = []
    size = 0
    for document_id, text, spans in documents:
        pipeline = load_pipeline(model)
        uncased, spoken = text.islower(), is_transcript(text.split("\n\n"))
        for position, (span, quotation) in enumerate(zip(spans, quotations(text, spans), strict=True)):
            sentence = text[span[0] : span[1]]
            if size > pipeline.batch_chars:
                yield batch
                batch, size = [], 0
            if sentence.strip():
                # Elsewhere, a label marks furniture.
                turn = turn_words(sentence) if spoken else None
                prose = looks_like_prose(turn[1] if turn and len(turn[0]) > 1 else sentence, uncased)
                batch.append((document_id, position, span, sentence, quotation, prose))
                size += len(sentence)
        if batch and not pipeline.keeps_sentences_apart:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _parse_batch(batch: list[_Pending], model: str | None) -> tuple[pl.DataFrame, pl.DataFrame]:
    parsed = load_pipeline(model).parse([sentence for _, _, _, sentence, _, _ in batch])
    made, sentences, first = parsed.columns, [], 0
    added: dict[str, list[Any]] = {"document_id": [], "sentence_id": [], "quoted": []}
    for pending, length in zip(batch, parsed.lengths, strict=True):
        document_id, position, (start, end, paragraph), text, quotation, prose = pending
        sentence_id, own = f"{document_id}-{position}", slice(first, first + length)
        quoted = [False] * length
        if quotation.ranges:
            offsets = made["start_char"][own].tolist()
            for opening, closing in quotation.ranges:
                low, high = bisect_left(offsets, opening), bisect_left(offsets, closing)
                quoted[low:high] = [True] * (high - low)
        usable = quotation.whole and prose and has_clause(made["tag"][own], made["dep"][own])
        usable = usable and not is_foreign_sentence(made["text"][own], made["lemma"][own], made["stop"][own], quoted)
        sentences.append(
            (document_id, sentence_id, position, paragraph, start, end, text, sum(quoted) / length, usable)
        )
        added["document_id"] += [document_id] * length
        added["sentence_id"] += [sentence_id] * length
        added["quoted"] += quoted
        first += length
    return table_frame("sentences", sentences), pl.DataFrame(made | added, schema=table_schemas()["tokens"])

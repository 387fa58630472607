"""CM1 and CM2 against people's compressions, and what they add to ROUGE on DUC 2003."""

import json
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from pathlib import Path
from statistics import fmean

import polars as pl

from benchmarks.bench import Bench, markdown
from themeflow.etl.annotate.cuts.deletion import deletion_edits
from themeflow.etl.language.edits import apply_edits
from themeflow.etl.parse.stage import parse_spans
from themeflow.etl.stage import Inputs
from themeflow.etl.topics.signatures import signatures
from themeflow.eval.api import evaluate
from themeflow.eval.significance import paired_test
from themeflow.summarize.papers.themes.compress.basic_elements import TOP_WORDS, reduce_tree
from themeflow.summarize.papers.themes.compress.word_deletion import RATE, words_to_delete
from themeflow.summarize.papers.themes.compress.word_scores import score_words
from training.corpora import CLEAN_DUC2003

CORPORA = ("bnc", "broadcast", "google")
# Each compressing method, and the same with whole sentences.
_CONTROLS = {"mds9": "mds1", "mds25": "mds17", "mds29": "mds21", "mds33": "mds17", "mds37": "mds21"}


@dataclass(frozen=True)
class GoldText:
    """An article's sentences, each with people's compressions of it, and their parse."""

    compressions: list[list[str]]
    inputs: Inputs


def read_gold(data: Path, corpus: str, *, held_out: bool) -> Iterator[GoldText]:
    """Half of the articles, by a hash of their names. Each sentence of `google` is from another article."""
    rows = map(json.loads, (data / f"gold/compression/{corpus}.jsonl").read_text("utf-8").splitlines())
    for name, group in groupby(rows, lambda row: row["id"] if corpus == "google" else row["id"].rpartition(".")[0]):
        if zlib.crc32(name.encode()) % 2 != held_out:
            continue
        own = list(group)
        texts = [_untokenized(row["text"]) for row in own]
        ends = accumulate(len(text) + 1 for text in texts)
        spans = [(end - len(text) - 1, end - 1, 0) for text, end in zip(texts, ends, strict=True)]
        frames = parse_spans([(name, " ".join(texts), spans)])
        frames["documents"] = pl.DataFrame({"document_id": [name], "date": None})
        yield GoldText([row["summaries"] for row in own], Inputs(frames))


def _untokenized(text: str) -> str:
    return re.sub(r" (?=[,.;:?!)]|n't|'(?:s|re|ve|ll|d|m)\b)|(?<=[($]) ", "", re.sub(r"`` ?| ?''", '"', text))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", _untokenized(text).lower())


def compress(text: GoldText, method: str, rate: float = RATE) -> list[str]:
    """The article stands in for the topic. For CM1, the sentences before each one are the summary so far."""
    sentences = text.inputs.documents[0].sentences
    if method == "CM1":
        top_words = set(signatures(text.inputs)["signatures"].filter(length=1)["term"].head(TOP_WORDS))
        deleted = [reduce_tree(sentence, sentences[:n], top_words) for n, sentence in enumerate(sentences)]
    else:
        scores = score_words(text.inputs["tokens"])
        deleted = [words_to_delete(sentence, scores, rate) for sentence in sentences]
    return [apply_edits(s.text, deletion_edits(s, gone, "word")) for s, gone in zip(sentences, deleted, strict=True)]


def token_f1(words: Sequence[str], compressions: Sequence[str]) -> float:
    golds = [_words(compression) for compression in compressions]
    return fmean(2 * (Counter(words) & Counter(gold)).total() / max(1, len(words) + len(gold)) for gold in golds)


def measure(texts: Sequence[GoldText], method: str, rate: float = RATE) -> dict[str, float]:
    """Means over sentences. The baselines keep as many words of each sentence as the method does."""
    originals = [_words(sentence.text) for text in texts for sentence in text.inputs.documents[0].sentences]
    golds = [compressions for text in texts for compressions in text.compressions]
    outputs = [_words(output) for text in texts for output in compress(text, method, rate)]
    rows = [row for row in zip(originals, outputs, golds, strict=True) if row[0]]
    return {
        "people's rate": fmean(fmean(len(_words(c)) for c in gold) / len(whole) for whole, _, gold in rows),
        "rate": fmean(len(output) / len(whole) for whole, output, _ in rows),
        "token F1": fmean(token_f1(output, gold) for _, output, gold in rows),
        "F1, first words": fmean(token_f1(whole[: len(output)], gold) for whole, output, gold in rows),
        "F1, evenly spaced words": fmean(token_f1(_spaced(whole, len(output)), gold) for whole, output, gold in rows),
        "F1, whole sentence": fmean(token_f1(whole, gold) for whole, _, gold in rows),
    }


def _spaced(words: Sequence[str], count: int) -> list[str]:
    return [words[n * len(words) // count] for n in range(count)]


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    rows = []
    for corpus in CORPORA:
        texts = list(read_gold(bench.data, corpus, held_out=True))
        for method in ("CM1", "CM2"):
            figures = measure(texts, method)
            count = sum(len(text.compressions) for text in texts)
            rows.append((corpus, count, method, *(f"{figure:.3f}" for figure in figures.values())))
    yield "compression", markdown(("data", "sentences", "method", *figures), rows)
    yield "compression-rouge", _rouge_gains(bench)


def _rouge_gains(bench: Bench) -> str:
    methods = sorted({*_CONTROLS, *_CONTROLS.values()})
    run = evaluate(
        bench.data / "duc2003", methods, bytes=665, reading=False, workspace=bench.workspace("duc2003"), jobs=1
    )
    scores = run.scores.filter(
        pl.col("topic").str.to_lowercase().is_in(CLEAN_DUC2003), metric="rouge-su4", statistic="recall"
    )
    rows = []
    for method, control in _CONTROLS.items():
        ours, whole = ((100 * scores.filter(system=name)["value"]).to_list() for name in (method, control))
        test = paired_test(ours, whole)
        gain = f"{test.difference:+.2f} (p {test.p_value:.3f})"
        rows.append((method, f"{fmean(ours):.2f}", control, f"{fmean(whole):.2f}", gain))
    return markdown(("method", "ROUGE-SU4", "with whole sentences", "ROUGE-SU4", "gain"), rows)

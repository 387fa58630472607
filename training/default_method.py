"""Compare the default method's prices: `python -m training.default_method DATA [NAME=VALUE,...]...`.

Each argument is a variation on the settings in the code. It is scored on the training corpora at 100 words, with
concept weights from models that did not see the topic. Run `python -m training.concepts DATA` first.
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import polars as pl

from themeflow import Request
from themeflow.etl.language.edits import apply_edits
from themeflow.eval.reading import measure_reading
from themeflow.eval.rouge.scorer import Rouge
from themeflow.summarize.default.composing import compose
from themeflow.summarize.default.material import Material, read_material
from themeflow.summarize.default.options import Options, list_options
from themeflow.summarize.default.settings import Settings
from themeflow.summarize.registry import find_method
from training.concepts import held_out
from training.corpora import TRAINING_CORPORA, opened, read_training_corpus

REQUEST = Request()
_METRICS = ("rouge-1", "rouge-2", "rouge-su4")
_ROUGE = Rouge(REQUEST.budget, _METRICS)


@dataclass(frozen=True)
class Trial:
    corpus: str
    topic: str
    references: tuple[str, ...]
    material: Material
    options: Options

    def summary(self, settings: Settings) -> str:
        texts = dict(self.material.sentences["sentence_id", "text"].iter_rows())
        picks = compose(self.material, self.options, REQUEST, settings)
        return "\n".join(apply_edits(texts[pick.sentence_id], pick.edits) for pick in picks)


def trials(data: Path, corpora: Sequence[str] = TRAINING_CORPORA) -> Iterator[Trial]:
    for corpus in corpora:
        with opened(data, corpus, find_method("themeflow").needs) as collections:
            for topic, collection in zip(read_training_corpus(data / corpus).topics, collections, strict=True):
                frames = held_out(corpus, topic.name)
                best = frames["candidates"].filter(pl.col("rank") <= Settings.candidates)
                candidates = collection.sentences.join(best, on="sentence_id", how="semi")
                material = read_material(collection, candidates, frames["concepts"])
                options = list_options(material, REQUEST.budget, verbatim=False)
                yield Trial(corpus, topic.name, topic.references, material, options)


def recalls(trial: Trial, summary: str) -> list[float]:
    scores = _ROUGE.score(summary, _ROUGE.prepare(trial.references))
    return [100 * scores[metric].recall for metric in _METRICS]


def varied(variation: str) -> Settings:
    changes = dict(change.split("=") for change in variation.split(",") if change)
    return replace(Settings(), **{name: type(getattr(Settings, name))(value) for name, value in changes.items()})


def main(data: Path, variations: Sequence[str]) -> None:
    every = list(trials(data))
    for variation in ("", *variations):
        summaries = [trial.summary(varied(variation)) for trial in every]
        means = np.mean(list(map(recalls, every, summaries)), axis=0)
        reading = np.mean([measures["reading"] for measures in measure_reading(summaries)])
        print(*(f"{mean:.2f}" for mean in means), f"reading {reading:.2f}", variation, flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])

"""Compare the default method's prices: `python -m training.default_method DATA [NAME=VALUE,...]...`.

Each argument is a variation on the settings in the code. It is scored at 100 words on the labelled stories of
`training.briefs`, less tac2010, by ROUGE and by the share of briefs that an editor would be expected to pass. The
`fitness` of a story's sentences comes from models that did not see it; its concept weights do not.
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from themeflow import Request
from themeflow.etl.language.edits import apply_edits
from themeflow.eval.rouge.scorer import Rouge
from themeflow.summarize.default.composing import compose
from themeflow.summarize.default.material import Material, read_material
from themeflow.summarize.default.options import Options, list_options
from themeflow.summarize.default.settings import Settings
from themeflow.summarize.registry import find_method
from training.briefs import Story, stories
from training.corpora import read_training_corpus
from training.fitness import held_out, read_topics
from training.recipes import RECIPES

REQUEST = Request()
_METRICS = ("rouge-1", "rouge-2", "rouge-su4")
_ROUGE = Rouge(REQUEST.budget, _METRICS)
# How often a judge faults a sentence: the first by its `opener`, and a later one by its `worth`.
_BURIED, _STRAY = (0.62, 0.19, 0.02), (0.7, 0.2, 0.03)
_STALE, _GARBLED, _UNEXPLAINED, _RETOLD, _ELABORATED = 0.7, 0.4, 0.4, 0.45, 0.15
# And for what no label shows: in any sentence, more in one from a further article, and less in a run.
_ANY, _SWITCH, _RUN = 0.12, 0.18, 0.12


@dataclass(frozen=True)
class Trial:
    """`story` has a row for each of the material's sentences."""

    story: Story
    references: tuple[str, ...]
    material: Material
    options: Options

    def scores(self, settings: Settings) -> list[float]:
        picks = compose(self.material, self.options, REQUEST, settings)
        rows = [self.material.row_of[pick.sentence_id] for pick in picks]
        texts = (apply_edits(self.material.sources[row].text, own.edits) for row, own in zip(rows, picks, strict=True))
        scores = _ROUGE.score("\n".join(texts), _ROUGE.prepare(self.references))
        passing = np.prod([1 - chance for end in range(len(rows)) for chance in self._faults(rows[:end], rows[end])])
        return [*(100 * scores[metric].recall for metric in _METRICS), 100 * float(passing)]

    def _faults(self, before: list[int], row: int) -> Iterator[float]:
        """The chance of each fault that a sentence adds to those before it."""
        label, places = (
            self.story.labels.row(row, named=True),
            self.material.sentences["document_id", "position"].rows(),
        )
        yield _STALE * label["stale"]
        yield _GARBLED * label["garbled"]
        if not before:
            yield from (_ANY, _BURIED[label["opener"]])
            return
        article, position = places[row]
        own = np.array([places[other][0] == article for other in before])
        yield _ANY + _SWITCH * (not own.any()) - _RUN * (places[before[-1]] == (article, position - 1))
        yield _STRAY[label["worth"]]
        yield _UNEXPLAINED * bool(label["needs"] and not self.story.explains[before, row].any())
        yield (self.story.retells[before, row] * np.where(own, _ELABORATED, _RETOLD)).max()


def trials(data: Path) -> Iterator[Trial]:
    corpora = [corpus for corpus in RECIPES["fitness"].corpora if corpus != "tac2010"]
    references = {own.name: own.references for name in corpora for own in read_training_corpus(data / name).topics}
    every = stories(data, corpora, find_method("themeflow").needs)
    for fitness, (story, collection, _) in zip(held_out(read_topics(data, corpora)), every, strict=True):
        candidates = collection.sql("default/candidates", most=Settings.candidates)
        labelled = candidates.join(story.labels, "sentence_id", "semi")
        material = read_material(collection, labelled, collection.sql("default/concepts"))
        material = replace(material, sentences=material.sentences.update(fitness, "sentence_id"))
        options = list_options(material, REQUEST.budget, verbatim=False)
        yield Trial(story.of(material.sentences["sentence_id"]), references[story.name], material, options)


def varied(variation: str) -> Settings:
    changes = dict(change.split("=") for change in variation.split(",") if change)
    return replace(Settings(), **{name: type(getattr(Settings, name))(value) for name, value in changes.items()})


def main(data: Path, variations: Sequence[str]) -> None:
    every = list(trials(data))
    for variation in ("", *variations):
        *recalls, passing = np.mean([trial.scores(varied(variation)) for trial in every], axis=0)
        print(*(f"{recall:.2f}" for recall in recalls), f"passing {passing:.0f}%", variation, flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])

"""Briefs for the editor's test: `python -m benchmarks.editor WORKSPACE OUT [WORDS]`.

It writes a file for each collection into `OUT/themeflow` and `OUT/cautious`, and into `OUT/without-story` the brief
that the search finds when it is told nothing by the story model. Judges read them blind, as docs/results.md says.
"""

import sys
from dataclasses import replace
from pathlib import Path

from themeflow import Collection, Request, Workspace
from themeflow.etl.language.edits import apply_edits
from themeflow.summarize.default.material import Material
from themeflow.summarize.default.settings import Settings
from themeflow.summarize.default.summarizer import main_material, tell
from themeflow.summarize.registry import find_method
from themeflow.summarize.summary import write_summary
from themeflow.types import Budget


def without_story(material: Material) -> Material:
    """No themes, figures, developments, same facts or overtaken words, nor the ratings that are learned from them."""
    sources = [
        replace(source, completions=(), barred=[span for span in source.barred if span == (-1, -1)])
        for source in material.sources
    ]
    sentences = material.sentences.with_columns(opener=0.5, alone=0.8, worth=0.8, current=1.0)
    return Material(sentences, sources, material.concepts, material.statements.clear(), material.retellings.clear())


def ablated(collection: Collection, request: Request) -> list[str]:
    picks = tell(collection, without_story(main_material(collection, request)), request, Settings())
    return [apply_edits(collection.text_of(pick.sentence_id), pick.edits) for pick in picks]


def main(workspace: Path, out: Path, words: int) -> None:
    methods, request = list(map(find_method, ("themeflow", "cautious"))), Request(Budget(words))
    with Workspace(workspace).ready(methods[0].needs) as (session, names):
        for collection in map(session.collection, names):
            summaries = {method.name: write_summary(collection, method, request) for method in methods}
            briefs = {name: [sentence.text for sentence in own.sentences] for name, own in summaries.items()}
            briefs["without-story"] = ablated(collection, request)
            for system, sentences in briefs.items():
                (out / system).mkdir(parents=True, exist_ok=True)
                (out / system / f"{collection.name}.txt").write_text("\n".join(sentences) + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]) if len(sys.argv) > 3 else 100)

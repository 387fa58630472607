"""The `completions` stage: the place, day and toll that a sentence may take from another statement of its theme."""

import polars as pl

from themeflow.etl.annotate.assertions import main_verb
from themeflow.etl.stage import Frames, Inputs
from themeflow.graph.story.completions.settings import Settings
from themeflow.graph.story.completions.statements import Statements
from themeflow.graph.story.completions.tolls import Tolls
from themeflow.sql import collection_frame

_CANDIDATES = 100


def completions(inputs: Inputs) -> Frames:
    best = set(inputs["candidates"].filter(pl.col("rank") <= _CANDIDATES)["sentence_id"])
    verbs = {s.id: main_verb(s) for s in inputs.sentences if s.usable and (s.id in best or s.position == 0)}
    statements = Statements(inputs, [*verbs, *inputs["figures"].filter(kind="dead")["sentence_id"]])
    settings, tolls = Settings(inputs, statements), Tolls(inputs, statements)
    rows = []
    for id, verb in verbs.items():
        if (own := statements.at(verb)) and own.is_open:
            for edit in (settings.place(own), settings.day(own), tolls.toll(own)):
                if edit and edit.origin:
                    rows.append((id, edit.start, edit.end, edit.replacement, edit.kind, *edit.origin))
    return {"completions": collection_frame("completions", sorted(rows))}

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
    statements = Statements(inputs)
    settings, tolls = Settings(inputs, statements), Tolls(inputs, statements)
    best = set(inputs["candidates"].filter(pl.col("rank") <= _CANDIDATES)["sentence_id"])
    rows = []
    for id, sentence in statements.sentences.items():
        wanted = sentence.usable and (id in best or sentence.position == 0)
        if wanted and (own := statements.at(main_verb(sentence))) and own.is_open:
            for edit in (settings.place(own), settings.day(own), tolls.toll(own)):
                if edit and edit.origin:
                    rows.append((id, edit.start, edit.end, edit.replacement, edit.kind, *edit.origin))
    return {"completions": collection_frame("completions", sorted(rows))}

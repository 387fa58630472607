"""The `standing` stage: which statements bear on which, and what a brief must no longer tell."""

from collections import defaultdict
from collections.abc import Iterator

import polars as pl

from themeflow.etl.stage import Frames, Inputs
from themeflow.graph.story.amounts import renamed_numbers, revised_amounts, revised_figures
from themeflow.graph.story.corrections import corrections
from themeflow.graph.story.developments import developments
from themeflow.graph.story.outcomes import lapsed, outcomes
from themeflow.graph.story.schedules import moved_dates
from themeflow.graph.story.tellings import Change, Words, read_tellings
from themeflow.graph.story.unknowns import unknowns
from themeflow.sql import collection_frame


def standing(inputs: Inputs) -> Frames:
    changes = list(find_changes(inputs))
    changed = list({words.sentence.id for change in changes for words in (change.later, change.earlier)})
    concerned = (
        inputs["theme_members"].select("sentence_id", "token", "theme_id").filter(pl.col("sentence_id").is_in(changed))
    )
    members = defaultdict(list)
    for id, token, theme in concerned.sort(pl.all()).iter_rows():
        members[id].append((token, theme))

    def theme_of(words: Words) -> str | None:
        """That of the nearest event word at or above the words, or else of the nearest in the sentence."""
        token = next(token for token in words.sentence.tokens if token.end > words.start)
        themes: dict[int, str] = dict(members[words.sentence.id])
        nearest = sorted(themes, key=lambda i: abs(i - token.i))
        return next((themes[i] for i in (token.i, *(t.i for t in token.ancestors()), *nearest) if i in themes), None)

    overtaken: dict[tuple[str, int, int], tuple[str, str | None]] = {}
    for later, earlier, relation, _, misleads in changes:
        if misleads:
            overtaken.setdefault((earlier.sentence.id, earlier.start, earlier.end), (relation, later.sentence.id))
    for sentence, start, end in lapsed(inputs.shared(read_tellings)):
        overtaken.setdefault((sentence.id, start, end), ("lapsed", None))
    inputs.forget(read_tellings)
    rows = (
        (
            *(theme_of(later), theme_of(earlier), relation, later.sentence.id, earlier.sentence.id, kind),
            *(later.start, earlier.start, (later.sentence.id, later.start, later.end) not in overtaken),
        )
        for later, earlier, relation, kind, _ in changes
    )
    pair = ("sentence_id", "earlier_sentence_id", "relation", "earlier_start_char")
    return {
        "theme_changes": collection_frame("theme_changes", rows).unique(pair, keep="first").sort(pair),
        "overtaken": collection_frame("overtaken", ((*span, *by) for span, by in sorted(overtaken.items()))),
    }


def find_changes(inputs: Inputs) -> Iterator[Change]:
    sentences = {sentence.id: sentence for document in inputs.documents for sentence in document.sentences}
    tellings, figures = inputs.shared(read_tellings), inputs["figures"]
    yield from renamed_numbers(inputs.documents)
    yield from revised_figures(figures, sentences, inputs["origins"])
    yield from developments(tellings)
    yield from outcomes(tellings)
    yield from moved_dates(inputs.documents, inputs["times"])
    yield from corrections(tellings)
    yield from revised_amounts(tellings, figures)
    yield from unknowns(tellings, figures, inputs.documents)

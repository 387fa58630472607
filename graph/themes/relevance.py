"""The theme_relevance stage: how likely a summary is to state each theme, and the event that the articles lead with."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from themeflow.etl.stage import Frames, Inputs
from themeflow.graph.themes.features import plain_features
from themeflow.graph.themes.labels import hosts
from themeflow.graph.themes.prominence import (
    eventfulness,
    label_stems,
    likest_the_leads,
    main_event,
    prominence,
)
from themeflow.graph.themes.selector import Floats, shipped_selector
from themeflow.graph.themes.statements import statement
from themeflow.sql import collection_frame

# Puts "officials said" and the like below the themes that state something.
_INSUBSTANTIAL = 1e-3
# Among the best so many, a label that shares this much with a better one keeps this much of its relevance.
_COMPARED, _ALIKE, _REPEATED = 100, 0.6, 0.25


def theme_evidence(inputs: Inputs) -> pl.DataFrame:
    """`theme_id` and `EVIDENCE`, in the order of `theme_clusters`."""
    return inputs.shared(plain_features).hstack(prominence(inputs).drop("theme_id"))


def theme_relevance(inputs: Inputs) -> Frames:
    selector, evidence = shipped_selector(), theme_evidence(inputs)
    themes = inputs.select("theme_clusters", "theme_id", "label", "frequency", "substantive")
    substantive = themes["substantive"].to_numpy()
    relevance = selector.relevance(evidence) * np.where(substantive, 1, _INSUBSTANTIAL)
    told_first, sizes, main = _told_first(inputs, relevance), themes["frequency"].to_list(), []
    # A label that opens with another large theme is like the leads on that theme's account.
    leading = substantive.copy()
    leading[
        [
            row
            for row, before in told_first.items()
            if any(2 * sizes[other] > sizes[row] and substantive[other] for other in before)
        ]
    ] = False
    if substantive.any():
        first, strength = main_event(evidence, leading, eventfulness(inputs))
        main.append((themes["theme_id"][first], strength))
        # The main event's label may tell a side of it, or an earlier case, so the leads' own wording comes next.
        for row in (likest_the_leads(evidence, leading), first):
            if row is not None and relevance.argmax() != row:
                relevance[row] = (1 + relevance.max()) / 2
    relevance = without_repeats(relevance, themes["label"].to_list(), told_first).round(12)
    return {
        "theme_relevance": evidence.select("theme_id", relevance=pl.Series(relevance)),
        "main_events": collection_frame("main_events", main),
    }


def _told_first(inputs: Inputs, relevance: Floats) -> dict[int, set[int]]:
    """For the rows of the best themes, those of the themes that their labels tell before their own."""
    themes = inputs.select("theme_clusters", "theme_id", "sentence_id").with_row_index("row")
    best = themes[np.argsort(-relevance, kind="stable")[:_COMPARED]]
    members = inputs.select("theme_members", "theme_id", "sentence_id", "token").join(best, "sentence_id", "semi")
    members = members.join(themes.drop("sentence_id"), "theme_id")
    rows = {(id, token): row for id, token, row in members.select("sentence_id", "token", "row").iter_rows()}
    sources = dict(best.select("row", "sentence_id").iter_rows())
    sentences = {sentence.id: sentence for sentence in inputs.sentences}
    before = {}
    for (id, token), row in sorted(rows.items(), reverse=True):
        if sources.get(row) == id and (found := statement(sentences[id], word := sentences[id].tokens[token])):
            before[row] = {rows[id, host.i] for host in hosts(word, found) if (id, host.i) in rows}
    return before


def without_repeats(relevance: Floats, labels: list[str], told_first: Mapping[int, set[int]] | None = None) -> Floats:
    """Two themes of one clause, such as a blast and its killing, would fill the top of the list with like labels."""
    lowered, above = relevance.copy(), dict[int, frozenset[str]]()
    for row in np.argsort(-relevance, kind="stable")[:_COMPARED]:
        words = label_stems(labels[row])
        retold = told_first and not told_first.get(int(row), set()).isdisjoint(above)
        if retold or any(len(words & other) > _ALIKE * min(len(words), len(other)) for other in above.values()):
            lowered[row] *= _REPEATED
        else:
            above[int(row)] = words
    return lowered

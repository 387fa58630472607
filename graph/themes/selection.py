"""The theme_selection stage, step 4 of theme discovery: a decision tree picks the topic's themes.

The paper's labels came from people. Here a theme's label is the share of reference summaries that state it. Two
things are added: a theme with no label is no candidate, and a small collection always keeps its most relevant.
"""

import numpy as np
import polars as pl

from themeflow.etl.stage import Frames, Inputs
from themeflow.graph.themes.features import FEATURES, theme_features
from themeflow.graph.themes.selector import shipped_selector

# A collection too small for its statistics to convince the tree still keeps so many themes.
FEWEST_THEMES = 10


def theme_selection(inputs: Inputs) -> Frames:
    selector, themes = shipped_selector(), inputs["theme_clusters"].select("theme_id", "substantive")
    known = themes.hstack(theme_features(inputs).drop("theme_id"))
    known = known.join(inputs["theme_relevance"], "theme_id", maintain_order="left")
    substantive = known["substantive"].to_numpy()
    selected = substantive & (selector.shares(known.select(FEATURES).to_numpy()) >= selector.threshold)
    best = np.lexsort((-known["relevance"].to_numpy(), ~substantive))
    selected[best[: min(FEWEST_THEMES, substantive.sum())]] = True
    return {"theme_selection": known.select("theme_id", "relevance", pl.Series("selected", selected), *FEATURES)}

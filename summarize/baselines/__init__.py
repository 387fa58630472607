"""The methods that the literature compares against."""

from themeflow.summarize.method import Method

_PACKAGE = "themeflow.summarize.baselines"

METHODS = (
    Method("lead", "The opening of the latest article.", f"{_PACKAGE}.lead:lead"),
    Method("lexrank", "The most central sentences, by PageRank over their similarity.", f"{_PACKAGE}.lexrank:lexrank"),
    Method("mmr", "Central sentences that differ from those already chosen.", f"{_PACKAGE}.mmr:mmr"),
    Method("submodular", "Lin and Bilmes's coverage and diversity, greedily.", f"{_PACKAGE}.submodular:submodular"),
    Method(
        "submodular-reordered",
        "The submodular method's sentences, reordered by date and context.",
        f"{_PACKAGE}.reordered:submodular_reordered",
    ),
)

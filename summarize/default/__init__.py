"""The default method: one search that selects, trims and orders."""

from themeflow.summarize.method import QUESTIONS, Method

_STAGES = ("completions", "cuts", "fitness", "plan", "story", "theme_nodes")
METHODS = (
    Method(
        "themeflow",
        "A brief planned from the story model, with safe cuts, resolved references and completed sentences.",
        "themeflow.summarize.default.summarizer:summarize",
        _STAGES,
        takes=("query", "since", "known"),
        asking=(QUESTIONS,),
    ),
    Method(
        "cautious",
        "The same search, weighted against an editor's faults: a shorter brief that more often needs no change.",
        "themeflow.summarize.default.summarizer:summarize_cautiously",
        _STAGES,
    ),
    Method(
        "coverage",
        "The same search, weighted for word coverage alone: more ROUGE, and a worse brief.",
        "themeflow.summarize.default.summarizer:cover",
        _STAGES,
    ),
)

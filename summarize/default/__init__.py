"""The default method: one search that selects, trims and orders."""

from themeflow.summarize.method import Method

METHODS = (
    Method(
        "themeflow",
        "Learned coverage and graph coherence in one search, with trimming and resolved references.",
        "themeflow.summarize.default.summarizer:summarize",
        ("assertions", "causes", "completions", "concepts", "cuts", "needs", "standing", "story"),
        takes=("query", "since", "known"),
    ),
)

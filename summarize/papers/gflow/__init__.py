"""G-FLOW (Christensen et al. 2013): select and order sentences together, for salience and coherence."""

from themeflow.summarize.method import Method

_MODULE = "themeflow.summarize.papers.gflow.summarizer"
_STAGES = ("salience", "discourse")

METHODS = (
    Method("gflow", "Selects and orders sentences together, for salience and coherence.", f"{_MODULE}:gflow", _STAGES),
    Method("gflow-sal", "G-FLOW without its coherence term.", f"{_MODULE}:salience_only", _STAGES),
    Method("gflow-coh", "G-FLOW without its salience term.", f"{_MODULE}:coherence_only", _STAGES),
)

"""Causes against the Event StoryLine Corpus's held-out stories: `python -m benchmarks DATA causes`."""

from collections.abc import Callable, Iterator

from benchmarks.bench import Bench, markdown
from themeflow.etl.stage import Inputs
from themeflow.graph.themes.clauses import clause_pairs, find_clauses
from themeflow.graph.themes.coherence import classify, shipped_weights
from themeflow.graph.themes.coherence_features import pair_features
from training.causes import gold_links
from training.ecb import TEST_TOPICS, Position, stories

Links = Iterator[tuple[Position, Position]]


def stored(inputs: Inputs, stated: bool = True) -> Links:
    for id, cause, effect, cue in inputs["causes"].select("sentence_id", "cause_token", "effect_token", "cue").rows():
        if stated or cue is None:
            yield (id, cause), (id, effect)


def between_clauses(inputs: Inputs) -> Links:
    for document in inputs.documents:
        previous = None
        for sentence in document.sentences:
            clauses = find_clauses(sentence)
            for pair in clause_pairs(previous, clauses):
                verdict = classify(pair_features(pair), shipped_weights())
                if verdict and verdict.relation == "cause":
                    anchor, dependent = ((each.sentence.id, each.verb.i) for each in (pair.anchor, pair.dependent))
                    yield (anchor, dependent) if verdict.backward else (dependent, anchor)
            previous = clauses


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    told = [story for story in stories(bench.data / "gold/events", TEST_TOPICS, ("causes",)) if story.causes]
    gold = {link for story in told for link in gold_links(story)}
    near = {(cause, effect) for cause, effect in gold if cause[0] == effect[0]}
    methods: dict[str, Callable[[Inputs], Links]] = {
        "`causes`": stored,
        "of those, inferred without a cue": lambda inputs: stored(inputs, stated=False),
        "coherence classifier": between_clauses,
    }
    rows = []
    for name, method in methods.items():
        found = {link for story in told for link in method(story.inputs) if story.annotated.issuperset(link)}
        right = len(found & gold)
        shares = (right / max(len(found), 1), right / len(gold), len(found & near) / len(near))
        rows.append([name, len(found), right, *(f"{share:.2f}" for share in shares)])
    header = ["method", "found", "right", "precision", f"recall of {len(gold)}", f"of the {len(near)} in one sentence"]
    yield "causes", markdown(header, rows)

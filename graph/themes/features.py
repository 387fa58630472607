"""The features F1 to F8 of a candidate theme (Table II). Logarithms are to base 10, as in Table III."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

import polars as pl

from themeflow.etl.stage import Inputs
from themeflow.sql import typed_frame

_ROLES = {"ARG0": "agent", "ARG1": "patient", "ARG2": "recipient"}
_SLOTS = (*_ROLES.values(), "modifier")
_BySlot = dict[tuple[str, str], float]
FEATURES = (
    "frequency_share", "coverage", "predicate_signature",
    *(f"{slot}_signature" for slot in _SLOTS), *(f"{slot}_relation" for slot in _SLOTS), "relation_sum",
    "position", "content_signature", "frame_slots",
)  # fmt: skip
# F1 to F4 and F6, which need no topic relations, content model or frames.
PLAIN_FEATURES = (*FEATURES[:7], "position")


def frequency_share(frequency: int, all_frequencies: int) -> float:
    """F1."""
    return frequency / all_frequencies


def coverage(frequency: int, themes: int, themes_with_predicate: int) -> float:
    """F2."""
    return frequency * math.log10(themes / themes_with_predicate)


def position(places: list[int], document_length: float) -> float:
    """F6, from the places of the theme's sentences, counted from 1."""
    return sum(places) / len(places) / document_length


def content_signature(states: Iterable[int], sizes: Mapping[int, int]) -> float:
    """F7, from the state of each of the theme's sentences and the number of sentences in every state."""
    counts = Counter(states)
    if not counts:
        return 0.0
    _, share = max((count, count / sizes[state]) for state, count in counts.items())
    return share * math.log10(len(sizes) / len(counts))


def plain_features(inputs: Inputs) -> pl.DataFrame:
    """`theme_id` and `PLAIN_FEATURES`, in the order of `theme_clusters`.

    A tree needs vectors of one length, so a role with several arguments takes their greatest weight.
    """
    themes = inputs["theme_clusters"].select("theme_id", "predicate", "frequency").rows()
    weights = dict(inputs["signatures"].filter(pl.col("length") == 1).select("term", "weight").iter_rows())
    places = dict(inputs["sentences"].select("sentence_id", pl.col("position") + 1).iter_rows())
    sentences = _sentences(inputs)
    with_predicate = Counter(predicate for _, predicate, _ in themes)
    total, length = len(inputs["theme_members"]), len(places) / len(inputs["documents"])
    signature: _BySlot = {}
    for theme_id, role, lemma in inputs["theme_arguments"].select("theme_id", "role", "lemma").iter_rows():
        if lemma in weights:
            key = theme_id, _ROLES.get(role, "modifier")
            signature[key] = max(signature.get(key, 0.0), weights[lemma])
    rows = [
        (
            theme_id,
            frequency_share(frequency, total),
            coverage(frequency, len(themes), with_predicate[predicate]),
            weights.get(predicate.partition(" ")[0], 0.0),
            *[signature.get((theme_id, slot), 0.0) for slot in _SLOTS],
            position([places[each] for each in sentences[theme_id]], length),
        )
        for theme_id, predicate, frequency in themes
    ]
    return _frame(PLAIN_FEATURES, rows)


def theme_features(inputs: Inputs) -> pl.DataFrame:
    """`theme_id` and `FEATURES`, in the order of `theme_clusters`."""
    states = dict(inputs["content_states"].select("sentence_id", "state").iter_rows())
    sizes, sentences = Counter(states.values()), _sentences(inputs)
    relation, relations, slots = _argument_evidence(inputs)
    rows = [
        (
            theme_id,
            *[relation.get((theme_id, slot), 0.0) for slot in _SLOTS],
            math.fsum(relations.get(theme_id, {}).values()),
            content_signature([states[each] for each in sentences[theme_id] if each in states], sizes),
            float(len(slots.get(theme_id, ()))),
        )
        for theme_id in inputs["theme_clusters"]["theme_id"]
    ]
    others = _frame([name for name in FEATURES if name not in PLAIN_FEATURES], rows)
    return inputs.shared(plain_features).hstack(others.drop("theme_id")).select("theme_id", *FEATURES)


def _sentences(inputs: Inputs) -> dict[str, set[str]]:
    sentences = defaultdict(set)
    for theme_id, sentence_id in inputs["theme_members"].select("theme_id", "sentence_id").iter_rows():
        sentences[theme_id].add(sentence_id)
    return sentences


def _frame(names: Sequence[str], rows: Iterable[Sequence[object]]) -> pl.DataFrame:
    schema = pl.Schema({"theme_id": pl.String()} | dict.fromkeys(names, pl.Float64()))
    return typed_frame(schema, rows).with_columns(pl.col(names).round(9))


def _argument_evidence(
    inputs: Inputs,
) -> tuple[_BySlot, dict[str, dict[int, float]], dict[str, set[tuple[str, str]]]]:
    """F5 by theme and role, each theme's topic relations by rank, and the frame slots that it fills (F8)."""
    verbs = dict(inputs["theme_members"].select("predicate_id", "token").iter_rows())
    instances = {}
    found = inputs["relation_instances"].sort("rank", descending=True)
    for sentence_id, a, b, rank, weight in found.select(
        "sentence_id", "head_token", "dependent_token", "rank", "weight"
    ).iter_rows():
        instances[sentence_id, a, b] = instances[sentence_id, b, a] = rank, weight
    fills = defaultdict(list)
    for sentence_id, head, frame, slot in inputs["frame_fills"].select("sentence_id", "head", "frame", "slot").rows():
        fills[sentence_id, head].append((frame, slot))
    relation: _BySlot = {}
    relations: dict[str, dict[int, float]] = defaultdict(dict)
    slots: dict[str, set[tuple[str, str]]] = defaultdict(set)
    columns = ("theme_id", "role", "predicate_id", "sentence_id", "head")
    for theme_id, role, predicate_id, sentence_id, head in inputs["theme_arguments"].select(columns).rows():
        key = theme_id, _ROLES.get(role, "modifier")
        if instance := instances.get((sentence_id, verbs[predicate_id], head)):
            rank, weight = instance
            relation[key] = max(relation.get(key, 0.0), weight)
            relations[theme_id][rank] = weight
        if (sentence_id, head) in fills:
            slots[theme_id].update(fills[sentence_id, head])
    return relation, relations, slots

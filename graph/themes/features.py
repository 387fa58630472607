"""The features F1 to F8 of a candidate theme (Table II). Logarithms are to base 10, as in Table III."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

import polars as pl

from themeflow.etl.stage import Inputs
from themeflow.sql import typed_frame

_ROLES = {"ARG0": "agent", "ARG1": "patient", "ARG2": "recipient"}
_SLOTS = (*_ROLES.values(), "modifier")
FEATURES = (
    "frequency_share", "coverage", "predicate_signature",
    *(f"{slot}_signature" for slot in _SLOTS), *(f"{slot}_relation" for slot in _SLOTS), "relation_sum",
    "position", "content_signature", "frame_slots",
)  # fmt: skip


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


def theme_features(inputs: Inputs) -> pl.DataFrame:
    """`theme_id` and `FEATURES`, in the order of `theme_clusters`."""
    themes = inputs["theme_clusters"].select("theme_id", "predicate", "frequency").rows()
    weights = dict(inputs["signatures"].filter(pl.col("length") == 1).select("term", "weight").iter_rows())
    places = dict(inputs["sentences"].select("sentence_id", pl.col("position") + 1).iter_rows())
    states = dict(inputs["content_states"].select("sentence_id", "state").iter_rows())
    sizes = Counter(states.values())
    sentences = defaultdict(set)
    for theme_id, sentence_id in inputs["theme_members"].select("theme_id", "sentence_id").iter_rows():
        sentences[theme_id].add(sentence_id)
    with_predicate = Counter(predicate for _, predicate, _ in themes)
    total, length = len(inputs["theme_members"]), len(places) / len(inputs["documents"])
    signature, relation, relations, slots = _argument_evidence(inputs, weights)
    rows = [
        (
            theme_id,
            frequency_share(frequency, total),
            coverage(frequency, len(themes), with_predicate[predicate]),
            weights.get(predicate.partition(" ")[0], 0.0),
            *[signature.get((theme_id, slot), 0.0) for slot in _SLOTS],
            *[relation.get((theme_id, slot), 0.0) for slot in _SLOTS],
            math.fsum(relations.get(theme_id, {}).values()),
            position([places[each] for each in sentences[theme_id]], length),
            content_signature([states[each] for each in sentences[theme_id] if each in states], sizes),
            float(len(slots.get(theme_id, ()))),
        )
        for theme_id, predicate, frequency in themes
    ]
    schema = pl.Schema({"theme_id": pl.String()} | dict.fromkeys(FEATURES, pl.Float64()))
    return typed_frame(schema, rows).with_columns(pl.col(FEATURES).round(9))


_BySlot = dict[tuple[str, str], float]


def _argument_evidence(
    inputs: Inputs, weights: dict[str, float]
) -> tuple[_BySlot, _BySlot, dict[str, dict[int, float]], dict[str, set[tuple[str, str]]]]:
    """F4 and F5 by theme and role, each theme's topic relations by rank, and the frame slots that it fills (F8).

    A tree needs vectors of one length, so a role with several arguments takes their greatest weight.
    """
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
    signature: _BySlot = {}
    relation: _BySlot = {}
    relations: dict[str, dict[int, float]] = defaultdict(dict)
    slots: dict[str, set[tuple[str, str]]] = defaultdict(set)
    columns = ("theme_id", "role", "predicate_id", "sentence_id", "head", "lemma")
    for theme_id, role, predicate_id, sentence_id, head, lemma in inputs["theme_arguments"].select(columns).rows():
        key = theme_id, _ROLES.get(role, "modifier")
        if lemma in weights:
            signature[key] = max(signature.get(key, 0.0), weights[lemma])
        if instance := instances.get((sentence_id, verbs[predicate_id], head)):
            rank, weight = instance
            relation[key] = max(relation.get(key, 0.0), weight)
            relations[theme_id][rank] = weight
        if (sentence_id, head) in fills:
            slots[theme_id].update(fills[sentence_id, head])
    return signature, relation, relations, slots

"""The features F1 to F8 of a candidate theme (Table II). Logarithms are to base 10, as in Table III."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import polars as pl

from themeflow.etl.stage import Inputs
from themeflow.etl.topics.concepts.words import Floats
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


def frequency_share(frequency: Floats, all_frequencies: int) -> Floats:
    """F1."""
    return frequency / all_frequencies


def coverage(frequency: Floats, themes: int, themes_with_predicate: Floats) -> Floats:
    """F2."""
    return frequency * np.log10(themes / themes_with_predicate)


def position(mean_place: Floats, document_length: float) -> Floats:
    """F6, from the places of the theme's sentences, counted from 1."""
    return mean_place / document_length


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
    weights = inputs["signatures"].lazy().filter(length=1).select(lemma="term", weight="weight")
    members = inputs.select("theme_members", "theme_id", "sentence_id")
    sentences = inputs.select("sentences", "sentence_id", "position")
    places = members.lazy().unique().join(sentences.lazy(), "sentence_id")
    roles = [*(pl.col("role") == role for role in _ROLES), ~pl.col("role").is_in(list(_ROLES))]
    heaviest = (
        pl.col("weight").filter(own).max().alias(f"{slot}_signature") for slot, own in zip(_SLOTS, roles, strict=True)
    )
    arguments = inputs.select("theme_arguments", "theme_id", "role", "lemma").lazy().join(weights, "lemma")
    themes = (
        inputs.select("theme_clusters", "theme_id", "predicate", "frequency")
        .lazy()
        .with_columns(alike=pl.len().over("predicate"), lemma=pl.col("predicate").str.split(" ").list.first())
        .join(weights.rename({"weight": "predicate_signature"}), "lemma", "left", maintain_order="left")
        .join(arguments.group_by("theme_id").agg(heaviest), "theme_id", "left", maintain_order="left")
        .join(
            places.group_by("theme_id").agg(place=(pl.col("position") + 1).mean()),
            "theme_id",
            "left",
            maintain_order="left",
        )
        .collect(engine="in-memory")
    )
    frequency, alike, place = (themes[name].to_numpy() for name in ("frequency", "alike", "place"))
    return themes.with_columns(
        frequency_share=frequency_share(frequency, members.height),
        coverage=coverage(frequency, themes.height, alike),
        position=position(place, sentences.height / len(inputs.documents)),
    ).select("theme_id", pl.col(PLAIN_FEATURES).fill_null(0).round(9))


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

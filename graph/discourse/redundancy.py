"""G-FLOW's redundancy (section 4.3): sentences with the same relational tuple, or with much the same words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, product

import polars as pl

from themeflow.etl import wordnet
from themeflow.etl.language.verbs import EMPTY_VERBS
from themeflow.etl.stage import Inputs
from themeflow.graph.discourse.bounds import Scope
from themeflow.graph.discourse.postings import Postings
from themeflow.graph.discourse.profiles import Profile
from themeflow.graph.discourse.wording import repeats_wording

_PARAPHRASE_SHARE = 0.3
_SENSES = 2  # rarer senses make nearly all verbs synonyms


@dataclass(frozen=True)
class Redundancy:
    """For each row, the rows that repeat any of it, and those close enough to stand in for it, closest first."""

    repeats: list[set[int]]
    paraphrases: list[list[int]]


def find_redundancy(inputs: Inputs, scope: Scope) -> Redundancy:
    profiles = scope.profiles
    tuples = gflow_tuples(inputs, profiles)
    by_tuple = Postings(scope, lambda profile: tuples[profile.row])
    by_word = Postings(scope, lambda profile: profile.words)
    found = Redundancy([set() for _ in profiles], [])
    for profile in profiles:
        row, words = profile.row, profile.words
        same_tuple = {other for other in by_tuple.near_any(tuples[row], row) if _same_time(profile, profiles[other])}
        hits = Counter(chain.from_iterable(by_word.near(words, row)))
        least = min(len(words), 3)
        ranked = []
        for other in same_tuple.union([other for other, count in hits.items() if count >= least and other != row]):
            other_words = profiles[other].words
            shared, shorter = len(words & other_words), min(len(words), len(other_words))
            if other in same_tuple or repeats_wording(shared, shorter):
                ranked.append((-shared / max(len(words), len(other_words), 1), other))
        ranked = sorted(ranked)[: scope.reach[row].repeats]
        for _, other in ranked:
            found.repeats[row].add(other)
            found.repeats[other].add(row)
        found.paraphrases.append([other for share, other in ranked if -share >= _PARAPHRASE_SHARE])
    return found


def _same_time(a: Profile, b: Profile) -> bool:
    return a.day is None or b.day is None or abs(a.day - b.day) <= 1


def gflow_tuples(inputs: Inputs, profiles: Sequence[Profile]) -> dict[int, set[tuple[object, ...]]]:
    """Each tuple as keys of (verb sense, polarity, role, argument sense), so that synonymous tuples share a key."""
    by_id = {profile.sentence.id: profile for profile in profiles}
    verbs = inputs["predicates"].select("predicate_id", "negated", verb="lemma")
    core = inputs["arguments"].filter(pl.col("role").is_in(["ARG0", "ARG1", "ARG2"])).join(verbs, on="predicate_id")
    tuples: dict[int, set[tuple[object, ...]]] = defaultdict(set)
    for sentence_id, verb, negated, role, head in core.select("sentence_id", "verb", "negated", "role", "head").rows():
        if verb not in EMPTY_VERBS and (profile := by_id.get(sentence_id)):
            meanings = (verb, *wordnet.senses(verb, "VERB")[:_SENSES])
            tuples[profile.row].update(product(meanings, [negated], [role], _meanings(profile, head)))
    return tuples


def _meanings(profile: Profile, head: int) -> Iterator[str | int]:
    token = profile.sentence.tokens[head]
    if head in profile.entity_at:
        yield profile.entity_at[head]
    elif token.pos in ("NOUN", "PROPN", "NUM"):
        yield token.lemma
        yield from wordnet.senses(token.lemma, "NOUN")[:_SENSES]

"""Step 2 of theme discovery: cluster the structures that paraphrase one another and agree in their arguments.

Structures are taken from the articles' leads downwards, and each meets only a few clusters, found by an index, so the
time is linear. Clusters err on the side of splitting.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import chain, product

from themeflow.etl.language.verbs import EMPTY_VERBS
from themeflow.graph.themes.paraphrase import ParaphraseModel, common_senses, conflicts
from themeflow.graph.themes.propositions import Proposition

# Below a half, since the weak labels call many true paraphrases in unlike sentences false.
LIKELY = 0.3


@dataclass(frozen=True)
class Limits:
    """A structure is compared with so many `exemplars` of so many `candidates`; a `block` lists so many clusters."""

    exemplars: int = 4
    candidates: int = 6
    block: int = 30


LIMITS = Limits()


def cluster(
    propositions: list[Proposition], model: ParaphraseModel, limits: Limits = LIMITS
) -> list[list[Proposition]]:
    """Each structure joins the cluster that it most likely paraphrases, or founds one. Leads go first.

    It meets only the clusters that share a block with it, so the work is linear in the collection.
    """
    partners = defaultdict(list)
    for first, second in sorted(model.synonyms):
        partners[second].append(first)
    uses = Counter(chain.from_iterable(each.words for each in propositions if each.substantive))
    lone = frozenset(word for word, count in uses.items() if count == 1)
    clusters: list[list[Proposition]] = []
    blocks: dict[tuple[object, ...], tuple[int, ...]] = {}
    for proposition in sorted(propositions, key=lambda each: each.sentence.position):
        keys = block_keys(proposition, partners[proposition.event], lone) if proposition.substantive else []
        listed = [blocks.get(key, ()) for key in keys]
        number = len(clusters)
        if any(listed):
            votes = Counter(chain.from_iterable(listed))
            candidates = sorted(sorted(votes), key=votes.__getitem__, reverse=True)[: limits.candidates]
            fit, chosen = max([(_fit(proposition, clusters[n][: limits.exemplars], model), -n) for n in candidates])
            number = -chosen if fit >= LIKELY else number
        if number == len(clusters):
            clusters.append([])
        clusters[number].append(proposition)
        for key, block in zip(keys, listed, strict=True):
            if len(block) < limits.block and number not in block:
                blocks[key] = (*block, number)
    return clusters


def block_keys(
    proposition: Proposition, synonyms: list[str], lone: frozenset[str] = frozenset()
) -> list[tuple[object, ...]]:
    """Paraphrases share a word and a sense of the predicate, or else their participants.

    Sharing a verb such as "be" or "have" says nothing, so those need two participants. `lone` words are
    in no other structure, and need no key.
    """
    keys: list[tuple[object, ...]] = []
    if proposition.event not in EMPTY_VERBS:
        keys += product((proposition.event, *synonyms, *common_senses(proposition.event)), proposition.words - lone)
        if "ARG1" in proposition.core:
            keys.append((proposition.core["ARG1"].lemma,))
    if len(proposition.core) > 1:
        keys.append(("participants", *sorted([each.entity or each.lemma for each in proposition.core.values()])))
    return keys


def _fit(proposition: Proposition, exemplars: list[Proposition], model: ParaphraseModel) -> float:
    """The mean probability of paraphrase with a cluster's first members, or 0 if it is at odds with most of them."""
    if proposition.negated != exemplars[0].negated or not model.interchangeable(proposition.event, exemplars[0].event):
        return 0.0
    if 2 * sum(conflicts(proposition, member) > 0 for member in exemplars) > len(exemplars):
        return 0.0
    return round(sum(model.probability(proposition, member) for member in exemplars) / len(exemplars), 9)

"""The five indicators that one sentence can follow another (sections 3.1 to 3.5), and what each sentence needs."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from themeflow.graph.discourse.deverbal import verbs_of
from themeflow.graph.discourse.postings import Postings
from themeflow.graph.discourse.profiles import Profile, Reference
from themeflow.graph.discourse.redundancy import Redundancy

INDICATORS = ("deverbal", "continuation", "marker", "inferred", "coreference")
# The most edges into a sentence: by continuation, for each reference, and through each sentence's paraphrases.
_MOST_CONTINUED = 60
_MOST_ANTECEDENTS = 12
_MOST_PARAPHRASES = 4


@dataclass(slots=True)
class Evidence:
    """Why an edge exists, and which of its target's needs its source supplies."""

    indicators: set[str] = field(default_factory=set)
    fulfils: set[str] = field(default_factory=set)


class Linker:
    """Finds `edges`, by (source row, target row), and the `needs` of each row.

    A need that an edge does not fulfil is a negative edge (section 3.6).
    """

    def __init__(self, profiles: Sequence[Profile], redundancy: Redundancy) -> None:
        self.edges: dict[tuple[int, int], Evidence] = defaultdict(Evidence)
        self.needs: list[set[str]] = [set() for _ in profiles]
        self._profiles = profiles
        self._redundancy = redundancy
        self._by_verb = Postings(profiles, lambda profile: profile.verbs)
        self._by_noun = Postings(profiles, lambda profile: profile.nouns)
        self._by_entity = Postings(profiles, lambda profile: profile.entities)
        by_word = Postings(profiles, lambda profile: profile.words)
        words = {word for profile in profiles for word in profile.words}
        # Whole numbers add up alike in any order, so ranks do not depend on the hash seed.
        self._rarity = {word: round(100 * math.log(1 + len(profiles) / by_word.count(word))) for word in words}
        for target in profiles:
            self._link_marker(target)
            for reference in target.references:
                self._link_antecedents(target, reference)
        self._infer()
        for target in profiles:
            self._link_deverbal(target)
            self._link_continuation(target)

    def _add(self, source: int, target: int, indicator: str, *fulfils: str) -> None:
        evidence = self.edges[source, target]
        evidence.indicators.add(indicator)
        evidence.fulfils.update(fulfils)

    def _closest(self, rows: Iterable[int], target: Profile, most: int) -> list[int]:
        """Those that may come before the target and have most to do with it, without merely repeating it."""
        repeats = self._redundancy.repeats[target.row]
        fitting = [row for row in rows if row not in repeats and _may_precede(self._profiles[row], target)]
        if len(fitting) <= most:
            return fitting

        def distance(row: int) -> tuple[int, int, int]:
            source = self._profiles[row]
            shared = sum(map(self._rarity.__getitem__, source.words & target.words))
            # An article's opening sentences are written to be followed by anything on their subject.
            return -shared * (2 if source.sentence.position < 2 else 1), source.sentence.position, row

        return sorted(fitting, key=distance)[:most]

    def _link_marker(self, target: Profile) -> None:
        if target.marker:
            need = f"marker:{target.marker}"
            self.needs[target.row].add(need)
            if target.previous is not None:
                self._add(target.previous, target.row, "marker", need)

    def _link_antecedents(self, target: Profile, reference: Reference) -> None:
        need = f"{reference.kind}:{reference.referent}"
        self.needs[target.row].add(need)
        rows = self._by_entity.near_any([reference.referent], target.row)
        rows = {row for row in rows if reference.referent in self._profiles[row].named}
        if reference.kind != "name":
            # "He" or "the company" is read as the subject of the sentence before.
            rows = {row for row in rows if reference.referent in self._profiles[row].subjects}
        else:
            # A bare surname is explained by the full name, which is a sentence that lacks this need.
            rows = {row for row in rows if not _has_reference(self._profiles[row], reference)}
        sources = self._closest(rows, target, _MOST_ANTECEDENTS)
        if reference.antecedent is not None and (reference.kind != "name" or self._mentions(reference)):
            sources.append(reference.antecedent)
        for source in sources:
            self._add(source, target.row, "coreference", need)

    def _mentions(self, reference: Reference) -> bool:
        return reference.antecedent is not None and reference.referent in self._profiles[reference.antecedent].named

    def _infer(self) -> None:
        """Carry each link between neighbours in an article over to paraphrases of either end."""
        paraphrases, repeats = self._redundancy.paraphrases, self._redundancy.repeats
        adjacent = [(s, t, set(e.fulfils)) for (s, t), e in self.edges.items() if self._profiles[t].previous == s]
        for source, target, fulfils in adjacent:
            carried = [(other, target) for other in paraphrases[source][:_MOST_PARAPHRASES]]
            carried += [(source, other) for other in paraphrases[target][:_MOST_PARAPHRASES]]
            for start, end in carried:
                if start != end and start not in repeats[end]:
                    met = (need for need in fulfils & self.needs[end] if self._supplies(start, source, need))
                    self._add(start, end, "inferred", *met)

    def _supplies(self, paraphrase: int, original: int, need: str) -> bool:
        """A paraphrase may leave out the very name that made the original an antecedent."""
        referent = need.partition(":")[2]
        return referent not in self._profiles[original].entities or referent in self._profiles[paraphrase].named

    def _link_deverbal(self, target: Profile) -> None:
        for noun in target.referring_nouns:
            told = self._by_verb.near_any(verbs_of(noun), target.row)
            sources = self._closest(self._related(told, target) or told, target, _MOST_ANTECEDENTS)
            if sources:
                self.needs[target.row].add(f"event:{noun}")
            for source in sources:
                self._add(source, target.row, "deverbal", f"event:{noun}")

    def _link_continuation(self, target: Profile) -> None:
        alike = self._by_verb.near_any(target.verbs, target.row)
        alike |= self._by_noun.near_any(target.nouns, target.row)
        rows = self._by_entity.near_any(target.entities, target.row) | self._related(alike, target, 2)
        for row in self._closest(rows, target, _MOST_CONTINUED):
            # A sentence that has already spoken of "the attack" explains it as well as the verb does.
            known = (f"event:{noun}" for noun in target.referring_nouns & self._profiles[row].nouns)
            self._add(row, target.row, "continuation", *self.needs[target.row].intersection(known))

    def _related(self, rows: set[int], target: Profile, least: int = 1) -> set[int]:
        """One verb can tell two different events: keep the sentences that have more in common, or stand close."""
        return {row for row in rows if len(self._profiles[row].words & target.words) >= least or row == target.previous}


def _has_reference(profile: Profile, reference: Reference) -> bool:
    return any(own.referent == reference.referent for own in profile.references)


def _may_precede(source: Profile, target: Profile) -> bool:
    if source.day is not None and target.day is not None and source.day != target.day:
        return source.day < target.day
    return source.row < target.row or source.sentence.document_id != target.sentence.document_id

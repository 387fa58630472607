"""The five indicators that one sentence can follow another (sections 3.1 to 3.5), and what each sentence needs."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain

from themeflow.etl.language.deverbal import verbs_of
from themeflow.graph.discourse.bounds import Scope
from themeflow.graph.discourse.postings import Postings
from themeflow.graph.discourse.profiles import Profile, Reference
from themeflow.graph.discourse.redundancy import Redundancy

INDICATORS = ("deverbal", "continuation", "marker", "inferred", "coreference")
# A link is carried over to so many paraphrases of each of its ends.
_MOST_PARAPHRASES = 4


class Linker:
    """Finds the `needs` of each row, and the edges into it: `sources[indicator][target]` has their rows.

    `fulfils[source, target]` has the target's needs that the source supplies. A need that an edge does not
    fulfil is a negative edge (section 3.6).
    """

    def __init__(self, scope: Scope, redundancy: Redundancy) -> None:
        self._profiles = profiles = scope.profiles
        self.sources: dict[str, list[set[int]]] = {name: [set() for _ in profiles] for name in INDICATORS}
        self.fulfils: dict[tuple[int, int], set[str]] = defaultdict(set)
        self.needs: list[set[str]] = [set() for _ in profiles]
        self._reach = scope.reach
        self._redundancy = redundancy
        self._by_verb = Postings(scope, lambda profile: profile.verbs)
        self._by_noun = Postings(scope, lambda profile: profile.nouns)
        self._by_entity = Postings(scope, lambda profile: profile.entities)
        counts = Counter(chain.from_iterable(profile.words for profile in profiles))
        # Whole numbers add up alike in any order, so ranks do not depend on the hash seed.
        self._rarity = {word: round(100 * math.log(1 + len(profiles) / count)) for word, count in counts.items()}
        for target in profiles:
            self._link_marker(target)
            for reference in target.references:
                self._link_antecedents(target, reference)
        self._infer()
        for target in profiles:
            self._link_deverbal(target)
            self._link_continuation(target)

    def _add(self, source: int, target: int, indicator: str, *fulfils: str) -> None:
        self.sources[indicator][target].add(source)
        if fulfils:
            self.fulfils[source, target].update(fulfils)

    def _closest(self, rows: set[int], target: Profile, most: int) -> list[int]:
        """Those that may come before the target and have most to do with it, without merely repeating it."""
        profiles = self._profiles
        fitting = [row for row in rows - self._redundancy.repeats[target.row] if _may_precede(profiles[row], target)]
        if len(fitting) <= most:
            return fitting

        def distance(row: int) -> tuple[int, int, int]:
            source = profiles[row]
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
        sources = self._closest(rows, target, self._reach[target.row].antecedents)
        if reference.antecedent is not None and (reference.kind != "name" or self._mentions(reference)):
            sources.append(reference.antecedent)
        for source in sources:
            self._add(source, target.row, "coreference", need)

    def _mentions(self, reference: Reference) -> bool:
        return reference.antecedent is not None and reference.referent in self._profiles[reference.antecedent].named

    def _infer(self) -> None:
        """Carry each link between neighbours in an article over to paraphrases of either end."""
        paraphrases, repeats = self._redundancy.paraphrases, self._redundancy.repeats
        adjacent = [
            (each.previous, each.row, set(self.fulfils.get((each.previous, each.row), ())))
            for each in self._profiles
            if each.previous is not None and any(each.previous in found[each.row] for found in self.sources.values())
        ]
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
            sources = self._closest(self._related(told, target) or told, target, self._reach[target.row].antecedents)
            if sources:
                self.needs[target.row].add(f"event:{noun}")
            for source in sources:
                self._add(source, target.row, "deverbal", f"event:{noun}")

    def _link_continuation(self, target: Profile) -> None:
        alike = self._by_verb.near_any(target.verbs, target.row)
        alike |= self._by_noun.near_any(target.nouns, target.row)
        rows = self._by_entity.near_any(target.entities, target.row)
        rows |= self._related(alike - rows, target, 2)
        sources = self._closest(rows, target, self._reach[target.row].continued)
        self.sources["continuation"][target.row].update(sources)
        for noun in target.referring_nouns:
            # A sentence that has already spoken of "the attack" explains it as well as the verb does.
            if (need := f"event:{noun}") in self.needs[target.row]:
                for row in sources:
                    if noun in self._profiles[row].nouns:
                        self.fulfils[row, target.row].add(need)

    def _related(self, rows: Iterable[int], target: Profile, least: int = 1) -> set[int]:
        """One verb can tell two different events: keep the sentences that have more in common, or stand close."""
        profiles, words, previous = self._profiles, target.words, target.previous
        return {row for row in rows if len(profiles[row].words & words) >= least or row == previous}


def _has_reference(profile: Profile, reference: Reference) -> bool:
    return any(own.referent == reference.referent for own in profile.references)


def _may_precede(source: Profile, target: Profile) -> bool:
    if source.day is not None and target.day is not None and source.day != target.day:
        return source.day < target.day
    return source.row < target.row or source.sentence.document_id != target.sentence.document_id

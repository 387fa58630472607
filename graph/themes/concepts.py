"""The theme_clusters stage, and step 3 of theme discovery: the conceptual representation of each cluster."""

from collections import Counter, defaultdict

from themeflow.etl.language.numbers import find_numbers
from themeflow.etl.language.syntax import is_verb
from themeflow.etl.stage import Frames, Inputs
from themeflow.graph.themes.clustering import cluster, shipped_scorer
from themeflow.graph.themes.labels import label, phrase
from themeflow.graph.themes.nominals import MODIFIER, POSSESSOR
from themeflow.graph.themes.predicates import is_asserted
from themeflow.graph.themes.propositions import CORE_ROLES, Participant, Proposition, propositions, same_referent
from themeflow.sql import collection_frame

_OPENERS = frozenset({"In", "At", "On", "Near", "Across", "Along", "Outside", "Throughout"})
# An argument is compared with so many of a theme's others in its role.
_GROUPS_COMPARED = 30
Appearance = tuple[Proposition, Participant]


def theme_clusters(inputs: Inputs) -> Frames:
    themes, members, arguments = [], [], []
    for found in cluster(inputs.shared(propositions), inputs.documents, shipped_scorer()):
        theme_id = found[0].id
        themes.append((theme_id, *_description(found)))
        members += [(theme_id, member.id, member.sentence.id, *_particulars(member)) for member in found]
        for number, group in enumerate(_consistent_arguments(found)):
            arguments += [
                (theme_id, number, len(group), a.role, member.id, member.sentence.id, a.head.i, a.start, a.end, a.lemma)
                for member, a in group
            ]
    return {
        "theme_clusters": collection_frame("theme_clusters", themes),
        "theme_members": collection_frame("theme_members", members),
        "theme_arguments": collection_frame("theme_arguments", arguments),
    }


def _description(members: list[Proposition]) -> tuple[object, ...]:
    predicate = _commonest([member.event for member in members])
    asserted = [member for member in members if member.kind == "verb" and is_asserted(member.verb)]
    typical = _most_typical(asserted or members, members, predicate)
    dates = [member.time.value for member in members if member.time]
    places = [(member, member.place) for member in members if member.place]
    documents = len({member.sentence.document_id for member in members})
    facts = (
        len(members),
        documents,
        typical.negated,
        typical.substantive and bool(asserted) and _is_clear(typical),
        typical.sentence.id,
    )
    return predicate, label(typical), *facts, _commonest(dates), _place(places) if places else None


def _particulars(member: Proposition) -> tuple[object, ...]:
    """Its token, and what it says itself of its participants, time, place and figures."""
    sentence = member.sentence
    taking_part = [each for each in member.participants if each.role in (*CORE_ROLES, POSSESSOR, MODIFIER)]
    nominal = [each for each in taking_part if not is_verb(each.head)]
    numbers = [
        sentence.span_text(each.start + number.opening, each.start + number.last + 1)
        for each in nominal
        for number in find_numbers(sentence.tokens[each.start : each.head.i + 1])
    ]
    return (
        member.verb.i,
        [sentence.span_text(each.start, each.end) for each in nominal],
        member.time.value if member.time else None,
        sentence.span_text(member.place.start, member.place.end) if member.place else None,
        numbers,
    )


def _place(places: list[Appearance]) -> str:
    where = _commonest([each.lemma for _, each in places])
    place = next(phrase(each, member.sentence) for member, each in places if each.lemma == where)
    return place[0].lower() + place[1:] if place.partition(" ")[0] in _OPENERS else place


def _is_clear(member: Proposition) -> bool:
    """False of "it replaces the unit" and "that is what ...", when nothing says what the pronoun stands for."""
    return not any(each.head.pos in ("PRON", "DET") and not each.words for each in member.core.values())


def _commonest(values: list[str]) -> str | None:
    """The earliest of the commonest."""
    if len(values) > 2:
        return Counter(values).most_common(1)[0][0]
    return values[0] if values else None


def _most_typical(choices: list[Proposition], members: list[Proposition], predicate: str | None) -> Proposition:
    """The member whose participants most others share; a main clause with no bare pronoun reads best."""
    if len(choices) == 1:
        return choices[0]
    support = Counter((role, each.entity or each.lemma) for member in members for role, each in member.core.items())

    def merit(member: Proposition) -> float:
        known = [each for each in member.core.values() if each.words]
        shared = sum(support[each.role, each.entity or each.lemma] for each in known) / len(members)
        plain = (member.verb.dep in ("ROOT", "ccomp")) + (member.event == predicate)
        return shared + 0.4 * len(known) + 0.3 * plain + 2 * _is_clear(member)

    return max(choices, key=merit)


def _consistent_arguments(members: list[Proposition]) -> list[list[Appearance]]:
    """The theme's arguments, each with its appearances, the most frequent first. One seen once is kept too."""
    by_role: dict[str, list[list[Appearance]]] = defaultdict(list)
    for member in members:
        for each in member.participants:
            groups = by_role[each.role]
            for group in groups[:_GROUPS_COMPARED]:
                if same_referent(group[0][1], each):
                    group.append((member, each))
                    break
            else:
                groups.append([(member, each)])
    return sorted([group for role in sorted(by_role) for group in by_role[role]], key=len, reverse=True)

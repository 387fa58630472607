"""The theme_clusters stage, and step 3 of theme discovery: the conceptual representation of each cluster."""

from collections import Counter, defaultdict

from themeflow.etl.language.numbers import find_numbers
from themeflow.etl.language.syntax import is_verb
from themeflow.etl.stage import Frames, Inputs
from themeflow.graph.themes.clustering import cluster, shipped_scorer
from themeflow.graph.themes.labels import Label, Member, label_themes
from themeflow.graph.themes.nominals import MODIFIER, POSSESSOR
from themeflow.graph.themes.phrases import phrase
from themeflow.graph.themes.propositions import CORE_ROLES, Participant, Proposition, propositions, same_referent
from themeflow.sql import collection_frame

_OPENERS = frozenset({"In", "At", "On", "Near", "Across", "Along", "Outside", "Throughout"})
_TAKING_PART = frozenset({*CORE_ROLES, POSSESSOR, MODIFIER})
# An argument is compared with so many of a theme's others in its role.
_GROUPS_COMPARED = 30
Appearance = tuple[Proposition, Participant]


def theme_clusters(inputs: Inputs) -> Frames:
    clusters = cluster(propositions(inputs), inputs.documents, shipped_scorer())
    labels = label_themes(inputs, [_labelling(found) for found in clusters])
    themes = ((found[0].id, *_description(found, label)) for found, label in zip(clusters, labels, strict=True))
    members = ((found[0].id, each.id, each.sentence.id, *_particulars(each)) for found in clusters for each in found)
    arguments = (
        (found[0].id, number, len(group), a.role, member.id, member.sentence.id, a.head.i, a.start, a.end, a.lemma)
        for found in clusters
        for number, group in enumerate(_consistent_arguments(found))
        for member, a in group
    )
    return {
        "theme_clusters": collection_frame("theme_clusters", themes),
        "theme_members": collection_frame("theme_members", members),
        "theme_arguments": collection_frame("theme_arguments", arguments),
    }


def _labelling(members: list[Proposition]) -> list[Member]:
    """A theme is labelled if any of its mentions states something."""
    stating = any(member.substantive for member in members)
    return [(member.sentence, member.verb) for member in members] if stating else []


def _description(members: list[Proposition], label: Label | None) -> tuple[object, ...]:
    """Beside a label that only mentions the theme, its time and place would be taken for the label's."""
    predicate = _commonest([member.event for member in members])
    counts = len(members), len({member.sentence.document_id for member in members})
    dated = members if label is None or label.direct else []
    places = [(member, member.place) for member in dated if member.place]
    grounding = _commonest([member.time.value for member in dated if member.time]), _place(places) if places else None
    if label is None:
        return predicate, predicate, *counts, members[0].negated, False, members[0].sentence.id, *grounding, None, None
    source = next(member for member in members if member.verb is label.word)
    stance = label.status, label.speaker
    return predicate, label.text, *counts, source.negated, True, source.sentence.id, *grounding, *stance


def _particulars(member: Proposition) -> tuple[object, ...]:
    """Its token, and what it says itself of its participants, time, place and figures."""
    sentence = member.sentence
    nominal = [each for each in member.participants if each.role in _TAKING_PART and not is_verb(each.head)]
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


def _commonest(values: list[str]) -> str | None:
    """The earliest of the commonest."""
    if len(values) > 2:
        return Counter(values).most_common(1)[0][0]
    return values[0] if values else None


def _consistent_arguments(members: list[Proposition]) -> list[list[Appearance]]:
    """The theme's arguments, each with its appearances, the most frequent first. One seen once is kept too."""
    if len(members) == 1 and len(members[0].participants) < 2:
        return [[(members[0], each)] for each in members[0].participants]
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

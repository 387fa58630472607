"""The figures of one article, each with the place, time and event that its clause gives it."""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from themeflow.etl.annotate.figures.kinds import Counted, counted_by
from themeflow.etl.language.clauses import NOUN_SUBJECTS
from themeflow.etl.language.dates.words import word_class
from themeflow.etl.language.entities import TIME_TYPES
from themeflow.etl.language.numbers import Number, find_numbers
from themeflow.etl.language.syntax import MODIFYING, Document, Sentence, Token
from themeflow.etl.language.word_lists import by_word, word_set

# For each sentence: the first token, the unit and the last day of each of its time expressions.
Times = Mapping[str, Sequence[tuple[int, str, datetime.date]]]

_CLAUSES = word_set("advcl relcl ccomp conj parataxis acl")
_AFTER = word_set("after following since")
_SPANS = word_set("day week month year")
_FORMER = word_set("initially initial originally previously previous earlier")
_FORECAST = word_set("could may might would expect fear predict likely")
_LOWERED = word_set("revise lower down downward fall drop reduce correct twice")
_WARS = word_set("war conflict insurgency uprising intifada rebellion")
_COMPASS = word_set("northern southern eastern western")
_STORMS = word_set("hurricane typhoon cyclone")
_CAUSES = by_word(
    blast="bomb bombing bomber blast explosion explode",
    fighting="clash fighting battle gunbattle firefight",
    weather="storm flood flooding hurricane typhoon cyclone tornado blizzard",
)
_LONG_AGO = datetime.timedelta(days=20)


@dataclass(frozen=True, slots=True, eq=False)
class Figure:
    """`setting` is a year or "war" for a figure from before the story or from its background, and otherwise ''.

    `place` is the nearest in its clause, and `around` has those of its sentence and of its article's first.
    """

    sentence: Sentence
    date: datetime.date | None
    number: Number
    counted: Counted
    stance: str
    lowered: bool
    setting: str
    storm: str
    causes: frozenset[str]
    day: datetime.date | None
    place: str
    around: frozenset[str]


def read_figures(document: Document, times: Times, began: datetime.date | None) -> Iterator[Figure]:
    """`began` is the date of the story's first article."""
    for sentence in document.sentences:
        tokens = sentence.tokens
        for number in find_numbers(tokens):
            if (counted := counted_by(tokens, number)) is None:
                continue
            anchor = tokens[number.last]
            clause = sorted(_clause(anchor), key=lambda token: (abs(token.i - anchor.i), token.i))
            if any(token.dep == "neg" and token.head in list(anchor.ancestors())[:2] for token in clause):
                continue
            own = {token.i for token in clause} & _same_time(anchor, tokens)
            dated = [
                (unit, day) for i, unit, day in times.get(sentence.id, ()) if i in own and not _is_limit(tokens, i)
            ]
            places = (_place(tokens, token) for token in clause)
            lead = document.sentences[0].tokens
            yield Figure(
                sentence,
                document.date,
                number,
                counted,
                _stance(tokens, number, clause),
                counted.running and any(token.lemma in _LOWERED for token in tokens),
                _setting(clause, dated, anchor, began),
                next((t.head.text for t in clause if t.lower in _STORMS and t.head and t.dep == "compound"), ""),
                _causes(clause) or _causes(tokens),
                None
                if counted.running or "bodies" in (token.lower for token in clause)
                else next((day for unit, day in dated if unit == "day"), None),
                next(filter(None, places), ""),
                frozenset(filter(None, (_place(some, token) for some in (tokens, lead) for token in some))),
            )


def _clause(anchor: Token) -> list[Token]:
    """The number's own clause and, where that has no subject ("..., killing 12"), the one that it hangs on."""
    spine = [anchor]
    for token in anchor.ancestors():
        below = spine[-1]
        subject = below.child(*NOUN_SUBJECTS)
        if below.pos in ("VERB", "AUX") and subject and subject.tag not in ("WDT", "WP"):
            break
        # "The worst crash since 1999, when ..." and "amid a war that killed ..." are told apart from the main clause.
        if len(spine) > 1 and spine[-2].dep == "relcl" and below.dep not in NOUN_SUBJECTS:
            break
        spine.append(token)
    found = list(spine)
    for token in found:
        found.extend(
            child
            for child in token.children
            if child not in spine and not (child.dep in _CLAUSES and child.child(*NOUN_SUBJECTS, "nummod"))
        )
    top = spine[-1]
    if top.dep == "relcl" and top.head and top.child("advmod") and top.head.pos != "VERB":
        found += [top.head, *top.head.dependents("nummod", "compound")]
    return found


def _same_time(anchor: Token, tokens: Sequence[Token]) -> set[int]:
    """In "resigned on Monday, a week after the flood killed 52", Monday does not date the toll."""
    for token in anchor.ancestors():
        link = token.child("mark") or token
        if link.lower in _AFTER:
            return {word.i for word in token.subtree()}
    # The parser often misses that clause, but a span of time before "after" still marks where it starts.
    starts = [t.i for t in tokens[1 : anchor.i] if t.lower == "after" and tokens[t.i - 1].lemma in _SPANS]
    return set(range(max(starts, default=0), len(tokens)))


def _causes(tokens: Sequence[Token]) -> frozenset[str]:
    return frozenset(_CAUSES[token.lemma] for token in tokens if token.lemma in _CAUSES)


def _place(tokens: Sequence[Token], token: Token) -> str:
    """The name of the place that ends at this token."""
    if token.pos != "PROPN" or token.entity in (*TIME_TYPES, "NORP"):
        return ""
    if any(child.lower in _STORMS for child in token.children):
        return ""
    located = token.dep == "pobj" and token.head is not None and token.head.lower in ("in", "at", "near")
    if not located and (token.entity not in ("GPE", "LOC") or token.dep in MODIFYING):
        return ""
    first = token.i
    while first:
        previous = tokens[first - 1]
        joined = previous.end == tokens[first].start and "-" in (previous.text, tokens[first].text)
        if not joined and ((previous.pos, previous.dep) != ("PROPN", "compound") or previous.lower in _COMPASS):
            break
        first -= 1
    return " ".join(word.text for word in tokens[first : token.i + 1]).replace(" - ", "-")


def _stance(tokens: Sequence[Token], number: Number, clause: Sequence[Token]) -> str:
    anchor = tokens[number.last]
    before = [token.lower for token in tokens[max(number.opening - 4, 0) : number.opening]]
    if before[-1:] == ["from"] or before[-2:] in (["instead", "of"], ["rather", "than"]) or before[-1:] == ["not"]:
        return "former"
    spine = list(anchor.ancestors())
    modifiers = [child for token in spine for child in token.children if child.i < anchor.i]
    modifiers += [child for token in modifiers if token.dep == "nsubj" for child in token.children]
    revised = before[-1:] == ["to"] and any(token.lemma in _LOWERED or token.lemma == "rise" for token in spine)
    for token in modifiers:
        dating = token.lower == "earlier" and (token.children or tokens[token.i + 1].lower in ("this", "in", "on"))
        first = token.lower == "first" and token.dep == "advmod"
        near = token.head and (token.head in clause or token.head.child("ccomp") or token.head.dep == "nsubj")
        if (token.lower in _FORMER or first) and near and not dating and not revised:
            return "former"
    verbs = [token for token in spine if token in clause][:5]
    words = [*verbs, *(aux for verb in verbs for aux in verb.dependents("aux"))]
    return (
        "forecast"
        if any(t.lemma in _FORECAST and t.pos in ("VERB", "AUX") for t in words) and _bears(verbs)
        else "report"
    )


def _bears(verbs: Sequence[Token]) -> bool:
    """In "may reopen after the blast that killed 12" the modal has no bearing on the number."""
    return not any(verb.dep == "relcl" and verb.tag == "VBD" for verb in verbs)


def _setting(
    clause: Sequence[Token],
    dated: Sequence[tuple[str, datetime.date]],
    anchor: Token,
    began: datetime.date | None,
) -> str:
    for _, day in dated:
        if began and began - day > _LONG_AGO:
            return str(day.year)
    for token in clause:
        year = token is not anchor and token.entity == "DATE" and word_class(token.text) == "Y"
        if year and (began is None or int(token.text) < (began - _LONG_AGO).year):
            return token.text
    return "war" if any(token.lemma in _WARS for token in clause) else ""


def _is_limit(tokens: Sequence[Token], start: int) -> bool:
    """Times such as "by Friday", "as of Friday" and "since Monday" bound a count, and do not date an event."""
    before = [token.lower for token in tokens[max(start - 4, 0) : start]]
    opens = "since" in before and word_class(tokens[start].text) != "Y"
    return opens or before[-1:] in (["by"], ["until"], ["through"]) or before[-2:] == ["as", "of"]

"""The figures of one article, each with the place, time and event that its clause gives it."""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from themeflow.etl.annotate.figures.kinds import Counted, counted_by
from themeflow.etl.annotate.figures.scope import STORMS, place_at, place_of, scope_of
from themeflow.etl.annotate.figures.telling import is_former, is_lowered, status_of
from themeflow.etl.language.clauses import NOUN_SUBJECTS
from themeflow.etl.language.dates.words import word_class
from themeflow.etl.language.numbers import Number, numbers_of
from themeflow.etl.language.stance import stances
from themeflow.etl.language.stance.status import ALLEGED, DENIED, FUTURE, HYPOTHETICAL, QUESTION
from themeflow.etl.language.syntax import Document, Sentence, Token
from themeflow.etl.language.word_lists import by_word, word_set

# For each sentence: the first token, the unit and the last day of each of its time expressions.
Times = Mapping[str, Sequence[tuple[int, str, datetime.date]]]

_CLAUSES = word_set("advcl relcl ccomp conj parataxis acl")
_AFTER = word_set("after following since")
_SPANS = word_set("day week month year")
_PERIODS = word_set("year winter summer")
_WARS = word_set("war conflict insurgency uprising intifada rebellion")
OPENING_SENTENCES = 3
_CAUSES = by_word(
    blast="bomb bombing bomber blast explosion explode",
    fighting="clash fighting battle gunbattle firefight",
    weather="storm flood flooding hurricane typhoon cyclone tornado blizzard",
)
_LONG_AGO = datetime.timedelta(days=20)


@dataclass(frozen=True, slots=True, eq=False)
class Figure:
    """`setting` is a year, "earlier", "yearly" or "war" for a figure from the story's background, and otherwise ''.

    `place` is the nearest in its clause, and `around` has those of its sentence and of its article's first.
    `scope` is as `scope_of` gives it. A `complete` figure leaves nobody to add: "all 121 on board".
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
    scope: str
    complete: bool
    bodies: bool

    @property
    def opens(self) -> bool:
        return self.sentence.position < OPENING_SENTENCES


def storm_names(documents: Sequence[Document]) -> frozenset[str]:
    """The names that follow "Hurricane" or "Typhoon" somewhere, and may stand alone elsewhere."""
    tokens = (token for document in documents for sentence in document.sentences for token in sentence.tokens)
    heads = (token.head for token in tokens if token.lower in STORMS and token.dep == "compound")
    return frozenset(head.text for head in heads if head and head.pos == "PROPN")


def read_figures(
    document: Document, times: Times, began: datetime.date | None, storms: frozenset[str]
) -> Iterator[Figure]:
    """`began` is the date of the story's first article."""
    lead = document.sentences[0].tokens if document.sentences else []
    presented = stances(document)
    for sentence in document.sentences:
        tokens = sentence.tokens
        for number, counted in _counts(sentence):
            anchor = tokens[number.last]
            status = status_of(presented, sentence, anchor)
            if status in (DENIED, QUESTION):
                continue
            # A price that will be paid is as firm as one that was.
            forecast = status == HYPOTHETICAL or (status == FUTURE and not number.currency)
            clause = sorted(_clause(anchor), key=lambda token: (abs(token.i - anchor.i), token.i))
            if any(token.dep == "neg" and token.head in list(anchor.ancestors())[:2] for token in clause):
                continue
            own = {token.i for token in clause} & _same_time(anchor, tokens)
            dated = [
                (unit, day) for i, unit, day in times.get(sentence.id, ()) if i in own and not _is_limit(tokens, i)
            ]
            bodies = any(token.lower in ("bodies", "corpses") for token in clause) and not counted.running
            yield Figure(
                sentence,
                document.date,
                number,
                counted,
                "former" if is_former(tokens, number, clause) else "forecast" if forecast else "report",
                counted.running and is_lowered(tokens, number),
                _setting(clause, dated, anchor, began)
                or _precedent(tokens, anchor)
                or _setting_nearby(sentence, counted, dated, began),
                _storm((*clause, *tokens, *lead), storms),
                _causes(clause) or _causes(tokens),
                None if counted.running or bodies else next((day for unit, day in dated if unit == "day"), None),
                place_of(tokens, [token for token in clause if token.text not in storms]),
                frozenset(filter(None, (place_at(some, token) for some in (tokens, lead) for token in some))),
                scope_of(tokens, anchor, clause, counted.running, status == ALLEGED),
                sentence.word_at(number.opening - 1) == "all" and number.bound == "exact" and counted.kind == "dead",
                bodies,
            )


def _counts(sentence: Sentence) -> Iterator[tuple[Number, Counted]]:
    """In "35 died and another 125 were hurt" the 125 are all the hurt. In "another 12 died" they are not all."""
    kinds: set[str] = set()
    for number in numbers_of(sentence):
        if counted := counted_by(sentence.tokens, number):
            if not counted.added or (kinds and counted.kind not in kinds):
                yield number, counted
            kinds.add(counted.kind)


def _storm(tokens: Sequence[Token], names: frozenset[str]) -> str:
    """The nearest name. In a story of several, "the storms" have a toll of their own."""
    several = {"storms", *(f"{word}s" for word in STORMS)} if len(names) > 1 else ()
    return next((token.text for token in tokens if token.text in names or token.text in several), "")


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


def _setting(
    clause: Sequence[Token],
    dated: Sequence[tuple[str, datetime.date]],
    anchor: Token | None,
    began: datetime.date | None,
) -> str:
    for _, day in dated:
        if began and began - day > _LONG_AGO:
            return str(day.year)
    for token in clause:
        year = token is not anchor and token.entity == "DATE" and word_class(token.text) == "Y"
        if year and (began is None or int(token.text) < (began - _LONG_AGO).year):
            return token.text
    if any(
        t.lower == "annually" or (t.lower in ("each", "every", "per") and t.head and t.head.lemma in _PERIODS)
        for t in clause
    ):
        return "yearly"
    return "war" if any(token.lemma in _WARS for token in clause) else ""


def _precedent(tokens: Sequence[Token], anchor: Token) -> str:
    """In "the worst wreck since the Orla sank with 300 lives lost", the number is the Orla's."""
    for link in (token.child("mark") or token for token in anchor.ancestors()):
        if link.lower == "since" and any(token.tag in ("JJS", "RBS") for token in tokens[: link.i]):
            return "earlier"
    return ""


def _setting_nearby(sentence: Sentence, counted: Counted, dated: Sequence[object], began: datetime.date | None) -> str:
    """Deep in an article, a count with no date of its own takes a past year, or a war, from its whole sentence."""
    if dated or counted.running or sentence.position < OPENING_SENTENCES:
        return ""
    words = [token for token in sentence.tokens if sentence.word_at(token.i - 1) != "since"]
    if any(token.lower == "year" and sentence.word_at(token.i - 1) == "that" for token in words):
        return "earlier"
    return _setting(words, (), None, began)


def _is_limit(tokens: Sequence[Token], start: int) -> bool:
    """Times such as "by Friday", "as of Friday" and "since Monday" bound a count, and do not date an event."""
    before = [token.lower for token in tokens[max(start - 4, 0) : start]]
    opens = "since" in before and word_class(tokens[start].text) != "Y"
    return opens or before[-1:] in (["by"], ["until"], ["through"]) or before[-2:] == ["as", "of"]

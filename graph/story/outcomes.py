"""What was forecast, planned, refused or "not yet" so, and has since happened, been called off or had its day."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

from themeflow.etl import wordnet
from themeflow.etl.language.negation import modal_of
from themeflow.etl.language.word_lists import by_word, word_set
from themeflow.graph.story.forms import AGENT, CAUSE, PATIENT, SOURCE
from themeflow.graph.story.reports import Reports
from themeflow.graph.story.tellings import Change, Telling, Words, details, proper_names

# What a party does but once in a story, so that the party alone shows it to be the same event.
_ONCE = word_set(
    """resign retire quit step_down abdicate marry divorce land arrive depart take_off lift_off launch open close begin
    start end expire testify withdraw vote erupt collapse bury cremate elect inaugurate swear_in deport extradite"""
)
# Verbs that tell one event, or the ways in which one decision can go.
_ALIKE = {
    word.replace("_", " "): event
    for word, event in by_word(
        resign="resign quit step_down stand_down",
        launch="launch lift_off blast_off take_off",
        decide="approve pass adopt ratify sign veto reject",
        buy="buy acquire purchase take_over",
        hit="hit strike",
    ).items()
}
_YET = word_set("yet still immediate immediately")
_CALLING_OFF = word_set("cancel call_off postpone scrap abandon")
_HELD = word_set("hold begin start open take_place go_ahead")


def outcomes(tellings: Sequence[Telling]) -> Iterator[Change]:
    done: dict[tuple[object, object], list[Telling]] = defaultdict(list)
    coming = (each for each in tellings if is_awaited(each) or _is_scheduled(each))
    plans = [plan for plan in coming if not plan.is_vague and plan.word not in (CAUSE, SOURCE)]
    events = {"off", *(_sense(plan.word) for plan in plans)}
    for telling in tellings:
        if telling.happened and telling.token is telling.verb:
            event = "off" if telling.word in _CALLING_OFF else _sense(telling.word)
            if event in events and not telling.is_vague:
                for key in (*(party.key for party in telling.core.values()), *filter(None, [telling.when])):
                    done[event, key].append(telling)
    reports = cache(lambda event, key: Reports(done[event, key]))

    def since(plan: Telling, event: object, key: object) -> Iterator[Telling]:
        return reports(event, key).after(plan) if (event, key) in done else iter(())

    for plan in plans:
        event = _sense(plan.word)
        found = chain(
            (report for p in plan.core.values() for report in since(plan, event, p.key) if _fulfils(report, plan)),
            (report for report in since(plan, event, plan.when) if _keeps_the_day(report, plan)),
            (report for p in plan.core.values() for report in since(plan, "off", p.key) if _calls_off(report, plan)),
        )
        if report := next(found, None):
            yield Change(report.words, plan.words, "supersedes", "outcome", True)


def lapsed(tellings: Sequence[Telling]) -> Iterator[Words]:
    """What is told as coming on a day that the story has left behind, though no article says how it went."""
    last = max((telling.date for telling in tellings if telling.date), default=None)
    for plan in tellings:
        passed = plan.when and plan.date and last and plan.date <= plan.when[1] < last
        if passed and plan.status == "future" and is_awaited(plan):
            yield plan.words


def is_awaited(telling: Telling) -> bool:
    if telling.status in ("question", "opinion"):
        return False
    verb = telling.verb
    if telling.negated and telling.factual:
        near = (*verb.children, *telling.token.children)
        if telling.tense == "perfect" or any(word.lower in _YET for word in near):
            return True
    if telling.tense == "ahead":
        return telling.negated or telling.status in ("future", "hypothetical")
    return telling.status == "future" and telling.tense in ("present", "ongoing") and telling.when is not None


def _is_scheduled(telling: Telling) -> bool:
    """As in "the trial opens on Monday"."""
    day = telling.when[0] if telling.when and telling.when[0] == telling.when[1] else None
    return telling.tense == "present" and telling.factual and bool(day and telling.date and day >= telling.date)


def _keeps_the_day(report: Telling, plan: Telling) -> bool:
    """The same deed on the very day, in sentences that share a name, whatever they call its parties."""
    if plan.when is None or plan.when[0] != plan.when[1] or plan.sentence is report.sentence:
        return False
    for role, party in plan.parties.items():
        if party.named and (other := report.parties.get(role)) and other.named and other.key != party.key:
            return False
    return not proper_names(plan.sentence).isdisjoint(proper_names(report.sentence))


def _calls_off(report: Telling, plan: Telling) -> bool:
    event, off = plan.undergoer, report.undergoer
    return plan.word in _HELD and not plan.negated and bool(event and off and off.whole and off.may_be(event))


def _sense(word: str) -> object:
    """Verbs with one commonest sense are one: "wed" and "marry", "begin" and "start"."""
    return _ALIKE.get(word) or next(iter(wordnet.senses(word, "VERB")), word)


def _fulfils(report: Telling, plan: Telling) -> bool:
    if report.is_at_other_time(plan) or (plan.when and report.date and report.date < plan.when[0]):
        return False
    if modal_of(plan.verb) == "would" and not (plan.when or plan.precedes(report)):
        return False  # it may tell a habit
    shared = [role for role in plan.parties if role in report.parties]
    for role in shared:
        planned, actual = plan.parties[role], report.parties[role]
        differs = not actual.may_be(planned) or (planned.count and actual.count != planned.count)
        # "The court" may be "the Supreme Court".
        if differs and not (role == AGENT and planned.named != actual.named and plan.word == report.word):
            return False
    same = [role for role in shared if report.parties[role].may_be(plan.parties[role])]
    if not same or not _has_the_same_complement(report, plan):
        return False
    on_the_day = plan.when is not None and plan.when[0] == plan.when[1] and report.when == plan.when
    if on_the_day:
        return True
    if plan.negated and not details(plan) <= {token.lemma for token in report.sentence.tokens}:
        return False
    if len(same) > 1:
        return any(plan.parties[role].whole and report.parties[role].whole for role in same)
    party = report.parties[same[0]]
    if PATIENT in plan.heads and same != [PATIENT]:
        return False
    done_to = same == [PATIENT] and plan.heads[PATIENT].dep in ("dobj", "nsubjpass")
    if plan.negated and plan.tense != "ahead":
        return done_to or party.named
    if plan.status != "future" and not (party.named and report.is_news):
        return False
    return party.whole and (plan.word in _ONCE or (done_to and report.is_news))


def _has_the_same_complement(report: Telling, plan: Telling) -> bool:
    """To be "forced to halt" is not to be "forced to land"."""
    planned, actual = (telling.verb.child("xcomp", "oprd", "acomp") for telling in (plan, report))
    return planned is None or (actual is not None and actual.lemma == planned.lemma)

"""Developments that end a state: a release, a verdict, a death, a discovery, a reopening.

The two statements must have the same party, and the development must be news: not known when the state was told.
"""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from themeflow.etl.language.clauses import auxiliaries, is_passive, subject_of
from themeflow.etl.language.word_lists import word_set
from themeflow.graph.story.forms import CAUSE, DEAD, PATIENT, SOURCE, object_of
from themeflow.graph.story.outcomes import is_awaited
from themeflow.graph.story.parties import Party
from themeflow.graph.story.reports import Reports
from themeflow.graph.story.tellings import Change, Telling, Words, is_main


@dataclass(frozen=True, eq=False)
class Development:
    """One of `words` tells it. It ends the `states`, and follows the `events`, which stay true once past."""

    kind: str
    words: frozenset[str]
    states: frozenset[str]
    events: frozenset[str]
    of_people: bool = True


def _development(kind: str, words: str, states: str, events: str, of_people: bool = True) -> Development:
    return Development(kind, word_set(words), word_set(states), word_set(events), of_people)


_HELD = "in_custody in_captivity in_detention in_jail in_prison in_arrest in_bar in_hand captive hostage prisoner"
_SEIZED = "hold keep detain arrest seize capture kidnap abduct imprison jail"
_THREATS = "kill execute behead"
_ILL = "ill sick unconscious comatose stable critical in_coma in_condition in_care in_hospital in_support"
_UNFOUND = "missing unaccounted feared_dead"
_ACCUSED = "accuse charge indict suspect try prosecute deliberate in_trial face_charge face_trial face_count"
_PUNISHABLE = "face_year face_life face_sentence face_sentencing face_penalty face_prison face_term face_maximum"
DEVELOPMENTS = (
    _development("release", "release free pardon rescue liberate", _HELD, f"{_SEIZED} {_THREATS}"),
    _development("release", "go_home escape", _HELD, "hold keep kidnap abduct release free"),
    _development("verdict", "convict guilty", "", f"{_ACCUSED} plea"),
    _development("verdict", "acquit exonerate innocent clear pardon", "", f"{_ACCUSED} {_PUNISHABLE} plea"),
    _development("sentence", "sentence", "", f"{_ACCUSED} {_PUNISHABLE} convict guilty"),
    _development("verdict", "quash", "", f"convict guilty sentence {_PUNISHABLE}"),
    _development("death", "dead kill execute", f"{_ILL} {_HELD} {_UNFOUND}", "hospitalize treat hold"),
    _development("recovery", "discharge", _ILL, "hospitalize treat admit"),
    _development("discovery", "find rescue locate", _UNFOUND, "search trap strand vanish disappear", False),
    _development(
        "capture", "arrest capture recapture apprehend catch surrender", "in_large in_run in_loose", "search hunt want"
    ),
    _development(
        "reopening",
        "reopen resume restore restart",
        "closed shut suspended grounded down offline",
        "close shut shut_down suspend halt ground block",
        False,
    ),
    _development(
        "end",
        "end call_off lift extinguish put_out over",
        "in_effect in_force in_place in_way underway",
        "continue go_on rage burn spread begin start enter",
        False,
    ),
)
_CONCERNING = {
    word: [each for each in DEVELOPMENTS if word in each.words | each.states | each.events]
    for development in DEVELOPMENTS
    for word in development.words | development.states | development.events
}
_PENDING = word_set(f"{_ACCUSED} plea hold keep search")
_STILL = word_set("still currently now")
_DAY = datetime.timedelta(days=1)


def developments(tellings: Sequence[Telling]) -> Iterator[Change]:
    told: dict[tuple[Development, str], list[Telling]] = defaultdict(list)
    others: dict[tuple[Development, str], list[Telling]] = defaultdict(list)
    doings: dict[str, list[Telling]] = defaultdict(list)
    alleged: dict[str, list[Telling]] = defaultdict(list)
    for telling in tellings:
        if telling.word in _CONCERNING and (party := telling.undergoer):
            for development in _CONCERNING[telling.word]:
                (told if _is_report(telling, development) else others)[development, party.key].append(telling)
    for telling in tellings if told else ():
        now = _is_of_now(telling)
        if (now or _is_pressed(telling)) and (doer := _doer(telling)):
            (doings if now else alleged)[doer.key].append(telling)
    for (development, key), reports in told.items():
        believed = _believed(reports, others[development, key], development)
        states = [state for state in others[development, key] if _is_open(state, development)]
        if development.kind == "death" and any(_names_a_person(report) for report in believed):
            states += doings[key]
        elif development.kind == "end":
            states += [doing for doing in doings[key] if doing.tense == "ongoing" or _is_said_to_last(doing)]
        elif "acquit" in development.words:
            states += alleged[key]
        ended = Reports(believed)
        for state in states:
            fitting = (report for report in ended.after(state) if key[0] == "@" or _is_of_all(report, state))
            if report := next(fitting, None):
                yield Change(report.words, state.words, "supersedes", development.kind, _is_current(state, development))
                yield from (
                    Change(report.words, own, "supersedes", development.kind, True) for own in _forecasts(state)
                )


def _forecasts(state: Telling) -> Iterator[Words]:
    """What is still to be done about a state goes with it: "will put off the return of the crew that it seized"."""
    for verb in state.verb.ancestors():
        if any(aux.lower in ("will", "may", "might") for aux in verb.dependents("aux")):
            yield Words(state.sentence, verb.start, verb.end)


def _is_of_all(report: Telling, state: Telling) -> bool:
    return any(report.undergoer and report.undergoer.includes(party) for party in state.core.values())


def _names_a_person(report: Telling) -> bool:
    return bool(report.undergoer and report.undergoer.named and report.heads[PATIENT].pos == "PROPN")


def _doer(telling: Telling) -> Party | None:
    """The subject of an active verb. A burial, which is done to the dead, stands."""
    verb = telling.verb
    if verb.quoted or telling.word in (DEAD, SOURCE, CAUSE) or is_passive(verb):
        return None
    subject = subject_of(verb)
    return next((party for role, party in telling.core.items() if telling.heads[role] is subject), None)


def _is_of_now(telling: Telling) -> bool:
    """On somebody's word "was recovering" is of now, where "was writing a book when" is a memory."""
    if telling.tense != "ongoing":
        return telling.tense == "present" or telling.status == "future"
    past = any(word.tag == "VBD" for word in auxiliaries(telling.verb))
    return telling.factual and (not past or (telling.date is not None and telling.status == "reported"))


def _is_pressed(telling: Telling) -> bool:
    """Whether it is an accusation that somebody is still said to make: "prosecutors allege that"."""
    frame = telling.verb.head
    return telling.status == "alleged" and telling.verb.dep == "ccomp" and bool(frame and frame.tag in ("VBZ", "VBP"))


def _is_said_to_last(telling: Telling) -> bool:
    return any(word.lower in _STILL for word in telling.verb.children)


def _is_report(telling: Telling, development: Development) -> bool:
    party, verb = telling.undergoer, telling.verb
    state = verb.lemma == "be" and telling.tense == "present" and telling.factual and not telling.negated
    if telling.word not in development.words or not (telling.happened or state):
        return False
    if party is None or (development.of_people and not party.person):
        return False
    if PATIENT not in telling.heads and telling.word not in ("surrender", "escape", "restart"):
        return False
    if telling.word in ("guilty", "innocent"):
        return verb.lemma in ("find", "plead", "pronounce")  # that somebody is, is only a view
    if telling.word == "clear":
        return any(object_of(word, "of") for word in (verb, telling.heads[PATIENT]))
    if telling.word == "find":
        return not verb.child("ccomp", "xcomp")
    if development.kind == "death":  # a pronoun is too easily given to the wrong person
        return all(head.pos != "PRON" or head.tag == "WP" for head in telling.heads.values() if head.dep != "pobj")
    return True


def _is_open(telling: Telling, development: Development) -> bool:
    """Whether it tells a state or an event that the development follows, or the development as still awaited."""
    if telling.word in development.words:
        return is_awaited(telling)
    if telling.word in ("try", "want") and not is_passive(telling.verb):
        return False
    if telling.word in _THREATS.split():
        return telling.tense == "ahead"
    return telling.status not in ("denied", "question") and (telling.tense == "ahead" or not telling.negated)


def _is_current(state: Telling, development: Development) -> bool:
    """Whether it is told as how things stand. News gives that in the past tense too: "nine people were missing"."""
    verb = state.verb
    if state.tense in ("present", "ahead") or state.word in development.words or _is_pressed(state):
        return True
    if state.tense == "none" or (state.when and state.date and state.when[1] < state.date - _DAY):
        return False
    if _is_said_to_last(state) or verb.lemma == "remain":
        return True
    if state.tense == "perfect":
        # "Has been charged" says that the case is open, where "was charged" only tells its past.
        pending = state.word in _PENDING
        return pending or state.word in development.states or verb.tag == "VBG"
    lasting = state.tense == "ongoing" or state.word in development.states
    return lasting and is_main(verb) and not any(word.lower == "had" for word in verb.children)


def _believed(reports: list[Telling], others: list[Telling], development: Development) -> list[Telling]:
    """Without rumours: reports after which the state is still told as current, or which as many deny as lead with."""
    current = (other for other in others if other.word in development.states and other.factual and not other.negated)
    lasting = (state.date for state in current if state.date and state.tense == "present" and not state.verb.quoted)
    last = max(lasting, default=datetime.date.min)
    denials = [
        other
        for other in others
        if other.word in development.words
        and (other.status == "denied" or (other.negated and other.factual))
        and not is_awaited(other)
    ]
    denied = max((denial.date or datetime.date.min for denial in denials), default=None)

    def sources(tellings: Sequence[Telling]) -> int:
        return len({telling.origin for telling in tellings if (telling.date or datetime.date.min) == denied})

    outvoted = denied is not None and sources(denials) >= sources([report for report in reports if report.is_news])
    dated = ((report, report.date or datetime.date.min) for report in reports)
    return [
        report
        for report, day in dated
        if (not report.date or day >= last) and (denied is None or day > denied or (day == denied and not outvoted))
    ]

"""The `event_days` stage. A wrong day is worse than none, so a doubtful sentence gets no row."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import polars as pl

from themeflow.etl.annotate.assertions import main_verb
from themeflow.etl.language.clauses import COMPLEMENT_CLAUSES, subject_of
from themeflow.etl.language.speech import FRAMING, SPEECH
from themeflow.etl.language.stance.status import FACTUAL
from themeflow.etl.language.syntax import Sentence, Token, is_verb, verb_above
from themeflow.etl.language.word_lists import word_set
from themeflow.etl.stage import Frames, Inputs
from themeflow.graph.story.days.certain import Time, read_times
from themeflow.sql import collection_frame

_STATES = word_set("be have do remain include stay keep continue want need live work seem appear follow mark stand")
_SAYING = SPEECH - {"announce", "declare", "warn"}
_STANDS = word_set("deny admit acknowledge conclude agree")
_BEGINS = word_set("begin start resume")
_YEAR = re.compile(r"\d{4}")
# A sentence takes its theme's day only while that is news. Like events within so many days are taken for one.
_FRESH, _SLACK = datetime.timedelta(days=3), datetime.timedelta(days=2)


@dataclass(frozen=True, slots=True)
class Dated:
    sentence: Sentence
    verb: Token
    theme: str
    day: datetime.date
    basis: str
    time: Time | None = None
    borrows: bool = False  # whether it may take its theme's day


def event_days(inputs: Inputs) -> Frames:
    witness = dict(inputs["origins"].filter("on_topic")["document_id", "origin_id"].iter_rows())
    members = inputs.by_sentence(
        inputs.select("theme_members", "sentence_id", "token", "theme_id"), "token", "theme_id"
    )
    stances = inputs.select("stances", "sentence_id", "token", "status", "negated")
    factual = inputs.by_sentence(stances.filter(pl.col("status").is_in(FACTUAL), ~pl.col("negated")), "token")
    times, published = read_times(inputs), {document.id: document.date for document in inputs.documents}
    votes: dict[str, dict[datetime.date, set[str]]] = defaultdict(lambda: defaultdict(set))
    found = []
    for sentence, named, stated in zip(inputs.sentences, members, factual, strict=True):
        if not stated or sentence.document_id not in witness:
            continue
        own, themes, facts = times.get(sentence.id, []), dict[int, str](named), {token for (token,) in stated}
        for time in own:
            if time.day and (word := time.verb or _dated_noun(time)) and word.i in facts:
                votes[themes.get(word.i, "")][time.day].add(witness[sentence.document_id])
        # Below the lead, only a time in the sentence itself can date it.
        datable = sentence.usable and (own or not sentence.position)
        dated = _dated(sentence, own, published[sentence.document_id]) if datable else None
        if dated and dated.verb.i in facts and (theme := themes.get(dated.verb.i)):
            found.append(replace(dated, theme=themes.get(main_verb(sentence).i) or theme))
    rows = (
        (d.sentence.id, d.verb.i, d.verb.start, d.theme, d.day, d.basis, d.time and d.time.words[0].start, count)
        for d, count in _agreed(found, votes)
    )
    return {"event_days": collection_frame("event_days", sorted(rows))}


def _dated_noun(time: Time) -> Token | None:
    """As in "Monday's crash" and "the March 4 crash"."""
    tops = (word for word in time.words if word.dep in ("poss", "nmod", "compound") and word.head not in time.words)
    return next((word.head for word in tops), None)


def _dated(sentence: Sentence, times: Sequence[Time], published: datetime.date | None) -> Dated | None:
    """ "Police said on Monday that they had held him" dates the words, and not the arrest."""
    root = verb = sentence.root
    while verb.lemma in FRAMING and (inner := verb.child(*COMPLEMENT_CLAUSES)):
        verb = inner
    if not (is_verb(root) and subject_of(root)) or root.quoted:
        return None
    on = {time.verb: time for time in reversed(times)}
    spoken = on.get(root) if verb is not root else None
    announces = not sentence.position and times == [spoken] and times[0].day and _is_own_news(root, verb)
    if _happened(verb) and not verb.quoted and verb.lemma not in _SAYING:
        others = [time for time in times if time is not spoken]
        shared = [time for time in others if _coincides(time.verb, verb)]
        if not sentence.position and verb is root and len(times) == 1 and _is_todays(sentence, times[0], published):
            shared = others
        if time := on.get(verb) or (shared[0] if len(shared) == 1 and not _counts_from(verb) else None):
            if time.day and not any(_opens_span(sentence, other, verb) for other in others):
                return Dated(sentence, verb, "", time.day, "stated", time)
            return _reported(sentence, verb, times, spoken, published)
        if not announces and (root.lemma in SPEECH or not spoken):
            return _reported(sentence, verb, times, spoken, published)
    if spoken and spoken.day and _happened(root) and (announces or _is_news(root)):
        return Dated(sentence, root, "", spoken.day, "said", spoken)
    # As in "claimed responsibility on Monday".
    acts = not sentence.position and verb is root and _happened(root) and root.child("dobj")
    if acts and not root.child(*COMPLEMENT_CLAUSES) and (time := on.get(root)) and time.day:
        return Dated(sentence, root, "", time.day, "said", time)
    return None


def _reported(
    sentence: Sentence, verb: Token, times: Sequence[Time], spoken: Time | None, published: datetime.date | None
) -> Dated | None:
    """A lead's event had happened by the day of its report. That says too little of one that names another year."""
    latest = spoken.day if spoken and spoken.day else published
    others = [time for time in times if time is not spoken]
    foretells = verb is not sentence.root and any(token.lower == "will" for token in sentence.tokens)
    old = any(time.verb in (verb, None) and _YEAR.fullmatch(word.text) for time in others for word in time.words)
    # "For ten days last month" says when. "In the weeks after the March 4 fire" does not.
    adrift = _counts_from(verb) and all(any(word.tag == "CD" for word in time.words) for time in others)
    if latest is None or sentence.position or foretells or old or adrift:
        return None
    return Dated(sentence, verb, "", latest, "by", spoken, borrows=not others)


def _is_todays(sentence: Sentence, time: Time, published: datetime.date | None) -> bool:
    """A lead that names only its article's own day dates its news, unless another clause stands between the two."""
    root, first = sentence.root, time.words[0].i
    before, after = sentence.tokens[first - 1], sentence.token_at(time.words[-1].i + 1)
    if time.day is None or time.day != published or root.tag != "VBD" or first < root.i:
        return False
    if (before.tag in ("IN", "TO", "DT") and before.lower != "on") or (after and after.tag == "POS"):
        return False
    verbs = (token for token in sentence.tokens[root.i + 1 : first] if is_verb(token) and token.dep != "amod")
    joint = (v.head is root and v.dep == "conj" and v.tag == "VBD" and not v.child("nsubj", "advmod") for v in verbs)
    return all(joint) and _dated_noun(time) is None


def _opens_span(sentence: Sentence, time: Time, verb: Token) -> bool:
    """As in "fell by a third since Monday, and by a tenth on Friday", which has no one day."""
    since = sentence.word_at(time.words[0].i - 1) == "since"
    return since and time.day is not None and verb_above(time.words[-1]) is verb


def _is_own_news(saying: Token, verb: Token) -> bool:
    """As in "Norvale Air said on Monday that it has left the talks": the announcement is the event."""
    speaker, doer = subject_of(saying), subject_of(verb)
    named = speaker is not None and speaker.entity in ("PERSON", "ORG") and saying.lemma in SPEECH
    return named and doer is not None and doer.lower in ("he", "she", "it") and verb.child("aux") is not None


def _counts_from(verb: Token) -> bool:
    """Whether it has a time of its own that `times` may lack: "days later", "last summer", "at the weekend"."""
    own = (token for token in verb.subtree() if token is not verb and verb_above(token) is verb)
    return any(token.entity == "DATE" and token.dep in ("npadvmod", "pobj", "advmod") for token in own)


def _is_news(verb: Token) -> bool:
    """Whether words are an event themselves: a ruling, a denial, or a named speaker's view or plan. A report is not."""
    clause, speaker = verb.child(*COMPLEMENT_CLAUSES), subject_of(verb)
    if verb.lemma in _STANDS:
        return True
    named = speaker is not None and speaker.pos == "PROPN"
    return clause is not None and not _is_past(clause) and (named or verb.lemma not in _SAYING)


def _is_past(verb: Token) -> bool:
    helpers = verb.dependents("aux", "auxpass")
    if not helpers:
        return verb.tag in ("VBD", "VBN")
    return helpers[0].tag == "VBD" or (helpers[0].lemma == "have" and verb.tag == "VBN")


def _happened(verb: Token) -> bool:
    """One occurrence in the past: no state, and nothing that was still going on."""
    return verb.pos == "VERB" and verb.tag in ("VBD", "VBN") and _is_past(verb) and verb.lemma not in _STATES


def _coincides(other: Token | None, verb: Token) -> bool:
    """Whether a clause shares the verb's day: "died when a bus overturned on Monday", "fell, killing two on Monday"."""
    if other is None or other.head is not verb:
        return False
    if other.dep == "conj":
        return _happened(other) and other.i - verb.i <= 6
    if other.dep == "xcomp":
        return verb.lemma in _BEGINS and other.tag == "VBG"
    opener = other.child("mark", "advmod")
    return other.dep == "advcl" and _happened(other) and opener is not None and opener.lower in ("when", "as")


def _agreed(
    found: Sequence[Dated], votes: Mapping[str, Mapping[datetime.date, set[str]]]
) -> Iterator[tuple[Dated, int]]:
    """A day gives way to a near one that more articles give its theme. An undated verb may take its theme's day."""
    for dated in found:
        days = {day: len(own) for day, own in votes.get(dated.theme, {}).items()}
        if dated.basis == "by":
            best = max(sorted(days), key=days.__getitem__, default=None)
            agreed = best is not None and days[best] > 2 / 3 * sum(days.values()) and not dated.verb.child("aux")
            if best and agreed and dated.borrows and best <= dated.day <= best + _FRESH:
                yield replace(dated, day=best, basis="theme"), days[best]
            else:
                yield dated, 0
        elif dated.basis == "said":
            yield dated, 1
        else:
            own = days.get(dated.day, 1)
            if not any(count > own and abs(day - dated.day) <= _SLACK for day, count in days.items()):
                yield dated, own

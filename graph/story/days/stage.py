"""The `event_days` stage. A wrong day is worse than none, so a doubtful sentence gets no row."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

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


def event_days(inputs: Inputs) -> Frames:
    witness = dict(inputs["origins"].filter("on_topic")["document_id", "origin_id"].iter_rows())
    themes = {
        (id, i): theme for id, i, theme in inputs["theme_members"]["sentence_id", "token", "theme_id"].iter_rows()
    }
    stances = inputs["stances"]["sentence_id", "token", "status", "negated"]
    facts = {(id, i) for id, i, status, negated in stances.iter_rows() if status in FACTUAL and not negated}
    times = read_times(inputs)
    votes: dict[str, dict[datetime.date, set[str]]] = defaultdict(lambda: defaultdict(set))
    found = []
    for document in (document for document in inputs.documents if document.id in witness):
        for sentence in document.sentences:
            own, id = times.get(sentence.id, []), sentence.id
            for time in own:
                if time.day and (word := time.verb or _dated_noun(time)) and (id, word.i) in facts:
                    votes[themes.get((id, word.i), "")][time.day].add(witness[document.id])
            dated = _dated(sentence, own, document.date) if sentence.usable else None
            if dated and (id, dated.verb.i) in facts and (theme := themes.get((id, dated.verb.i))):
                found.append(replace(dated, theme=themes.get((id, main_verb(sentence).i), theme)))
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
    if _happened(verb) and not verb.quoted and verb.lemma not in _SAYING:
        others = [time for time in times if time is not spoken]
        shared = [time for time in others if _coincides(time.verb, verb)]
        if time := on.get(verb) or (shared[0] if len(shared) == 1 and not _counts_from(verb) else None):
            return Dated(sentence, verb, "", time.day, "stated", time) if time.day else None
        if root.lemma in SPEECH or not spoken:
            latest = spoken.day if spoken and spoken.day else published
            foretells = verb is not root and any(token.lower == "will" for token in sentence.tokens)
            leads = sentence.position == 0 and not (others or foretells or _counts_from(verb))
            return Dated(sentence, verb, "", latest, "by", spoken) if latest and leads else None
    if spoken and spoken.day and _happened(root) and _is_news(root):
        return Dated(sentence, root, "", spoken.day, "said", spoken)
    return None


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
            if best and agreed and best <= dated.day <= best + _FRESH:
                yield replace(dated, day=best, basis="theme"), days[best]
            else:
                yield dated, 0
        elif dated.basis == "said":
            yield dated, 1
        else:
            own = days.get(dated.day, 1)
            if not any(count > own and abs(day - dated.day) <= _SLACK for day, count in days.items()):
                yield dated, own

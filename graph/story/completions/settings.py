"""The place and the day of an event, for a sentence that gives none."""

import datetime
import re
from collections import defaultdict
from collections.abc import Sequence

from themeflow.etl import wordnet
from themeflow.etl.language.clauses import is_passive
from themeflow.etl.language.dates.words import MONTH_NAMES, SHORT_MONTHS
from themeflow.etl.language.edits import Edit, Origin
from themeflow.etl.language.entities import PLACE_TYPES, TIME_TYPES
from themeflow.etl.language.syntax import NOMINAL, Token
from themeflow.etl.stage import Inputs
from themeflow.graph.story.completions.statements import Statement, Statements, content

# So many independent articles must give the phrase, in sentences that have this share of the clause's words.
_WITNESSES = 2
_SHARED = 0.5
# A day is written without its year, so it must be near the day of the sentence's article.
_NEAR = datetime.timedelta(days=180)
_DAY = re.compile(r"\d{4}-\d\d-\d\d")


class Settings:
    def __init__(self, inputs: Inputs, statements: Statements) -> None:
        self._statements = statements
        self._times: dict[str, list[tuple[int, int, str | None]]] = defaultdict(list)
        for id, *time in inputs["times"]["sentence_id", "start_token", "end_token", "value"].iter_rows():
            self._times[id].append((time[0], time[1], time[2]))
        # `cuts` writes a relative day out only where its date is certain.
        written = inputs["cuts"].filter(kind="date").drop_nulls("replacement")
        self._written = written["sentence_id", "start_char", "end_char", "replacement"].rows_by_key("sentence_id")

    def place(self, own: Statement) -> Edit | None:
        slot = _slot(own)
        if slot is None or any(t.entity in PLACE_TYPES or t.lower in ("here", "there") for t in own.sentence.tokens):
            return None
        if any(t.lower in ("in", "at", "near", "outside", "inside", "off", "aboard") for t in own.words):
            return None
        others = self._statements.retellings(own)
        located = [(other, phrase) for other in others if (phrase := _place_phrase(other.verb))]
        for other, phrase in sorted(located, key=lambda found: len(found[1])):
            agreeing = [each for each, its in located if content(phrase) <= content(its)]
            undisputed = all(each in agreeing or _lies_in(phrase[-1], its[-1]) for each, its in located)
            if other.stance.status == own.stance.status and undisputed and _vouch(own, agreeing):
                origin = Origin(other.sentence.id, phrase[0].start, phrase[-1].end)
                return Edit(slot, slot, f" in {other.sentence.text[phrase[1].start : origin.end]}", "place", origin)
        return None

    def day(self, own: Statement) -> Edit | None:
        slot = _slot(own)
        if slot is None or own.sentence.id in self._times or any(t.entity in TIME_TYPES for t in own.sentence.tokens):
            return None
        dated = [other for other in self._statements.retellings(own) if other.time and _DAY.fullmatch(other.time)]
        if not _vouch(own, dated) or own.published is None:
            return None
        value = str(dated[0].time)
        day = datetime.date.fromisoformat(value)
        if not all(value.startswith(other.time or "") for other in self._statements.by_theme[own.theme]):
            return None
        if not datetime.timedelta() <= own.published - day < _NEAR:
            return None
        for other in dated:
            if other.stance.status == own.stance.status and (origin := self._certain(other, day)):
                return Edit(slot, slot, f" on {SHORT_MONTHS[day.month - 1]} {day.day}", "day", origin)
        return None

    def _certain(self, other: Statement, day: datetime.date) -> Origin | None:
        """The words by which its own verb is set on that day, if they can mean no other."""
        tokens, id = other.sentence.tokens, other.sentence.id
        forms = {f"{names[day.month - 1]} {day.day}" for names in (SHORT_MONTHS, MONTH_NAMES)}
        for first, last, value in self._times.get(id, ()):
            start, end = tokens[first].start, tokens[last - 1].end
            heads = (t.head.head if t.head and t.head.lower == "on" else t.head for t in tokens[first:last])
            texts = [text for low, high, text in self._written.get(id, ()) if low <= start and end <= high]
            written = any(form in text for form in forms for text in (*texts, other.sentence.text[start:end]))
            if value == day.isoformat() and other.verb in heads and written:
                return Origin(id, start, end)
        return None


def _vouch(own: Statement, others: Sequence[Statement]) -> bool:
    """Whether enough articles tell it, and so fully that they cannot mean a like event."""
    others = [
        o
        for o in others
        if o.verb.lemma == own.verb.lemma or wordnet.synonymous(o.verb.lemma, own.verb.lemma, "VERB", 1)
    ]
    words = content(own.words)
    told = content(token for other in others for token in other.sentence.tokens)
    return len({other.witness for other in others}) >= _WITNESSES and len(words & told) >= _SHARED * len(words)


def _place_phrase(verb: Token) -> list[Token] | None:
    """As in "in northern Tessaly": the verb's own phrase, which names a place and leans on nothing."""
    # The parser hangs the place of "arrested Vey in Norway" on the person.
    heads = (verb, *(noun for noun in verb.dependents("dobj") if noun.entity == "PERSON"))
    for preposition in (child for head in heads for child in head.dependents("prep")):
        noun, phrase = preposition.child("pobj"), preposition.subtree()
        named = noun is not None and noun.entity in ("GPE", "LOC") and noun.pos == "PROPN"
        if preposition.lower == "in" and named:
            phrase = phrase[: -1 if phrase[-1].pos == "PUNCT" else None]
            plain = all(t.entity in PLACE_TYPES or t.lower == "the" or t.lower.endswith("ern") for t in phrase[1:])
            return phrase if plain and phrase[-1] is noun else None
    return None


def _lies_in(place: Token, region: Token) -> bool:
    parts = (part for sense in wordnet.senses(region.lower, "NOUN") for part in wordnet.related(sense, "part"))
    return not set(parts).isdisjoint(wordnet.senses(place.lower, "NOUN"))


def _slot(own: Statement) -> int | None:
    """After the verb or its plain object, where the phrase can qualify nothing else and parts nothing that belongs."""
    verb, tokens = own.verb, own.sentence.tokens
    last = verb.child("dobj") or verb
    if verb.child("prt", "dative", "ccomp", "xcomp", "oprd", "acomp", "attr") or last.i + 1 >= len(tokens):
        return None
    after = tokens[last.i + 1]
    if last is not verb:
        plain = last.pos in NOMINAL and last.i > verb.i and all(child.i < last.i for child in last.children)
        fits = plain and (after.text in (".", ",") or after.lower in ("after", "when"))
        # A name that ends its sentence may be given a description, and the phrase would then seem part of that.
        fits &= last.pos != "PROPN" or after.text != "."
    else:
        # "Was arrested on charges" may be parted. "Was charged with" and "called for" may not.
        fits = after.text in (".", ",") or after.lower in ("after", "when", "at", "in", "near", "off")
        fits |= after.lower in ("as", "while") and after.dep == "mark"
        fits |= after.entity == "DATE" and after.pos == "PROPN"
        fits |= verb.lemma == "die" and after.lower == "of"
        fits |= is_passive(verb) and after.lower in ("by", "on")
    return last.end if fits and not any(t.quoted for t in (last, after)) else None

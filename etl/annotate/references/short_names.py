"""Acronyms and storms, which a first mention gives in the longer form that a source has."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from themeflow.etl.annotate.references.need import Need, name_cue
from themeflow.etl.language.names import acronyms, is_acronym, name_key
from themeflow.etl.language.syntax import MODIFYING, Sentence, Token
from themeflow.etl.language.word_lists import word_set

_WELL_KNOWN = word_set(
    "US USA UN UK EU NATO FBI CIA NASA AIDS HIV DNA TV CEO NBA NFL NHL BBC CNN ABC CBS NBC IBM OPEC GOP UNICEF UNESCO"
    " UTC GMT CET BST EST EDT CST CDT PST PDT"
)
_STORM = re.compile(r"\b((?:Hurricane|Typhoon|Cyclone|Tropical Storm) ([A-Z][a-z]+))\b(?! [A-Z][a-z]+(?<!day)\b)")
_LONGEST_NAME = 8


@dataclass(frozen=True)
class LongForms:
    """Each by its short name. `definite` has the acronyms whose long form takes "the"."""

    storms: dict[str, str]
    acronyms: dict[str, str]
    definite: frozenset[str]


def find_long_forms(sentences: Collection[Sentence], names: Iterable[str]) -> LongForms:
    """An acronym that no source defines may still be the initials of just one of these `names`."""
    storms: dict[str, Counter[str]] = defaultdict(Counter)
    spelled: dict[str, Counter[str]] = defaultdict(Counter)
    definite: set[str] = set()
    for sentence in sentences:
        for long, short in _STORM.findall(sentence.text):
            storms[short][long] += 1
        for token in sentence.tokens[3:]:
            if token.text.isupper() and (span := _definition(token, sentence)):
                spelled[token.text][sentence.span_text(*span)] += 1
                if sentence.word_at(span[0] - 1) in ("the", "'s") and sentence.tokens[span[1] - 1].entity != "GPE":
                    definite.add(token.text)
    initials = _initials(names)
    for short in _used_beside(sentences, initials) - spelled.keys():
        spelled[short][initials[short]] = 1
        if any(f"he {initials[short]}" in sentence.text for sentence in sentences):
            definite.add(short)
    for word in ("Center", "Centre", "Season", "Warning", "Watch"):
        storms.pop(word, None)
    return LongForms(_usual(storms), _usual(spelled), frozenset(definite))


def _usual(forms: dict[str, Counter[str]]) -> dict[str, str]:
    return {short: max(sorted(own), key=own.__getitem__) for short, own in forms.items()}


def _initials(names: Iterable[str]) -> dict[str, str]:
    """Two letters fit too many names to be trusted."""
    fitting = defaultdict(set)
    for name in names:
        for (letters,) in acronyms(name_key(name)):
            if len(letters) > 2 and letters.upper() not in _WELL_KNOWN and not name.isupper():
                fitting[letters.upper()].add(name)
    return {short: min(own) for short, own in fitting.items() if len(own) == 1}


def _used_beside(sentences: Collection[Sentence], initials: dict[str, str]) -> set[str]:
    """The initials that an article uses for an organization after it has given the long form itself."""
    found: set[str] = set()
    said: dict[str, list[str]] = defaultdict(list)
    for sentence in sentences:
        earlier = said[sentence.document_id]
        earlier.append(sentence.text)
        shorts = (token.text for token in sentence.tokens if token.entity == "ORG" and token.text in initials)
        found.update([short for short in shorts if short not in found and any(initials[short] in t for t in earlier)])
    return found


def _definition(acronym: Token, sentence: Sentence) -> tuple[int, int] | None:
    """The tokens of the long form in "Long Form (LF)" or "Long Form, or LF"."""
    if not is_acronym(acronym.text) or "." in acronym.text or acronym.text in _WELL_KNOWN:
        return None
    before = sentence.word_at(acronym.i - 2), sentence.word_at(acronym.i - 1)
    end = acronym.i - 1 if before[1] == "(" else acronym.i - 2 if before == (",", "or") else 0
    for start in range(end - 2, max(end - _LONGEST_NAME, 0) - 1, -1):
        opens = sentence.tokens[start].text[0].isalpha() and not sentence.tokens[start].stop
        if opens and (acronym.lower,) in acronyms(name_key(sentence.span_text(start, end))):
            return start, end
    # The initials may be of another language.
    start = end
    while (
        start > 0
        and sentence.tokens[start - 1].entity == "ORG"
        and (start == end or not sentence.tokens[start].entity_start)
    ):
        start -= 1
    start += sentence.word_at(start) == "the"
    return (start, end) if 1 < end - start <= _LONGEST_NAME else None


def short_name_needs(sentence: Sentence, forms: LongForms) -> Iterator[Need]:
    for token in sentence.tokens:
        long = forms.storms.get(token.text) or forms.acronyms.get(token.text)
        if (
            long is None
            or token.quoted
            or long.lower() in sentence.text.lower()
            or sentence.word_at(token.i - 1) in ("(", "-")
        ):
            continue
        if f"({token.text})" in sentence.text[: token.start] or sentence.text[: token.start].endswith(", or "):
            continue
        before = sentence.tokens[token.i - 1] if token.i else None
        cues = frozenset({name_cue(token.text)})
        if token.text in forms.storms:
            if token.dep not in MODIFYING and not (before and before.pos in ("PROPN", "NOUN", "ADJ", "DET")):
                yield Need(token.start, token.end, "name", cues, False, long)
        elif sentence.word_at(token.i + 1) in ("-", "'s", "’s", "(") or (before and before.lower in ("a", "an")):
            yield Need(token.start, token.end, "acronym", cues | {name_cue(long)})
        else:
            opens = token.dep not in MODIFYING and not token.child("det", "poss", *MODIFYING)
            opens &= before is None or before.pos != "NOUN"
            article = "the " if opens and token.text in forms.definite else ""
            yield Need(token.start, token.end, "acronym", cues, False, f"{article}{long} ({token.text})")

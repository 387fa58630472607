"""Whether a sentence leans on what came before it: by a connective, an adverb of time or place, or an ellipsis."""

import re
from collections.abc import Iterator

from themeflow.etl.language.clauses import NOUN_SUBJECTS
from themeflow.etl.language.entities import PLACE_TYPES, TIME_TYPES
from themeflow.etl.language.pronouns import DEFINITE, POINTING
from themeflow.etl.language.syntax import NOMINAL, Sentence, Token
from themeflow.etl.language.word_lists import word_set

Span = tuple[int, int]  # of characters in a sentence

COMPARING = word_set("another other similar same both either neither further additional latter remaining")
# A clause that has one of these words may be pointing at the clause before it.
POINTING_BACK = DEFINITE | word_set("other others another more some many then so")

# A sentence says as much without one of these.
_IDLE = word_set("also however meanwhile moreover nevertheless nonetheless")
# These connect sentences wherever they modify the main verb. Other markers do so only at the start.
_MOVABLE = _IDLE | word_set("consequently furthermore instead likewise therefore thus")
# The 36 discourse markers of G-FLOW's section 3.3, which names only three. Any other connective goes in `_OPENING`.
GFLOW_MARKERS = (
    *sorted(_MOVABLE), "afterward", "and", "as a result", "at the same time", "besides", "but", "by contrast",
    "even so", "finally", "for example", "for instance", "in addition", "in contrast", "in fact", "in other words",
    "indeed", "nor", "on the other hand", "otherwise", "similarly", "so", "still", "then", "yet",
)  # fmt: skip
# "Instead of", "in addition to" and "so far" are complete within their sentence.
_OPENING_MARKER = re.compile(rf"\W*({'|'.join(GFLOW_MARKERS)})s?\b(?! (?:of|to|far|many|much)\b|-)", re.IGNORECASE)
_OPENING = re.compile(
    r"\W*(or|also|plus|additionally|separately|elsewhere|accordingly|hence|again|rather|first|second|third|next"
    r"|(?:earlier|later)(?: in the day)?|previously|subsequently|afterwards|eventually|in turn|in response|in return"
    r"|(?:soon|shortly) after(?:ward)?|in the meantime|after all|in any case|either way|outside|inside|nearby|in all"
    r"|on the contrary|what's more|worse)(?=,| (?:he|she|they|the|it)\b)",
    re.IGNORECASE,
)
_INNER = re.compile(
    r"[^,]{1,40}, (for example|for instance|in turn|by contrast),|(\w+ (?:miles|kilometers) away)(?! from)"
)
# The openings that can be cut off. The second kind needs its comma: "Still, ...", but not "Still photographs ...".
DETACHABLE_OPENING = re.compile(
    r"(?:But|And|Yet|Meanwhile|Moreover|Furthermore|Nevertheless|Nonetheless|Additionally|Also(?= on| \w+day))\b,?(?= )"
    r"|(?:However|Also|Still|Instead|Earlier|Later|Separately|Indeed|Besides|Similarly|Likewise|Elsewhere|Meantime"
    r"|In addition|In fact|In the meantime|At the same time|For (?:example|instance)|(?:In|By) contrast|Even so"
    r"|On the other hand|In (?:a related|another|a separate) development|In other developments|So|Thus|Then),"
)
_RELATIVE_TIME = re.compile(
    r"\b(?:(?:since|until|by) then|at (?:the|that) time(?! of| when| that)"
    r"|(?:that|the same|the next|the following|the previous)"
    r" (?:day|night|morning|evening|week|month|year)|(?:minute|hour|day|week|month|year)s? (?:later|earlier)(?! than)"
    r"|(?:do|does|did|done|doing) so(?! \w+ly)|the latter)\b",
    re.IGNORECASE,
)
_RELATIVE_WORDS = word_set("then time day night morning evening week month year minute hour so latter")
_QUANTIFIERS = word_set("some many most both all several none neither few each another one first second third other")
_NEEDS_A_PLACE = word_set("be come go get live stay remain move bring send base belong put fly travel reach")


def find_marker(sentence: Sentence) -> str | None:
    """The one of G-FLOW's markers that ties it to the sentence before."""
    if opening := _OPENING_MARKER.match(sentence.text):
        return opening[1].lower()
    verbs = (sentence.root, *sentence.root.dependents("ccomp"))
    adverbs = (adverb for verb in verbs for adverb in verb.dependents("advmod") if not adverb.children)
    return next((adverb.lower for adverb in adverbs if adverb.lower in _MOVABLE), None)


def connectives(sentence: Sentence) -> Iterator[Span]:
    """Its marker or other connective, and a closing "too"."""
    text, marker = sentence.text, find_marker(sentence)
    marked = re.search(rf"\b{marker}s?\b", text, re.IGNORECASE) if marker else None
    if found := marked or _OPENING.match(text) or _INNER.match(text):
        yield found.span(found.lastindex or 0)
    for token in sentence.root.children:
        if token.lower == "too" and sentence.word_at(token.i + 1) in (",", "."):
            yield token.start, token.end


def is_idle_connective(sentence: Sentence, token: Token) -> bool:
    """An "also" or the like on the first main verb, or on what that reports, with nothing before it to add to."""
    verb = token.head
    if token.lower not in _IDLE or verb is None or token.children or verb.pos not in ("VERB", "AUX"):
        return False
    if any(word.lower in ("but", "while", "only", ";") for word in sentence.tokens[1 : token.i]):
        return False
    if token.lower == "however" and sentence.word_at(token.i - 1) not in (",", ";", ":", "-", "--", "—", "–", "_"):
        return False
    return verb.head is None or (verb.dep == "ccomp" and verb.head.head is None)


def is_idle_place(sentence: Sentence, here: Token) -> bool:
    """Whether the verb can do without this "here", which means the place in a dateline that a summary lacks."""
    if here.i == 0 or here.head is None or here.dep != "advmod" or any(t.dep != "prep" for t in here.children):
        return False
    return sentence.tokens[here.i - 1].pos in ("VERB", *NOMINAL) and here.head.lemma not in _NEEDS_A_PLACE


def unanchored_adverbs(sentence: Sentence) -> Iterator[Span]:
    """Each "then", "there", "two days later" or the like whose time or place the sentence has not given."""
    if not _RELATIVE_WORDS.isdisjoint([token.lemma for token in sentence.tokens]):
        found = _RELATIVE_TIME.finditer(sentence.text)
        yield from (each.span() for each in found if not _has_time(sentence, each.start()))
    for token in sentence.tokens:
        if token.dep == "advmod" and (_is_bare_there(sentence, token) or _is_bare_then(sentence, token)):
            yield token.start, token.end


def _is_bare_there(sentence: Sentence, token: Token) -> bool:
    if token.lower != "there" or sentence.word_at(token.i - 1) == "out":
        return False
    return not any(t.entity in (*PLACE_TYPES, "ORG") or t.dep == "pobj" for t in sentence.tokens[: token.i])


def _is_bare_then(sentence: Sentence, token: Token) -> bool:
    if token.lower != "then" or token.head is None or token.head.pos != "VERB":
        return False
    return not _has_time(sentence, token.start) and not any(t.pos == "VERB" for t in sentence.tokens[: token.i])


def _has_time(sentence: Sentence, place: int) -> bool:
    """Whether the sentence has already given a time, or told of an event."""
    before = [token for token in sentence.tokens if token.end < place]
    dated = any(t.entity == "DATE" and (t.pos == "PROPN" or (len(t.text) == 4 and t.text.isdigit())) for t in before)
    return dated or sum(token.pos == "VERB" for token in before) > 1


def is_elliptical(sentence: Sentence, token: Token) -> bool:
    """As in "Twelve were hurt" and "The second failed": a subject with no noun, and no plural before it."""
    if token.dep not in NOUN_SUBJECTS:
        return False
    counts = token.lower in _QUANTIFIERS or (token.tag == "CD" and token.entity in ("", "CARDINAL"))
    if not counts or token.child("prep", "relcl", "acl"):
        return False
    if sentence.word_at(token.i - 1) == "no" or sentence.word_at(token.i + 1) == "-":
        return False
    if token.head and token.head.dep not in ("ROOT", "ccomp"):
        return False
    return not any(t.tag == "NNS" and t.dep not in NOUN_SUBJECTS for t in sentence.tokens[: token.i])


def is_bare_definite(noun: Token) -> bool:
    """True of "the attack", but not of "an attack" or "the attack on the harbour", which introduce their event."""
    determiner = noun.child("det")
    if determiner is None or (determiner.lower != "the" and determiner.lower not in POINTING):
        return False
    return noun.child("prep", "acl", "relcl", "compound", "nmod", "nummod", "appos", "ccomp") is None


def opens_with_demonstrative(sentence: Sentence) -> bool:
    """As in "That meant ..." or "Such delays ...", which only the sentence before can explain."""
    for token in sentence.tokens[:3]:
        if token.lower in POINTING and token.dep in (*NOUN_SUBJECTS, "det", "amod"):
            return token.entity not in TIME_TYPES
    return False

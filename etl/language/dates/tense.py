"""Whether a date lies before or after the time of writing, judged by the clause that holds it."""

from themeflow.etl.language.syntax import Token, is_verb
from themeflow.etl.language.word_lists import word_set

PAST, UNKNOWN, FUTURE = -1, 0, 1

# Words whose complement has yet to happen: "is due Monday", "planned to leave Monday".
_AHEAD = word_set(
    """schedule expect plan due set slate intend hope aim likely prepare postpone reschedule
    delay adjourn upcoming deadline threaten promise vow propose"""
)
# The date that an event was moved from may have passed or not.
_MOVING = word_set("postpone reschedule delay defer adjourn move push put bring shift switch")
APPOINTMENTS = word_set(
    """meeting vote election poll ballot referendum primary hearing session summit talk debate
    game match race final launch ceremony funeral rally march event deadline visit trip auction
    concert opening edition issue"""
)
_CLAUSES_WITHOUT_TENSE = ("xcomp", "advcl", "acl", "relcl", "pcomp", "conj", "amod", "ccomp")


def direction(word: Token) -> int:
    """PAST, FUTURE or UNKNOWN, from the nearest verb above `word` that shows a tense."""
    found = _clause_direction(word)
    noun = word.head
    if found == FUTURE and word.dep == "poss" and noun and noun.lemma not in APPOINTMENTS:
        # "Will appeal Monday's ruling": the verb dates the appeal, and says nothing of the ruling.
        return PAST
    return found


def _clause_direction(word: Token) -> int:
    below = word
    for above in word.ancestors():
        # "was set for Monday" looks ahead, but "set the rules on Monday" does not.
        onward = below.lower in ("for", "until", "till", "to") or below.dep == "xcomp"
        if above.lower == "until" and above.head and above.head.lemma in ("give", "have", "extend", "deadline"):
            return FUTURE
        if above.lemma in _MOVING and below.lower == "from":
            return UNKNOWN
        if above.lemma in _AHEAD and (onward or above.lower in ("due", "scheduled", "expected", "deadline")):
            return FUTURE
        if is_verb(above) and (found := _tense(above, below)) is not None:
            return found
        below = above
    return UNKNOWN


def _tense(verb: Token, below: Token) -> int | None:
    helpers = verb.dependents("aux", "auxpass")
    first = helpers[0] if helpers else verb
    perfect = any(helper.lemma == "have" for helper in helpers)
    if first.tag == "MD":
        if first.lower == "could" and (
            verb.child("neg") or verb.lemma in ("reach", "locate", "contact", "see", "hear")
        ):
            return PAST
        return PAST if perfect else FUTURE
    if first.tag == "VBD":
        return PAST
    if first.tag in ("VBZ", "VBP"):
        return PAST if perfect else UNKNOWN if verb.lemma in ("be", "say", "have") or verb.tag == "VBN" else FUTURE
    if first.tag == "TO" and verb.head and verb.head.lemma == "be" and not verb.head.child("attr", "acomp"):
        return FUTURE
    if verb.tag == "VBN" and not helpers and verb.dep != "conj":
        return PAST
    return None if verb.dep in _CLAUSES_WITHOUT_TENSE else UNKNOWN

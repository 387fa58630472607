"""What a number counts: the dead, the injured, homes destroyed, a price.

Rules on word order come before rules on the tree, since the parser often misreads "left 12 dead and 40 hurt".
"""

from collections.abc import Sequence
from dataclasses import dataclass

from themeflow.etl.annotate.figures.sums import summed
from themeflow.etl.language.entities import TIME_TYPES
from themeflow.etl.language.numbers import MEASURES, Number
from themeflow.etl.language.syntax import MODIFYING, NOMINAL, Token
from themeflow.etl.language.word_lists import by_word, word_set

_STATES = by_word(
    dead="dead killed died die perished drowned slain massacred",
    injured="injured wounded hurt",
    missing="missing unaccounted",
    homeless="homeless displaced",
    arrested="arrested detained",
    evacuated="evacuated",
    rescued="rescued",
    trapped="trapped",
    infected="infected sickened ill",
    destroyed="destroyed burned burnt flattened",
    damaged="damaged",
    recalled="recalled",
)
_VERBS = by_word(
    dead="kill massacre slay drown",
    injured="injure wound hurt",
    homeless="displace",
    arrested="arrest detain",
    evacuated="evacuate",
    rescued="rescue",
    trapped="trap",
    infected="infect sicken",
    destroyed="destroy burn flatten scorch char",
    damaged="damage",
    recalled="recall",
)
_NOUNS = by_word(
    dead="deaths fatalities bodies corpses",
    injured="injuries",
    arrested="arrests detentions",
    infected="infections",
    evacuated="evacuees",
    cases="cases",
)
# "The deaths of 12 people", "a recall of 9,000 cars".
_BEFALLING = by_word(
    dead="death deaths killing killings bodies remains", arrested="arrest arrests detention", recalled="recall"
)
_ANYONE = word_set("people person other life victim more resident")
_LOSING = word_set("claim cost lose take")
_ADDING = word_set("another additional further")
_OF_DISEASE = word_set("confirm suspect report record diagnose outbreak epidemic infection disease virus health")
_LINKS = word_set(
    "be have remain still now also already reportedly report confirm fear believe presume know leave make find say "
    "to list as so far seriously critically badly slightly shoot other more people officially could may since fall "
    "become get severely later since then think pronounce declare"
)
_TOLLS = by_word(dead="death body fatality", injured="injury", cases="case", arrested="arrest")
_MOVING = word_set("rise climb mount soar jump grow reach pass top exceed hit surpass stand number total fall")
_REACHING = word_set("to at of be reach pass top exceed hit surpass approach from announce number total near")


@dataclass(frozen=True, slots=True)
class Counted:
    """`what` is '' for people in general. A `running` figure is given as the total so far: a toll, a price.

    An `added` one comes on top of some other count: "another 40 were hurt".
    """

    kind: str
    what: str
    running: bool = False
    added: bool = False


def counted_by(tokens: Sequence[Token], number: Number) -> Counted | None:
    after = tokens[number.last + 1 : number.last + 12]
    before, following = (tokens[number.opening - 1].lower if number.opening else ""), (after[0].lower if after else "")
    if number.currency:
        if number.currency == "pound" and tokens[number.closing].lemma == "pound" and _is_recall(tokens, number):
            return Counted("recalled", "", _toll(tokens, number) is not None)
        found = summed(tokens, number)
        return found and Counted(*found)
    if following == "-":  # "the 54-death crash"
        kinds = (_STATES.get(token.lower) or _BEFALLING.get(token.lower) for token in after[1:4:2])
        return Counted("dead", "") if after[1:] and after[1].lemma not in MEASURES and "dead" in kinds else None
    if before in ("-", "no", "including") or (following in ("new", "of") and number.bound != "vague"):
        return None
    last = tokens[number.last]
    if (
        last.lower == "one" and (last.pos != "NUM" or following == "another" or before == "loved")
    ) or last.lower == "tens":
        return None
    if last.entity in TIME_TYPES and before not in ("to", "at") and following not in _NOUNS:
        return None
    phrase = _noun_phrase(after)
    if any(token.lemma in MEASURES for token in phrase):
        return None
    added = before in _ADDING or (following == "more" and number.bound != "vague")
    noun = phrase[-1] if phrase else None
    if noun and noun.lower in _NOUNS:
        if noun.lower == "cases" and not any(token.lemma in _OF_DISEASE for token in tokens):
            return None
        what = "suspected" if any(token.lower == "suspected" for token in phrase) else ""
        return Counted(_NOUNS[noun.lower], what, _toll(tokens, number) is not None, added)
    if noun and noun.lower in ("lives", "victims") and _are_lost(tokens, number, noun):
        return Counted("dead", "", added=added)
    what = "" if noun is None or noun.lemma in _ANYONE else noun.lemma
    toll = None if what else _toll(tokens, number)
    kind = _state(after[len(phrase) :]) or toll or _governed(noun or last) or _preceded(tokens, number)
    if kind == "recalled" or (not kind and _is_recall(tokens, number) and noun and noun.tag == "NNS"):
        return Counted("recalled", "", before == "to", added)
    return Counted(kind, what, toll is not None, added) if kind else None


def _noun_phrase(after: Sequence[Token]) -> Sequence[Token]:
    """The words from the number to the noun that it counts."""
    end = 0
    for place, token in enumerate(after):
        if token.lower in _STATES and token.dep != "amod":
            break
        if (token.pos in NOMINAL and token.entity not in TIME_TYPES) or token.lemma in MEASURES:
            end = place + 1
            if token.dep not in MODIFYING:
                break
        elif token.pos != "ADJ" and token.dep != "amod" and (place or token.lower != "of"):
            break
    return after[:end]


def _state(following: Sequence[Token]) -> str | None:
    if following and following[0].lower == "who":  # "four who died" may be some of many; those still missing are all
        state = _state(following[1:])
        return state if state in ("missing", "trapped") else None
    for place, token in enumerate(following):
        if token.lower in _STATES:
            # In "two gunmen killed 12" the two are not the dead.
            rest = [word.lower for word in following[place + 1 : place + 3]]
            counts = rest in (["at", "least"], ["more", "than"]) or "".join(rest[:1]).isdigit()
            if token.lemma in _VERBS and not token.child("auxpass") and (counts or token.child("dobj")):
                return None
            either = len(rest) == 2 and rest[0] == "or" and rest[1] in _STATES
            return f"{_STATES[token.lower]} or {_STATES[rest[1]]}" if either else _STATES[token.lower]
        ahead = [word.lower for word in following[place + 1 : place + 3]]
        if ahead == ["to", "death"] and token.lemma not in ("sentence", "condemn"):
            return "dead"
        if token.lemma == "lose" and ahead == ["their", "lives"]:
            return "dead"
        if token.lemma not in _LINKS and token.lower not in _LINKS:
            break
    return None


def _governed(phrase: Token) -> str | None:
    while phrase.dep == "conj" and phrase.head and phrase.head.pos in ("NOUN", "PROPN", "NUM"):
        phrase = phrase.head
    verb = phrase.head
    if verb is None:
        return None
    if phrase.dep in ("dobj", "nsubjpass") and verb.lemma in _VERBS:
        if verb.head and verb.dep == "conj" and verb.head.i == verb.i - 2 and verb.head.lemma in _VERBS:
            return f"{_VERBS[verb.head.lemma]} or {_VERBS[verb.lemma]}"
        return _VERBS[verb.lemma]
    if phrase.dep == "nsubj" and verb.lemma in ("die", "perish"):
        return "dead"
    return None


def _preceded(tokens: Sequence[Token], number: Number) -> str | None:
    """The kind in "sickening 40", "shot dead 12", "the arrest of 30" and "claimed the lives of 54"."""
    before = tokens[max(number.opening - 4, 0) : number.opening]
    words = [""] * 2 + [token.lower for token in before]
    if words[-1] == "of":
        lost = words[-2] == "lives" and any(token.lemma in _LOSING for token in before)
        return "dead" if lost else _BEFALLING.get(words[-2])
    if words[-2:] in (["shot", "dead"], ["gunned", "down"]):
        return "dead"
    active = before and before[-1].pos == "VERB" and not before[-1].child("auxpass")
    return _VERBS.get(before[-1].lemma) if active else None


def _are_lost(tokens: Sequence[Token], number: Number, noun: Token) -> bool:
    """As in "claimed 54 victims", "the loss of 54 lives" and "54 lives were lost"."""
    before = {token.lemma for token in tokens[max(number.opening - 2, 0) : number.opening]}
    if noun.lower == "victims":
        return "claim" in before
    return bool(before & {*_LOSING, "loss"}) or (noun.head is not None and noun.head.lemma in _LOSING)


def _is_recall(tokens: Sequence[Token], number: Number) -> bool:
    """As in "widened its recall to 9,000 cars" and "the recall covers 9,000 cars"."""
    before = tokens[max(number.opening - 4, 0) : number.opening]
    return any(token.lemma == "recall" and (token.pos == "NOUN" or token is before[-1]) for token in before)


def _toll(tokens: Sequence[Token], number: Number) -> str | None:
    """The kind in "the toll rose to 54", "the number of injured is 54" and "brought to 54 the number killed"."""
    if not number.opening or (number.bound == "exact" and tokens[number.opening - 1].lemma not in _REACHING):
        return None
    if tokens[number.opening - 1].lower == "of" and tokens[number.opening - 2].pos != "NOUN":  # "one of three"
        return None
    ahead = [token.lower for token in tokens[number.last + 1 : number.last + 3]] == ["the", "number"]
    for place in [number.last + 2] if ahead else range(number.opening - 1, max(number.opening - 32, -1), -1):
        word = tokens[place].lower
        if word in ("toll", "count", "tally") and place:
            named = _TOLLS.get(tokens[place - 1].lower)
            if named or (word == "toll" and tokens[place].dep != "compound"):
                return named or "dead"
        if tokens[place].dep == "nsubj" and (word in _NOUNS or word in _STATES):  # "deaths rose to 54"
            return _NOUNS.get(word) or _STATES[word] if _moves(tokens[place].head) else None
        if word in ("number", "total") and tokens[place].pos == "NOUN":
            kinds = (_STATES.get(token.lower) or _NOUNS.get(token.lower) for token in tokens[place + 1 : place + 6])
            # In "13 more bodies took the total to 97", what is counted comes first.
            bare = place >= number.opening - 3 or tokens[place + 2].lower == "victims"
            earlier = (_STATES.get(token.lower) or _NOUNS.get(token.lower) for token in reversed(tokens[:place]))
            return next(filter(None, kinds), None) or (next(filter(None, earlier), None) if bare else None)
    return None


def _moves(verb: Token | None) -> bool:
    return verb is not None and verb.lemma in _MOVING

"""What a number counts: the dead, the injured, homes destroyed, a price.

Rules on word order come before rules on the tree, since the parser often misreads "left 12 dead and 40 hurt".
"""

from collections.abc import Sequence
from dataclasses import dataclass

from themeflow.etl.language.entities import TIME_TYPES
from themeflow.etl.language.numbers import CURRENCIES, CURRENCY_SIGNS, MEASURES, Number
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
)
_NOUNS = by_word(
    dead="deaths fatalities bodies corpses",
    injured="injuries",
    arrested="arrests",
    infected="infections",
    evacuated="evacuees",
    cases="cases",
)
_SUMS = by_word(
    damage="damage loss", cost="cost", price="price fare", reward="reward bounty", ransom="ransom", bid="bid"
)
_ANYONE = word_set("people person other life victim more resident")
_LINKS = word_set(
    "be have remain still now also already reportedly report confirm fear believe presume know leave make find say "
    "to list as so far seriously critically badly slightly shoot other more people officially could may since fall"
)
_REACHING = word_set("to at of be reach pass top exceed hit surpass near approach from announce")


@dataclass(frozen=True, slots=True)
class Counted:
    """`what` is '' for people in general. A `running` figure is given as the total so far: a toll, a price."""

    kind: str
    what: str
    running: bool = False


def counted_by(tokens: Sequence[Token], number: Number) -> Counted | None:
    after = tokens[number.last + 1 : number.last + 12]
    sign = number.first > 0 and tokens[number.first - 1].lower in CURRENCY_SIGNS
    if sign or (after and after[0].lemma in CURRENCIES):
        return _sum(tokens, number)
    before = tokens[number.opening - 1].lower if number.opening else ""
    if (after and after[0].text == "-") or before in ("-", "no", "another", "additional", "further", "including"):
        return None
    if number.bound != "vague" and after and after[0].lower in ("more", "new", "of") and before != "and":
        return None
    if tokens[number.last].entity in TIME_TYPES and before not in ("to", "at"):
        return None
    phrase = _noun_phrase(after)
    noun = phrase[-1] if phrase else None
    if noun and any(token.lemma in MEASURES for token in phrase):
        return None
    what = "" if noun is None or noun.lemma in _ANYONE else noun.lemma
    if noun and noun.lower in _NOUNS:
        return Counted(_NOUNS[noun.lower], "", _toll(tokens, number) is not None)
    if noun and noun.lower == "lives":
        return Counted("dead", "") if _lost(noun) else None
    toll = None if what else _toll(tokens, number)
    kind = _state(after[len(phrase) :]) or toll or _governed(noun or tokens[number.last])
    return Counted(kind, what, toll is not None) if kind else None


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
    if phrase.dep == "pobj" and verb.lower == "of" and verb.head and verb.head.lower in ("deaths", "bodies"):
        return "dead"
    if phrase.dep == "pobj" and verb.head and verb.head.lower == "lives" and _lost(verb.head):
        return "dead"
    return None


def _lost(lives: Token) -> bool:
    return lives.head is not None and lives.head.lemma in ("claim", "cost", "lose", "take")


def _toll(tokens: Sequence[Token], number: Number) -> str | None:
    """The kind in "the toll rose to 54", "the number of injured is 54" and "brought to 54 the number killed"."""
    if not number.opening or (number.bound == "exact" and tokens[number.opening - 1].lemma not in _REACHING):
        return None
    ahead = [token.lower for token in tokens[number.last + 1 : number.last + 3]] == ["the", "number"]
    for place in [number.last + 2] if ahead else range(number.opening - 1, max(number.opening - 32, -1), -1):
        word = tokens[place].lower
        if word in ("toll", "count") and place:
            named = {"death": "dead", "body": "dead", "injury": "injured"}.get(tokens[place - 1].lower)
            if named or (word == "toll" and tokens[place].dep != "compound"):
                return named or "dead"
        if word == "number":
            kinds = (_STATES.get(token.lower) or _NOUNS.get(token.lower) for token in tokens[place + 1 : place + 6])
            return next(filter(None, kinds), None)
    return None


def _sum(tokens: Sequence[Token], number: Number) -> Counted | None:
    """A sum takes its kind from the nearest word such as "damage" or "price", and a cost or price needs its thing."""
    if number.opening and tokens[number.opening - 1].lower in ("by", "(", "extra", "additional", "another"):
        return None
    near = [*tokens[number.last + 1 : number.last + 5], *reversed(tokens[max(number.opening - 12, 0) : number.opening])]
    word = next((token for token in near if token.lemma in _SUMS), None)
    if word is None:
        return None
    kind = _SUMS[word.lemma]
    if word.lemma in ("damage", "reward", "bounty", "ransom"):
        return Counted(kind, "", True)
    of = next((child.child("pobj") for child in word.dependents("prep") if child.lower in ("of", "for")), None)
    subject = word.child("nsubj") or (word.head.child("nsubj") if word.head and word.dep == "conj" else None)
    thing = word.child("compound") or (of if of and of.pos != "NUM" else None) or subject
    return Counted(kind, thing.lemma, True) if thing and thing.pos in NOMINAL else None

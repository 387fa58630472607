"""What a sum of money is for: damage, a price, a fine, a bid."""

from collections.abc import Sequence
from itertools import takewhile

from themeflow.etl.language.clauses import NOUN_SUBJECTS
from themeflow.etl.language.numbers import Number
from themeflow.etl.language.syntax import NOMINAL, Token
from themeflow.etl.language.word_lists import by_word, word_set

_SUMS = by_word(
    damage="damage loss destruction",
    cost="cost bill estimate",
    price="price fare",
    reward="reward bounty",
    ransom="ransom",
    bid="bid offer takeover deal acquisition buy acquire",
    fine="fine penalty",
    settlement="settlement compensation payout",
    aid="aid donation donate pledge fundraiser",
    stolen="steal theft fraud embezzle defraud haul",
    value="worth value valuation",
    debt="debt",
    deficit="deficit shortfall",
)
# A story has one sum of each of these kinds. It may have many fines or bids, one for each party.
SINGLE_SUMS = word_set("damage reward ransom")
_DISASTERS = word_set("flood flooding storm hurricane typhoon cyclone tornado quake earthquake fire wildfire disaster")
_CHANGES = word_set(
    "raise rise increase climb grow soar swell jump double lift boost sweeten improve revise update bring "
    "cut lower reduce fall drop halve slash now total stand"
)
_ARRIVING = word_set("reach pass top exceed surpass hit total now")
_INCREMENTS = word_set("by ( extra additional another further")


def summed(tokens: Sequence[Token], number: Number) -> tuple[str, str, bool] | None:
    """The kind, from the nearest word such as "damage"; the thing priced; and whether it is the sum as it stands."""
    before, after = tokens[: number.opening], tokens[number.closing + 1 :]
    if (before and before[-1].lower in _INCREMENTS) or (after and after[0].lower in ("more", "less", "each")):
        return None
    if len(after) > 1 and after[0].lower in ("-", "and") and after[1].pos in ("NUM", "SYM"):  # "$5-10 million"
        return None
    if before and before[-1].lemma == "raise":
        return "raised", "", any(token.lower in ("now", "far", "total") for token in tokens)
    if after and after[0].lower == "(":  # the same sum in another currency
        after = after[next((place + 1 for place, token in enumerate(after) if token.lower == ")"), 0) :]
    close = takewhile(lambda token: token.pos not in ("SCONJ", "CCONJ"), after[:4])
    near = [token for token in (*close, *reversed(before[-16:])) if token.lemma in _SUMS]
    # In "offered a reward of $5,000" and "the cost of the damage", the more telling word decides.
    word = min(near, key=_vagueness, default=None)
    if word is None or (word.lemma == "estimate" and word.pos == "VERB" and not word.child("nsubjpass")):
        return None
    kind, thing = _SUMS[word.lemma], _thing(word)
    if kind == "stolen" and any(token.lemma in ("worth", "value") for token in near):
        kind = "value"
    if kind == "cost" and thing in _DISASTERS:
        return "damage", "", True
    if kind in SINGLE_SUMS:
        insured = any(child.lower in ("insured", "insurance") for child in word.children)
        if word.lemma != "loss" or insured or thing in _DISASTERS or _is_of_disaster(tokens):
            return kind, "insured" if insured else "", True
    elif kind in ("cost", "price") and thing:
        return kind, thing, True
    return kind, "", _is_changed(before, after)


def _vagueness(word: Token) -> int:
    if word.lemma in ("estimate", "worth", "value") or (word.lemma == "price" and _thing(word) in _SUMS):
        return 2
    return _SUMS[word.lemma] not in SINGLE_SUMS


def _is_changed(before: Sequence[Token], after: Sequence[Token]) -> bool:
    """As in "cut the fine to $2m", "donations have reached $2m" and "a bid of $2m, up from $1m"."""
    last = before[-1].lemma if before else ""
    if last in _ARRIVING or (last in ("to", "at", "be") and any(token.lemma in _CHANGES for token in before)):
        return True
    if any(token.lower in ("revised", "improved", "increased", "sweetened", "reduced") for token in before[-4:]):
        return True
    following = " ".join(token.lower for token in after[:5])
    return "up from" in following or "down from" in following


def _is_of_disaster(tokens: Sequence[Token]) -> bool:
    return any(token.lemma in _DISASTERS or token.lower == "economic" for token in tokens)


def _thing(word: Token) -> str:
    of = next((child.child("pobj") for child in word.dependents("prep") if child.lower in ("of", "for", "from")), None)
    subject = word.child(*NOUN_SUBJECTS) or (word.head.child("nsubj") if word.head and word.dep == "conj" else None)
    things = (word.child("compound", "poss"), of, subject)
    named = (thing for thing in things if thing and thing.pos in NOMINAL and not thing.child("nummod", "quantmod"))
    return next((thing.lemma for thing in named), "")

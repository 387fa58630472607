"""The line of work that a description of a person shows."""

from collections.abc import Sequence
from functools import cache, lru_cache

from themeflow.etl import wordnet
from themeflow.etl.language.word_lists import word_set

# For each line of work: nouns for those in it, which stand for all their kinds in WordNet too; and where it is done.
_LINES = {
    "medicine": ("doctor physician surgeon nurse dentist pharmacist paramedic midwife", "hospital clinic medical"),
    "science": ("scientist researcher engineer professor historian scholar", "university institute laboratory"),
    "school": ("teacher schoolteacher headteacher headmaster headmistress librarian", "school"),
    "study": ("student pupil schoolboy schoolgirl", ""),
    "law": ("lawyer attorney judge justice prosecutor magistrate barrister solicitor", "court law"),
    "politics": (
        "politician legislator lawmaker sen rep gov governor mayor minister premier councillor councilor councilman "
        "councilwoman congresswoman mp diplomat ambassador",
        "party",
    ),
    "police": ("policeman policewoman detective sheriff constable trooper", "police"),
    "forces": ("soldier serviceman colonel col admiral adm gen corporal", "army navy"),
    "rescue": ("firefighter lifeguard", "fire"),
    "religion": ("clergyman priest pastor rev rabbi imam bishop archbishop nun monk", "church"),
    "sport": (
        "athlete footballer striker midfielder goalkeeper quarterback pitcher coach boxer cyclist golfer jockey",
        "football soccer tennis rugby cricket basketball baseball hockey racing race",
    ),
    "arts": (
        "actor actress singer musician rapper comedian dancer painter sculptor novelist poet filmmaker composer",
        "film movie theater theatre museum orchestra",
    ),
    "press": ("journalist reporter correspondent columnist photographer", "newspaper"),
    "business": ("businessman businesswoman banker ceo entrepreneur accountant broker", "bank company"),
    "transport": ("driver trucker chauffeur pilot cabbie", ""),
    "land": ("farmer rancher fisherman shepherd miner gardener", "farm"),
    "trade": ("plumber electrician carpenter mechanic welder builder bricklayer roofer laborer craftsman", "factory"),
    "service": ("chef cook baker butcher waiter waitress bartender barber hairdresser cashier shopkeeper janitor", ""),
}  # fmt: skip
# Posts that every line of work has. Without a workplace they show only that the person is in charge of something.
_POSTS = word_set("director chief head president chairman chairwoman executive manager commissioner secretary")
_STAFF = word_set("officer official worker player star spokesman spokeswoman")
LED = frozenset(_LINES) - {"study", "transport", "land", "trade", "service"}
# What WordNet files under an occupation, but anyone can be for a while.
_PASSING = word_set(
    "candidate nominee veteran motorist winner champion volunteer recruit graduate advocate expert general commander"
)
_ALSO = {"doctor": ("science",), "professor": ("law", "medicine"), "scholar": ("law", "religion")}
_BY_NOUN = {noun: line for line, (nouns, _) in _LINES.items() for noun in nouns.split()}
_BY_PLACE = {place: line for line, (_, places) in _LINES.items() for place in places.split()}


def lines_of_work(noun: str, modifiers: Sequence[str]) -> frozenset[str]:
    """Those that a role allows: one for "nurse" or "bank director", many for "director", none for "neighbour"."""
    placed = next((_BY_PLACE[word] for word in reversed(modifiers) if word in _BY_PLACE), None)
    line = placed if noun in _POSTS | _STAFF else _line(noun)
    if line is None:
        return LED if noun in _POSTS else frozenset()
    lines = {line, placed or line}  # a police doctor is of both
    return frozenset({*lines, *_ALSO.get(noun, ())})


@cache
def _roots() -> dict[int, str]:
    return {sense: line for noun, line in _BY_NOUN.items() for sense in _first_person(noun)}


def _first_person(noun: str) -> list[int]:
    return [sense for sense in wordnet.senses(noun, "NOUN")[:1] if wordnet.lexical_class(sense) == "person"]


@lru_cache(1 << 14)
def _line(noun: str) -> str | None:
    if noun in _BY_NOUN or not wordnet.is_common_noun(noun) or noun in _PASSING:
        return _BY_NOUN.get(noun)
    lines = {_roots().get(above) for sense in _first_person(noun) for above in wordnet.ancestors(sense)} - {None}
    return lines.pop() if len(lines) == 1 else None

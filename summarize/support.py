"""The other articles that state what a summary's sentence states. A doubtful one is left out."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from themeflow.etl.language.dates.words import MONTHS, NUMBERS
from themeflow.etl.language.stems import stems
from themeflow.summarize.collection import Collection

# A method that needs these stages has all that is read here.
SUPPORT_STAGES = frozenset(("figures", "themes"))

# The share of the shown sentence's content words that another needs, with a shared theme or figure and without.
_SHARE_WITH_FACT = 0.5
_SHARE_ALONE = 0.75
_SHARE_ON_ONE_DAY = 0.65
_FEWEST_SHARED = 4
_COPIED_SHARE = 0.85
_DAYS = frozenset(stems("monday tuesday wednesday thursday friday saturday sunday"))
_EMPTY = _DAYS | frozenset(
    stems(
        "a an the this that these those of in on at to for from by with as into over after before about than and or "
        "but if when while which who whom whose where it its he his him she her they their them we our i you s t be is "
        "are was were been has have had do does did will would also more most least some there here up out said say "
        "told according today yesterday jan feb aug sept oct nov dec january february march april june july august "
        "september october november december mr mrs ms"
    )
)
_DENIAL = re.compile(
    r"(?:\b(?:not|no|never|neither|nor|without|refus(?:e[sd]?|ing)|fail(?:s|ed)? to|unable|against)"
    r"|n['\u2019]t)\b(?=([^,;.]*))",
    re.IGNORECASE,
)
_DISPUTE = re.compile(r"\b(?:den(?:y|ie[sd]|ying|ial)|untrue|false|baseless|unfounded)\b")
_DOUBT = re.compile(r"\b(?:may|might|could|if|whether)\b(?=([^,;.]*))")
_COUNT = re.compile(rf"\b(\d[\d,.]*\b|{'|'.join(word for word in NUMBERS if word != 'a')})[ -](?=([a-z]+))")
_MONTH_DAY = re.compile(r"\b([A-Z][a-z]+)\.? (\d\d?)\b")
_LOWER_CASE = re.compile(r"\b[a-z]+")
_PREAMBLE = re.compile(r"^(?:Since|After|Before|When|While|Although|Though|As|With|During|Despite|\w+ing) [^,]*, ")
_AFTERTHOUGHT = re.compile(r", (?=[a-z]+ing |which [^,]*$|but )| (?=while |because )")
_SCOPE = 3
# News puts the main fact first: in so many words that are not names.
_OPENING_WORDS = 4


@dataclass(frozen=True)
class Statement:
    """A sentence that may support another."""

    id: str
    document_id: str
    start: int
    end: int


@dataclass(frozen=True)
class Count:
    """A row of `figures`."""

    kind: str
    measure: str
    value: float
    text: str
    latest: bool

    def matches(self, other: "Count") -> bool:
        rounded = self.measure == other.measure and self.latest and other.latest
        return self.kind == other.kind and (self.value == other.value or rounded)


@dataclass
class Claim:
    """What a text asserts, as far as its words show."""

    text: str
    counts: Sequence[Count] = ()

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(stems(self.text))

    @cached_property
    def content(self) -> frozenset[str]:
        return frozenset(stem for stem in self.stems - _EMPTY if not stem.isdigit())

    @cached_property
    def wording(self) -> list[str]:
        """The content words from the main clause on, without names: all sentences of a story share those."""
        words = _LOWER_CASE.findall(_PREAMBLE.sub("", self.text))
        return [stem for stem in stems(" ".join(words)) if stem in self.content]

    @cached_property
    def digits(self) -> set[str]:
        """The numbers in digits, apart from days of the month, which an edit may have put there."""
        return {stem for stem in stems(_MONTH_DAY.sub("", self.text)) if stem.isdigit()}

    @cached_property
    def numbers(self) -> dict[str, set[str]]:
        """The numbers that stand before each word, "9" for "million", and the days named of each month."""
        found = defaultdict(set)
        for number, word in _COUNT.findall(self.text):
            if (stem := stems(word)[0]) in self.content or word == "more":
                found[stem].add(str(NUMBERS.get(number, number.replace(",", ""))))
        for month, day in _MONTH_DAY.findall(self.text):
            if month.lower() in MONTHS:
                found[str(MONTHS[month.lower()])].add(day)
        return found

    def copies(self, other: "Claim") -> bool:
        return len(self.stems & other.stems) >= _COPIED_SHARE * len(self.stems | other.stems)

    def under(self, marker: re.Pattern[str]) -> set[str]:
        """The first content words after each denial, or each word of doubt."""
        scopes = ([stem for stem in stems(rest) if stem in self.content] for rest in marker.findall(self.text))
        return {stem for scope in scopes for stem in scope[:_SCOPE]}


def backing(shown: Claim, other: Claim, predicates: Sequence[str]) -> float:
    """How much of `shown` the other states, or 0 if it is no support. `predicates` are those of their shared themes."""
    shared = shown.content & other.content
    share = len(shared) / max(len(shown.content), 1)
    if share < _SHARE_WITH_FACT or len(shared) < min(_FEWEST_SHARED, len(shown.content)):
        return 0
    for words in (shown.wording, shown.wording[:_OPENING_WORDS]):
        if sum(word in shared for word in words) < _SHARE_WITH_FACT * len(words):
            return 0
    matched = [count for count in shown.counts if any(map(count.matches, other.counts))]
    if _other_numbers(shown, other, matched) or _other_stance(shown, other):
        return 0
    stated = bool(matched) or any(stem in shown.content for predicate in predicates for stem in stems(predicate)[:1])
    same_day = not set(_MONTH_DAY.findall(shown.text)).isdisjoint(_MONTH_DAY.findall(other.text))
    return share if stated or share >= (_SHARE_ON_ONE_DAY if same_day else _SHARE_ALONE) else 0


def _contradicts(shown: Claim, other: Claim) -> bool:
    """Whether the other has another figure for something that is shown."""
    kinds = {count.kind for count in other.counts}
    return any(count.kind in kinds and not any(map(count.matches, other.counts)) for count in shown.counts)


def _other_numbers(shown: Claim, other: Claim, matched: Sequence[Count]) -> bool:
    """Whether the other gives a different number for something, or none of those shown."""
    if _contradicts(shown, other):
        return True
    if not matched and not all(count.text in other.text for count in shown.counts):
        return True
    if not matched and shown.digits and shown.digits.isdisjoint(other.stems):
        return True
    rounded = {f"{count.value:.0f}" for count in matched}
    return any(own.isdisjoint(other.numbers.get(word, own) | rounded) for word, own in shown.numbers.items())


def _other_stance(shown: Claim, other: Claim) -> bool:
    """Whether one denies what the other asserts, or the other only supposes it."""
    if bool(_DISPUTE.search(shown.text)) != bool(_DISPUTE.search(other.text)):
        return True
    shared = shown.content & other.content
    denied, other_denied = shown.under(_DENIAL), other.under(_DENIAL)
    if denied.isdisjoint(other_denied) and (denied | other_denied) & shared:
        return True
    return bool(other.under(_DOUBT) & shared) and not shown.under(_DOUBT)


def find_support(collection: Collection, shown: Mapping[str, str]) -> dict[str, list[Statement]]:
    """For each chosen sentence, given as it is shown, the best statement of each independent article, by date."""
    ids = list(shown)
    related: dict[str, dict[str, list[str]]] = {id: {} for id in ids}
    for chosen, other in collection.cypher("support/redundant", ids=ids).iter_rows():
        related[chosen][other] = []
    for chosen, other, predicate in collection.cypher("support/themes", ids=ids).iter_rows():
        related[chosen].setdefault(other, []).append(predicate)
    rows = sorted({collection.row_of[id] for own in (ids, *related.values()) for id in own if id in collection.row_of})
    stored = collection.sentences[rows].select("sentence_id", "document_id", "start_char", "end_char", "text").rows()
    counts = defaultdict(list)
    for id, *count in collection.sql("support/figures", ids=[row[0] for row in stored]).iter_rows():
        counts[id].append(Count(*count))
    statements = {row[0]: Statement(*row[:4]) for row in stored}
    claims = {id: Claim(text, counts[id]) for id, *_, text in stored}
    origins = dict(collection.sql("support/origins").iter_rows())

    found = {}
    for chosen, text in shown.items():
        # An article that states the main clause supports the sentence, with or without its afterthoughts.
        main = _AFTERTHOUGHT.split(text)[0]
        parts = dict.fromkeys([text, main] if len(Claim(main).content) > _FEWEST_SHARED else [text])
        whole, *_ = own_claims = [
            Claim(part, [count for count in counts[chosen] if count.text.lower() in part.lower()]) for part in parts
        ]
        own = origins.get(statements[chosen].document_id)
        best: dict[str, tuple[float, str]] = {}
        for id in sorted(related[chosen].keys() & statements.keys(), key=collection.row_of.__getitem__):
            origin = origins.get(statements[id].document_id)
            if origin is not None and origin != own:
                share = max(backing(claim, claims[id], related[chosen][id]) for claim in own_claims)
                if not _contradicts(whole, claims[id]) and share > best.get(origin, (0, ""))[0]:
                    best[origin] = share, id
        # A sentence that two articles have almost word for word comes from one wire report.
        wordings: dict[frozenset[str], Statement] = {}
        for _, id in best.values():
            if not claims[id].copies(claims[chosen]):
                wordings.setdefault(claims[id].stems, statements[id])
        found[chosen] = sorted(wordings.values(), key=lambda statement: collection.row_of[statement.id])
    return found

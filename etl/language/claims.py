"""What a text asserts, as far as its words show: its content, numbers, denials and doubts."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from themeflow.etl.language.dates.words import MONTH_ABBREVIATIONS, MONTH_NAMES, MONTHS, WEEKDAYS
from themeflow.etl.language.negation import DENIAL, DISPUTE, DOUBT
from themeflow.etl.language.numbers import NUMBER_WORDS
from themeflow.etl.language.stems import stems

_FUNCTION_WORDS = """a an the this that these those of in on at to for from by with as into over after before about than
and or but if when while which who whom whose where it its he his him she her they their them we our i you s t be is are
was were been has have had do does did will would also more most least some there here up out said say told according
today yesterday mr mrs ms"""
# "May" is more often a modal than a month, and a modal is content.
_EMPTY = frozenset(stems(" ".join([_FUNCTION_WORDS, *WEEKDAYS, *MONTH_ABBREVIATIONS, *MONTH_NAMES]))) - {"may"}
_COUNT = re.compile(rf"\b(\d[\d,.]*\b|{'|'.join(NUMBER_WORDS)})[ -](?=([a-z]+))")
_MONTH_DAY = re.compile(r"\b([A-Z][a-z]+)\.? (\d\d?)\b")
_LOWER_CASE = re.compile(r"\b[a-z]+")
_PREAMBLE = re.compile(r"^(?:Since|After|Before|When|While|Although|Though|As|With|During|Despite|\w+ing) [^,]*, ")
_AFTERTHOUGHT = re.compile(r", (?=[a-z]+ing |which [^,]*$|but )| (?=while |because )")
_SCOPE = 3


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
                found[stem].add(str(NUMBER_WORDS.get(number, number.replace(",", ""))))
        for month, day in self.days:
            if month.lower() in MONTHS:
                found[str(MONTHS[month.lower()])].add(day)
        return found

    @cached_property
    def days(self) -> set[tuple[str, str]]:
        return set(_MONTH_DAY.findall(self.text))

    @cached_property
    def disputes(self) -> bool:
        return bool(DISPUTE.search(self.text))

    @cached_property
    def denied(self) -> set[str]:
        return self._under(DENIAL)

    @cached_property
    def doubted(self) -> set[str]:
        return self._under(DOUBT)

    @cached_property
    def main_clause(self) -> "Claim":
        """The claim without its afterthoughts."""
        return self.worded(_AFTERTHOUGHT.split(self.text)[0])

    def worded(self, text: str) -> "Claim":
        """The claim in a shorter wording, with the counts that are left in it."""
        return Claim(text, [count for count in self.counts if count.text.lower() in text.lower()])

    def _under(self, marker: re.Pattern[str]) -> set[str]:
        """The first content words after each denial, or each word of doubt."""
        scopes = ([stem for stem in stems(rest) if stem in self.content] for rest in marker.findall(self.text))
        return {stem for scope in scopes for stem in scope[:_SCOPE]}

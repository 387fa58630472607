"""Parts of speech and lemmas: the answers of a model's attribute ruler and lemmatizer, from cached lookups.

spaCy's Matcher tries every one of the ruler's patterns on every token. The patterns look only at a word,
its tag and its dependency label, and few of those combinations occur, so each is worked out once.
"""

import re
from bisect import bisect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import Any

_Test = Callable[[Any], bool]
_Token = tuple[str, str, str]  # word, tag, dependency label
KEYS = ("TAG", "LOWER", "DEP", "IS_SPACE")
OPERATORS = {"IN", "NOT_IN", "REGEX"}
_CACHE_SIZE = 100_000


@dataclass(frozen=True)
class _Rule:
    """If consecutive tokens pass `pattern`, the one at `index` gets `attributes`."""

    pattern: tuple[tuple[tuple[int, _Test], ...], ...]
    index: int
    attributes: dict[str, str]


class Lemmas:
    def __init__(self, ruler: Sequence[Any], tables: Mapping[str, Any], base_forms: Sequence[Sequence[str]]) -> None:
        """`tables` has the known forms, the exceptions and the endings of each part of speech that has any.

        Each of `base_forms` is a part of speech and a morphology with which a word is its own lemma.
        """
        self._tables = {pos: (frozenset(known), odd, endings) for pos, (known, odd, endings) in tables.items()}
        self._base_forms = frozenset(map(tuple, base_forms))
        self._rules = [
            _Rule(tuple(map(_tests, pattern)), rule["index"] % len(pattern), rule["attrs"])
            for rule in ruler
            for pattern in rule["patterns"]
        ]
        wordings = [t["LOWER"] for rule in ruler for p in rule["patterns"] for t in p if "LOWER" in t]
        self._named = lru_cache(_CACHE_SIZE)(re.compile("|".join(map(_mention, wordings))).search)
        self._candidates = lru_cache(_CACHE_SIZE)(self._find_candidates)
        self._alone = lru_cache(_CACHE_SIZE)(self._answer_alone)

    def annotate(
        self, words: Sequence[str], tags: Sequence[str], deps: Sequence[str], lengths: Sequence[int]
    ) -> tuple[list[str], list[str]]:
        """The part of speech and the lower-case lemma of each token of some tagged and parsed sentences."""
        bounds = list(accumulate(lengths, initial=0))

        def in_context(i: int) -> tuple[str, str]:
            after = bisect(bounds, i)
            own = slice(bounds[after - 1], bounds[after])
            sentence, place = list(zip(words[own], tags[own], deps[own], strict=True)), i - own.start
            rules = self._candidates(self._key(sentence[place]))
            return self._answer(words[i], [r for r in rules if self._matches(r, sentence, place - r.index)])

        answers = [answer or in_context(i) for i, answer in enumerate(map(self._alone, words, tags, deps))]
        return [pos for pos, _ in answers], [lemma for _, lemma in answers]

    def _answer_alone(self, word: str, tag: str, dep: str) -> tuple[str, str] | None:
        """None if a neighbour could change the answer."""
        rules = self._candidates(self._key((word, tag, dep)))
        return None if any(len(rule.pattern) > 1 for rule in rules) else self._answer(word, rules)

    def _answer(self, word: str, rules: Sequence[_Rule]) -> tuple[str, str]:
        found: dict[str, str] = {}
        for rule in rules:
            found |= rule.attributes
        pos = found.get("POS", "")
        return pos, (found.get("LEMMA") or self._lemma(word.lower(), pos, found.get("MORPH", ""))).lower()

    def _key(self, token: _Token) -> tuple[object, ...]:
        """The values of `KEYS`. Words that no rule names are all alike to the rules."""
        word, tag, dep = token
        lower = word.lower()
        return tag, lower if self._named(lower) else "", dep, False

    def _matches(self, rule: _Rule, sentence: Sequence[_Token], start: int) -> bool:
        end = start + len(rule.pattern)
        keys = map(self._key, sentence[start:end])
        return start >= 0 and end <= len(sentence) and all(map(_passes, rule.pattern, keys))

    def _find_candidates(self, key: tuple[object, ...]) -> list[_Rule]:
        """The rules that may change such a token, in their order: later ones win."""
        return [rule for rule in self._rules if _passes(rule.pattern[rule.index], key)]

    def _lemma(self, word: str, pos: str, morphology: str) -> str:
        """An exception comes first, then a known form, then one with other characters than letters, then any."""
        if pos not in self._tables or (pos, morphology) in self._base_forms:
            return word
        known, exceptions, endings = self._tables[pos]
        forms = [form for old, new in endings if word.endswith(old) and (form := word.removesuffix(old) + new)]
        likely = [form for form in forms if form in known] + [form for form in forms if not form.isalpha()]
        irregular = [form for form in dict.fromkeys(exceptions.get(word, ())) if form not in likely]
        lemma: str = (irregular[::-1] or likely or forms or [word])[0]
        return lemma


def _passes(tests: tuple[tuple[int, _Test], ...], key: tuple[object, ...]) -> bool:
    for place, test in tests:  # noqa: SIM110 (a generator would double the time)
        if not test(key[place]):
            return False
    return True


def _tests(token: dict[str, Any]) -> tuple[tuple[int, _Test], ...]:
    return tuple(
        (KEYS.index(key), _test(operator, operand))
        for key, value in token.items()
        for operator, operand in (value if isinstance(value, dict) else {"IN": [value]}).items()
    )


def _test(operator: str, operand: Any) -> _Test:
    if operator == "REGEX":
        return lambda value: bool(re.search(operand, value))
    members = frozenset(operand)
    return members.__contains__ if operator == "IN" else lambda value: value not in members


def _mention(wording: str | dict[str, Any]) -> str:
    """A regular expression for the words that one condition singles out."""
    conditions: dict[str, Any] = wording if isinstance(wording, dict) else {"IN": [wording]}
    return "|".join(
        operand if operator == "REGEX" else f"^(?:{'|'.join(map(re.escape, operand))})$"
        for operator, operand in conditions.items()
    )

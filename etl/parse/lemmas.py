"""Parts of speech and lemmas: the answers of a model's attribute ruler and lemmatizer, from cached lookups.

spaCy's Matcher tries every one of the ruler's patterns on every token. The patterns look only at a word,
its tag and its dependency label, and few of those combinations occur, so each is worked out once.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

_Test = Callable[[Any], bool]
_Token = tuple[str, str, str]  # word, tag, dependency label
_KEYS = ("TAG", "LOWER", "DEP", "IS_SPACE")
_OPERATORS = {"IN", "NOT_IN", "REGEX"}
_CACHE_SIZE = 100_000


@dataclass(frozen=True)
class _Rule:
    """If consecutive tokens pass `pattern`, the one at `index` gets `attributes`."""

    pattern: tuple[tuple[tuple[int, _Test], ...], ...]
    index: int
    attributes: dict[str, str]


def can_replace(nlp: Any) -> bool:
    """Whether a model's rules are all of the kinds that `Lemmas` knows. Those of spaCy's English models are."""
    if not {"attribute_ruler", "lemmatizer"} <= set(nlp.pipe_names) or nlp.get_pipe("lemmatizer").mode != "rule":
        return False
    return "morphologizer" not in nlp.pipe_names and all(
        key in _KEYS and (not isinstance(value, dict) or set(value) <= _OPERATORS)
        for rule in nlp.get_pipe("attribute_ruler").patterns
        for pattern in rule["patterns"]
        for token in pattern
        for key, value in token.items()
    )


class Lemmas:
    def __init__(self, ruler: Any, lemmatizer: Any) -> None:
        self._lemmatizer = lemmatizer
        # The lemmatizer looks for each form in these, and they are stored as lists.
        index = lemmatizer.lookups.get_table("lemma_index", {})
        for pos, forms in list(index.items()):
            index[pos] = frozenset(forms)
        self._answers: dict[_Token, tuple[str, str]] = {}
        self._known: dict[tuple[str, str, str], str] = {}
        self._rules = [
            _Rule(tuple(map(_tests, pattern)), rule["index"] % len(pattern), rule["attrs"])
            for rule in ruler.patterns
            for pattern in rule["patterns"]
        ]
        wordings = [t["LOWER"] for rule in ruler.patterns for p in rule["patterns"] for t in p if "LOWER" in t]
        self._named = lru_cache(_CACHE_SIZE)(re.compile("|".join(map(_mention, wordings))).search)
        self._candidates = lru_cache(_CACHE_SIZE)(self._find_candidates)

    def annotate(
        self, docs: Sequence[Any], words: Sequence[str], tags: Sequence[str], deps: Sequence[str]
    ) -> tuple[list[str], list[str]]:
        """The part of speech and the lower-case lemma of each token of some tagged and parsed sentences."""
        if len(self._answers) + len(self._known) > _CACHE_SIZE:
            self._answers.clear()
            self._known.clear()
        tokens = list(zip(words, tags, deps, strict=True))
        answers: list[tuple[str, str]] = []
        for doc in docs:
            sentence = tokens[len(answers) : len(answers) + len(doc)]
            answers += [self._answers.get(token) or self._answer(doc, sentence, i) for i, token in enumerate(sentence)]
        return [pos for pos, _ in answers], [lemma for _, lemma in answers]

    def _answer(self, doc: Any, sentence: Sequence[_Token], i: int) -> tuple[str, str]:
        """Apply the rules to one token, and remember the answer if no neighbour could have changed it."""
        found: dict[str, str] = {}
        alone = True
        for rule in self._candidates(self._key(sentence[i])):
            alone = alone and len(rule.pattern) == 1
            if len(rule.pattern) == 1 or self._matches(rule, sentence, i - rule.index):
                found |= rule.attributes
        pos = found.get("POS", "")
        lemma = found.get("LEMMA") or self._lemma(doc, i, (sentence[i][0], pos, found.get("MORPH", "")))
        answer = pos, lemma.lower()
        if alone:
            self._answers[sentence[i]] = answer
        return answer

    def _key(self, token: _Token) -> tuple[object, ...]:
        """The values of `_KEYS`. Words that no rule names are all alike to the rules."""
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

    def _lemma(self, doc: Any, i: int, key: tuple[str, str, str]) -> str:
        if key not in self._known:
            token = doc[i]
            token.pos_ = key[1]
            token.set_morph(key[2])
            self._known[key] = self._lemmatizer.lemmatize(token)[0]
            self._lemmatizer.cache.clear()  # it has no bound
        return self._known[key]


def _passes(tests: tuple[tuple[int, _Test], ...], key: tuple[object, ...]) -> bool:
    for place, test in tests:  # noqa: SIM110 (a generator would double the time)
        if not test(key[place]):
            return False
    return True


def _tests(token: dict[str, Any]) -> tuple[tuple[int, _Test], ...]:
    return tuple(
        (_KEYS.index(key), _test(operator, operand))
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

"""Each theme's label: the plainest, most typical and most settled of its members' statements."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from sys import intern
from typing import NamedTuple

import polars as pl

from themeflow.etl.language.clauses import NOUN_SUBJECTS, PARTICIPANTS
from themeflow.etl.language.speech import SPEECH
from themeflow.etl.language.syntax import Sentence, Token, is_verb
from themeflow.etl.stage import Inputs
from themeflow.graph.themes.asides import SHORT
from themeflow.graph.themes.prominence import content_words, lead_likeness, lead_spread
from themeflow.graph.themes.statements import Statement, statement
from themeflow.graph.themes.wording import Wording, obscurity

Member = tuple[Sentence, Token]
_Tried = tuple[Sentence, Token, float]  # with its depth
# So many members of a theme are tried.
_TRIED = 12
# No word lies deeper in its label than this. A theme of so many mentions is what the story is about,
# and a lead may label it from any depth.
_DEEPEST, _SUBJECT = 2.5, 20
_UNSETTLED = {"asserted": 0.0, "reported": 0.1, "future": 0.5, "hypothetical": 0.8, "opinion": 1.0, "denied": 1.0}


@dataclass(frozen=True, slots=True)
class Label:
    """`direct` if the theme is what the label says happened, and not only something that it mentions."""

    text: str
    word: Token
    status: str
    speaker: str | None
    direct: bool


class _Offer(NamedTuple):
    """A statement in words, with its content `lemmas` and the part of its `merit` that no theme changes."""

    statement: Statement
    text: str
    lemmas: tuple[str, ...]
    merit: float


def label_themes(inputs: Inputs, themes: Sequence[Sequence[Member]]) -> list[Label | None]:
    """None for a theme that no clause states safely. No two get the same words: the larger theme chooses first."""
    tried = list(map(_tried, themes))
    labeller = _Labeller(inputs, themes, tried)
    labels: list[Label | None] = [None] * len(themes)
    taken: set[str] = set()
    stated = (number for number, members in enumerate(tried) if members)
    for number in sorted(stated, key=lambda n: (-len(themes[n]), _depth(themes[n][0][1]))):
        for _, label in sorted(labeller.labels(themes[number], tried[number]), key=lambda offer: -offer[0]):
            if label.text.lower() not in taken:
                labels[number] = label
                taken.add(label.text.lower())
                break
    return labels


def _tried(members: Sequence[Member]) -> list[_Tried]:
    """The members that are nearest to being what their sentence says, and their article."""
    deepest, near = 1.0 if len(members) == 1 else _DEEPEST, []
    for sentence, word in members:
        depth = _depth(word)
        if depth <= deepest or (len(members) >= _SUBJECT and sentence.position == 0):
            near.append((sentence, word, min(depth, deepest)))
    return sorted(near, key=lambda each: each[2] + 2 * min(each[0].position, 5) / 5)[:_TRIED]


class _Labeller:
    def __init__(self, inputs: Inputs, themes: Sequence[Sequence[Member]], tried: Sequence[Sequence[_Tried]]) -> None:
        stances = inputs.select("stances", "sentence_id", "token", "status", "speaker", "negated")
        voiced = stances.filter((pl.col("status") != "asserted") | pl.col("speaker").is_not_null())
        rows = voiced.select("sentence_id", "token", "status", "speaker").iter_rows()
        self.stances = {(sentence_id, token): (intern(status), speaker) for sentence_id, token, status, speaker in rows}
        self.negated = set(stances.filter("negated").select("sentence_id", "token").iter_rows())
        self.sizes = {word: len(members) for members in themes if len(members) > 1 for _, word in members}
        days = sorted({document.date for document in inputs.documents if document.date})
        lateness = {day: place / len(days) for place, day in enumerate(days)}
        self.lateness = {each.id: lateness[each.date] if each.date else 0.0 for each in inputs.documents}
        self.spread, self.wording = inputs.shared(lead_spread), Wording(inputs)
        self.content = cache(lambda sentence: tuple(content_words(sentence.tokens)))
        asked: dict[Sentence, dict[Token, bool]] = defaultdict(dict)
        for own in tried:
            for sentence, word, _ in own:
                asked[sentence][word] = len(own) > 1
        self.offers = {word: offer for each in list(asked) for word, offer in self._offers(each, asked.pop(each))}

    def _stance(self, sentence: Sentence, word: Token) -> tuple[str, str | None]:
        return self.stances.get((sentence.id, word.i), ("asserted", None))

    def _offers(self, sentence: Sentence, rivalled: Mapping[Token, bool]) -> Iterator[tuple[Token, _Offer]]:
        """Several words of a sentence often make one statement. Its merit matters only if it has a rival."""
        stating = defaultdict(list)
        for word in rivalled:
            if self._stance(sentence, word)[0] != "question" and (found := statement(sentence, word)):
                stating[found].append(word)
        for found, words in stating.items():
            if self._is_torn_out(sentence, found) or not (text := self.wording.text(sentence, found)):
                continue
            offer = _Offer(found, text, (), 0.0)
            if any(rivalled[word] for word in words):
                merit = (
                    lead_likeness(text, self.spread)
                    + 0.6 * (sentence.position == 0)
                    + 0.4 * self.lateness[sentence.document_id]
                    - 0.07 * max(len(text.split()) - SHORT, 0)
                    - 1.5 * (sentence.position > 0 and any(map(_is_year, found.words)))
                    - obscurity(sentence, found)
                )
                offer = _Offer(found, text, tuple(content_words(found.words)), merit)
            yield from ((word, offer) for word in words)

    def labels(self, members: Sequence[Member], tried: Sequence[_Tried]) -> Iterator[tuple[float, Label]]:
        """The labels that the members give, each with its merit."""
        offering = [each for each in tried if each[1] in self.offers]
        rivals = members if offering[1:] else ()
        affirming = sum((sentence.id, word.i) not in self.negated for sentence, word in rivals) / len(members)
        shared = Counter(chain.from_iterable(self.content(sentence) for sentence, _ in rivals))
        for sentence, word, depth in offering:
            (found, text, lemmas, merit), (status, speaker) = self.offers[word], self._stance(sentence, word)
            direct = word is found.top or (status in ("asserted", "reported") and _is_direct(word, found.top))
            if rivals:
                typical = sum([shared[lemma] - 1 for lemma in lemmas if lemma != word.lemma]) / len(members)
                hosted = any(2 * self.sizes.get(host, 0) >= len(members) for host in hosts(word, found))
                merit += (
                    min(typical, 2.0)
                    + 0.8 * direct
                    - 0.4 * depth
                    - 2.5 * affirming * ((sentence.id, word.i) in self.negated)
                    - (1.0 if direct else 2.5) * hosted
                    - _UNSETTLED.get(status, 0.3)
                )
            yield merit, Label(text, word, status, speaker, direct)

    def _is_torn_out(self, sentence: Sentence, found: Statement) -> bool:
        """Whether a clause that was lifted from its sentence is less than a fact there."""
        lesser = self._stance(sentence, found.top)[0] not in ("asserted", "future")
        return found.top.head is not None and lesser and sentence.id not in self.wording.unvoiced


def _depth(word: Token) -> float:
    """How far a word is from being what its sentence says."""
    depth = 0.0
    while word.head:
        if word.dep in PARTICIPANTS:
            depth += 0.5 if word.dep in NOUN_SUBJECTS else 0.75
        elif word.dep == "ccomp" and word.head.lemma in SPEECH:
            depth += 0.1
        else:
            depth += 0.5 if is_verb(word) and word.dep in ("ccomp", "xcomp", "conj") else 1.0
        word = word.head
    return depth


def _is_year(word: Token) -> bool:
    """Below the lead, a year marks background."""
    return word.entity == "DATE" and len(word.text) == 4 and word.text.isdigit()


def is_told(sentence: Sentence, word: Token) -> bool:
    """Whether a label made from this word says that its event happened, and does not only mention it."""
    found = statement(sentence, word)
    return found is not None and _is_direct(word, found.top)


def hosts(word: Token, found: Statement) -> list[Token]:
    """The verbs that a label tells before it comes to this word: "burst" in "the dam burst, flooding the town"."""
    return [above for above in word.ancestors() if above.i < word.i and is_verb(above) and above in found.words]


def _is_direct(word: Token, top: Token) -> bool:
    """True of a main verb, and of the "blast" of "the blast killed two"."""
    if word.dep == "nsubj" and word.head and word.head.tag == "VBD" and word.head.lemma != "be":
        word = word.head
    while word is not top and word.head and word.dep in ("ccomp", "xcomp", "conj", "acomp") and is_verb(word.head):
        word = word.head
    return word is top

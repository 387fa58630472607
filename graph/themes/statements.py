"""The statement that a sentence makes about one of its words: a whole clause, with all that governs it.

Words are only left out, never assembled. So a denial, a condition and an attribution stay, unless a guard of the cuts
finds that the phrase which holds them can go.
"""

from dataclasses import dataclass
from functools import lru_cache

from themeflow.etl.annotate.cuts.boundaries import comes_away
from themeflow.etl.annotate.cuts.deletion import Cut, enclosures, is_word
from themeflow.etl.annotate.cuts.guards import may_go
from themeflow.etl.annotate.cuts.required import inner_links, opening
from themeflow.etl.annotate.cuts.splices import splice
from themeflow.etl.language.clauses import COMPLEMENTS, SUBJECT_SLOTS, has_run_in_heading, is_clause
from themeflow.etl.language.negation import CONDITIONS, is_hedge, is_negation
from themeflow.etl.language.speech import FRAMING, IMPUTING
from themeflow.etl.language.stance.governors import SAYING
from themeflow.etl.language.stance.sources import stray_speaker
from themeflow.etl.language.syntax import Sentence, Token
from themeflow.graph.themes.asides import Aside, asides
from themeflow.graph.themes.sources import part_source

_FEWEST_LEFT = 5
# Words that open a clause which the writer takes as given, and which the main clause does not need.
_GIVING = frozenset({"after", "when", "because", "while", "as"})
_SENTENCES_REMEMBERED = 400


@dataclass(frozen=True, slots=True)
class Statement:
    """`words` of the clause headed by `top`, and the words of a `source` that stood after it: "police said"."""

    top: Token
    words: tuple[Token, ...]
    source: tuple[Token, ...]


def statement(sentence: Sentence, word: Token) -> Statement | None:
    """None for a question, a fragment, and a sentence whose parse or quotation marks cannot be trusted."""
    return _stater(sentence).about(word)


@lru_cache(_SENTENCES_REMEMBERED)
def _stater(sentence: Sentence) -> "_Stater":
    return _Stater(sentence)


class _Stater:
    """One sentence's statements. Its words share few clauses and mostly allow the same cuts, so each is made once."""

    def __init__(self, sentence: Sentence) -> None:
        self._sentence = sentence
        lead = opening(sentence)
        self._sound = not (lead and not lead.droppable) and _is_sound(sentence)
        self._first = lead.end if lead else 0
        self._clauses: dict[Token, tuple[list[Token], list[Token], list[Aside]]] = {}
        self._found: dict[tuple[Token, tuple[int, ...]], Statement | None] = {}
        self._safe: dict[tuple[Cut, Token | None], bool] = {}

    def about(self, word: Token) -> Statement | None:
        if not self._sound:
            return None
        spine = [word, *word.ancestors()]
        top = _top(self._sentence, spine[-2:][0])
        if top not in self._clauses:
            self._clauses[top] = self._clause(top)
        words, source, possible = self._clauses[top]
        if word not in words:
            return None
        places = {token.i for token in spine}
        allowed = tuple(number for number, aside in enumerate(possible) if places.isdisjoint(aside.hold))
        if (top, allowed) not in self._found:
            self._found[top, allowed] = self._state(top, words, source, [possible[number] for number in allowed])
        found = self._found[top, allowed]
        return found if found and word in found.words else None

    def _clause(self, top: Token) -> tuple[list[Token], list[Token], list[Aside]]:
        """Its claim, its source and what it may lose."""
        sentence = self._sentence
        idle = {link.start for link in inner_links(sentence, self._first) if link.droppable}
        words = [t for t in top.subtree() if t.i >= self._first and t.i not in idle and is_word(t)]
        if top.head and words:
            words = words[words[0].lower in _GIVING :]
        words, source = part_source(sentence, top, words)
        return words, source, asides(sentence, words) if words else []

    def _state(self, top: Token, kept: list[Token], source: list[Token], allowed: list[Aside]) -> Statement | None:
        claim = next((clause for clause in top.dependents("ccomp") if source and top in source), top)
        subject = claim.child(*SUBJECT_SLOTS)
        if subject is None or (subject.i > claim.i and claim.lemma in SAYING):
            return None  # "Not so, replied Brell"
        for need, cut, _ in allowed:
            if len(kept) <= need:
                break
            first, last = cut.words[0], cut.words[-1]
            left = [t for t in kept if not first <= t.i <= last]
            wanted = len(kept) > len(left) and (not need or len(left) >= _FEWEST_LEFT)
            # A clause in the middle may be longer than the parser thinks, so only one at either end goes.
            inner = need and left and left[0].i < first < left[-1].i
            if wanted and not inner and self._is_safe(cut):
                kept = left
        whole = subject in kept and not _is_broken_off(self._sentence, kept)
        return Statement(top, tuple(kept), tuple(source)) if whole else None

    def _is_safe(self, cut: Cut) -> bool:
        if (key := (cut, cut.top)) not in self._safe:
            sentence = self._sentence
            self._safe[key] = bool(
                not _holds_source(sentence, cut)
                and comes_away(sentence, cut.words, enclosures(sentence))
                and may_go(sentence, cut, wary=True)
                and splice(sentence, cut, self._first)
            )
        return self._safe[key]


def _is_broken_off(sentence: Sentence, kept: list[Token]) -> bool:
    """Whether a preposition has lost its object: "... by, for example"."""
    prepositions = (word for word in kept if word.dep in ("prep", "agent") and word.tag in ("IN", "TO"))
    closing = (word for word in prepositions if sentence.word_at(word.i + 1) == "," or word is kept[-1])
    return any(not any(child in kept for child in word.children) for word in closing)


def _holds_source(sentence: Sentence, cut: Cut) -> bool:
    """Whether it has a "the study found" whose finding stands outside it."""
    lost = sentence.tokens[cut.words[0] : cut.words[-1] + 1]
    framing = (word for word in lost if word.lemma in FRAMING and is_clause(word))
    return any(not any(child in lost for child in word.dependents(*COMPLEMENTS)) for word in framing)


def _is_sound(sentence: Sentence) -> bool:
    root = sentence.root
    if not sentence.usable or "?" in sentence.text or not is_clause(root) or root.child("mark"):
        return False
    if has_run_in_heading(sentence.tokens) or any(map(stray_speaker, sentence.tokens)):
        return False
    return len(root.dependents(*SUBJECT_SLOTS)) == 1


def _top(sentence: Sentence, verb: Token) -> Token:
    """The root, or this dependent of it if its clause stands alone: "... after a quake struck", "..., and it fell"."""
    root = verb.head or verb
    if verb is root or verb.dep not in ("advcl", "conj") or not is_clause(verb) or verb.quoted:
        return root
    inside = verb.subtree()
    first, last = inside[0].i, inside[-1].i
    outside = sentence.tokens[:first] + sentence.tokens[last + 1 :]
    if verb.dep == "advcl":
        opens = inside[0].lower in ("after", "when", "because") and inside[0].head is verb
        opens = opens and (verb.child("aux", "auxpass") or verb).tag == "VBD"
    else:
        opens = sentence.word_at(first - 1) in ("and", "but") and sentence.word_at(first - 2) == ","
    return verb if opens and len(inside) == last - first + 1 and not any(map(_governs, outside)) else root


def _governs(word: Token) -> bool:
    """Whether the word could make a neighbouring clause less than a fact."""
    framing = word.lemma in IMPUTING or word.lemma in FRAMING or word.lower == "according" or word.dep == "ccomp"
    return framing or word.tag == "MD" or word.lower in CONDITIONS or is_negation(word) or is_hedge(word)

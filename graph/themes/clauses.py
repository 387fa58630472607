"""Discourse units from a dependency parse, in place of the SPADE segmenter, and the pairs that may be related."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from themeflow.etl.language.clauses import ASIDES
from themeflow.etl.language.speech import FRAMING
from themeflow.etl.language.syntax import Sentence, Token, is_verb

_SUBORDINATE = ASIDES - {"appos"} | {"conj", "dep"}


@dataclass(slots=True, eq=False)
class Clause:
    """`tokens` are its own, without those of the clauses inside it. `link` ties it to `parent`: "advcl", "conj", ..."""

    sentence: Sentence
    verb: Token
    link: str
    parent: "Clause | None"
    tokens: list[Token] = field(default_factory=list)

    @property
    def reported(self) -> bool:
        return self.link == "ccomp" and self.parent is not None and self.parent.verb.lemma in FRAMING


@dataclass(frozen=True, slots=True)
class Pair:
    """A clause and one that depends on it, or the main clauses of a sentence and of the next."""

    anchor: Clause
    dependent: Clause

    @property
    def within(self) -> bool:
        return self.anchor.sentence is self.dependent.sentence


def find_clauses(sentence: Sentence) -> list[Clause]:
    """Clauses that share out all the tokens, each after the one that it depends on."""
    clauses = [Clause(sentence, sentence.root, "root", None)]
    for clause in clauses:
        clause.tokens.append(clause.verb)
        for token in clause.tokens:
            for child in token.children:
                if opened := _opened_by(child):
                    clauses.append(Clause(sentence, opened, child.dep, clause, [] if opened is child else [child]))
                elif child is not clause.verb:
                    clause.tokens.append(child)
    for clause in clauses[1:]:
        _claim_conjunction(clause)
    for clause in clauses:
        clause.tokens.sort(key=lambda token: token.i)
    return clauses


def clause_pairs(previous: list[Clause] | None, clauses: list[Clause]) -> Iterator[Pair]:
    """The pairs that end in a sentence, given the clauses of the one before it in the article."""
    if previous:
        yield Pair(_main_clause(previous), _main_clause(clauses))
    for clause in clauses:
        if clause.parent and not clause.reported:
            yield Pair(clause.parent, clause)


def _main_clause(clauses: list[Clause]) -> Clause:
    """What a sentence asserts: in "Police said that he fled", it is "he fled"."""
    said = [clause for clause in clauses if clause.parent is clauses[0] and clause.reported]
    return said[0] if said else clauses[0]


def _opened_by(token: Token) -> Token | None:
    """The verb of the clause that begins with this dependent: the token itself, or "leaving" in "after leaving"."""
    if token.dep == "prep":
        verb = token.child("pcomp")
        return verb if verb and is_verb(verb) else None
    if not is_verb(token) or token.head is None:
        return None
    if token.dep == "ccomp":
        finite = token.tag in ("VBD", "VBZ", "VBP") or any(
            aux.tag != "TO" for aux in token.dependents("aux", "auxpass")
        )
        return token if finite else None
    return token if token.dep in _SUBORDINATE and token.children else None


def _claim_conjunction(clause: Clause) -> None:
    """The parser hangs "but" on the first conjunct, though it introduces the second."""
    first = clause.verb.head
    if clause.link != "conj" or first is None or clause.parent is None:
        return
    for word in first.dependents("cc"):
        if first.i < word.i < clause.verb.i and word in clause.parent.tokens:
            clause.parent.tokens.remove(word)
            clause.tokens.append(word)

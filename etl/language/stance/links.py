"""What each kind of link between a word and its head makes of the event below it."""

from dataclasses import dataclass

from themeflow.etl.language.clauses import PARTICIPANTS, SUBJECTS, is_clause, is_infinitive, is_semi_modal
from themeflow.etl.language.negation import is_negated, modal_of
from themeflow.etl.language.stance import governors as words
from themeflow.etl.language.stance.cues import (
    CONDITIONS,
    charge,
    has_own_subject,
    is_content,
    is_definite,
    is_dismissed,
    is_negative,
    is_proved,
    is_raised,
    object_status,
    opener,
)
from themeflow.etl.language.stance.sources import source_of
from themeflow.etl.language.stance.status import (
    ALLEGED,
    ASSERTED,
    DENIED,
    FUTURE,
    HYPOTHETICAL,
    OPINION,
    QUESTION,
    REPORTED,
    weaker,
)
from themeflow.etl.language.syntax import Token, is_verb


@dataclass(slots=True)
class Reading:
    """What is known of an event on the way from its word up to the root."""

    status: str = ASSERTED
    source: Token | None = None
    negated: bool = False
    attributed: bool = False
    # Taken for granted, and so out of reach of the modals and questions above: "will study the fire that killed two".
    granted: bool = False
    # The polarity of the word reached is still the event's own: "did not manage to escape".
    bound: bool = True
    # Not even an accuser says that it happened: "is accused of plotting to kill".
    unreal: bool = False

    def weaken(self, status: str) -> None:
        if not self.granted or status in (REPORTED, ALLEGED):
            self.status = weaker(self.status, status)
        elif status in (DENIED, OPINION):
            self.status = weaker(self.status, ALLEGED if status == DENIED else REPORTED)

    def suppose(self, status: str) -> None:
        self.unreal |= self.status != ALLEGED and not self.granted
        self.weaken(status)

    def attribute(self, status: str, cue: Token) -> None:
        source = source_of(cue)
        if status == REPORTED and source and source.lemma in words.ACCUSERS:
            status = ALLEGED
        if source and any(word.lower in words.UNTRUE or word.lower == "hoax" for word in (source, *source.children)):
            status = DENIED
        self.weaken(status)
        if source or not self.granted:
            self.weaken(REPORTED)
        self.source = self.source or source
        self.attributed = True
        self.bound = False


def climb(word: Token, head: Token, reading: Reading) -> bool:
    """Step from a word to its head. Returns whether the head's own modal and adverbs bear on the event."""
    dep = word.dep
    if dep == "conj" or dep == "parataxis" or (dep == "ccomp" and word.i < head.i and head.lemma not in words.SAYING):
        return _join(word, head, reading)
    if dep in ("ccomp", "xcomp") or (dep == "acl" and (word.child("mark", *SUBJECTS) or is_infinitive(word))):
        _complete(word, head, reading)
    elif dep.startswith("csubj"):
        reading.weaken(HYPOTHETICAL)
    elif dep in ("relcl", "acl", "amod") and is_verb(word):
        _describe(word, head, reading)
    elif dep == "advcl":
        _circumstance(word, head, reading)
    elif dep in ("pobj", "pcomp"):
        _phrase(word, head, reading)
    elif dep == "compound" and (head.lemma in words.CASE_NOUNS or head.lemma in words.INTENDING):
        reading.granted = False
        reading.weaken(ALLEGED if head.lemma in words.CASE_NOUNS else HYPOTHETICAL)
    elif dep in ("dobj", "nsubjpass") and (status := object_status(head)):
        reading.attribute(status, head) if status != HYPOTHETICAL else reading.weaken(status)
    elif is_verb(word) and dep not in ("aux", "auxpass", "prep", "acomp", "amod"):
        _complete(word, head, reading)  # the parser could not tell how it is attached
    elif dep in (*PARTICIPANTS, "attr") and reading.bound and not reading.granted and is_negated(head):
        reading.negated = True
    return True


def _join(word: Token, head: Token, reading: Reading) -> bool:
    """A conjunct stands where the first one does. After "said that", it may belong to what was said."""
    if is_verb(word) and word.lemma not in words.SAYING:
        if clauses := [clause for clause in head.dependents("ccomp") if head.i < clause.i < word.i]:
            _complete(clauses[-1], head, reading)
        elif head.lemma in words.SAYING and word.dep != "conj":
            reading.attribute(words.SAYING[head.lemma], head)
    if not is_verb(word) and not is_verb(head):
        return False
    if opener(head) in CONDITIONS:
        return True
    return not is_clause(word) and (word.tag not in ("VBD", "VBZ") or not modal_of(head))


def _complete(clause: Token, head: Token, reading: Reading) -> None:
    """A clause that completes a verb, an adjective or a noun."""
    if head.lemma == "be" and (quality := head.child("acomp", "attr")):
        head = quality  # "it is false that"
    lemma, refused = head.lemma, is_negative(head)
    finite = is_clause(clause)
    if clause.dep == "xcomp" and is_semi_modal(head):
        return
    if not finite and lemma in words.PREVENTING:
        reading.negated ^= reading.bound
        if refused or not reading.bound:
            reading.weaken(HYPOTHETICAL)
    elif not finite and lemma in words.IMPLYING and head.pos != "NOUN":
        ended = lemma in ("stop", "quit", "cease") and not is_infinitive(clause)
        if ended or refused or (lemma == "able" and head.head and head.head.tag != "VBD"):
            reading.weaken(HYPOTHETICAL)
    elif finite and opener(clause) in ("whether", "if"):
        reading.weaken(QUESTION)
    elif lemma == "rule" and any(word.lower == "out" for word in head.children):
        reading.weaken(HYPOTHETICAL if refused else DENIED)
    elif lemma in words.FACTIVE and finite:
        if refused and opener(clause) != "that":
            reading.weaken(QUESTION)
        reading.bound = False
    elif is_infinitive(clause) and not (lemma in words.SAYING and is_raised(clause, head)):
        reading.suppose(FUTURE if lemma in words.SCHEDULING and not refused else HYPOTHETICAL)
    elif status := words.SAYING.get(lemma):
        if is_dismissed(head) or (refused and (head.pos != "VERB" or status == OPINION)):
            status = DENIED
        elif lemma == "report" and not is_verb(head) and head.tag == "NNS":
            status = ALLEGED
        elif refused:
            status = ALLEGED if status == DENIED else weaker(status, HYPOTHETICAL)
        elif status == REPORTED and not finite and clause.i > head.i and lemma not in words.AVOWING:
            status = ALLEGED if is_infinitive(clause) else REPORTED if clause.child(*SUBJECTS) else HYPOTHETICAL
        granted, reading.granted = reading.granted, reading.granted and status != REPORTED
        reading.attribute(status, head)
        reading.granted = granted
    else:
        reading.weaken(DENIED if refused and lemma in ("true", "proof", "sign", "indication") else HYPOTHETICAL)


def _describe(clause: Token, noun: Token, reading: Reading) -> None:
    """A relative clause or a participle. It is granted unless its noun may stand for nothing: "anyone who steals"."""
    reading.bound = False
    if is_infinitive(clause):
        reading.weaken(HYPOTHETICAL)
    elif clause.dep == "relcl" and has_own_subject(clause) and (noun.lemma in words.SAYING or is_content(clause)):
        _complete(clause, noun, reading)
    elif is_negative(noun) or noun.lower in ("anyone", "anybody", "anything", "whoever"):
        reading.weaken(HYPOTHETICAL)
    elif is_definite(noun) and (clause.child("aux", "auxpass") or clause).tag == "VBD":
        reading.granted = True


def _circumstance(clause: Token, head: Token, reading: Reading) -> None:
    mark = opener(clause)
    reading.bound = False
    if is_infinitive(clause) or (mark in ("so", "before", "without") and clause.tag != "VBD"):
        reading.suppose(HYPOTHETICAL)
    elif mark in ("that", "like") or any(child.lower in ("if", "though") for child in clause.dependents("mark")[1:]):
        _complete(clause, head, reading)
    if head.lemma in words.SAYING and is_verb(head) and clause.lemma not in words.SAYING:
        # A reason or a time beside "said" or "accused" is most often part of what was said.
        told = any(other.i < clause.i for other in head.dependents("ccomp", "prep", "xcomp")) or clause.i < head.i
        if told and (head.child("ccomp", "xcomp") or head.lemma in words.ACCUSING):
            reading.attribute(words.SAYING[head.lemma], head)
    if mark in words.PRESUPPOSING and clause.tag == "VBD" and not (mark == "because" and is_negated(head)):
        reading.granted = True


def _phrase(word: Token, preposition: Token, reading: Reading) -> None:
    """The object of a preposition, be it a noun or a gerund."""
    governor, marker = preposition.head, preposition.lower
    if governor is None:
        return
    lemma = governor.lemma
    if marker in words.CHARGE_PREPOSITIONS and (status := charge(governor, marker)):
        reading.granted &= not reading.bound
        reading.attribute(status, governor) if is_verb(governor) else reading.weaken(status)
    elif marker == "without" or (marker == "from" and lemma in words.PREVENTING and is_verb(word)):
        reading.negated ^= reading.bound
        reading.weaken(HYPOTHETICAL if is_verb(word) else ASSERTED)
    elif marker in ("of", "for", "against") and lemma in words.INTENDING:
        reading.weaken(HYPOTHETICAL)
    elif marker == "as" and word.lemma in words.SAYING:
        pass  # "was quoted as saying"
    elif marker in ("after", "since", "despite", "following", "during", "by", "while") or is_proved(governor):
        reading.granted |= marker in words.PRESUPPOSING and not is_verb(word) and is_definite(word)
    elif is_verb(word):
        reading.weaken(ALLEGED if marker == "for" and governor.pos == "VERB" else HYPOTHETICAL)
    reading.bound = False

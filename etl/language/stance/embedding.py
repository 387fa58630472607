"""An event's status within its sentence: what each word between it and the root makes of it."""

from dataclasses import dataclass

from themeflow.etl.language.clauses import SUBJECTS, auxiliaries, is_clause, is_infinitive, is_semi_modal
from themeflow.etl.language.negation import SUPPOSING, is_denied, is_negated, modal_of
from themeflow.etl.language.stance import governors as words
from themeflow.etl.language.stance.sources import charges, is_tag, source_of
from themeflow.etl.language.stance.status import (
    ALLEGED,
    ASSERTED,
    DENIED,
    FACTUAL,
    FUTURE,
    HYPOTHETICAL,
    OPINION,
    QUESTION,
    REPORTED,
    weaker,
)
from themeflow.etl.language.syntax import Sentence, Token, is_verb, verb_above

_MODALS = {"will": FUTURE, "shall": FUTURE, "should": OPINION, "ought": OPINION}
_CONDITIONS = SUPPOSING | {"until", "till", "lest", "provided", "assuming", "once", "whenever", "suppose"}
_DEFINITE = ("the", "this", "that", "these", "those")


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
        self.weaken(status)
        if source or not self.granted:
            self.weaken(REPORTED)
        self.source = self.source or source
        self.attributed = True
        self.bound = False


class Embedding:
    """Reads any token of one sentence."""

    def __init__(self, sentence: Sentence) -> None:
        self._tags = [token for token in sentence.tokens if is_tag(token, sentence)]
        self._marks = [token for token in sentence.tokens if token.text == "?"]
        self._charges = list(charges(sentence))

    def read(self, token: Token) -> Reading:
        reading = Reading(negated=_is_negative(token))
        word, own = token, True
        while True:
            if own:
                self._qualify(word, reading, word is token)
            if word.head is None:
                break
            own = _climb(word, word.head, reading)
            word = word.head
        if is_verb(token) and not reading.attributed and any(start < token.i < end for start, end in self._charges):
            reading.status = weaker(reading.status, ALLEGED)
        for tag in self._tags:
            if _covers(tag, token):
                reading.attribute(words.SAYING.get(tag.lemma, REPORTED), tag)
        if reading.unreal and reading.status == ALLEGED:
            reading.status = HYPOTHETICAL
        return reading

    def _qualify(self, word: Token, reading: Reading, first: bool) -> None:
        """The word's own modal, adverbs and conjunction."""
        for child in word.children:
            if child.dep in ("advmod", "amod", "det") and (status := words.QUALIFIERS.get(child.lower)):
                if first or child.dep == "advmod" or child.lower == "any":
                    reading.weaken(status)
                    reading.attributed |= status in (REPORTED, ALLEGED)
            elif child.dep in ("mark", "advmod") and child.lower in _CONDITIONS and word.dep != "ROOT":
                if child.lower in SUPPOSING or word.tag != "VBD":
                    reading.suppose(QUESTION if word.dep in ("ccomp", "pcomp") else HYPOTHETICAL)
            elif child.dep == "advcl" and (_opener(child) in ("if", "unless") or _is_inverted(child)):
                reading.suppose(HYPOTHETICAL)
        if not is_verb(word) and word.tag != "MD":
            if word.pos in ("NOUN", "PROPN") and first and _is_definite(word) and not _is_governed(word):
                reading.granted = True
            return
        if any(child.lower in ("almost", "nearly") for child in word.dependents("advmod")):
            reading.weaken(HYPOTHETICAL)
        if _is_inverted(word):
            reading.weaken(HYPOTHETICAL)
        if modal := modal_of(word):
            reading.suppose(FUTURE if modal == "would" and _is_told(word) else _MODALS.get(modal, HYPOTHETICAL))
        elif word.tag == "VB" and word.dep in ("ROOT", "ccomp") and not auxiliaries(word):
            if word.dep == "ccomp" and word.head and word.head.lemma in words.IMPLYING:
                return
            reading.weaken(HYPOTHETICAL)  # an order, or a subjunctive
        elif word.tag == "VB" and word.dep == "ROOT" and not word.child(*SUBJECTS, "expl"):
            reading.weaken(HYPOTHETICAL)
        elif word.tag in ("VBZ", "VBP", "VBG") and any(map(_is_later, word.dependents("npadvmod", "advmod"))):
            reading.weaken(FUTURE)
        if self._is_asked(word):
            reading.weaken(QUESTION)

    def _is_asked(self, verb: Token) -> bool:
        """In '"Who did it?" she asked', only what stands before the mark is."""
        return any(verb.i < mark.i and (verb.quoted or not mark.quoted) for mark in self._marks)


def _climb(word: Token, head: Token, reading: Reading) -> bool:
    """Step from a word to its head. Returns whether the head's own modal and adverbs bear on the event."""
    dep = word.dep
    if dep == "conj" or dep == "parataxis" or (dep == "ccomp" and word.i < head.i and head.lemma not in words.SAYING):
        return _join(word, head, reading)
    if dep in ("ccomp", "xcomp") or (dep == "acl" and (word.child("mark", *SUBJECTS) or is_infinitive(word))):
        _complete(word, head, reading)
    elif dep in ("csubj", "csubjpass"):
        reading.weaken(HYPOTHETICAL)
    elif dep in ("relcl", "acl", "amod") and is_verb(word):
        _describe(word, head, reading)
    elif dep == "advcl":
        _circumstance(word, head, reading)
    elif dep in ("pobj", "pcomp"):
        _phrase(word, head, reading)
    elif dep == "compound" and head.lemma in words.CASE_NOUNS | words.INTENDING:
        reading.granted = False
        reading.weaken(ALLEGED if head.lemma in words.CASE_NOUNS else HYPOTHETICAL)
    elif dep in ("dobj", "nsubjpass") and (status := _object_status(head)):
        reading.attribute(status, head) if status != HYPOTHETICAL else reading.weaken(status)
    elif is_verb(word) and dep not in ("aux", "auxpass", "prep", "acomp", "amod"):
        _complete(word, head, reading)  # the parser could not tell how it is attached
    elif dep in ("dobj", "attr", "nsubj", "nsubjpass") and reading.bound and not reading.granted and is_negated(head):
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
    if _opener(head) in _CONDITIONS:
        return True
    return not is_clause(word) and (word.tag not in ("VBD", "VBZ") or not modal_of(head))


def _complete(clause: Token, head: Token, reading: Reading) -> None:
    """A clause that completes a verb, an adjective or a noun."""
    if head.lemma == "be" and (quality := head.child("acomp", "attr")):
        head = quality  # "it is false that"
    lemma, refused = head.lemma, _is_negative(head)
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
    elif finite and _opener(clause) in ("whether", "if"):
        reading.weaken(QUESTION)
    elif lemma in words.FACTIVE and finite:
        if refused and _opener(clause) != "that":
            reading.weaken(QUESTION)
        reading.bound = False
    elif is_infinitive(clause) and not (lemma in words.SAYING and _is_raised(clause, head)):
        reading.suppose(FUTURE if lemma in words.SCHEDULING and not refused else HYPOTHETICAL)
    elif status := words.SAYING.get(lemma):
        if _is_dismissed(head) or (refused and (head.pos != "VERB" or status == OPINION)):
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
    elif clause.dep == "relcl" and _has_own_subject(clause) and (noun.lemma in words.SAYING or _is_content(clause)):
        _complete(clause, noun, reading)
    elif _is_negative(noun) or noun.lower in ("anyone", "anybody", "anything", "whoever"):
        reading.weaken(HYPOTHETICAL)
    elif _is_definite(noun) and (clause.child("aux", "auxpass") or clause).tag == "VBD":
        reading.granted = True


def _circumstance(clause: Token, head: Token, reading: Reading) -> None:
    opener = _opener(clause)
    reading.bound = False
    if is_infinitive(clause) or (opener in ("so", "before", "without") and clause.tag != "VBD"):
        reading.suppose(HYPOTHETICAL)
    elif opener in ("that", "like") or any(child.lower in ("if", "though") for child in clause.dependents("mark")[1:]):
        _complete(clause, head, reading)
    if head.lemma in words.SAYING and is_verb(head) and clause.lemma not in words.SAYING:
        # A reason or a time beside "said" or "accused" is most often part of what was said.
        told = any(other.i < clause.i for other in head.dependents("ccomp", "prep", "xcomp")) or clause.i < head.i
        if told and (head.child("ccomp", "xcomp") or head.lemma in words.ACCUSING):
            reading.attribute(words.SAYING[head.lemma], head)
    if opener in words.PRESUPPOSING and clause.tag == "VBD" and not (opener == "because" and is_negated(head)):
        reading.granted = True


def _phrase(word: Token, preposition: Token, reading: Reading) -> None:
    """The object of a preposition, be it a noun or a gerund."""
    governor, marker = preposition.head, preposition.lower
    if governor is None:
        return
    lemma = governor.lemma
    if marker in words.CHARGE_PREPOSITIONS and (status := _charge(governor, marker)):
        reading.granted &= not reading.bound
        reading.attribute(status, governor) if is_verb(governor) else reading.weaken(status)
    elif marker == "without" or (marker == "from" and lemma in words.PREVENTING and is_verb(word)):
        reading.negated ^= reading.bound
        reading.weaken(HYPOTHETICAL if is_verb(word) else ASSERTED)
    elif marker in ("of", "for", "against") and lemma in words.INTENDING:
        reading.weaken(HYPOTHETICAL)
    elif marker == "as" and word.lemma in words.SAYING:
        pass  # "was quoted as saying"
    elif marker in ("after", "since", "despite", "following", "during", "by", "while") or _is_proved(governor):
        reading.granted |= marker in words.PRESUPPOSING and not is_verb(word) and _is_definite(word)
    elif is_verb(word):
        reading.weaken(ALLEGED if marker == "for" and governor.pos == "VERB" else HYPOTHETICAL)
    reading.bound = False


def _charge(governor: Token, marker: str) -> str | None:
    """The status of the offence in "accused of", "acquitted of" and "pleaded not guilty to"."""
    lemma = governor.lemma
    plea = governor if lemma == "guilty" else governor.child("acomp", "oprd", "advmod", "xcomp")
    if plea and plea.lemma in ("guilty", "innocent"):
        refused = _is_negative(plea) or _is_negative(governor) or plea.lemma == "innocent"
        return DENIED if refused else None
    if _is_proved(governor) and (_is_dismissed(governor) or _is_negative(governor)):
        return ALLEGED
    if lemma in words.CLEARING and marker in ("of", "on", "in"):
        return DENIED
    if lemma in words.ACCUSING and (marker not in ("in", "on") or lemma in ("indict", "implicate")):
        return DENIED if _is_dismissed(governor) else ALLEGED
    if lemma in ("evidence", "proof", "sign") and marker == "of":
        return DENIED if _is_negative(governor) else ALLEGED
    return ALLEGED if lemma in words.PURSUING and marker in ("for", "over") else None


def _is_proved(governor: Token) -> bool:
    return governor.lemma in ("convict", "conviction", "guilty", "confess", "admit", "succeed", "sentence", "plead")


def _object_status(verb: Token) -> str | None:
    if verb.lemma in words.CLEARING and verb.lemma != "clear":
        return DENIED if verb.lemma.startswith(("deny", "refute", "disprove")) else None
    if verb.lemma in ("allege", "suspect"):
        return ALLEGED
    ruled_out = verb.lemma in ("rule", "call") and verb.child("prt")
    return HYPOTHETICAL if ruled_out or (verb.lemma in words.INTENDING and verb.lemma != "call") else None


def _is_governed(noun: Token) -> bool:
    """Whether even a definite noun is only an idea: "denied the murder", "called off the strike"."""
    return noun.dep in ("dobj", "nsubjpass") and noun.head is not None and _object_status(noun.head) is not None


def _is_dismissed(noun: Token) -> bool:
    """ "rejected the claim", "false reports" """  # fmt: skip
    verb = None if is_verb(noun) else verb_above(noun)
    if verb is None:
        return False
    qualities = noun.dependents("amod") + (verb.dependents("acomp", "oprd") if noun.head is verb else [])
    dismissed = verb.lemma in words.DISMISSING and noun.dep != "nsubj"
    return dismissed or any(word.lower in words.UNTRUE for word in qualities)


def _is_negative(word: Token) -> bool:
    if is_verb(word):
        if is_negated(word) or any(child.lower in ("hardly", "scarcely") for child in word.children):
            return True
        fronted = (phrase.child("pobj") for phrase in word.dependents("prep") if phrase.i < word.i)
        if word.tag == "VB" and any(noun and _is_negative(noun) for noun in fronted):
            return True  # "at no point did he"
        if word.dep == "xcomp" and word.head and not is_semi_modal(word.head):
            return False  # its governor is read on the way up
        return is_denied(word, False)
    if any(child.dep == "neg" or child.lower in ("no", "neither") for child in word.children):
        return True
    return word.dep in ("acomp", "attr") and word.head is not None and is_negated(word.head)


def _is_definite(noun: Token) -> bool:
    if any(child.lower in words.QUALIFIERS for child in noun.children):
        return False
    return noun.pos == "PROPN" or any(child.dep == "poss" or child.lower in _DEFINITE for child in noun.children)


def _opener(clause: Token) -> str:
    """The conjunction or question word that opens a clause."""
    return next((child.lower for child in clause.children if child.dep == "mark" or child.tag == "WRB"), "")


def _has_own_subject(clause: Token) -> bool:
    return any(subject.tag not in ("WDT", "WP") for subject in clause.dependents(*SUBJECTS))


def _is_content(clause: Token) -> bool:
    """Whether a "that" clause lacks no part, and so gives its noun's content: "the idea that he took it"."""
    return _opener(clause) == "that" and clause.child("dobj", "auxpass", "attr", "acomp") is not None


def _is_inverted(clause: Token) -> bool:
    """ "Had he signed", "should it rain" """  # fmt: skip
    helper, subject = clause.child("aux", "auxpass"), clause.child(*SUBJECTS)
    return bool(helper and subject and helper.i < subject.i and helper.lower in ("had", "should", "were"))


def _is_raised(clause: Token, head: Token) -> bool:
    """Whether an infinitive is a claim, as in "is said to have fled", and no order, as in "was told to go"."""
    if head.lemma in ("claim", "allege", "believe", "think", "suspect"):
        return True
    return head.lemma in ("say", "report", "find", "rumor", "rumour") and head.child("auxpass") is not None


def _is_told(verb: Token) -> bool:
    """Whether "would" is the "will" of reported speech."""
    while verb.dep == "conj" and verb.head:
        verb = verb.head
    head = verb.head
    perfect = any(helper.lemma == "have" for helper in auxiliaries(verb))
    return not perfect and head is not None and verb.dep == "ccomp" and words.SAYING.get(head.lemma) in FACTUAL


def _is_later(word: Token) -> bool:
    return word.lower == "tomorrow" or any(child.lower == "next" for child in word.children)


def _covers(tag: Token, token: Token) -> bool:
    """An attribution covers its whole sentence, but for its own words."""
    if token is tag or (tag.quoted and not token.quoted):
        return False
    below = token
    for above in token.ancestors():
        if above is tag:
            return tag.lower != "according" and below.i < tag.i and below.dep not in SUBJECTS
        below = above
    return True

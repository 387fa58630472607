"""Which role each participant and circumstance of a verb has."""

from typing import NamedTuple

from themeflow.etl.annotate.roles import lexicon
from themeflow.etl.language import verbs
from themeflow.etl.language.clauses import (
    COMPLEMENT_CLAUSES,
    SUBJECTS,
    antecedent,
    is_infinitive,
    modified_noun,
    shared_object,
    subject_of,
)
from themeflow.etl.language.dates.words import TIME_WORDS
from themeflow.etl.language.entities import PLACE_TYPES, TIME_TYPES
from themeflow.etl.language.speech import SPEECH
from themeflow.etl.language.syntax import Token, is_verb


class Filler(NamedTuple):
    """A role, its content word, and the word that introduces it."""

    role: str
    head: Token
    marker: Token | None = None


def fillers(verb: Token, lemma: str, passive: bool) -> list[Filler]:
    """All the arguments of a verb. A numbered role is given once; the first claim to it wins."""
    found = _participants(verb, lemma, passive)
    taken = {filler.role for filler in found}
    used = {filler.head for filler in found}
    for child in verb.children:
        if child not in used and (filler := _oblique(child, verb, taken)) and filler.head not in used:
            found.append(filler)
            taken.add(filler.role)
    return found


def _participants(verb: Token, lemma: str, passive: bool) -> list[Filler]:
    subject = subject_of(verb)
    objects = [antecedent(word, verb) for word in verb.dependents("dobj")]
    thing = objects[-1] if objects else None if passive else shared_object(verb)
    clause = _complement(verb)
    quality = verb.child("attr", "acomp", "oprd")
    recipient = verb.child("dative") or (objects[0] if len(objects) > 1 else None)
    claims: list[tuple[str, Token | None]]
    if passive:
        agent = verb.child("agent")
        addressed = (verb.lemma in verbs.ADDRESSING and clause) or (thing and verb.lemma not in verbs.OBJECT_CONTROL)
        claims = [("ARG0", agent), ("ARG2" if addressed else "ARG1", subject)]
        claims += [("ARG1" if addressed else "ARG2", thing or clause or quality)]
    elif verb.child("expl"):
        claims = [("ARG1", quality or subject or thing)]
    elif lemma in verbs.RAISING and (clause or quality):
        dummy = clause and (subject is None or (subject.lower == "it" and clause.dep == "ccomp"))
        claims = [("ARG1", clause)] if dummy else [("ARG1", subject), ("ARG2", quality or clause)]
    elif lemma == "include":
        claims = [("ARG2", subject), ("ARG1", thing or clause)]
    elif lemma in verbs.THEME_SUBJECT or (lemma == "get" and quality and not thing):
        claims = [("ARG1", subject), ("ARG2", quality or thing or clause)]
    elif thing:
        addressed_first = verb.lemma in verbs.ADDRESSING and (clause or verb.lemma == "tell") and not recipient
        claims = [("ARG0", subject), ("ARG2" if addressed_first else "ARG1", thing)]
        claims += [("ARG1" if addressed_first else "ARG2", clause or quality)]
    elif _is_unaccusative(verb, lemma, subject, clause):
        claims = [("ARG1", subject), ("ARG2", quality or clause)]
    elif clause and (inner := clause.child(*SUBJECTS)) and _controls_inner_subject(verb, clause):
        # The parser hangs "them" of "urged them to go" on the lower verb.
        roles = ("ARG2", "ARG1") if verb.lemma in verbs.ADDRESSING else ("ARG1", "ARG2")
        claims = [("ARG0", subject), (roles[0], inner), (roles[1], clause)]
    else:
        claims = [("ARG0", subject), ("ARG1", clause or quality)]
    found: dict[str, Filler] = {}
    for role, word in (*claims, ("ARG2", recipient)):
        if word and word is not verb and role not in found and (filler := _filler(role, word, verb)):
            found[role] = filler
    return list(found.values())


def _is_unaccusative(verb: Token, lemma: str, subject: Token | None, clause: Token | None) -> bool:
    if verb.lemma in ("go", "work") and subject:
        # People go and work of their own will; prices go up and plans work.
        person = subject.entity == "PERSON" or subject.lower in ("i", "we", "you", "he", "she", "they", "people")
        return not person if verb.lemma == "go" else subject.lower in ("it", "this", "that")
    if clause and verb.lemma not in ("go", "come", "remain", "end", "grow"):
        return False
    return lemma in verbs.UNACCUSATIVE or verb.lemma in verbs.UNACCUSATIVE


def _controls_inner_subject(verb: Token, clause: Token) -> bool:
    if verb.lemma in verbs.ADDRESSING or verb.lemma in verbs.OBJECT_CONTROL:
        return is_infinitive(clause)
    return False


def _complement(verb: Token) -> Token | None:
    """The clause that completes a verb, which for a verb of speech may stand before or around it."""
    clauses = verb.dependents(*COMPLEMENT_CLAUSES)
    if after := [clause for clause in clauses if clause.i > verb.i]:
        return after[0]
    if verb.lemma in SPEECH or verb.lemma in ("think", "believe"):
        return clauses[-1] if clauses else verb.head if verb.dep == "parataxis" else None
    # Before any other verb, a clause is its content only when quoted; otherwise the two are merely spliced.
    return next((clause for clause in clauses if clause.quoted and not verb.quoted), None)


def _filler(role: str, word: Token, verb: Token) -> Filler | None:
    """Step down from a preposition to its object."""
    if word.dep in ("prep", "agent") or (word.dep == "dative" and word.tag in ("IN", "TO")):
        if not word.children and (noun := modified_noun(verb)):
            return Filler(role, noun, word)  # "the house that she lived in"
        inner = word.child("pobj") or word.child("pcomp", "prep")
        while inner and inner.tag == "IN":
            inner = inner.child("pobj", "pcomp")
        return Filler(role, antecedent(inner, verb), word) if inner else None
    return Filler(role, word, word.child("mark"))


def _oblique(word: Token, verb: Token, taken: set[str]) -> Filler | None:
    if word.dep == "prep":
        phrase = _filler("", word, verb)
        return phrase and phrase._replace(role=_preposition_role(word.lower, phrase.head, verb, taken))
    if word.dep == "advcl":
        marker = word.child("mark") or next((child for child in word.children if child.tag == "WRB"), None)
        return Filler(_clause_role(word, marker), word, marker)
    if word.dep in ("advmod", "npadvmod") and not (word.tag == "WRB" and verb.dep in ("advcl", "relcl")):
        return Filler(_adverb_role(word), word)
    return None


def _is_time(word: Token) -> bool:
    return word.entity in TIME_TYPES or word.lemma in TIME_WORDS or word.lower in TIME_WORDS


def _preposition_role(preposition: str, noun: Token, verb: Token, taken: set[str]) -> str:
    if preposition in lexicon.TIME_MARKERS or preposition == "following" or _is_time(noun):
        return "ARGM-TMP"
    if preposition in lexicon.CAUSE_MARKERS:
        return "ARGM-CAU"
    if "ARG1" not in taken and verb.lemma in lexicon.OBJECT_PREPOSITIONS.get(preposition, ()):
        return "ARG1"
    free = "ARG2" not in taken and noun.i > verb.i
    if free and verb.lemma in ("be", "put", "place", "locate", "involve", "result"):
        return "ARG2"
    if noun.lemma in lexicon.NOT_PLACES or (noun.head and noun.head.lower == "with" and preposition == "along"):
        return "ARGM-ADV"
    named_place = noun.entity in PLACE_TYPES
    if preposition in lexicon.PLACE_PREPOSITIONS and not is_verb(noun):
        return "ARGM-LOC"
    if preposition in ("on", "over", "under") and named_place:
        return "ARGM-LOC"
    if free and preposition in lexicon.GOAL_PREPOSITIONS:
        return "ARG2"
    if preposition in ("by", "with", "without", "through", "via", "like"):
        return "ARGM-MNR"
    return {"on": "ARGM-LOC", "for": "ARGM-PRP"}.get(preposition, "ARGM-ADV")


def _clause_role(clause: Token, marker: Token | None) -> str:
    word = marker.lower if marker else ""
    if word in lexicon.TIME_MARKERS or word == "as":
        return "ARGM-TMP"
    if word in lexicon.CAUSE_MARKERS:
        return "ARGM-CAU"
    if word == "where":
        return "ARGM-LOC"
    return "ARGM-PRP" if word == "so" or is_infinitive(clause) else "ARGM-ADV"


def _adverb_role(word: Token) -> str:
    if _is_time(word) or word.lower == "when":
        return "ARGM-TMP"
    if word.lower in lexicon.PLACE_WORDS:
        return "ARGM-LOC"
    if word.lower == "why":
        return "ARGM-CAU"
    manner = word.lower.endswith("ly") or word.lower in ("how", "well", "hard", "fast", "together")
    return "ARGM-MNR" if manner and word.lower not in lexicon.SENTENCE_ADVERBS else "ARGM-ADV"

"""Whether a doer, a verb and an object make a true statement by themselves, away from their sentence."""

import re
from itertools import pairwise

from themeflow.etl import wordnet
from themeflow.etl.annotate.stances.naming import Names
from themeflow.etl.annotate.stances.plainness import is_plain, is_short
from themeflow.etl.language.clauses import (
    SUBJECTS,
    first_conjunct,
    has_run_in_heading,
    is_clause,
    is_infinitive,
    is_passive,
)
from themeflow.etl.language.entities import LIGHT_NOUNS, TIME_TYPES
from themeflow.etl.language.negation import is_negated, is_negation
from themeflow.etl.language.pronouns import DEMONSTRATIVES, PRONOUNS
from themeflow.etl.language.speech import FRAMING
from themeflow.etl.language.stance.governors import ACCUSING, QUALIFIERS, SAYING
from themeflow.etl.language.stance.status import DENIED
from themeflow.etl.language.syntax import FINITE, NOMINAL, Sentence, Token, is_verb
from themeflow.etl.language.verbs import LIGHT_VERBS, OBJECT_CONTROL
from themeflow.etl.language.word_lists import word_set

# Verbs that mean something else without the rest of their phrase: "put him in danger", "called it a mistake".
_INCOMPLETE = LIGHT_VERBS | word_set(
    """say tell put set keep call consider find let bring turn leave hold see regard describe view treat deem name
    render place lay throw cast pay play come run mean think feel want ask believe quote cite spend compare link
    attribute base owe prevent allow force urge drive push send pit stand seem appear remain derive"""
)
# After these the object is only where a change starts, or what a remark is about: "talked him into it".
_RESULTS = word_set("as into out off")
# These open a clause as readily as a phrase.
_CLAUSAL = word_set("after before since until as when while because")
_SPANS = word_set("second moment minute hour day week month year decade")
_BREAKS = word_set(". : ; -- — –")
_PATHS = word_set("to with against onto toward towards through over")
# Straight after the object, these bring in a third party: "presented her with a medal", "denied the drug to a patient".
_THIRDS = word_set("to with between under below above beyond")
_PAIRED = re.compile(r"""\([^()]*\)|"[^"]*"|“[^“”]*”|(?<!\w)['‘].*?['’](?!\w)""")
_STRAY_MARK = re.compile(r"""[()"“”]|(?<!\w)['‘](?!\d)|['’]$""")
# To be doing these is not yet to have done them: "is winning the war".
_ACHIEVING = word_set("win lose reach defeat beat finish complete solve achieve")
_PERCEIVING = word_set("hear see watch feel")
# Without these the verb says too much, or something else: "was well received", "works only by day".
_LIMITING = word_set(
    """only well badly poorly partly partially half barely hardly rarely seldom virtually effectively largely either
    elsewhere accidentally inadvertently unintentionally unwittingly unknowingly jokingly unsuccessfully"""
)
# The figurative objects of idioms: "paved the way", "drew fire", "lost ground".
_FIGURATIVE = LIGHT_NOUNS | word_set(
    """place ground light eye hand head foot heart face shoulder finger back step door toll stage line room course
    thing note chord following"""
)


def is_clear(sentence: Sentence, verb: Token, doer: Token, patient: Token, names: Names) -> bool:
    """`doer` and `patient` are the heads of the verb's ARG0 and ARG1."""
    return (
        _is_complete(verb, patient)
        and _is_told(verb)
        and _is_patient(sentence, verb, patient)
        and _is_doer(sentence, verb, doer)
        and _is_well_parsed(sentence, verb)
        and not any(
            SAYING[word.lemma] == DENIED for word in sentence.tokens if word.lemma in SAYING and word is not verb
        )
        and not _needs_path(sentence, verb, patient)
        and all(_stands_alone(sentence, word, verb, names) for word in (doer, patient))
        and is_plain(sentence, verb, doer, patient)
    )


def is_aside(verb: Token) -> bool:
    """Whether it is in a side clause, of which one cannot tell if the sentence's source vouches for it."""
    own = any(word.lower in QUALIFIERS for word in verb.children)
    side = (word.dep == "relcl" or (word.dep == "advcl" and is_clause(word)) for word in (verb, *verb.ancestors()))
    beside_saying = verb.dep == "advcl" and verb.head is not None and verb.head.lemma in SAYING
    return not own and not verb.quoted and (beside_saying or any(side))


def is_whole(text: str) -> bool:
    """Whether a participant's words have both of each pair of marks."""
    return not _STRAY_MARK.search(_PAIRED.sub("", text))


def _is_well_parsed(sentence: Sentence, verb: Token) -> bool:
    if verb.pos != "VERB" or not verb.text.islower() or sentence.root.pos not in ("VERB", "AUX"):
        return False
    if sentence.text[-1].isalnum() or sentence.text[-1] == ":":
        return False  # a heading, or a line that was broken off
    if "..." in sentence.text or "…" in sentence.text or not (sentence.usable or verb.quoted):
        return False
    if not wordnet.senses(verb.lemma, "VERB") or has_run_in_heading(sentence.tokens):
        return False
    if "-" in (sentence.word_at(verb.i - 1), sentence.word_at(verb.i + 1)):
        return False
    if verb.child("dep") or any(word.dep in ("dep", "csubj") for word in (verb, *verb.ancestors())):
        return False
    head = verb.head
    if head and verb.dep == "ccomp" and head.lemma in _PERCEIVING and not verb.child("mark"):
        return False
    if head and verb.dep != "relcl" and verb.tag == "VBP" and head.tag in ("VBD", "VBG") and head.lemma not in SAYING:
        return False  # a bare infinitive, taken for a present tense
    return len(verb.dependents(*SUBJECTS)) < 2 and len(verb.dependents("dobj")) < 2


def _is_told(verb: Token) -> bool:
    """Whether it is the sentence's news, or a past event beside it, and not a clause deep inside a phrase."""
    for word in (verb, *verb.ancestors()):
        head = word.head
        if head is None:
            break
        past = (word.child("aux", "auxpass") or word).tag == "VBD"
        if word.dep == "relcl":
            return word is verb and (past or head.pos == "PROPN")
        if not is_verb(head) or (word.dep == "advcl" and is_clause(word) and not past):
            return False
        if word.dep == "conj" and any(joiner.lower == "or" for joiner in head.dependents("cc")):
            return False
    return True


def _is_doer(sentence: Sentence, verb: Token, doer: Token) -> bool:
    """Only where the syntax leaves no choice: the verb's own subject or agent, or that of the verb just before."""
    if doer.entity in TIME_TYPES or (doer.i == 0 and doer.lower.endswith("ing") and _is_participle(doer)):
        return False
    if _holds_subject(doer):
        return False
    if is_passive(verb):
        means = doer.tag == "NN" and not doer.children  # "by helicopter"
        cut = sentence.word_at(doer.subtree()[-1].i + 1) in ("and", "or")
        # The last of its list may be the next clause's subject.
        cut |= bool(doer.child("conj")) and any(word.tag in FINITE for word in sentence.tokens[doer.i :])
        return doer.head is not None and doer.head.dep == "agent" and not (means or cut)
    if doer.head is verb:
        words = doer.subtree()
        between = sentence.tokens[words[-1].i + 1 : verb.i]
        # A lone comma never parts a subject from its verb, so this is the last of a list of deeds.
        if sentence.word_at(verb.i - 1) == "," and sum(word.text == "," for word in (*words, *between)) < 2:
            return False
        if words[-1].entity in TIME_TYPES and words[-1].text.endswith("day"):
            return False  # the day is the verb's
        if sentence.word_at(words[0].i - 1) in ("like", "unlike"):
            return False
        if verb.tag == "VBG" and any(map(is_clause, words)):
            return False  # "the task that it faces is selling boats"
        return doer.i < verb.i and _is_tensed(verb) and all(word.head is verb for word in between)
    head = verb.head
    if verb.dep == "relcl":
        near = sentence.tokens[doer.i + 1 : verb.i]
        known = doer.pos == "PROPN" or any(word.lower == "the" for word in doer.children)
        nearest = doer.dep != "pobj" and not any(word.pos in (*NOMINAL, "VERB") for word in near)
        known = known and not any(word.lower in ("a", "an") for word in doer.children)
        return head is doer and known and nearest and _is_tensed(verb)
    if head is None or doer.head is not head or is_passive(head) or not _is_tensed(head):
        return False
    if any(is_verb(word) and word.dep != "aux" for word in sentence.tokens[head.i + 1 : verb.i]):
        return False
    if verb.dep == "conj":
        return verb.tag == head.tag and head.lemma != "be"
    if head.lemma in FRAMING or head.lemma in ("be", "have"):
        return False  # in "..., raising doubts", it is the whole fact that does so
    return verb.dep == "advcl" and verb.tag == "VBG" and sentence.word_at(verb.i - 1) == "," and head.tag == "VBD"


def _holds_subject(doer: Token) -> bool:
    """Whether its last phrase may be the true subject: "announced a recall after an outbreak sickened ten"."""
    lower_clause = doer.dep in SUBJECTS and doer.head is not None and doer.head.head is not None
    return lower_clause and any(word.lower in _CLAUSAL and word.i > doer.i for word in doer.subtree())


def _absorbs_time(sentence: Sentence, words: list[Token]) -> bool:
    """Whether a phrase has the verb's time at one end: "released Monday photographs", "the pump minutes before"."""
    first, last = words[0], words[-1]
    if first.entity in TIME_TYPES and first.lower.endswith("day") and first.dep != "poss":
        return True
    if last.lemma in _SPANS and sentence.word_at(last.i + 1) in ("before", "after", "later", "earlier", "ago"):
        return True
    if last.entity in TIME_TYPES and last.pos == "NUM" and not any(word.dep == "prep" for word in words):
        return True  # "the truce May 5"
    fused = any(word.entity not in TIME_TYPES for word in last.dependents("compound"))
    return last.entity in TIME_TYPES and (fused or last.dep == "npadvmod")


def _is_participle(word: Token) -> bool:
    """The "Packing" of "Packing sustained winds, the storm moved north"."""
    return word.head is not None and word.head.dep != "ROOT" and not word.children


def _is_tensed(verb: Token) -> bool:
    return (verb.child("aux", "auxpass") or verb).tag in FINITE


def _is_patient(sentence: Sentence, verb: Token, patient: Token) -> bool:
    if patient.head is not verb or patient.entity in TIME_TYPES:
        return False
    if is_passive(verb):
        return verb.child("dobj") is None
    if patient.dep != "dobj" or patient.i < verb.i:
        return False
    words = patient.subtree()
    first, rest = words[0], [word for word in sentence.tokens[words[-1].i + 1 :] if word.text != ","]
    if any(word.text == "," or word.dep == "prep" for word in sentence.tokens[verb.i : first.i]):
        return False
    if patient.child("conj") and rest and rest[0].tag in FINITE:
        return False  # its last member is the next clause's subject
    if any(mark.text == "," and word.tag in ("VBD", "VBN") and word.child("dobj") for mark, word in pairwise(words)):
        return False  # the main clause has gone on
    if any(map(is_verb, patient.dependents("conj"))) or _goes_on(sentence, words[-1]):
        return False
    if patient.entity == "QUANTITY" or (len(words) == 1 and wordnet.senses(patient.lower, "ADV")):
        return False  # "ran a mile", "headed west"
    if first.tag == "JJ" and verb.tag == "VBD" and wordnet.senses(first.lower, "VERB"):
        return False  # "those polled own phones"
    # After a verb that can take a clause, the "object" may be the subject of one: "ruled the agency had lied".
    later = sentence.tokens[patient.i :]
    return not ((verb.lemma in SAYING or verb.lemma in FRAMING) and any(word.tag in FINITE for word in later))


def _goes_on(sentence: Sentence, last: Token) -> bool:
    """Whether more of the object may follow: "water and power experts", "invited her to speak"."""
    following, then = sentence.token_at(last.i + 1), sentence.token_at(last.i + 2)
    if following is None or then is None:
        return False
    if following.lower in ("and", "or"):
        return not (is_verb(then) or then.pos in ("ADV", "AUX", "PRON"))
    return following.pos in NOMINAL and following.entity not in TIME_TYPES


def _is_complete(verb: Token, patient: Token) -> bool:
    if verb.lemma in _INCOMPLETE or verb.child("ccomp", "xcomp", "oprd", "dative", "acomp"):
        return False
    if patient.lemma in _FIGURATIVE and not patient.child("compound", "nummod"):
        return False
    for child in verb.dependents("prep", "advmod", "advcl"):
        if child.lower in _RESULTS or any(word.lower in _LIMITING for word in (child, *child.children)):
            return False
    if verb.tag == "VBG" and verb.child("aux") and verb.lemma in _ACHIEVING:
        return False
    if verb.lemma == "blame" and not any(word.lower == "for" for word in verb.dependents("prep")):
        return False  # what is blamed on somebody is not the culprit
    if verb.dep == "advcl" and verb.head and verb.i < verb.head.i and any(w.tag == "PRP$" for w in patient.children):
        return False  # the owner may be named only later
    first = first_conjunct(verb)
    if any(word.lower in _LIMITING or word.lower == "or" for word in first.dependents("advmod", "preconj", "cc")):
        return False
    rates = (word for phrase in verb.dependents("npadvmod") for word in phrase.children)
    if any(word.lower in ("each", "every", "a", "per") for word in rates):
        return False  # "kills sixty people a year"
    if verb.lemma in OBJECT_CONTROL and any(map(is_infinitive, verb.dependents("advcl"))):
        return False
    # "did not sign it until May" is no "did not sign it", and "signed nothing" would be denied twice.
    if is_negated(verb):
        return not verb.child("prep", "advcl", "advmod", "npadvmod")
    nouns = verb.dependents("dobj", *SUBJECTS)
    return not any(is_negation(word) for noun in nouns for word in (noun, *noun.children))


def _needs_path(sentence: Sentence, verb: Token, patient: Token) -> bool:
    """Whether the object is only half of what is said: "pulled a woman from the river", "cut it to ten"."""
    if sentence.word_at(patient.i + 1) == "after" and sentence.word_at(patient.i + 2) == patient.lower:
        return True
    parting = ("from",) if verb.lemma in ACCUSING else ("from", "of")
    if any(word.lower in parting and word.i > verb.i for word in verb.dependents("prep")):
        return True
    end = max(verb.i, patient.subtree()[-1].i)
    thirds = (word for word in verb.dependents("prep") if word.lower in _THIRDS and word.i == end + 1)
    if verb.lemma not in ACCUSING and any(thirds):
        return True
    paths = [word for word in verb.dependents("prep") if word.lower in _PATHS and word.i > verb.i]
    if any((goal := word.child("pobj")) and (goal.pos == "NUM" or goal.child("nummod")) for word in paths):
        return True
    classes = map(wordnet.lexical_class, wordnet.senses(verb.lemma, "VERB")[:1])
    return bool(paths) and not {"contact", "motion"}.isdisjoint(classes)


def _stands_alone(sentence: Sentence, head: Token, verb: Token, names: Names) -> bool:
    if head.lower in PRONOUNS:
        return names.sure(head) is not None
    if head.lemma == "one" or (head.tag == "NNS" and head.entity == "CARDINAL" and not head.child("prep")):
        return False
    if head.pos not in NOMINAL and not (head.pos == "NUM" and head.dep == "dobj" and verb.lemma in ("kill", "injure")):
        return False
    words = head.subtree()
    if words[0].tag.startswith("W") or words[0].text == "." or head.lower == "no" or _absorbs_time(sentence, words):
        return False
    for word in head.children:
        # A reader takes an object's "his" for the doer's. Any other is nobody's.
        if word.lower in DEMONSTRATIVES or (word.tag == "PRP$" and head.dep != "dobj"):
            return False
    if verb.head is head or names.sure(head):
        return True
    unbroken = words[-1].i - words[0].i + 1 == len(words)
    dangling = words[-1].tag in ("IN", "TO", "CC", "DT", "VBG", "POS", "WDT", "WP") and words[-1] is not head
    plain = is_short(head) and not any(word.text in _BREAKS for word in words)
    return unbroken and plain and not dangling and sentence.word_at(words[-1].i + 1) not in ("of", "-", "'s")

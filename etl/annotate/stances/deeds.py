"""Whether a doer, a verb and an object make a true statement by themselves, away from their sentence."""

from themeflow.etl import wordnet
from themeflow.etl.annotate.stances.naming import Names
from themeflow.etl.language.clauses import SUBJECTS, is_clause, is_passive
from themeflow.etl.language.entities import LIGHT_NOUNS, TIME_TYPES
from themeflow.etl.language.negation import is_negated, is_negation
from themeflow.etl.language.pronouns import PRONOUNS
from themeflow.etl.language.speech import FRAMING
from themeflow.etl.language.stance.governors import ACCUSING, SAYING
from themeflow.etl.language.syntax import FINITE, NOMINAL, Sentence, Token, is_verb
from themeflow.etl.language.verbs import LIGHT_VERBS
from themeflow.etl.language.word_lists import word_set

# Verbs that mean something else without the rest of their phrase: "put him in danger", "called it a mistake".
_INCOMPLETE = LIGHT_VERBS | word_set(
    """say tell put set keep call consider find let bring turn leave hold see regard describe view treat deem name
    render place lay throw cast pay play come run mean think feel want ask believe quote cite spend compare link
    attribute base owe prevent allow force urge drive push send pit stand"""
)
# After these the object is only where a change starts, or what a remark is about: "talked him into it".
_RESULTS = word_set("as into out off")
_BREAKS = word_set(". : ; -- —")
_PATHS = word_set("to with against onto toward towards through over")
_PERCEIVING = word_set("hear see watch feel")
# Without these the verb says too much, or something else: "was well received", "works only by day".
_LIMITING = word_set("only well badly poorly partly partially half barely hardly rarely seldom virtually effectively")
# The figurative objects of idioms: "paved the way", "drew fire", "lost ground".
_FIGURATIVE = LIGHT_NOUNS | word_set(
    "place ground light eye hand head foot heart face shoulder finger back step door toll stage line room course"
)


def is_clear(sentence: Sentence, verb: Token, doer: Token, patient: Token, names: Names) -> bool:
    """`doer` and `patient` are the heads of the verb's ARG0 and ARG1."""
    return (
        _is_well_parsed(sentence, verb)
        and _is_doer(sentence, verb, doer)
        and _is_patient(sentence, verb, patient)
        and _is_complete(verb, patient)
        and not _needs_path(sentence, verb, patient)
        and all(_stands_alone(sentence, word, verb, names) for word in (doer, patient))
    )


def _is_well_parsed(sentence: Sentence, verb: Token) -> bool:
    if verb.pos != "VERB" or not verb.text.islower() or sentence.root.pos not in ("VERB", "AUX"):
        return False
    if sentence.text[-1].isalnum():
        return False  # a heading, or a line that was broken off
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


def _is_doer(sentence: Sentence, verb: Token, doer: Token) -> bool:
    """Only where the syntax leaves no choice: the verb's own subject or agent, or that of the verb just before."""
    if is_passive(verb):
        means = doer.tag == "NN" and not doer.children  # "by helicopter"
        cut = sentence.word_at(doer.subtree()[-1].i + 1) in ("and", "or")
        return doer.head is not None and doer.head.dep == "agent" and not (means or cut or doer.entity in TIME_TYPES)
    if doer.head is verb:
        words = doer.subtree()
        between = sentence.tokens[words[-1].i + 1 : verb.i]
        # A lone comma never parts a subject from its verb, so this is the last of a list of deeds.
        if sentence.word_at(verb.i - 1) == "," and sum(word.text == "," for word in (*words, *between)) < 2:
            return False
        if verb.tag == "VBG" and any(map(is_clause, words)):
            return False  # "the task that it faces is selling boats"
        return doer.i < verb.i and _is_tensed(verb) and all(word.head is verb for word in between)
    head = verb.head
    if verb.dep == "relcl":
        near = sentence.tokens[doer.i + 1 : verb.i]
        known = doer.pos == "PROPN" or any(word.lower == "the" for word in doer.children)
        nearest = doer.dep != "pobj" and not any(word.pos in NOMINAL for word in near)
        return head is doer and known and nearest and _is_tensed(verb)
    if head is None or doer.head is not head or is_passive(head) or not _is_tensed(head):
        return False
    if any(is_verb(word) and word.dep != "aux" for word in sentence.tokens[head.i + 1 : verb.i]):
        return False
    if verb.dep == "conj":
        return verb.tag == head.tag and head.lemma != "be"
    return verb.dep == "advcl" and verb.tag == "VBG" and sentence.word_at(verb.i - 1) == "," and head.tag == "VBD"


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
    if first.tag == "JJ" and verb.tag == "VBD" and wordnet.senses(first.lower, "VERB"):
        return False  # "those polled own phones"
    # After a verb that can take a clause, the "object" may be the subject of one: "ruled the agency had lied".
    later = sentence.tokens[patient.i :]
    return not ((verb.lemma in SAYING or verb.lemma in FRAMING) and any(word.tag in FINITE for word in later))


def _is_complete(verb: Token, patient: Token) -> bool:
    if verb.lemma in _INCOMPLETE or verb.child("ccomp", "xcomp", "oprd", "dative", "acomp"):
        return False
    if patient.lemma in _FIGURATIVE and not patient.child("compound", "nummod"):
        return False
    for child in verb.dependents("prep", "advmod", "advcl"):
        if child.lower in _RESULTS or any(word.lower in _LIMITING for word in (child, *child.children)):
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
    paths = [word for word in verb.dependents("prep") if word.lower in _PATHS and word.i > verb.i]
    if any((goal := word.child("pobj")) and (goal.pos == "NUM" or goal.child("nummod")) for word in paths):
        return True
    classes = map(wordnet.lexical_class, wordnet.senses(verb.lemma, "VERB")[:1])
    return bool(paths) and not {"contact", "motion"}.isdisjoint(classes)


def _stands_alone(sentence: Sentence, head: Token, verb: Token, names: Names) -> bool:
    if head.lower in PRONOUNS:
        return names.sure(head) is not None
    if head.lemma == "one":
        return False
    if head.pos not in NOMINAL and not (head.pos == "NUM" and head.dep == "dobj" and verb.lemma in ("kill", "injure")):
        return False
    words = head.subtree()
    if words[0].tag.startswith("W") or words[0].text == "." or head.lower == "no":
        return False
    if verb.head is head or names.sure(head):
        return True
    unbroken = words[-1].i - words[0].i + 1 == len(words)
    dangling = words[-1].tag in ("IN", "TO", "CC", "DT", "VBG", "POS") and words[-1] is not head
    paired = sum(word.text in '"“”' for word in words) % 2 == 0
    # The longer a phrase, the likelier that it has swallowed a clause that is not its own.
    plain = len(words) <= 20 and sum(map(is_clause, words)) < 2 and not any(word.text in _BREAKS for word in words)
    return unbroken and paired and plain and not dangling and sentence.word_at(words[-1].i + 1) not in ("of", "-", "'s")

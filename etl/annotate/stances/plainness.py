"""Whether a deed is told so plainly that its parse can be trusted, and nothing else in the sentence limits it."""

from itertools import pairwise

from themeflow.etl import wordnet
from themeflow.etl.language.clauses import SUBJECTS, first_conjunct, is_clause, is_passive
from themeflow.etl.language.entities import TIME_TYPES
from themeflow.etl.language.stance.governors import SAYING
from themeflow.etl.language.syntax import FINITE, NOMINAL, Sentence, Token, is_verb
from themeflow.etl.language.word_lists import word_set

_LONGEST = 14
_CONDITIONS = word_set("if unless whether assuming providing depending barring pending except otherwise provided")
_CONDITION_PHRASES = frozenset([("in", "case"), ("long", "as"), ("on", "condition"), ("the", "event")])
# Before a subject, these open a condition: "Should the dam fail, ...".
_INVERTED = word_set("should had were")
_AWAITING = word_set("once when until")
# An infinitive after these says which one is meant.
_OPEN = word_set("ability power right chance opportunity effort attempt plan decision need request proposal permission")
_MEASURES = ("QUANTITY", "PERCENT", "MONEY", "CARDINAL")


def is_plain(sentence: Sentence, verb: Token, doer: Token, patient: Token) -> bool:
    return (
        _is_shallow(verb)
        and not _has_condition(sentence, verb)
        and not _has_complement(sentence, verb, patient)
        and not _is_cut_short(sentence, patient)
        and _is_sure_doer(sentence, verb, doer)
        and not any(word.lower in ("it", "they", "them") and not _is_speaker(word) for word in (doer, patient))
    )


def is_short(head: Token) -> bool:
    """Whether a phrase is too short and simple to have swallowed a piece of another clause."""
    words = head.subtree()
    # An object's relative clause is safe where a pronoun opens it: "repairs that cost millions".
    opened = head.dep == "dobj" and any(own.subtree()[0].tag in ("WDT", "WP") for own in head.dependents("relcl"))
    if len(words) > _LONGEST or sum(word.tag in FINITE for word in words) > opened:
        return False
    if head.dep in SUBJECTS and {",", "CC"} <= {word.tag for word in words}:
        return False  # the list may belong to the phrase before the subject
    # "blocked the spill and released water"
    return not any(joiner.tag == "CC" and word.lower.endswith("ed") for joiner, word in pairwise(words))


def may_be_hearsay(sentence: Sentence, verb: Token) -> bool:
    """Whether another clause may give its source: "..., officials have cautioned"."""
    if any(word.dep in ("ccomp", "parataxis") for word in (verb, *verb.ancestors())):
        return True
    for word in sentence.tokens:
        if word is not verb and word.pos == "VERB" and is_clause(word) and not word.child("dobj", "ccomp", "xcomp"):
            closes = sentence.word_at(word.i + 1) in (",", ".") and not is_passive(word)
            if closes and "communication" in map(wordnet.lexical_class, wordnet.senses(word.lemma, "VERB")[:2]):
                return True
    return False


def _is_shallow(verb: Token) -> bool:
    """Whether it is at most one clause below the main one."""
    return sum(word.dep != "conj" for word in verb.ancestors()) < 2


def _has_condition(sentence: Sentence, verb: Token) -> bool:
    words = [word.lower for word in sentence.tokens]
    if not _CONDITION_PHRASES.isdisjoint(pairwise(words)):
        return True
    foretold = any(word.tag == "MD" for word in first_conjunct(verb).children)
    for word in sentence.tokens:
        if word.lower in _CONDITIONS and word.dep not in ("ROOT", "conj") and word.tag != "VBD":
            return True
        if word.lower in _INVERTED and (word.i == 0 or words[word.i - 1] in ('"', "“", "but")):
            return True
        subject = word.head.child(*SUBJECTS, "expl") if word.lower == "should" and word.head else None
        if (subject and subject.i > word.i) or (foretold and word.lower in _AWAITING):
            return True
    return False


def _has_complement(sentence: Sentence, verb: Token, patient: Token) -> bool:
    """Whether an "as" may say what the object is taken for, wherever the parse hangs it: "kept it as unproven"."""
    end = max(verb.i, patient.subtree()[-1].i)
    for word in sentence.tokens[verb.i :]:
        if word.text == "," and word.i > end:
            break
        before, after = sentence.word_at(word.i - 1), sentence.word_at(word.i + 1)
        if word.lower == "as" and before not in ("such", "well", "known", "many") and after not in ("well", "many"):
            return True
    return False


def _is_cut_short(sentence: Sentence, patient: Token) -> bool:
    """Whether the phrase stops within a name, or before its complement: "the help necessary", "the ability of Orl"."""
    last = patient.subtree()[-1]
    following = sentence.token_at(last.i + 1)
    if following is None:
        return False
    if following.lower == "for" and patient.tag == "NN":
        return True  # "barred the penalty for minors"
    if (last.pos == "ADJ" and following.tag in ("IN", "TO")) or (following.tag == "TO" and patient.lemma in _OPEN):
        return True
    return last.text.istitle() and following.text.istitle() and following.entity not in TIME_TYPES


def _is_sure_doer(sentence: Sentence, verb: Token, doer: Token) -> bool:
    if is_passive(verb):  # "was cut by 200 barrels"
        counted = doer.entity in _MEASURES or doer.pos == "NUM" or doer.child("nummod") is not None
        return not counted or "person" in map(wordnet.lexical_class, wordnet.senses(doer.lemma, "NOUN")[:1])
    if doer.entity == "PERCENT" and not doer.child("prep"):
        return False  # a share of nothing that is named
    if any(word.tag == "JJR" and word.lower in ("more", "fewer") for word in doer.children):
        return False  # half of a comparison
    before = sentence.token_at(doer.subtree()[0].i - 1)
    if before and (before.lower == "than" or (before.pos == "VERB" and before.lemma not in SAYING)):
        return False  # it may be that word's object
    if doer.head is not verb:
        return True
    if not doer.child("conj") and sentence.word_at(verb.i - 1) == ",":
        between = pairwise(word.lower for word in sentence.tokens[doer.i : verb.i])
        if (",", "and") in between:
            return False  # "Orl, a pilot, and Brell, a cook, left"
    # An aside has two commas. With one, the verb is in the aside or the subject in another clause.
    if sum(word.text == "," for word in sentence.tokens[doer.i : verb.i]) == 1 and not doer.child("conj"):
        return False
    # A verb that does not agree with its subject has another, further back.
    if (verb.child("aux") or verb).tag == "VBZ" and doer.tag == "NNS":
        return False
    # "the flaw that makes boats slower also harms engines"
    earlier = sentence.tokens[verb.head.i : doer.i] if verb.dep == "ccomp" and verb.head else []
    return not any(is_verb(word) or (word.pos in NOMINAL and word.dep in SUBJECTS) for word in earlier[1:])


def _is_speaker(pronoun: Token) -> bool:
    """The "it" of "The firm said it sold the boat". Any other may stand for an event, or another thing."""
    verb = pronoun.head
    saying = verb.head if verb and verb.dep == "ccomp" and pronoun.dep in SUBJECTS else None
    return saying is not None and saying.head is None and saying.lemma in SAYING and saying.i < pronoun.i

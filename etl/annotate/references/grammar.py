"""Faults of grammar that a sentence has in its source.

A parser errs more often than a writer does, so each rule asks the words to bear out what the tree says.
"""

from themeflow.etl import wordnet
from themeflow.etl.language.clauses import NOUN_SUBJECTS
from themeflow.etl.language.syntax import FINITE, Sentence, Token, is_verb
from themeflow.etl.language.word_lists import word_set

_SINGULAR_VERBS = word_set("is was has does")
_PLURAL_VERBS = word_set("are were have do")
# These take a verb of either number: "two months is too little", "a third were hurt".
_MEASURES = word_set("time quantity possession")
_MAY_BE_MANY = word_set("group person animal plant food substance")  # "the crew are", "salmon were"
_EITHER_NUMBER = word_set(
    """none number percent % majority minority rest remainder half third quarter fraction proportion percentage share
    bulk total variety range series flurry spate wave string host handful lot plenty pair couple duo trio one all most
    youth aircraft spacecraft craft offspring headquarters means species crossroads barracks works politics economics"""
)
# After these a verb has no number: "if the vote were held", "asked that Vey do so".
_SUPPOSING = word_set("if though whether wish wished wishes unless lest suppose that")
_JOINING = word_set("and or nor & plus along well with ,")
_BEFORE_PARTICIPLES = word_set("be have get become remain seem appear feel look stand stay sound help")
_BEFORE_PLAIN_VERB = word_set("do does did can could will would may might must shall should")
_INVERTING = ("Not ", "Only ", "Never ", "Nor ", "Neither ", "Rarely ")
# Count nouns that headlines and translated reports leave bare. WordNet tells those that are people.
_COUNTED = word_set(
    """study survey poll sample blaze explosion blast earthquake quake plane jet ship submarine bomb team committee
    commission panel jury company government ministry agency deadline statement report accident incident"""
)


def is_ungrammatical(sentence: Sentence) -> bool:
    for token in sentence.tokens:
        if token.dep in NOUN_SUBJECTS:
            if not token.quoted and (_disagrees(sentence, token) or _lacks_article(sentence, token)):
                return True
        elif token.dep == "aux" and _has_wrong_form(sentence, token):
            return True
    return _doubles_verb(sentence)


def _disagrees(sentence: Sentence, subject: Token) -> bool:
    """As in "the pilots has left" and "the cost of the piers are rising"."""
    head = subject.head
    verb = head and (head.child("aux", "auxpass") or head)
    if verb is None or verb.i < subject.i or verb.tag not in FINITE:
        return False
    if subject.lower == "who":
        return (
            (verb.tag == "VBZ" or verb.lower == "was")
            and verb.i == subject.i + 1
            and _follows_plural(sentence, subject)
        )
    if verb.lower in _SINGULAR_VERBS:
        wrong = subject.tag == "NNS" and _is_plural(subject) and sentence.tokens[subject.i + 1].text.islower()
    else:
        wrong = verb.lower in _PLURAL_VERBS and _is_singular(sentence, subject, verb)
    return wrong and _is_plain_subject(sentence, subject, verb)


def _is_plural(noun: Token) -> bool:
    """Not a name, as "Simmons" is, nor a Latin plural, as "data" is."""
    regular = noun.lower.endswith("s") and noun.lemma != noun.lower and len(noun.lemma) > 2 and not noun.entity
    return regular and wordnet.is_common_noun(noun.lemma) and _has_number(noun)


def _is_singular(sentence: Sentence, noun: Token, verb: Token) -> bool:
    if noun.tag not in ("NN", "NNP") or noun.lower.endswith("s"):
        return False
    before = {token.lower for token in sentence.tokens[: noun.i]}
    if "and" in before or (verb.lower != "are" and before & _SUPPOSING):
        return False
    if noun.entity == "GPE":
        return verb.i == noun.i + 1 and verb.lower == "have"
    kind = wordnet.noun_class(noun.lemma)
    return noun.text.islower() and kind is not None and kind not in _MAY_BE_MANY and _has_number(noun)


def _has_number(noun: Token) -> bool:
    return noun.lower not in _EITHER_NUMBER and wordnet.noun_class(noun.lemma) not in _MEASURES


def _is_plain_subject(sentence: Sentence, subject: Token, verb: Token) -> bool:
    """Whether no other word could be the subject, or share in it."""
    if subject.head is None or len(subject.head.dependents(*NOUN_SUBJECTS, "csubj")) > 1:
        return False
    first = subject.subtree()[0].i
    if not _opens_clause(sentence, first) or (first < subject.i and sentence.word_at(first).endswith("ing")):
        return False
    words = sentence.tokens[first : verb.i]
    return not any(
        t.lower in _JOINING or t.pos in ("PUNCT", "PRON", "SCONJ") or is_verb(t) for t in words if t.tag != "PRP$"
    )


def _opens_clause(sentence: Sentence, i: int) -> bool:
    before = sentence.token_at(i - 1)
    if before is None or before.lemma == "say" or before.lower in (",", "but"):
        return True
    return before.dep == "mark" and before.lower not in ("for", "whether")


def _follows_plural(sentence: Sentence, who: Token) -> bool:
    """As in "The dockers, who wants more pay". In "one of the dockers who wants" the verb is right."""
    noun = sentence.token_at(who.i - 1 - (sentence.word_at(who.i - 1) == ","))
    if noun is None or noun.tag not in ("NNS", "NNPS") or noun.dep not in NOUN_SUBJECTS:
        return False
    return noun.lower.endswith("s") and (noun.entity == "NORP" or _is_plural(noun))


def _lacks_article(sentence: Sentence, subject: Token) -> bool:
    """As in "New study suggests", and so in most headlines and entries of a timeline."""
    if subject.tag != "NN" or subject.entity or subject.head is None or subject.head.head is not None:
        return False
    modifiers, following = sentence.tokens[: subject.i], sentence.token_at(subject.i + 1)
    if not all(token.pos in ("ADJ", "NOUN", "PROPN") and token.dep in ("amod", "compound") for token in modifiers):
        return False
    if following is None or subject.child("appos", "conj") or (modifiers and not subject.text.islower()):
        return False
    if subject.lower in _COUNTED:
        return following.tag in FINITE or (following.pos == "ADP" and following.lower != "of")
    # Alone, the word may be a surname. Before a preposition, it may be the title of a name that follows.
    person = wordnet.noun_class(subject.lemma) == "person" and subject.lower not in _EITHER_NUMBER
    return person and bool(modifiers) and following.tag in FINITE


def _has_wrong_form(sentence: Sentence, helper: Token) -> bool:
    """As in "does not plans", "could takes" and "have determine"."""
    verb = helper.head
    if verb is None or verb.i != helper.i + 1 + (sentence.word_at(helper.i + 1) in ("not", "n't", "n’t")):
        return False
    if helper.lower in ("has", "have", "had"):
        regular = verb.lower.endswith(("e", "y")) and not verb.lower.endswith("come")
        return verb.tag in ("VB", "VBP") and verb.lower == verb.lemma and regular
    # After "not until" or "only then", the word that follows is the subject.
    if helper.lower not in _BEFORE_PLAIN_VERB or sentence.text.lstrip('"“').startswith(_INVERTING):
        return False
    inflected = verb.pos == "VERB" and verb.lower != verb.lemma and verb.text.endswith(("s", "ed"))
    return inflected and any(subject.i < helper.i for subject in verb.dependents(*NOUN_SUBJECTS))


def _doubles_verb(sentence: Sentence) -> bool:
    """As in "has selected appointed" and "said hoped": a word was replaced and left in, or a subject was lost."""
    root = sentence.root
    following = sentence.token_at(root.i + 1)
    if following is None or root.tag not in ("VBD", "VBN") or following.tag not in ("VBD", "VBN"):
        return False
    if root.lemma == "say":
        return following.tag == "VBD" and following.lemma != "be" and following.dep != "amod"
    takes_object = sentence.word_at(root.i + 2) in ("the", "a", "an", "his", "her", "its", "their", "that")
    return (
        takes_object
        and following.lower.endswith("ed")
        and root.lemma not in _BEFORE_PARTICIPLES
        and not root.child("auxpass")
    )

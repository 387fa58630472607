"""A structure as a headline: who did what to whom, in the words of its sentence."""

from itertools import pairwise

from themeflow.etl.language.clauses import ASIDES, NOUN_SUBJECTS, auxiliaries, first_conjunct
from themeflow.etl.language.negation import CONTRACTED_MODALS, SUPPOSING, is_denied
from themeflow.etl.language.syntax import Sentence, Token
from themeflow.graph.themes.propositions import CORE_ROLES, Participant, Proposition

# What a long phrase loses, in this order, until it is short enough.
_PRUNINGS = (ASIDES - {"acl"} | {"dep"}, ASIDES | {"dep"}, ASIDES | {"dep", "prep", "npadvmod", "ccomp"})
_SHORT_OBJECT, _LONGEST_PHRASE = 2, 12
_ENCLOSING = frozenset({"``", "''", "-LRB-", "-RRB-"})
_PERSONAL = frozenset({"he", "him", "she", "her", "it", "they", "them"})
_EXPANDED = CONTRACTED_MODALS | {"n't": "not", "'re": "are", "'ve": "have", "'m": "am"}


def label(proposition: Proposition) -> str:
    """The subject, the verb with its auxiliaries, and the objects. A pronoun gives way to what it stands for."""
    verb, sentence = proposition.verb, proposition.sentence
    core = [each for each in proposition.participants if each.role in CORE_ROLES]
    subject = _subject(proposition, core)
    rest = [each for each in core if each is not subject and not _is_stray(each, proposition)]
    if sum(each.end - each.start for each in rest) <= _SHORT_OBJECT or (
        proposition.event != verb.lemma and not verb.child("prt")
    ):
        rest = _with_circumstance(proposition, rest)
    else:
        rest += _adjoining(proposition, rest[-1])
    words = [word.lower for word in verb.dependents("mark") if word.lower in SUPPOSING]
    words += [_phrase(subject, sentence)] if subject else [word.lower for word in verb.dependents("expl")]
    words += _verb_group(proposition)
    words += [_phrase(each, sentence) for each in rest]
    text = " ".join(word for word in words if word)
    return text[:1].upper() + text[1:]


def _subject(proposition: Proposition, core: list[Participant]) -> Participant | None:
    if (there := proposition.verb.child("expl")) and all(each.head.i > there.i for each in core):
        return None
    roles = ("ARG1", "ARG2") if proposition.passive else CORE_ROLES
    before = [each for each in core if each.head.i < proposition.verb.i or each.head.dep in NOUN_SUBJECTS]
    return next((each for role in roles for each in before if each.role == role), None)


def _is_stray(argument: Participant, proposition: Proposition) -> bool:
    """Beside a verb's own object: the "time" of "the time that it hit Tessaly", or an aside after a comma."""
    own = proposition.verb.child("dobj")
    if own is None or own.i < proposition.verb.i or argument.head.dep in ("pobj", "xcomp", "ccomp"):
        return False
    first = proposition.sentence.tokens[argument.start - 1]
    return argument.head.i < proposition.verb.i or (argument.start > own.i and first.text == ",")


def _with_circumstance(proposition: Proposition, objects: list[Participant]) -> list[Participant]:
    """Add the phrase after the verb that completes "was placed", "died" or "sent troops"."""
    after = (each for each in proposition.participants if each.start > proposition.verb.i and each not in objects)
    found = next((each for each in after if each.role != "ARGM-TMP" and each.head.pos != "VERB"), None)
    return sorted([*objects, found], key=lambda each: each.start) if found else objects


def _adjoining(proposition: Proposition, last: Participant) -> list[Participant]:
    """The short phrase that runs on from the last object, as in "put the damage at $2 billion"."""
    return [
        each
        for each in proposition.participants
        if each.start == last.end and each.role != "ARGM-TMP" and each.end - each.start <= _LONGEST_PHRASE
        if proposition.sentence.tokens[each.start].tag == "IN" and each.head.pos != "VERB"
    ]


def _verb_group(proposition: Proposition) -> list[str]:
    """With the verbs that govern it, since "refused to sign" and "hopes to sign" are not "signed"."""
    chain = [proposition.verb]
    while above := _governor(chain[-1]):
        chain.append(above)
    group = {word for verb in chain for word in (verb, *auxiliaries(verb), *verb.dependents("neg", "prt"))}
    for verb, above in pairwise(chain):
        for quality in above.dependents("acomp"):
            group.update(word for word in (quality, *quality.dependents("advmod")) if above.i < word.i < verb.i)
    words = [_in_full(word) for word in sorted(group, key=lambda word: word.i)]
    if proposition.negated and not any(word.dep == "neg" for word in group) and not is_denied(chain[0], False):
        words.insert(len(words) - 1 - len(chain[0].dependents("prt")), "not")
    return words


def _governor(verb: Token) -> Token | None:
    """The "hopes" of "hopes to sign", and of both verbs in "hopes to meet and sign", but not after "rather than"."""
    if verb.dep == "conj" and any(word.tag == "TO" for word in auxiliaries(verb)):
        first = first_conjunct(verb)
        if not first.child("neg") and all(word.lower in ("and", "or") for word in first.dependents("cc")):
            verb = first
    return verb.head if verb.dep == "xcomp" and verb.head and not verb.head.child("dobj") else None


def _in_full(word: Token) -> str:
    if word.lower in ("'s", "’s"):
        if word.head and any(each.lower == "been" for each in word.head.dependents("aux", "auxpass")):
            return "has"
        return "has" if word.dep == "aux" and word.head and word.head.tag == "VBN" else "is"
    return _EXPANDED.get(word.lower.replace("’", "'"), word.lower)


def _phrase(participant: Participant, sentence: Sentence) -> str:
    if participant.referent and participant.head.lower in _PERSONAL:
        before = sentence.tokens[participant.start : participant.head.i]
        return " ".join([*(word.text for word in before), participant.referent.wording.split(",")[0]])
    return phrase(participant, sentence)


def phrase(participant: Participant, sentence: Sentence) -> str:
    """An argument's wording without its asides and, while it is long, without its outer modifiers."""
    kept = sentence.tokens[participant.start : participant.end]
    if len(kept) == 1:
        return kept[0].text
    for pruned in _PRUNINGS:
        if cut := [word for word in kept if word.dep in _PRUNINGS[-1] and _is_cut(word, pruned)]:
            spine = {participant.head, *participant.head.ancestors()}
            dropped = {word for top in cut if top not in spine for word in top.subtree()}
            kept = [word for word in kept if word not in dropped]
        if len(kept) <= _LONGEST_PHRASE:
            break
    while kept[-1] is not participant.head and (kept[-1].dep in ("cc", "punct") or kept[-1].tag == "POS"):
        kept.pop()
    return _spell(kept[1:] if kept[0].dep == "cc" and len(kept) > 1 else kept)


def _is_cut(word: Token, pruned: frozenset[str]) -> bool:
    """Never the "of" in "thousands of people", nor part of a name."""
    if word.dep not in pruned:
        return word.dep == "prep" and word.lower in ("including", "according")
    return word.lower != "of" and (not word.entity or word.entity_start or word.dep == "appos")


def _spell(words: list[Token]) -> str:
    """Join words as the sentence does, without quotation marks or the punctuation that stood around a cut."""
    text, end = "", 0
    for word in words:
        if word.tag not in _ENCLOSING and not (word.dep == "punct" and _is_stranded(word, words)):
            text += " " + word.text if word.start > end else word.text
            end = word.end
    return text.strip(" ,;:_-")


def _is_stranded(mark: Token, words: list[Token]) -> bool:
    present = {word.i for word in words}
    listing = mark.text == "," and mark.head is not None and mark.head.child("conj")
    return mark.i + 1 not in present or not (listing or mark.i - 1 in present)

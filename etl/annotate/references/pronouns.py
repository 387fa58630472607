"""Pronouns that their own sentence does not explain."""

from collections.abc import Iterator, Sequence

from themeflow.etl.annotate.references.cast import Cast
from themeflow.etl.annotate.references.need import Need
from themeflow.etl.annotate.references.people import Person, introduction, is_stranger
from themeflow.etl.coreference.detect import is_pleonastic
from themeflow.etl.language.clauses import NOUN_SUBJECTS
from themeflow.etl.language.entities import PLURAL_NOUNS, TIME_TYPES
from themeflow.etl.language.pronouns import DEMONSTRATIVES, PRONOUN_GENDERS, PRONOUNS
from themeflow.etl.language.speech import SPEECH, has_speaker
from themeflow.etl.language.syntax import MODIFYING, NOMINAL, Sentence, Token
from themeflow.etl.language.titles import GIVEN_NAME_GENDERS, NOUN_GENDERS
from themeflow.etl.language.word_lists import word_set

_STYLES = word_set("highness majesty holiness excellency eminence")
_OF_AN_AGENT = word_set("able unable willing unwilling ready eager keen reluctant prepared determined due")


def pronoun_needs(sentence: Sentence, previous: Sentence | None, cast: Cast) -> Iterator[Need]:
    named: set[Person] = set()
    for token in sentence.tokens:
        if token in cast.namings and not token.quoted and token.dep not in MODIFYING and (own := cast.person(token)):
            named.add(own)
        if token.pos not in ("PRON", "DET") or token.text == "US" or token.lower.endswith(("self", "selves")):
            continue
        form = PRONOUNS.get(token.lower)
        if form in PRONOUN_GENDERS:
            person = cast.person(token)
            if person in named or _has_person(token, sentence, cast):
                continue
            if person and previous and _is_replaceable(token, sentence, cast) and _is_sure(token, previous, cast):
                named.add(person)
                yield _naming_need(token, sentence, person)
                continue
            if not token.quoted or not any(cast.person(t) for t in sentence.tokens[: token.i] if t in cast.namings):
                yield Need(token.start, token.end, "pronoun")
        elif form in ("i", "we", "you"):
            if token.tag.startswith("PRP") and not token.entity and not (token.quoted and has_speaker(sentence)):
                yield Need(token.start, token.end, "pronoun")
        elif (form and not _has_thing(token, form, sentence, cast)) or _points_back(token, sentence):
            yield Need(token.start, token.end, "pronoun")


def _naming_need(token: Token, sentence: Sentence, person: Person) -> Need:
    if person.has_namesake:
        return Need(token.start, token.end, "pronoun")
    if token.tag == "PRP$":
        first, later = f"{person.introduced()}'s", f"{person.short}'s"
    else:
        first, later = introduction(person, sentence.tokens, token, token.i + 1), person.short
    shown = None if is_stranger(person, token, first) else first
    return Need(token.start, token.end, "pronoun", person.cues, False, shown, later)


def _is_replaceable(token: Token, sentence: Sentence, cast: Cast) -> bool:
    """A name earlier in the sentence may be the one who is meant, even if the recognizer took it for no person."""
    before = sentence.tokens[: token.i]
    if any(t.entity == "PERSON" or t.text in cast.surnames for t in before if not t.quoted):
        return False
    heads = [t for t in before if t.dep in (*NOUN_SUBJECTS, "ROOT") and not t.quoted]
    if any(t.pos == "PROPN" or (t.text.istitle() and not t.stop) for t in heads):
        return False
    if token.head and token.head.lower in _STYLES:
        return False
    # In "Before parking his car, Vey ..." it looks ahead.
    subject = sentence.root.child(*NOUN_SUBJECTS)
    if subject and subject.i > token.i and subject not in token.ancestors():
        return False
    if token.tag == "PRP$" and any(t.dep in NOUN_SUBJECTS for t in before):
        return False
    following = sentence.word_at(token.i + 1)
    return not token.quoted and token.lower != "hers" and following != "own" and not following.startswith(("'", "’"))


def _people(tokens: Sequence[Token], pronoun: Token, cast: Cast) -> list[Token]:
    """The mentions among these that "he" or "she" could mean."""
    gender = PRONOUN_GENDERS[PRONOUNS[pronoun.lower]]
    found = []
    for token in tokens:
        referent = cast.referents.get(token)
        if referent and referent.type == "PERSON" and token.tag != "NNS" and token.dep not in MODIFYING:
            if referent.kind == "pronoun":
                known = PRONOUN_GENDERS.get(PRONOUNS[token.lower], "")
            else:
                given = referent.name.split()[0].lower() if referent.name else ""
                known = NOUN_GENDERS.get(token.lemma) or GIVEN_NAME_GENDERS.get(given, gender)
            if known == gender and token.lemma not in PLURAL_NOUNS:
                found.append(token)
    return found


def _has_person(pronoun: Token, sentence: Sentence, cast: Cast) -> bool:
    """Whether the sentence itself has whom the pronoun means, or someone who fits where that is unknown."""
    own = cast.referents.get(pronoun)
    before = list(sentence.tokens[: pronoun.i])
    if not pronoun.quoted and (subject := sentence.root.child(*NOUN_SUBJECTS)) and subject.i > pronoun.i:
        # In "As he left, Vey waved" it looks ahead. In "He left, Vey said" and "Behind him came Vey" it does not.
        above = {token.dep for token in (pronoun, *pronoun.ancestors()) if token.head is sentence.root}
        before += [subject] if above <= {"advcl", "prep"} and pronoun.dep != "pobj" else []
    nouns = [token for token in before if token.pos != "PRON"]
    if any(cast.corefer(token, pronoun) for token in nouns):
        return True
    fitting = _people(nouns, pronoun, cast)
    return bool(fitting) and (
        own is None or own.name is None or any(t.dep in NOUN_SUBJECTS or t.pos == "NOUN" for t in fitting)
    )


def _is_sure(pronoun: Token, previous: Sentence, cast: Cast) -> bool:
    """The sentence before names that person, and has nobody else whom the pronoun could mean."""
    meant = cast.person(pronoun)
    fitting = _people([token for token in previous.tokens if not token.quoted], pronoun, cast)
    fitting = [token for token in fitting if token.dep not in ("appos", "attr") or token in cast.namings]
    # The recognizer may have taken another person for a place or a company.
    others = (cast.surnames.get(token.text, meant) for token in previous.tokens)
    # After a quotation about somebody, only the one who goes on speaking is surely its speaker.
    spoken_of = any(
        t.quoted and (t.entity == "PERSON" or PRONOUNS.get(t.lower) in PRONOUN_GENDERS) for t in previous.tokens
    )
    if spoken_of and not (pronoun.head and pronoun.head.lemma in SPEECH):
        return False
    # A first name is a poor guide to gender, so anybody else who is named counts.
    fitting += [token for token in previous.tokens if token in cast.namings and not token.quoted]
    # Somebody who is only named in passing, as in "Vey's agents, Ana Lind and ...", is seldom the next "she".
    named = any(token in cast.namings and _leads(token) for token in fitting)
    return named and all(person == meant for person in (*map(cast.person, fitting), *others))


def _leads(name: Token) -> bool:
    if name.dep == "appos" and name.head is not None:
        return name.head.tag != "NNS" and _leads(name.head)
    return name.dep in (*NOUN_SUBJECTS, "poss") and name.child("conj") is None


def _has_thing(pronoun: Token, form: str, sentence: Sentence, cast: Cast) -> bool:
    """Whether "it" or "they" is empty, or has a noun of its number in the sentence."""
    # "It is unable to pay" only looks like "it is hard to pay".
    acts = pronoun.head is not None and any(word.lower in _OF_AN_AGENT for word in pronoun.head.dependents("acomp"))
    if is_pleonastic(pronoun) and not acts:
        return True
    nouns = [t for t in sentence.tokens[: pronoun.i] if t.pos in NOMINAL and t.entity not in TIME_TYPES]
    if pronoun.dep == "poss" and not pronoun.quoted and (subject := sentence.root.child(*NOUN_SUBJECTS)):
        nouns += [subject] if subject.pos in NOMINAL else []
    nouns = [noun for noun in nouns if noun.dep not in MODIFYING]
    if form == "they":
        return any(
            noun.tag.endswith("S") or noun.lemma in PLURAL_NOUNS or noun.child("conj") or noun.entity == "ORG"
            for noun in nouns
        )
    return any(
        noun.tag != "NNS" and (noun not in cast.referents or cast.referents[noun].type != "PERSON") for noun in nouns
    )


def _points_back(token: Token, sentence: Sentence) -> bool:
    """A bare "this" or "that" with no clause before it to sum up. "Those who fled" explains itself."""
    if token.i == 0 and token.lower in DEMONSTRATIVES and sentence.word_at(1) == ",":
        return True
    if token.lower not in DEMONSTRATIVES or token.tag != "DT" or token.dep in ("det", "mark") or token.children:
        return False
    told = (t for t in sentence.tokens[: token.i] if t.pos == "VERB" and t.lemma not in SPEECH)
    return next(told, None) is None

"""The last pass of the sieve: pronouns, by agreement and salience, and by who is speaking."""

from collections import Counter, defaultdict

from themeflow.etl import wordnet
from themeflow.etl.coreference.chains import NAME, PRONOUN, Chain, Mention, link
from themeflow.etl.language.clauses import NOUN_SUBJECTS
from themeflow.etl.language.entities import LIGHT_NOUNS
from themeflow.etl.language.pronouns import FEMALE, MALE
from themeflow.etl.language.speech import is_quoted_speaker, speakers
from themeflow.etl.language.syntax import Token
from themeflow.etl.language.titles import INSTITUTIONS

_ROLE_SALIENCE = dict.fromkeys(NOUN_SUBJECTS, 3.0) | {
    "dobj": 1.2,
    "poss": 1.2,
    "attr": 0.5,
    "dative": 1.0,
    "appos": 0.5,
}
# For each pronoun: how many sentences back it looks, the salience that it asks for, and the lead over any rival.
_DEMANDS = {"he": (4, -4.0, 0.5), "she": (4, -4.0, 0.5), "they": (1, 1.5, 1.0), "it": (1, 3.0, 1.5)}
_SENTENCE_DECAY = 1.5
_CANDIDATES = 40


def link_pronouns(mentions: list[Mention], by_head: dict[Token, Mention]) -> None:
    pronouns = [mention for mention in mentions if mention.kind == PRONOUN]
    _settle_genders(pronouns, mentions)
    for pronoun in pronouns:
        if pronoun.key[0] not in _DEMANDS:
            continue
        if antecedent := _following_subject(pronoun, by_head) or _most_salient(pronoun, mentions):
            link(pronoun, antecedent)
            if pronoun.gender:
                pronoun.chain.type = "PERSON"
    latest: dict[str, Mention] = {}
    for pronoun in pronouns:
        form = pronoun.key[0]
        if form in ("i", "we"):
            speaker = _speaker(pronoun, by_head) if form == "i" else None
            previous = latest.get(form)
            if speaker:
                link(pronoun, speaker)
            elif previous and _same_voice(previous, pronoun):
                link(pronoun, previous)
            latest[form] = pronoun


def _settle_genders(pronouns: list[Mention], mentions: list[Mention]) -> None:
    """Let all the pronouns vote before any is linked, so that one early mistake cannot fix a person's gender."""
    votes: dict[Chain, Counter[str]] = defaultdict(Counter)
    for pronoun in pronouns:
        if pronoun.gender and (antecedent := _most_salient(pronoun, mentions)) and not antecedent.chain.gender:
            votes[antecedent.chain][pronoun.gender] += 2 if antecedent.sentence is pronoun.sentence else 1
    for chain, genders in votes.items():
        if genders[MALE] != genders[FEMALE]:
            chain.gender = max(genders, key=genders.__getitem__)


def _following_subject(pronoun: Mention, by_head: dict[Token, Mention]) -> Mention | None:
    """In "In her speech, Vey denied it", the pronoun looks ahead."""
    token, subject = pronoun.head, pronoun.sentence.root.child(*NOUN_SUBJECTS)
    if token.dep != "poss" or subject is None or subject.i < token.i or subject.quoted != token.quoted:
        return None
    path = [above.dep for above in token.ancestors()]
    candidate = by_head.get(subject)
    if path != ["pobj", "prep", "ROOT"] or candidate is None or candidate.kind == PRONOUN:
        return None
    return candidate if _agreement(pronoun, candidate) is not None else None


def _most_salient(pronoun: Mention, mentions: list[Mention]) -> Mention | None:
    """The best candidate, unless it is weak or a rival comes close: no answer is better than a wrong one."""
    reach, least, lead = _DEMANDS[pronoun.key[0]]
    governors = set(pronoun.head.ancestors())
    best: dict[Chain, tuple[float, Mention]] = {}
    barred = set()
    for candidate in reversed(mentions[max(0, pronoun.order - _CANDIDATES) : pronoun.order]):
        distance = pronoun.sentence.position - candidate.sentence.position
        if distance > reach:
            break
        fit = _agreement(pronoun, candidate)
        if fit is None:
            continue
        # Speakers call themselves "I".
        speaks = distance <= 1 and pronoun.head.quoted and is_quoted_speaker(candidate.head) and pronoun.gender
        if speaks or (distance == 0 and _are_disjoint(pronoun.head, candidate.head, governors)):
            barred.add(candidate.chain)
            continue
        score = fit + _salience(pronoun, candidate, governors) - _SENTENCE_DECAY * distance
        if candidate.chain not in best or score > best[candidate.chain][0]:
            best[candidate.chain] = score, candidate
    ranked = sorted((entry for chain, entry in best.items() if chain not in barred), key=lambda entry: -entry[0])
    if not ranked or ranked[0][0] < least or (len(ranked) > 1 and ranked[0][0] - ranked[1][0] < lead):
        return None
    return ranked[0][1]


def _agreement(pronoun: Mention, candidate: Mention) -> float | None:
    """How well number, gender and animacy fit; None when they rule the candidate out."""
    form, chain = pronoun.key[0], candidate.chain
    if candidate.kind == PRONOUN:
        return 1.0 if candidate.key == pronoun.key else None
    if candidate.head.dep in ("compound", "nmod", "amod", "npadvmod"):
        return None
    if form == "they":
        if not candidate.plural:
            return None
        return 0.5 if chain.type in ("PERSON", "ORG", "NORP") else 0.0
    if candidate.plural:
        return None
    if form == "it":
        if chain.type == "PERSON" or candidate.head.lemma in LIGHT_NOUNS:
            return None
        if candidate.head.head is not None and _frames_clause(candidate.head.head, pronoun.head):
            return None
        return 0.5 if chain.type in ("ORG", "GPE") else -0.5
    if not chain.agrees(pronoun.gender):
        return None
    if chain.type == "PERSON":
        return (0.5 if chain.named else -0.5) + (0.5 if chain.gender else 0.0)
    return -1.0 if _may_be_mistyped_person(candidate) else None


def _frames_clause(verb: Token, pronoun: Token) -> bool:
    """In "the theory was that it would work", "it" is not the theory."""
    return verb.lemma == "be" and any(above.dep == "ccomp" and above.head is verb for above in pronoun.ancestors())


def _may_be_mistyped_person(mention: Mention) -> bool:
    head = mention.head
    if mention.kind != NAME or head.dep not in NOUN_SUBJECTS or head.child("det") or head.text.isupper():
        return False
    return not wordnet.senses(mention.key[-1], "NOUN") and mention.key[-1] not in INSTITUTIONS


def _are_disjoint(pronoun: Token, candidate: Token, governors: set[Token]) -> bool:
    """In "Vey thanked her" and "the founder of his party", the two cannot be one."""
    if candidate in governors and pronoun.dep in ("poss", "pobj"):
        return True
    if pronoun.dep in NOUN_SUBJECTS and candidate.head is pronoun.head:
        return True
    if pronoun.dep == "poss" or pronoun.lower.endswith(("self", "selves")) or candidate.dep not in NOUN_SUBJECTS:
        return False
    verb = pronoun.head.head if pronoun.dep == "pobj" and pronoun.head else pronoun.head
    if verb is not None and verb.dep == "xcomp":
        verb = verb.head
    return candidate.head is verb


def _salience(pronoun: Mention, candidate: Mention, governors: set[Token]) -> float:
    token = candidate.head
    if token.dep == "appos" and token.head is not None:
        token = token.head
    score = _ROLE_SALIENCE.get(token.dep, 0.0)
    if token.dep in NOUN_SUBJECTS and token.head is not None:
        if token.head in governors:
            # The subject of a clause that holds the pronoun; above all, the nearest such for a possessive.
            nearest = next((verb for verb in pronoun.head.ancestors() if verb.child(*NOUN_SUBJECTS)), None)
            score += 2.5 if token.head is nearest else 1.0
        elif token.head.head is None:
            score += 0.7
    elif token.dep == "dobj" and token.head is not None and token.head.child("xcomp") in governors:
        score += 4.5  # "asked Vey to show her papers"
    if len(candidate.chain.mentions) > 2:
        score += 0.5
    if token.quoted and not pronoun.head.quoted:
        score -= 3.0  # The reporter's "he said" is about a speaker, not about who was spoken of.
    return score


def _speaker(pronoun: Mention, by_head: dict[Token, Mention]) -> Mention | None:
    """The person to whom the sentence attributes the quotation."""
    found = filter(None, map(by_head.get, speakers(pronoun.sentence) if pronoun.head.quoted else ()))
    return next((speaker for speaker in found if speaker.chain.type == "PERSON" and not speaker.plural), None)


def _same_voice(previous: Mention, pronoun: Mention) -> bool:
    """A new paragraph may bring a new speaker, unless both are in the author's own words."""
    if previous.head.quoted != pronoun.head.quoted:
        return False
    distance = pronoun.sentence.position - previous.sentence.position
    if pronoun.head.quoted or pronoun.plural:
        return distance <= 1 and previous.sentence.paragraph == pronoun.sentence.paragraph
    return distance <= 3

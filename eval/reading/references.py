"""References that nothing earlier in a summary explains.

The coreference sieve assumes a coherent text and links a pronoun to whatever agrees with it, so these rules
ask for more: that the sentence before is about the same thing, or that the words have been used already.
"""

from collections.abc import Iterator, Sequence

from themeflow.etl import wordnet
from themeflow.etl.coreference import lexicon
from themeflow.etl.syntax import Sentence, Token
from themeflow.graph.discourse.deverbal import verbs_of
from themeflow.graph.discourse.profiles import Profile

_SUBJECTS = ("nsubj", "nsubjpass")
_GENDERS = dict.fromkeys(("he", "him", "his"), lexicon.MALE) | dict.fromkeys(("she", "her"), lexicon.FEMALE)
_PLURALS = frozenset({"they", "them", "their"})
_SPEAKERS = frozenset({"i", "me", "my", "we", "us", "our", "you", "your"})
_DEMONSTRATIVES = frozenset({"this", "that", "these", "those", "such"})
_RESTRICTIONS = ("prep", "acl", "relcl", "nmod", "appos", "ccomp", "poss")
# Any reader can place these without being told which one is meant.
_SELF_EVIDENT = frozenset(
    [
        "air",
        "area",
        "atmosphere",
        "beginning",
        "body",
        "brain",
        "century",
        "country",
        "day",
        "decade",
        "earth",
        "economy",
        "end",
        "environment",
        "fact",
        "future",
        "globe",
        "government",
        "ground",
        "internet",
        "law",
        "market",
        "media",
        "military",
        "moment",
        "moon",
        "morning",
        "nation",
        "night",
        "ocean",
        "past",
        "planet",
        "police",
        "poor",
        "population",
        "press",
        "public",
        "rest",
        "road",
        "sea",
        "sky",
        "street",
        "summer",
        "sun",
        "time",
        "way",
        "weather",
        "web",
        "week",
        "weekend",
        "winter",
        "world",
        "year",
    ]
)


def are_related(before: Profile, after: Profile) -> bool:
    """Whether two sentences share an entity or a content word, or the second names an event of the first."""
    told = any(not before.verbs.isdisjoint(verbs_of(noun)) for noun in after.referring_nouns)
    return told or bool(before.named & after.named or before.words & after.words)


def dangling_connective(profile: Profile, earlier: Sequence[Profile]) -> Iterator[str]:
    if profile.marker and not (earlier and are_related(earlier[-1], profile)):
        yield profile.marker


def dangling_pronouns(profile: Profile, earlier: Sequence[Profile]) -> Iterator[str]:
    """The first of each family: a sentence's later "his" is no new puzzle after its "he"."""
    seen = set()
    for token in profile.sentence.tokens:
        family = _family(token)
        if family and family not in seen:
            seen.add(family)
            if not _is_explained(token, family, profile, earlier[-1] if earlier else None):
                yield token.text


def _family(token: Token) -> str | None:
    word = token.lower
    if token.tag.startswith("PRP") and token.text != "US":
        if word in _SPEAKERS:
            return "speaker"
        if word in _PLURALS:
            return "plural"
        if word == "it" and token.dep in _SUBJECTS and not _is_empty_subject(token):
            return "thing"
        return _GENDERS.get(word)
    if word in _DEMONSTRATIVES and token.tag == "DT" and token.dep in _SUBJECTS and token.i < 3 and not token.children:
        return "thing"
    return None


def _is_empty_subject(it: Token) -> bool:
    """As in "it is hard to say" and "it rained"."""
    verb = it.head
    if verb is None or verb.lemma in lexicon.WEATHER_VERBS:
        return True
    clause = any(child.i > verb.i for child in verb.dependents("ccomp", "xcomp", "advcl"))
    return clause and (verb.lemma == "be" or verb.lemma in lexicon.RAISING_VERBS or it.dep == "nsubjpass")


def _is_explained(pronoun: Token, family: str, profile: Profile, before: Profile | None) -> bool:
    tokens = profile.sentence.tokens
    if family == "speaker":
        reported = any(t.lemma in lexicon.SPEECH_VERBS and not t.quoted for t in tokens)
        return reported or (pronoun.quoted and any(not t.quoted and t.pos == "PROPN" for t in tokens))
    own = tokens[: pronoun.i]
    if (pronoun.dep == "poss" or pronoun.quoted) and (subject := profile.sentence.root.child(*_SUBJECTS)):
        # "In her speech, Vey ..." looks ahead. So may a possessive in a quotation, but not its subject.
        own = [*own, subject] if pronoun.dep == "poss" else own
    if any(_agrees(token, family) or (family == "plural" and token.pos in ("NOUN", "PROPN")) for token in own):
        return True
    if before is None:
        return False
    candidates = [t for t in before.sentence.tokens if _agrees(t, family) or _family(t) == family]
    if family in (lexicon.MALE, lexicon.FEMALE) and any(token.dep in _SUBJECTS for token in candidates):
        return True
    return bool(candidates) and are_related(before, profile)


def _agrees(token: Token, family: str) -> bool:
    if token.pos not in ("NOUN", "PROPN"):
        return False
    plural = token.tag.endswith("S") or token.lemma in lexicon.PLURAL_NOUNS or token.child("conj") is not None
    if family == "plural":
        return plural
    if family == "thing":
        return token.entity != "PERSON"
    if token.dep == "compound" or token.tag == "NNS":
        return False
    name = [token, *token.dependents("compound")]
    genders = {lexicon.GIVEN_NAME_GENDERS.get(t.lower) or lexicon.NOUN_GENDERS.get(t.lower) for t in name} - {None}
    unknown_name = token.pos == "PROPN" and not wordnet.senses(token.lemma, "NOUN")
    person = token.entity == "PERSON" or unknown_name or lexicon.noun_type(token.lemma) == "PERSON"
    return person and (not genders or family in genders)


def bare_surnames(profile: Profile, earlier: Sequence[Profile]) -> Iterator[str]:
    """People first met under one name, with no office or description: "Vey said", "Mr. Vey said"."""
    known = {token.lower for before in earlier for token in before.sentence.tokens}
    for token in profile.sentence.tokens:
        if token.lower not in known and _is_lone_name(token, profile.sentence):
            yield token.text
        known.add(token.lower)


def _is_lone_name(token: Token, sentence: Sentence) -> bool:
    if token.pos != "PROPN" or token.dep in ("compound", "appos", "nmod", "amod") or not token.text.istitle():
        return False
    if token.child("appos", "det") or lexicon.is_known_place(token.text) or lexicon.is_nationality(token.lower):
        return False
    left = sentence.tokens[token.i - 1] if token.i else None
    if left and left.lower.rstrip(".") in ("mr", "mrs", "ms", "miss", "dr"):
        return True
    if left and (left.pos in ("PROPN", "NOUN") or left.text == "-"):
        return False
    speaks = token.dep == "nsubj" and token.head is not None and token.head.lemma in lexicon.SPEECH_VERBS
    return token.entity == "PERSON" or (speaks and not wordnet.senses(token.lemma, "NOUN"))


def dangling_descriptions(profile: Profile, earlier: Sequence[Profile]) -> Iterator[str]:
    """Phrases like "the attack" or "these rules", with no such noun, synonym, verb or fitting name before them."""
    told = [token for before in earlier for token in before.sentence.tokens if not token.stop]
    for token in profile.sentence.tokens:
        determiner = _backward_determiner(token)
        if determiner and not any(_introduces(other, token) for other in told):
            # "This approach" may sum up the whole sentence before.
            if determiner.lower == "the" or not (earlier and are_related(earlier[-1], profile)):
                yield profile.sentence.span_text(determiner.i, token.i + 1)
        if not token.stop:
            told.append(token)


def _backward_determiner(noun: Token) -> Token | None:
    if noun.pos != "NOUN" or noun.entity or noun.dep in ("appos", "attr", "npadvmod") or noun.lemma in _SELF_EVIDENT:
        return None
    determiner = noun.child("det")
    if determiner is None or determiner.i > noun.i or noun.child(*_RESTRICTIONS) or noun.lemma in lexicon.LIGHT_NOUNS:
        return None
    if determiner.lower in _DEMONSTRATIVES or (determiner.lower == "the" and not noun.child("compound", "amod")):
        return determiner
    return None


def _introduces(token: Token, noun: Token) -> bool:
    if token.lemma == noun.lemma or (token.pos == "VERB" and token.lemma in verbs_of(noun.lemma)):
        return True
    if token.pos == "PROPN":
        return bool(token.entity) and token.entity == lexicon.TYPE_NOUNS.get(noun.lemma)
    if token.pos != "NOUN":
        return False
    meant, said = (wordnet.senses(word.lemma, "NOUN")[:2] for word in (noun, token))
    return any(sense in meant or not set(meant).isdisjoint(wordnet.hypernyms(sense)) for sense in said)

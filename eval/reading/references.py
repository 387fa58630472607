"""References that nothing earlier in a summary explains.

A coreference resolver assumes a coherent text and links a pronoun to whatever agrees with it, so these rules
ask for more: that the sentence before is about the same thing, or that the words have been used already.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from themeflow.etl.language.syntax import Sentence, Token
from themeflow.eval.reading import words
from themeflow.eval.reading.words import NOUNS, SUBJECTS

_GENDERS = dict.fromkeys(("he", "him", "his"), "male") | dict.fromkeys(("she", "her"), "female")
_PLURALS = frozenset({"they", "them", "their"})
_SPEAKERS = frozenset({"i", "me", "my", "we", "us", "our", "you", "your"})
_DEMONSTRATIVES = frozenset({"this", "that", "these", "those", "such"})
_RESTRICTIONS = ("prep", "acl", "relcl", "nmod", "appos", "ccomp", "poss")
# Any reader can place these without being told which one is meant.
_SELF_EVIDENT = frozenset({
    "air", "atmosphere", "beginning", "body", "brain", "century", "country", "day", "decade", "earth", "economy", "end",
    "environment", "fact", "future", "globe", "government", "ground", "heart", "internet", "law", "market", "media",
    "military", "moment", "moon", "morning", "nation", "night", "ocean", "past", "planet", "police", "poor", "press",
    "population", "public", "rest", "road", "sea", "sky", "street", "summer", "sun", "time", "way", "weather", "web",
    "week", "weekend", "winter", "world", "year", "month", "start", "top", "middle", "majority", "result", "number",
})  # fmt: skip
# What an event implies, which WordNet does not record: after "a bomb exploded", a reader can place "the blast".
_IMPLIED = {
    "attack blast explosion": "bomb bombing explode detonate",
    "attack assault": "shoot shooting gunman raid ambush stab missile",
    "disaster damage": "earthquake quake flood hurricane typhoon storm tsunami fire landslide crash",
    "accident incident": "crash collide collision derail sink explode",
    "victim toll survivor": "kill die death murder wound injure",
    "case charge suspect allegation trial": "arrest accuse indict sue lawsuit prosecutor",
    "deal agreement purchase": "agree buy acquire merge merger sign",
    "decision move ruling": "approve reject rule order ban vote",
}
_IMPLIES = frozenset(pair for nouns, cues in _IMPLIED.items() for pair in product(cues.split(), nouns.split()))


def are_related(before: Sentence, after: Sentence) -> bool:
    """Whether two sentences share a content word, or the second names an event of the first."""
    if not words.content_words(before).isdisjoint(words.content_words(after)):
        return True
    return any(words.names_event(*pair) for pair in product(filter(_backward_determiner, after.tokens), before.tokens))


def dangling_connective(sentence: Sentence, earlier: Sequence[Sentence]) -> Iterator[str]:
    marker = words.connective(sentence)
    if not marker or _joins_own_clause(marker, sentence):
        return
    # "Also" adds to anything said lately; the others answer the sentence before.
    if not any(follows_on(before, sentence) for before in (earlier[-3:] if marker == "also" else earlier[-1:])):
        yield marker


def follows_on(before: Sentence, sentence: Sentence) -> bool:
    return are_related(before, sentence) or _takes_subject_from(before, sentence)


def _takes_subject_from(before: Sentence, sentence: Sentence) -> bool:
    subject = sentence.root.child(*SUBJECTS)
    if subject is None:
        return False
    if family := _family(subject):
        return _is_explained(subject, family, sentence, before)
    return bool(_backward_determiner(subject)) and any(_introduces(t, subject) for t in before.tokens)


def _joins_own_clause(marker: str, sentence: Sentence) -> bool:
    """As in "They shun sprays, instead using compost": it comes after the main verb and a comma, before a verb."""
    rest = sentence.tokens[sentence.root.i :]
    triples = zip(rest, rest[1:], rest[2:], strict=False)
    return any(a.text == "," and b.lower == marker and c.pos == "VERB" for a, b, c in triples)


def dangling_pronouns(sentence: Sentence, earlier: Sequence[Sentence]) -> Iterator[str]:
    """The first of each family: a sentence's later "his" is no new puzzle after its "he"."""
    seen = set()
    # A quotation's later sentences do not come between its speaker and "she".
    before = next((p for p in reversed(earlier) if not _is_all_quoted(p)), None)
    for token in sentence.tokens:
        family = _family(token)
        if family and family not in seen:
            seen.add(family)
            if not any(_is_explained(token, family, sentence, source) for source in (before, *earlier[-1:])):
                yield token.text


def _is_all_quoted(sentence: Sentence) -> bool:
    """It lies in quotation marks, or ends a quotation that an earlier sentence opened."""
    text = sentence.text
    closes = text.endswith(('"', "”")) and not any(mark in text[:-1] for mark in '"“')
    return closes or all(token.quoted or token.pos == "PUNCT" for token in sentence.tokens)


def _family(token: Token) -> str | None:
    word = token.lower
    numeral = word == "i" and token.dep not in SUBJECTS
    if token.tag.startswith("PRP") and token.text != "US" and not numeral:
        if word in _SPEAKERS:
            return "speaker"
        if word in _PLURALS:
            return "plural"
        if word == "it" and token.dep in SUBJECTS and not _is_empty_subject(token):
            return "thing"
        return _GENDERS.get(word)
    if word in _DEMONSTRATIVES and token.tag == "DT" and token.dep in SUBJECTS and token.i < 3 and not token.children:
        return "thing"
    return None


def _is_empty_subject(it: Token) -> bool:
    """As in "it is hard to say" and "it rained"."""
    verb = it.head
    if verb is None or words.verb_class(verb.lemma) == "weather":
        return True
    clause = any(child.i > verb.i for child in verb.dependents("ccomp", "xcomp", "advcl"))
    return clause and (verb.lemma in ("be", "seem", "appear", "turn", "take") or it.dep == "nsubjpass")


def _is_explained(pronoun: Token, family: str, sentence: Sentence, before: Sentence | None) -> bool:
    tokens = sentence.tokens
    if family == "speaker":
        reported = any(words.reports(t) and not t.quoted for t in tokens)
        return reported or (pronoun.quoted and any(not t.quoted and t.pos == "PROPN" for t in tokens))
    own = tokens[: pronoun.i]
    if (pronoun.dep == "poss" or pronoun.quoted) and (subject := sentence.root.child(*SUBJECTS)):
        # "In her speech, Vey ..." looks ahead. So may a possessive in a quotation, but not its subject.
        own = [*own, subject] if pronoun.dep == "poss" else own
    if any(_agrees(token, family) or (family == "plural" and token.pos in NOUNS) for token in own):
        return True
    if before is None:
        return False
    candidates = [t for t in before.tokens if _agrees(t, family) or _family(t) == family]
    # A run of one pronoun is judged at its start. Any subject would fit "it", so that one needs more.
    if any(_family(token) == family or (family != "thing" and token.dep in SUBJECTS) for token in candidates):
        return True
    return bool(candidates) and are_related(before, sentence)


def _agrees(token: Token, family: str) -> bool:
    if token.pos not in NOUNS:
        return False
    plural = token.tag.endswith("S") or token.lemma in ("people", "police") or token.child("conj") is not None
    if family == "plural":
        return plural
    if family == "thing":
        return token.entity != "PERSON"
    if token.dep == "compound" or token.tag == "NNS":
        return False
    genders = set(map(words.gender, (token, *token.dependents("compound")))) - {None}
    return words.is_person(token) and (not genders or family in genders)


def bare_surnames(sentence: Sentence, earlier: Sequence[Sentence]) -> Iterator[str]:
    """People first met under one name, with no office or description: "Vey said", "Mr. Vey said"."""
    known = {token.lower for before in earlier for token in before.tokens}
    for token in sentence.tokens:
        if token.lower not in known and _is_lone_name(token, sentence):
            yield token.text
        known.add(token.lower)


def _is_lone_name(token: Token, sentence: Sentence) -> bool:
    if token.pos != "PROPN" or token.dep in ("compound", "appos", "nmod", "amod") or not token.text.istitle():
        return False
    if token.child("appos", "det") or words.is_place_or_nationality(token):
        return False
    left = sentence.tokens[token.i - 1] if token.i else None
    if left and left.lower.rstrip(".") in ("mr", "mrs", "ms", "miss", "dr"):
        return True
    if left and (left.pos in ("PROPN", "NOUN") or left.text == "-"):
        return False
    # Elsewhere, most of what the recognizer calls a person is a product or a place.
    if token.dep not in (*SUBJECTS, "poss") and not (token.head and token.head.lower in ("by", "to", "against")):
        return False
    speaks = token.dep == "nsubj" and token.head is not None and words.reports(token.head)
    return token.entity == "PERSON" or (speaks and words.is_unknown(token))


def dangling_descriptions(sentence: Sentence, earlier: Sequence[Sentence]) -> Iterator[str]:
    """Phrases like "the attack" or "these rules", with no such noun, synonym, verb or fitting name before them."""
    told = [token for before in earlier for token in before.tokens if not token.stop]
    for token in sentence.tokens:
        determiner = _backward_determiner(token)
        # "This approach" may sum up the whole sentence before.
        sums_up = determiner and determiner.lower != "the" and earlier and are_related(earlier[-1], sentence)
        if determiner and not sums_up and not any(_introduces(other, token) for other in told):
            yield sentence.span_text(determiner.i, token.i + 1)
        if not token.stop:
            told.append(token)


def _backward_determiner(noun: Token) -> Token | None:
    if noun.pos != "NOUN" or noun.entity or noun.dep in ("appos", "attr", "npadvmod") or noun.lemma in _SELF_EVIDENT:
        return None
    determiner = noun.child("det")
    if determiner is None or determiner.i > noun.i or noun.child(*_RESTRICTIONS):
        return None
    if determiner.lower in _DEMONSTRATIVES or (determiner.lower == "the" and not noun.child("compound", "amod")):
        return determiner
    return None


def _introduces(token: Token, noun: Token) -> bool:
    if token.lemma == noun.lemma or words.names_event(noun, token):
        return True
    if (token.lemma, noun.lemma) in _IMPLIES or words.fits_name(noun, token):
        return True
    # The common noun in a name counts, as in "Hurricane Odile"; a Mr. Ford is no car.
    if token.pos not in NOUNS or (token.entity == "PERSON" and token.dep != "compound"):
        return False
    return words.is_kind_of(token.lemma, noun.lemma)

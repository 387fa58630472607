"""Noun phrases that take their referent as known: "the attack", "such talks", "another blast", "ten others"."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from themeflow.etl import wordnet
from themeflow.etl.annotate.references.cast import Cast
from themeflow.etl.annotate.references.need import SUBJECTS, Need, name_cue
from themeflow.etl.annotate.references.vocabulary import Vocabulary
from themeflow.etl.coreference import lexicon
from themeflow.etl.language.entities import noun_type
from themeflow.etl.language.leaning import COMPARING, DEMONSTRATIVES
from themeflow.etl.language.syntax import MODIFYING, NOMINAL, Document, Sentence, Token
from themeflow.etl.language.word_lists import word_set

_UNIQUE = word_set(
    """world earth planet globe sun moon sky air sea ocean ground environment atmosphere weather internet web public
    press media economy police military army law future past poor elderly rich homeless century decade weekend morning
    afternoon evening night summer winter spring fall street road brain heart body blood head face hospital market
    pope truth phone radio north south east west outside wake verge brink door line table right left dark stock"""
)
# Any place that has been named will do for these.
_OF_A_PLACE = word_set(
    """country nation government state city town region area province island capital coast border county village
    parliament opposition constitution administration territory republic mainland peninsula"""
)
# A collection has many of each, so the bare noun does not show that a text has brought in the right one.
_WRITINGS = word_set("study report survey poll statement letter article paper interview speech")
# "The Arden-based agency" and "the Velmark shipping company" stand for a name, and single out nothing.
_EPITHETS = word_set("agency company firm group organization airline carrier giant maker manufacturer version")
# "Vey's remarks" and "the second fee" presume that the text has just given the remarks, or the first fee.
_UTTERANCES = word_set("call remark comment statement warning announcement")
_LOCAL = word_set("city state county")
_PLACES = ("GPE", "LOC", "NORP")
_RESTRICTING = ("relcl", "acl", "appos", "ccomp", "poss", "xcomp")
# The classes of nouns that can be part of a scene. A person, a plan or an event has to be introduced.
_SCENERY = word_set("object location body substance animal plant food time attribute")


class Article:
    """An article's main places, and what it has said before the sentence at hand."""

    def __init__(self, document: Document) -> None:
        places = Counter(t.lemma for s in document.sentences for t in s.tokens if t.entity in _PLACES and not t.stop)
        self.places = frozenset(lemma for lemma, _ in places.most_common(3))
        self.home = frozenset(lemma for lemma, _ in places.most_common(1))
        self.said: set[str] = set()
        self.topic: frozenset[str] = frozenset()
        self.writings: dict[str, set[str]] = defaultdict(set)

    def read(self, sentence: Sentence, vocabulary: Vocabulary) -> None:
        content = [token for token in sentence.tokens if not token.stop]
        self.said.update(token.lemma for token in content)
        for token in content:
            if token.lemma in _WRITINGS and token.pos == "NOUN" and sentence.word_at(token.i - 1) not in ("", "the"):
                self.writings[token.lemma].add(name_cue(sentence.span_text(token.i - 1, token.i + 1)))
        if not self.topic:
            nouns = {token.lemma for token in content if token.pos in NOMINAL and token.entity != "DATE"}
            self.topic = frozenset(sorted(nouns, key=lambda lemma: (-vocabulary.counts[lemma], lemma))[:2])


def description_needs(sentence: Sentence, article: Article, vocabulary: Vocabulary, cast: Cast) -> Iterator[Need]:
    for noun in sentence.tokens:
        if noun.i == 0 and noun.lower in _LOCAL and noun.dep == "compound" and article.places:
            # "City officials" are of the dateline's city.
            if not any(token.entity in _PLACES for token in sentence.tokens):
                yield Need(noun.start, noun.end, "description", vocabulary.cues(article.home))
        elif noun.pos != "NOUN" or noun.dep in MODIFYING or noun.entity in ("DATE", "TIME", "MONEY", "PERCENT"):
            continue
        elif noun.lower == "others":
            if not any(t.tag in ("NNS", "CD") or t.lower == "some" for t in sentence.tokens[: max(noun.i - 2, 0)]):
                yield Need(noun.start, noun.end, "ellipsis")
        elif noun.dep in SUBJECTS and article.said and _resumes(noun):
            yield Need(noun.start, noun.end, "description")
        elif (marker := _marker(noun, sentence)) and (need := _need(noun, marker, sentence, article, vocabulary, cast)):
            yield need


def _resumes(noun: Token) -> bool:
    if any(child.i > noun.i and child.pos != "PUNCT" for child in noun.children):
        return False
    if noun.lemma in _UTTERANCES and noun.child("poss"):
        return noun.head is not None and noun.head.lemma != "be"
    return not noun.entity and {"the"} < {child.lower for child in noun.children} <= {"the", "second", "third"}


def _marker(noun: Token, sentence: Sentence) -> Token | None:
    """The word that makes this noun lean on what came before."""
    before = [child for child in noun.children if child.i < noun.i]
    for word in before:
        if (
            word.lower in DEMONSTRATIVES
            and sentence.word_at(noun.i + 1) != "as"
            and sentence.word_at(word.i + 1) != "as"
        ):
            return word
        if word.lower in COMPARING and not _compares_within(word, noun, sentence):
            return word
    article = next((word for word in before if word.lower == "the"), None)
    if article is None or noun.lemma in _UNIQUE or noun.lemma in lexicon.LIGHT_NOUNS - {"side"}:
        return None
    return None if noun.dep in ("appos", "attr", "npadvmod") or _is_restricted(noun, sentence) else article


def _compares_within(word: Token, noun: Token, sentence: Sentence) -> bool:
    """As in "Chile and other countries", "both men and women" and "the same gun as"."""
    if noun.dep == "conj" or word.dep == "preconj" or sentence.word_at(noun.i + 1) in ("as", "than", "to", "like"):
        return True
    if sentence.word_at(word.i - 1) in ("each", "among", "any", "no", "one") or noun.lemma in lexicon.LIGHT_NOUNS - {
        "side"
    }:
        return True
    # Deep in a sentence, its own subject is usually what "other" is measured against.
    return word.lower in ("other", "further", "additional") and any(
        t.dep in SUBJECTS for t in sentence.tokens[: word.i]
    )


def _is_restricted(noun: Token, sentence: Sentence) -> bool:
    following = sentence.word_at(noun.i + 1)
    # A clause after a comma only adds to what is taken as known.
    restricting = ("appos", "poss") if following == "," and not noun.child(*MODIFYING, "nummod") else _RESTRICTING
    if noun.entity or noun.child(*restricting) or following in ("of", "between", "that", "to"):
        return True
    if any(child.dep == "prep" and child.i > noun.i for child in noun.children):
        return True
    modifiers = sentence.tokens[noun.children[0].i : noun.i]
    if noun.lemma in _EPITHETS:
        return any(t.tag in ("JJS", "RBS") or (t.entity == "ORG" and noun.lemma != "version") for t in modifiers)
    return any(
        t.pos == "PROPN"
        or t.tag in ("JJS", "RBS")
        or t.entity in (*_PLACES, "ORDINAL")
        or (t.text[:4].isdigit() and len(t.text) == 4)
        for t in modifiers
    )


def _need(
    noun: Token, marker: Token, sentence: Sentence, article: Article, vocabulary: Vocabulary, cast: Cast
) -> Need | None:
    introducers = vocabulary.introducers(noun.lemma)
    earlier = sentence.tokens[: marker.i]
    if any(token.lemma in introducers for token in earlier):
        return None
    referent, definite = cast.referents.get(noun), marker.lower == "the"
    if referent and any(t in cast.referents and cast.referents[t].chain == referent.chain for t in earlier):
        return None
    span = marker.start, noun.end, "description"
    if noun.lemma in _OF_A_PLACE:
        if any(token.entity in _PLACES for token in (sentence.tokens if definite else earlier)):
            return None
        places = article.home if noun.lemma in _LOCAL else article.places
        return Need(*span, vocabulary.cues(places or introducers), not (article.places or article.said))
    if noun.child("nummod") or marker.lower in ("both", "either", "neither"):
        if any(token.dep == "conj" and token.pos == "PROPN" for token in earlier):
            return None
        if noun.lemma in ("side", "party", "leader", "man") and article.said:
            return Need(*span)
    if not article.said:
        # A lead is written to stand alone, though one that follows up a story may presume its main event.
        presumes = not noun.child(*MODIFYING) and noun.dep in SUBJECTS and noun.i < 3
        return Need(*span, vocabulary.cues(introducers)) if presumes else None
    if definite and noun.lemma in _WRITINGS:
        return Need(*span, frozenset(article.writings[noun.lemma]))
    if marker.lower in DEMONSTRATIVES:
        # "This gene" is the one just spoken of, and "such a move" sums up the sentence before.
        return Need(*span)
    if noun_type(noun.lemma) == "ORG" and any(t.entity == "ORG" for t in earlier):
        return None
    cues = vocabulary.cues(introducers)
    if person := cast.person(noun):
        return Need(*span, person.cues)
    if referent and referent.name and name_cue(referent.name):
        return Need(*span, cues | {name_cue(referent.name)})
    modified = noun.child(*MODIFYING) is not None
    if definite and article.said.isdisjoint(introducers) and (modified or wordnet.noun_class(noun.lemma) in _SCENERY):
        # The article did not introduce it either, so it follows from the topic.
        cues |= vocabulary.cues(article.topic)
    elif definite and modified:
        cues |= vocabulary.cues(frozenset(word.lemma for word in noun.dependents("compound")))
    return Need(*span, cues)

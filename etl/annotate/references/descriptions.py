"""Noun phrases that take their referent as known: "the attack", "such talks", "another blast", "ten others"."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from themeflow.etl import wordnet
from themeflow.etl.annotate.references.cast import Cast
from themeflow.etl.annotate.references.need import Cues, Need, name_cue
from themeflow.etl.annotate.references.vocabulary import Vocabulary
from themeflow.etl.language.clauses import NOUN_SUBJECTS
from themeflow.etl.language.entities import LIGHT_NOUNS, NAME_TYPES, REGION_TYPES, noun_type
from themeflow.etl.language.leaning import COMPARING
from themeflow.etl.language.pronouns import POINTING
from themeflow.etl.language.speech import speaks
from themeflow.etl.language.syntax import MODIFYING, NOMINAL, Document, Sentence, Token
from themeflow.etl.language.titles import TITLES
from themeflow.etl.language.word_lists import word_set

_UNIQUE = word_set(
    """world earth planet globe sun moon sky air sea ocean ground environment atmosphere weather internet web public
    press media economy police military army law future past poor elderly rich homeless century decade weekend morning
    afternoon evening night summer winter spring fall street road brain heart body blood head face hospital market
    pope truth phone radio north south east west outside wake verge brink door line table right left dark stock"""
)
# "The body" is anybody's in "protects the body", and somebody's in "The body was found".
_UNIQUE_OBJECTS = word_set("body hospital road street line door table phone stock law head")
_SEQUELS = word_set("second third fourth separate related unrelated earlier previous subsequent later")
_IDIOMATIC = LIGHT_NOUNS - {"side"}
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
# "This town" is the dateline's, which a brief does not show.
_OF_A_DATELINE = word_set("city town village suburb capital resort port community hamlet neighborhood enclave")
_PARTIES = word_set("republican democrat democratic conservative liberal socialist communist")
_RESTRICTING = ("relcl", "acl", "appos", "ccomp", "poss", "xcomp")
# The classes of nouns that can be part of a scene. A person, a plan or an event has to be introduced.
_SCENERY = word_set("object location body substance animal plant food attribute")


class Article:
    """An article's main places, and what it has said before the sentence at hand."""

    def __init__(self, document: Document, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        places = Counter(
            t.lemma for s in document.sentences for t in s.tokens if t.entity in REGION_TYPES and not t.stop
        )
        self.places = frozenset(lemma for lemma, _ in places.most_common(3))
        self.home = frozenset(lemma for lemma, _ in places.most_common(1))
        self.said: set[str] = set()
        self.topic: frozenset[str] = frozenset()
        self.writings: dict[str, set[str]] = defaultdict(set)

    def read(self, sentence: Sentence) -> None:
        content = [token for token in sentence.tokens if not token.stop]
        self.said.update(token.lemma for token in content)
        for token in content:
            if token.lemma in _WRITINGS and token.pos == "NOUN" and sentence.word_at(token.i - 1) not in ("", "the"):
                self.writings[token.lemma].add(name_cue(sentence.span_text(token.i - 1, token.i + 1)))
        if not self.topic:
            nouns = {token.lemma for token in content if token.pos in NOMINAL and token.entity != "DATE"}
            self.topic = frozenset(sorted(nouns, key=lambda lemma: (-self.vocabulary.counts[lemma], lemma))[:2])


@dataclass(frozen=True, slots=True)
class _Description:
    """`marker` is the word that makes `noun` lean on what came before, and `earlier` the tokens before that."""

    noun: Token
    marker: Token
    earlier: list[Token]

    @property
    def definite(self) -> bool:
        return self.marker.lower == "the"

    @property
    def counted(self) -> bool:
        return self.noun.child("nummod") is not None or self.marker.lower in ("both", "either", "neither")

    @property
    def modified(self) -> bool:
        return self.noun.child(*MODIFYING) is not None

    def need(self, cues: Cues = frozenset(), clear: bool = False) -> Need:
        return Need(self.marker.start, self.noun.end, "description", cues, clear)


def description_needs(sentence: Sentence, article: Article, cast: Cast) -> Iterator[Need]:
    for noun in sentence.tokens:
        if noun.i == 0 and noun.lower in _LOCAL and noun.dep == "compound" and article.places:
            # "City officials" are of the dateline's city.
            if not any(token.entity in REGION_TYPES for token in sentence.tokens):
                yield Need(noun.start, noun.end, "description", article.vocabulary.cues(article.home))
        elif noun.pos == "NOUN" and (need := _noun_need(noun, sentence, article, cast)):
            yield need


def _noun_need(noun: Token, sentence: Sentence, article: Article, cast: Cast) -> Need | None:
    if noun.dep in MODIFYING or noun.entity in ("DATE", "TIME", "MONEY", "PERCENT"):
        return None
    if noun.lower == "others":
        counted = any(t.tag in ("NNS", "CD") or t.lower == "some" for t in sentence.tokens[: max(noun.i - 2, 0)])
        return None if counted else Need(noun.start, noun.end, "ellipsis")
    if _is_dateline_place(noun, sentence) or (noun.dep in NOUN_SUBJECTS and article.said and _resumes(noun)):
        return Need(noun.start, noun.end, "description")
    if not (marker := _marker(noun, sentence) or _retelling_marker(noun, article)):
        return None
    phrase = _Description(noun, marker, sentence.tokens[: marker.i])
    if _is_introduced(phrase, article.vocabulary, cast):
        return None
    if noun.lemma in _OF_A_PLACE:
        return _place_need(phrase, sentence, article)
    if phrase.counted and any(token.dep == "conj" and token.pos == "PROPN" for token in phrase.earlier):
        return None  # "Velm and Orlan said that both sides ..."
    return _later_need(phrase, article, cast) if article.said else _lead_need(phrase, article.vocabulary)


def _is_dateline_place(noun: Token, sentence: Sentence) -> bool:
    if noun.lemma not in _OF_A_DATELINE or all(word.lower != "this" for word in noun.dependents("det")):
        return False
    # "In Orlen, this port of 9,000" and "Orlen is poor, but this town ..." have named it.
    return not any(token.entity == "GPE" for token in sentence.tokens[: noun.children[0].i])


def _retelling_marker(noun: Token, article: Article) -> Token | None:
    """A participle does not say which is meant in "The ferry bound for Orlen sank", if the article has said so."""
    if (clause := noun.child("acl")) is None:
        return None
    first = noun.children[0]
    opens = first.i == 0 and first.lower == "the" and noun.dep in NOUN_SUBJECTS and noun.lemma in article.said
    named = any(word.pos == "PROPN" or word.tag == "JJS" for word in noun.dependents(*MODIFYING))
    return first if opens and not named and clause.tag in ("VBG", "VBN") and noun.tag == "NN" else None


def _resumes(noun: Token) -> bool:
    if any(child.i > noun.i and child.pos != "PUNCT" for child in noun.children):
        return False
    if noun.lemma in _UTTERANCES and noun.child("poss"):
        return noun.head is not None and noun.head.lemma != "be"
    words = {child.lower for child in noun.children}
    if words == {"the"} and noun.head is not None and noun.head.lemma == "add" and not noun.head.child("dobj"):
        return True  # "..., the source added"
    return not noun.entity and {"the"} < words <= {"the", "second", "third", *["first"] * (noun.tag == "NN")}


def _marker(noun: Token, sentence: Sentence) -> Token | None:
    before = [child for child in noun.children if child.i < noun.i]
    for word in before:
        if word.lower in POINTING and "as" not in (sentence.word_at(noun.i + 1), sentence.word_at(word.i + 1)):
            return word
        if (word.lower in COMPARING or _follows_another(word, noun, sentence)) and not _compares_within(
            word, noun, sentence
        ):
            return word
    article = next((word for word in before if word.lower == "the"), None)
    return article if article and not _explains_itself(noun, sentence) else None


def _follows_another(word: Token, noun: Token, sentence: Sentence) -> bool:
    """As in "a second blast" and "separate attacks", unlike "a second term" and "a third of voters"."""
    if (
        word.lower not in _SEQUELS
        or word.dep != "amod"
        or sentence.word_at(word.i + 1) in ("-", "straight", "consecutive")
    ):
        return False
    if noun.child("poss") or any(child.lower == "the" or child.dep == "nummod" for child in noun.children):
        return False
    return noun.dep in NOUN_SUBJECTS or word.lower in ("separate", "related", "unrelated")


def _compares_within(word: Token, noun: Token, sentence: Sentence) -> bool:
    """As in "Chile and other countries", "both men and women" and "the same gun as"."""
    following = sentence.token_at(noun.i + 1)
    measured = following is not None and following.lower in ("as", "than", "to", "like") and following.dep != "aux"
    if noun.dep == "conj" or word.dep == "preconj" or measured:
        return True
    if sentence.word_at(word.i - 1) in ("each", "among", "any", "no", "one") or noun.lemma in _IDIOMATIC:
        return True
    # Deep in a sentence, its own subject is usually what "other" is measured against.
    after_subject = any(token.dep in NOUN_SUBJECTS for token in sentence.tokens[: word.i])
    return after_subject and word.lower in ("other", "further", "additional")


def _explains_itself(noun: Token, sentence: Sentence) -> bool:
    """Whether "the" presumes nothing here: "the sun", "the mayor of Velm", "the largest port"."""
    unique = noun.lemma in _UNIQUE and not (noun.lemma in _UNIQUE_OBJECTS and _is_past_subject(noun))
    if noun.entity or unique or noun.lemma in _IDIOMATIC or noun.dep in ("appos", "attr", "npadvmod"):
        return True
    modifiers = sentence.tokens[noun.children[0].i : noun.i]
    return _is_restricted(noun, sentence) or any(_singles_out(word, noun) for word in modifiers)


def _is_past_subject(noun: Token) -> bool:
    verb = noun.head
    return noun.dep in NOUN_SUBJECTS and verb is not None and (verb.child("aux", "auxpass") or verb).tag == "VBD"


def _is_restricted(noun: Token, sentence: Sentence) -> bool:
    following = sentence.word_at(noun.i + 1)
    # A clause after a comma only adds to what is taken as known.
    restricting = ("appos", "poss") if following == "," and not noun.child(*MODIFYING, "nummod") else _RESTRICTING
    if noun.child(*restricting) or following in ("of", "between", "that"):
        return True
    if following == "to":
        # "The vote to strike" and "the road to Orlen" say which. "Cut the sentence to life" does not.
        return any(word.tag == "VB" or word.entity in NAME_TYPES for word in sentence.tokens[noun.i + 2 : noun.i + 4])
    return any(child.i > noun.i for child in noun.dependents("prep"))


def _singles_out(modifier: Token, noun: Token) -> bool:
    if modifier.tag in ("JJS", "RBS"):
        return True
    if noun.lemma in _EPITHETS:
        return modifier.entity == "ORG" and noun.lemma != "version"
    if noun.tag == "NN" and noun.lemma not in TITLES and noun_type(noun.lemma) == "PERSON":
        return modifier.entity == "ORDINAL"  # a country has one president, and any number of scientists
    is_year = len(modifier.text) == 4 and modifier.text.isdigit()
    return is_year or modifier.pos == "PROPN" or modifier.entity in (*REGION_TYPES, "ORDINAL")


def _is_introduced(phrase: _Description, vocabulary: Vocabulary, cast: Cast) -> bool:
    """Whether its own sentence has already brought in what it means."""
    introducers = vocabulary.introducers(phrase.noun.lemma)
    # A quotation does not bring in its own speaker.
    earlier = (token for token in phrase.earlier if not (token.quoted and speaks(phrase.noun)))
    return any(token.lemma in introducers or cast.corefer(token, phrase.noun) for token in earlier)


def _place_need(phrase: _Description, sentence: Sentence, article: Article) -> Need | None:
    named = [token for token in (sentence.tokens if phrase.definite else phrase.earlier) if _is_region(token)]
    if phrase.marker.i == 0 and not phrase.modified and phrase.noun.lemma not in ("country", "nation"):
        # "The government doubts a claim by Peru" does not say whose government it is.
        named = [token for token in named if token.head and token.head.lower in ("in", "across", "of", "throughout")]
    if named:
        return None
    lemma, vocabulary = phrase.noun.lemma, article.vocabulary
    places = article.home if lemma in _LOCAL else article.places
    return phrase.need(vocabulary.cues(places or vocabulary.introducers(lemma)), not (article.places or article.said))


def _is_region(token: Token) -> bool:
    """A party names none."""
    return token.entity in REGION_TYPES and token.lower.removesuffix("s") not in _PARTIES


def _lead_need(phrase: _Description, vocabulary: Vocabulary) -> Need | None:
    """A lead is written to stand alone, though one that follows up a story may presume its main event."""
    presumes = not phrase.modified and phrase.noun.dep in NOUN_SUBJECTS and phrase.noun.i < 3
    return phrase.need(vocabulary.cues(vocabulary.introducers(phrase.noun.lemma))) if presumes else None


def _later_need(phrase: _Description, article: Article, cast: Cast) -> Need | None:
    lemma = phrase.noun.lemma
    if phrase.counted and lemma in ("side", "party", "leader", "man"):
        return phrase.need()
    if phrase.definite and lemma in _WRITINGS:
        return phrase.need(frozenset(article.writings[lemma]))
    if phrase.marker.lower in POINTING:
        # "This gene" is the one just spoken of, and "such a move" sums up the sentence before.
        return phrase.need()
    if noun_type(lemma) == "ORG" and any(token.entity == "ORG" for token in phrase.earlier):
        return None
    person = cast.person(phrase.noun)
    if not person and speaks(phrase.noun) and noun_type(lemma) == "PERSON":
        return phrase.need()  # any other official whom a brief has named would be given this one's words
    return phrase.need(person.cues if person else _thing_cues(phrase, article, cast))


def _thing_cues(phrase: _Description, article: Article, cast: Cast) -> Cues:
    """The terms that show that a text has brought in the thing: its noun's introducers, and its name or setting."""
    noun, vocabulary = phrase.noun, article.vocabulary
    introducers = vocabulary.introducers(noun.lemma)
    cues, referent = vocabulary.cues(introducers), cast.referents.get(noun)
    if referent and referent.name and (name := name_cue(referent.name)):
        return cues | {name}
    if not phrase.definite:
        return cues
    scenery = not speaks(noun) and wordnet.noun_class(noun.lemma) in _SCENERY
    if article.said.isdisjoint(introducers) and (phrase.modified or scenery):
        # The article did not introduce it either, so it follows from the topic.
        return cues | vocabulary.cues(article.topic)
    return cues | vocabulary.cues(frozenset(word.lemma for word in noun.dependents("compound")))

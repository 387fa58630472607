"""Find the names, descriptions and pronouns of a sentence."""

from themeflow.etl import wordnet
from themeflow.etl.coreference.chains import DESCRIPTION, NAME, PRONOUN, Mention
from themeflow.etl.language.clauses import COMPLEMENT_CLAUSES, NOUN_SUBJECTS
from themeflow.etl.language.entities import NAME_TYPES, PLACE_TYPES, PLURAL_NOUNS, is_nationality, noun_type
from themeflow.etl.language.names import Key, looks_personal, name_key
from themeflow.etl.language.pronouns import DEFINITE, PRONOUN_GENDERS, PRONOUNS
from themeflow.etl.language.syntax import MODIFYING, NOMINAL, Sentence, Token, bare
from themeflow.etl.language.titles import GIVEN_NAME_GENDERS, HONORIFICS, INSTITUTIONS, NOUN_GENDERS, TITLES
from themeflow.etl.language.word_lists import word_set

_PREMODIFIERS = MODIFYING | {"det", "predet", "poss", "nummod"}
# Verbs whose "it" stands for nothing: "it seems that", "it was raining".
_RAISING_VERBS = word_set("seem appear turn happen look take")
_WEATHER_VERBS = word_set("rain snow drizzle")
_NAME_EDGES = frozenset({"PUNCT", "PART", "DET", "SPACE", "CCONJ", "ADP"})


def find_mentions(sentence: Sentence) -> list[Mention]:
    """In the order of their heads."""
    tokens, found = sentence.tokens, []
    claimed = len(tokens)
    # From right to left, so that a name claims its titles before they can pass for names themselves.
    for token in reversed(tokens):
        if token.i >= claimed:
            continue
        if token.pos == "PRON":
            # "US" is a country, and the reflexive of "Vey herself" only adds emphasis.
            refers = token.text != "US" and token.dep != "appos" and not is_pleonastic(token)
            if refers and token.lower in PRONOUNS:
                found.append(_pronoun(sentence, token))
        elif token.pos in NOMINAL and (not token.entity or token.entity in NAME_TYPES):
            start, end = _name_span(tokens, token)
            if start < end:
                name, claimed = _name(sentence, start, min(end, claimed))
                if name.key and not _is_adjectival(name):
                    found.append(name)
            elif token.dep not in MODIFYING and token.text[0].isalnum():
                found.append(_description(sentence, token))
    # A pronoun at the end of a title, as in "Stand by Me", may head that name too.
    by_head = {mention.head.i: mention for mention in found}
    return [by_head[position] for position in sorted(by_head)]


def _is_adjectival(name: Mention) -> bool:
    """The "Czech" of "Czech music" refers to nothing by itself."""
    return name.type in ("NORP", "LANGUAGE") and name.head.dep in MODIFYING


def is_pleonastic(token: Token) -> bool:
    """Whether this is the "it" of "it is hard to say", "it seems that", "made it clear" or "it rained"."""
    verb = token.head
    if verb is None or token.lower != "it":
        return False
    if token.dep == "expl" or verb.lemma in _WEATHER_VERBS:
        return True
    if token.dep not in NOUN_SUBJECTS:
        return token.dep == "dobj" and verb.lemma == "make"
    if verb.pos == "ADJ":
        return verb.head is not None and verb.head.lemma in ("make", "find")
    complement = verb.child("acomp", "attr", "oprd")
    after = [*verb.children, *(complement.children if complement else ())]
    clauses = [child.dep for child in after if child.i > verb.i and child.dep in COMPLEMENT_CLAUSES]
    if verb.lemma in ("be", "become", "remain") or verb.lemma in _RAISING_VERBS:
        return bool(clauses) or (complement is not None and complement.lemma in ("time", "unclear"))
    return token.dep == "nsubjpass" and "ccomp" in clauses


def _pronoun(sentence: Sentence, token: Token) -> Mention:
    form = PRONOUNS[token.lower]
    kind = "PERSON" if form in ("he", "she", "i") else None
    plural = form in ("they", "we")
    return Mention(sentence, token, token.i, token.i + 1, PRONOUN, kind, plural, PRONOUN_GENDERS.get(form), key=(form,))


def _description(sentence: Sentence, token: Token) -> Mention:
    determiner = token.child("det", "poss")
    definite = determiner is not None and determiner.lower in DEFINITE
    plural = token.tag in ("NNS", "NNPS") or token.lower in PLURAL_NOUNS
    kind, gender = noun_type(token.lemma), NOUN_GENDERS.get(token.lemma)
    return Mention(
        sentence, token, _left_edge(token), token.i + 1, DESCRIPTION, kind, plural, gender, definite=definite
    )


def _left_edge(token: Token) -> int:
    for child in token.children:
        if child.i < token.i and child.dep in _PREMODIFIERS and child.lower not in ("both", "either", "neither"):
            while child.children and child.children[0].i < child.i:
                child = child.children[0]
            return child.i
    return token.i


def _name_span(tokens: list[Token], token: Token) -> tuple[int, int]:
    """The named entity around a noun, or else the run of proper nouns that ends on it. Empty if it is no name."""
    start, end = token.i, token.i + 1
    if token.entity:
        while start > 0 and not tokens[start].entity_start and tokens[start - 1].entity == token.entity:
            start -= 1
        while end < len(tokens) and tokens[end].entity == token.entity and not tokens[end].entity_start:
            end += 1
        while start < token.i and tokens[start].pos in _NAME_EDGES and not tokens[start].tag.startswith("NNP"):
            start += 1
        while end - 1 > token.i and tokens[end - 1].pos in _NAME_EDGES:
            end -= 1
    elif token.pos != "PROPN" or token.lower in TITLES:
        return start, start
    if token.entity in ("", "PERSON", "ORG"):
        # The recognizer often misses the first word of a name, or the whole of it.
        while start > 0 and _continues_name(tokens[start - 1], token):
            start -= 1
    return (start, end) if any(not word.text.islower() for word in tokens[start:end]) else (start, start)


def _continues_name(word: Token, last: Token) -> bool:
    if last.entity == "ORG":
        acronym = last.text.isupper() and word.head is last and word.dep in MODIFYING
        return acronym and word.i > 0 and not word.entity and word.text.istitle()
    if word.pos != "PROPN" or word.dep != "compound" or not word.text[0].isupper():
        return False
    if last.entity:
        return not word.entity and word.lower in GIVEN_NAME_GENDERS
    return word.entity in ("", "PERSON")


def _name(sentence: Sentence, start: int, end: int) -> tuple[Mention, int]:
    """The mention of a name, and the position of its first word or title."""
    tokens = sentence.tokens
    words = tokens[start:end]
    head = next(token for token in reversed(words) if token.head is None or not start <= token.head.i < end)
    kind, first = head.entity or None, start
    institution = bare(tokens[end - 1]) in INSTITUTIONS and end - start > 1
    if institution and kind in (None, "PERSON"):
        kind = "ORG"
    titles = []
    if not institution:
        inner = TITLES if kind in (None, "PERSON") else HONORIFICS
        for token in tokens[first : end - 1]:
            if bare(token) in inner and tokens[token.i + 1].text[0].isupper():
                titles.append(bare(token))
                start = token.i + 1
        while first > 0 and _is_title(tokens[first - 1], kind):
            first -= 1
            titles.append(bare(tokens[first]))
    if kind == "PERSON" and end - start > 2 and _precedes_name(tokens[start], tokens[start + 1]):
        start += 1
    name = sentence.span_text(start, end)
    key = name_key(name)
    person = (bool(titles) and head.dep not in MODIFYING) or (not institution and _shows_person(head, name, key))
    mention = Mention(sentence, head, min(first, _left_edge(head)), end, NAME, "PERSON" if person else kind)
    mention.name, mention.key, mention.titles, mention.person = name, key, tuple(titles), person
    mention.plural = mention.type != "PERSON" and head.tag in ("NNPS", "NNS")
    if mention.type == "PERSON" and key:
        by_title = next((NOUN_GENDERS[title] for title in titles if title in NOUN_GENDERS), None)
        mention.gender = by_title or (GIVEN_NAME_GENDERS.get(key[0]) if len(key) > 1 else None)
    return mention, first


def _precedes_name(word: Token, following: Token) -> bool:
    """A word that the recognizer took in by mistake, as in "Chilean Marta Vey" or "Yesterday Marta Vey"."""
    adverb = following.lower in GIVEN_NAME_GENDERS and bool(wordnet.senses(word.lower, "ADV"))
    return adverb or is_nationality(word.lower)


def _shows_person(head: Token, name: str, key: Key) -> bool:
    """A common given name before a surname, or "who" after the name."""
    if not key or head.child("det") or head.tag == "NNPS" or head.entity in PLACE_TYPES:
        return False
    clause = head.child("relcl")
    who = clause is not None and head.dep != "pobj" and any(child.lower == "who" for child in clause.children)
    return (who or (2 <= len(key) <= 3 and key[0] in GIVEN_NAME_GENDERS)) and looks_personal(name)


def _is_title(token: Token, kind: str | None) -> bool:
    if token.dep not in MODIFYING or token.pos not in NOMINAL:
        return False
    if bare(token) in TITLES:
        return True
    if token.entity or kind != "PERSON":
        return False
    return token.lower in ("prime", "vice", "foreign") or noun_type(token.lemma) == "PERSON"

"""The passes of the sieve that resolve names and descriptions, the surest first."""

from collections import defaultdict

from themeflow.etl import wordnet
from themeflow.etl.coreference.chains import DESCRIPTION, NAME, PRONOUN, Chain, Mention, link
from themeflow.etl.language import names
from themeflow.etl.language.clauses import NOUN_SUBJECTS
from themeflow.etl.language.entities import LIGHT_NOUNS, PLACE_TYPES, TYPE_NOUNS, is_known_place
from themeflow.etl.language.names import Key
from themeflow.etl.language.phrases import describes_next
from themeflow.etl.language.pronouns import FEMALE
from themeflow.etl.language.syntax import Token
from themeflow.etl.language.titles import GIVEN_NAME_GENDERS, HONORIFICS
from themeflow.etl.language.word_lists import word_set

# How many sentences back a description looks for the same noun, and for a name of its type.
_SAME_HEAD_REACH = 12
_TYPE_REACH = 2
# How many sentences a surname may come before the full name, as it does in a heading.
_INTRODUCTION_REACH = 2
_CANDIDATES = 8
# Modifiers that set a referent apart from those already mentioned.
_CONTRASTS = word_set("other another next last previous former latter same such first second third own only")


def link_same_names(mentions: list[Mention]) -> None:
    """Names that are spelled alike, unless one is Mr. and the other Mrs."""
    latest: dict[Key, list[Mention]] = defaultdict(list)
    for mention in mentions:
        if mention.kind == NAME:
            bearers = latest[mention.key]
            for place, earlier in enumerate(bearers):
                if earlier.chain.agrees(mention.gender) and _is_mrs(earlier) == _is_mrs(mention):
                    link(mention, earlier)
                    bearers[place] = mention
                    break
            else:
                bearers.append(mention)
    _settle_types(mentions)


def _is_mrs(mention: Mention) -> bool:
    """A wife shares the surname by which her husband goes, so "Mrs. Vey" need not be "Vey"."""
    return len(mention.key) == 1 and "mrs" in mention.titles


def link_short_names(mentions: list[Mention]) -> None:
    """Surnames, given names, acronyms and company names without "Inc.", where only one longer name fits."""
    firsts: dict[Chain, Mention] = {}
    for mention in mentions:
        if mention.kind == NAME:
            firsts.setdefault(mention.chain, mention)
    longer: dict[Key, list[Mention]] = defaultdict(list)
    for mention in sorted(firsts.values(), key=lambda mention: -len(mention.key)):
        fitting = {full.chain: full for full in longer.get(mention.key, ()) if _may_shorten(full, mention)}
        if len(fitting) > 1:
            fitting = {chain: full for chain, full in fitting.items() if _is_likelier(full, mention)}
        if len(fitting) == 1:
            link(mention, *fitting.values())
        if len(mention.key) > 1:
            for form in _short_forms(mention):
                longer[form].append(mention)
    _settle_types(mentions)


def _is_likelier(full: Mention, short: Mention) -> bool:
    """A person goes by a surname. All who bear it stay rivals, even one that the recognizer has mistyped."""
    return full.key[-1] == short.key[-1] or (short.chain.type != "PERSON" and full.chain.type == short.chain.type)


def _is_personal(mention: Mention) -> bool:
    if mention.chain.type not in ("PERSON", None) or not names.looks_personal(mention.name):
        return False
    return mention.person or mention.head.child("det", "nummod") is None


def _short_forms(mention: Mention) -> set[Key]:
    key = mention.key
    if _is_personal(mention):
        return names.personal_short_forms(key) | {key[:1]}
    forms = names.acronyms(key) | {names.without_company_ending(key), key[-1:]}
    coined = not (wordnet.senses(key[0], "NOUN") or wordnet.senses(key[0], "ADJ") or mention.name.split()[0].isupper())
    return forms | {key[:1]} if coined and mention.chain.type == "ORG" else forms


def _may_shorten(full: Mention, short: Mention) -> bool:
    return _may_shorten_person(full, short) if _is_personal(full) else _may_shorten_thing(full, short)


def _may_shorten_person(full: Mention, short: Mention) -> bool:
    kind, word = short.chain.type, short.key[-1]
    if not full.chain.agrees(short.chain.gender) or (_is_mrs(short) and full.chain.gender != FEMALE):
        return False
    titles = {title for each in short.chain.mentions for title in each.titles}
    if names.offices_differ((title for each in full.chain.mentions for title in each.titles), titles):
        return False
    # "President Vey" needs no first name, so may be the husband of an Ana Vey who is never called that.
    if len(short.key) == 1 and (offices := names.offices(titles)) and offices.isdisjoint(_offices_held(full.chain)):
        return False
    if len(short.key) > 1:
        # "Tomas Vey" beside "Tomas Vey Jr.", or "President Tomas Vey" beside "Tomas W. Vey", may be the father.
        return full.key[:-1] != short.key and set(short.titles) - HONORIFICS <= set(full.titles)
    if _is_half_of_couple(full) and short.key == full.key[-1:] and not _is_mrs(short):
        return False
    # Reporters introduce people in full, so a surname long in use is not that of a newcomer.
    if full.sentence.position - short.sentence.position > _INTRODUCTION_REACH:
        return False
    if kind == "PERSON":
        return True
    if kind == "NORP" or (kind in PLACE_TYPES and is_known_place(word)):
        return False
    if short.head.child("det") and short.head.dep not in ("compound", "nmod"):
        return False
    sure = full.chain.type == "PERSON" and word != full.key[0]
    return sure or not (wordnet.senses(word, "NOUN") or wordnet.senses(word, "ADJ"))


def _is_half_of_couple(full: Mention) -> bool:
    """In "Tom and Ana Vey", two people bear the surname."""
    before = full.sentence.token_at(full.start - 2)
    return full.sentence.word_at(full.start - 1) == "and" and before is not None and _is_lone_given_name(before, full)


def _is_lone_given_name(word: Token, full: Mention) -> bool:
    previous = full.sentence.token_at(word.i - 1)
    return word.pos == "PROPN" and word.lower in GIVEN_NAME_GENDERS and not (previous and previous.entity == "PERSON")


def _offices_held(chain: Chain) -> set[str]:
    """By a title, by an apposition on either side, or as in "Ana Vey was elected mayor"."""
    words: list[str] = []
    for mention in chain.mentions:
        name = mention.head
        nouns = name.dependents("appos")
        if name.head is not None and name.dep in ("appos", *NOUN_SUBJECTS):
            nouns = [*nouns, name.head, *name.head.dependents("attr", "oprd")]
        words += [*mention.titles, *(each.lower for noun in nouns for each in (noun, *noun.dependents("conj")))]
    return names.offices(words)


def _may_shorten_thing(full: Mention, short: Mention) -> bool:
    kind, word = short.chain.type, short.key[-1]
    if short.key in names.acronyms(full.key):
        return names.is_acronym(short.name)
    if short.key == names.without_company_ending(full.key):
        return kind != "GPE"
    if short.key == full.key[:1]:
        return kind not in PLACE_TYPES and not short.person
    if wordnet.is_common_noun(word):
        # "the Council" after "the Harbor Council".
        return full.order < short.order and short.head.child("det") is not None and "of" not in full.key
    # A full name that the recognizer took for something else, and its surname.
    return kind == "PERSON" and len(full.key) <= 3 and not full.head.child("det") and names.looks_personal(full.name)


def _settle_types(mentions: list[Mention]) -> None:
    for chain in dict.fromkeys(mention.chain for mention in mentions if mention.kind == NAME):
        if len(chain.mentions) > 1:
            chain.settle_type()


def link_appositives(mentions: list[Mention], by_head: dict[Token, Mention]) -> None:
    """As in "Marta Vey, the mayor" and "Vey is the mayor", but not "Lorn, Ohio" or the members of a list."""
    for mention in mentions:
        token = mention.head
        if token.head is None or mention.kind == PRONOUN:
            continue
        if token.dep == "appos":
            other = by_head.get(token.head)
            if other and _in_apposition(other, mention):
                link(mention, other)
        elif token.dep == "attr" and token.head.lemma == "be" and not token.head.child("neg", "aux"):
            subject = token.head.child("nsubj")
            other = by_head.get(subject) if subject else None
            if other and other.kind != PRONOUN and other.kind != mention.kind and _in_apposition(other, mention):
                link(mention, other)


def _in_apposition(first: Mention, second: Mention) -> bool:
    if first.kind == PRONOUN or first.plural != second.plural or second.head.child("conj", "cc"):
        return False
    if first.chain.named and second.chain.named:
        return False
    name, description = (first, second) if first.kind == NAME else (second, first)
    if name.kind != NAME:
        return first.type == second.type == "PERSON"
    if not name.chain.agrees(description.gender) or (name is first and describes_next(second.head, second.sentence)):
        return False
    if description.type == "PERSON":
        return name.chain.type in ("PERSON", None)
    return name.chain.type != "PERSON" and description.head.child("det", "poss") is not None


def link_descriptions(mentions: list[Mention]) -> None:
    """A definite description, to the same noun, to a title or a name's head word, or to a name of its type."""
    by_noun: dict[str, list[Mention]] = defaultdict(list)
    for mention in mentions:
        if mention.kind == NAME:
            for noun in mention.titles if mention.chain.type == "PERSON" else (mention.head.lemma,):
                by_noun[noun].append(mention)
        elif mention.kind == DESCRIPTION:
            same_noun = by_noun[mention.head.lemma]
            if _is_anaphoric(mention):
                antecedent = _same_noun(mention, same_noun) or _name_of_type(mention, mentions)
                if antecedent:
                    link(mention, antecedent)
            same_noun.append(mention)


def _is_anaphoric(mention: Mention) -> bool:
    """Whether it looks back, as "the plan" does. "The plan that failed" and "the other plan" do not."""
    head = mention.head
    if not mention.definite or len(mention.chain.mentions) > 1 or head.lemma in LIGHT_NOUNS:
        return False
    return not any(
        child.dep in ("relcl", "acl") or child.lower in _CONTRASTS or child.lower == "of" for child in head.children
    )


def _modifiers(mention: Mention) -> set[str]:
    words = mention.sentence.tokens[mention.start : mention.end]
    return {word.lemma for word in words if word.pos not in ("DET", "PUNCT")} - {mention.head.lemma}


def _same_noun(mention: Mention, earlier: list[Mention]) -> Mention | None:
    if not earlier:
        return None
    modifiers = _modifiers(mention)
    for candidate in earlier[: -_CANDIDATES - 1 : -1]:
        distance = mention.sentence.position - candidate.sentence.position
        if candidate.plural != mention.plural or (distance > _SAME_HEAD_REACH and not candidate.chain.named):
            continue
        if candidate.kind == DESCRIPTION and not mention.plural and not candidate.head.child("det", "poss"):
            continue
        if modifiers <= _modifiers(candidate) and candidate.head not in mention.head.ancestors():
            rivals = {other.chain for other in earlier[-_CANDIDATES:] if other.chain.named}
            return None if candidate.chain.named and len(rivals) > 1 and not modifiers else candidate
    return None


def _name_of_type(mention: Mention, mentions: list[Mention]) -> Mention | None:
    """The only organization or place nearby that "the company" or "the city" can be."""
    kind = TYPE_NOUNS.get(mention.head.lemma)
    if kind is None or mention.plural or _modifiers(mention):
        return None
    fitting: dict[Chain, Mention] = {}
    for order in range(mention.order - 1, -1, -1):
        candidate = mentions[order]
        if mention.sentence.position - candidate.sentence.position > _TYPE_REACH:
            break
        if candidate.kind == NAME and candidate.chain.type == kind and _may_be_a(candidate, mention.head.lemma):
            fitting.setdefault(candidate.chain, candidate)
    return next(iter(fitting.values())) if len(fitting) == 1 else None


def _may_be_a(name: Mention, noun: str) -> bool:
    """Ask WordNet about the places that it knows. One that it lacks is no country."""
    if name.chain.type == "ORG":
        return name.head.dep in (*NOUN_SUBJECTS, "poss")
    known = wordnet.senses(" ".join(name.key), "NOUN")
    if not known:
        return noun in ("city", "town", "village")
    kinds = wordnet.senses(noun, "NOUN")
    return any(not wordnet.ancestors(sense).isdisjoint(kinds) for sense in known[:2])

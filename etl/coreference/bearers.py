"""What one article tells of the bearer of a name, and when two such accounts cannot be of one person."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import polars as pl

from themeflow.etl.language.entities import noun_type
from themeflow.etl.language.names import looks_personal, name_key
from themeflow.etl.language.occupations import LED, lines_of_work
from themeflow.etl.language.pronouns import PRONOUN_GENDERS, PRONOUNS
from themeflow.etl.language.spellings import middle_names, person_key, personal_words, sound, unaccented
from themeflow.etl.language.syntax import MODIFYING, NOMINAL, Sentence, Token, bare
from themeflow.etl.language.titles import COURTESIES, GIVEN_NAME_GENDERS, NOUN_GENDERS, OFFICES
from themeflow.etl.language.word_lists import word_set
from themeflow.etl.stage import Inputs

# Each is "aspect:value". Several values of one aspect are all that the articles allow.
Traits = frozenset[str]
_PAST = word_set("former ex then retired onetime elect future candidate nominee")
ANY_POST = frozenset(f"work:{line}" for line in LED)
_AGE_AFTER = re.compile(r"(?:, (?:aged |who is |now )?| \(| aged )(\d\d?)(?:[,.)](?!\d)| years old)")
_AGE_WITHIN = re.compile(r"\b(\d\d?)[- ]years?[- ]old")
_NAMESAKE = re.compile(
    r"\b(no relation\b|namesake|same name|not to be confused|shares? \w+ name)"
    r"|(\b(who|[Hh]e|[Ss]he|two|men|women) (is|was|are) |[,(] ?)(not |un)related"
)
_FIRM = 2  # so many pronouns show a gender, even if each could mean somebody else
_COLUMNS = (
    "sentence_id",
    "mention_id",
    "head",
    "start_token",
    "end_token",
    "kind",
    "chain_id",
    "entity",
    "entity_type",
)


@dataclass(eq=False)
class Bearer:
    """Mentions in one article of one thing with a name. `roles` are the words that describe it there, as written."""

    name: str
    type: str | None
    document: str
    mentions: list[str] = field(default_factory=list)
    traits: Traits = frozenset()
    roles: list[str] = field(default_factory=list)
    surname_titles: list[str] = field(default_factory=list)  # those of the roles that stand before a bare surname
    possessions: set[str] = field(default_factory=set)
    married: bool = False  # "Mrs. Vey", who need not be "Vey"
    gender_by_pronoun: bool = False
    has_namesake: bool = False  # the article says so


@dataclass(frozen=True, slots=True, eq=False)
class _Mention:
    id: str
    sentence: Sentence
    head: Token
    start: int
    end: int
    kind: str


def aspects(traits: Iterable[str]) -> set[str]:
    return {trait.partition(":")[0] for trait in traits}


def conflict(first: Traits, second: Traits) -> bool:
    """Whether both tell of some aspect, and agree on no value of it. The view `entities` asks the same in SQL."""
    return bool(first and second) and aspects(first) & aspects(second) != aspects(first & second)


def read_bearers(inputs: Inputs) -> list[Bearer]:
    """Those of every chain that has a name. The type of each name is the one that its mentions vote for."""
    sentences = {sentence.id: sentence for document in inputs.documents for sentence in document.sentences}
    years = {document.id: document.date.year for document in inputs.documents if document.date}
    chains: dict[tuple[str, str], list[_Mention]] = defaultdict(list)
    votes: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    named = inputs["mentions"].filter(pl.col("entity").is_not_null()).select(_COLUMNS)
    for sentence_id, id, head, start, end, kind, chain, name, type in named.iter_rows():
        sentence = sentences[sentence_id]
        chains[chain, name].append(_Mention(id, sentence, sentence.tokens[head], start, end, kind))
        if type:
            votes[unaccented(name_key(name))][type] += 1
    bearers = []
    for (_, name), own in sorted(chains.items()):
        own.sort(key=lambda mention: (mention.sentence.position, mention.head.i))
        types, document = votes[unaccented(name_key(name))], own[0].sentence.document_id
        type = max(sorted(types), key=types.__getitem__, default=None)
        if type == "PERSON" and looks_personal(name):
            year = years.get(document, max(years.values(), default=None))
            bearers += [_person(name, part, year) for part in _parts(name, own, year)]
        else:
            bearers.append(Bearer(name, type, document, [mention.id for mention in own]))
    return bearers


def _parts(name: str, chain: list[_Mention], year: int | None) -> list[list[_Mention]]:
    """A chain, parted where its article gives the full name again with a conflicting description.

    From there on, a pronoun goes with the naming just before it, and a name without a description with nobody.
    """
    full = [mention for mention in chain if mention.kind == "name" and len(_name_tokens(name, mention)) > 1]
    if len(full) < 2:
        return [chain]
    parts: list[tuple[Traits, list[_Mention]]] = [(frozenset(), [])]
    warned = any(_NAMESAKE.search(mention.sentence.text) for mention in full)
    place, unsure, reach = 0, [], -1
    for mention in chain:
        told: Traits = frozenset()
        if mention in full:
            told = _person(name, [each for each in chain if mention.head in (each.head, each.head.head)], year).traits
        # One article often gives someone two professions. Unless it warns of a namesake, that parts nobody.
        told |= ANY_POST if told & ANY_POST and not warned else frozenset()
        if told := frozenset(trait for trait in told if trait.startswith(("work", "born", "age"))):
            place = next((n for n, (known, _) in enumerate(parts) if not conflict(known, told)), len(parts))
            parts += [(told, [])] * (place == len(parts))
            parts[place] = parts[place][0] | told, parts[place][1]
        elif len(parts) > 1 and (mention.kind == "name" or mention.sentence.position > reach):
            unsure.append(mention)
            reach = -1
            continue
        parts[place][1].append(mention)
        reach = mention.sentence.position + 1
    return [own for own in (*(own for _, own in parts), unsure) if own]


def _name_tokens(name: str, mention: _Mention) -> list[Token]:
    words = set(name_key(name))
    return [t for t in mention.sentence.tokens[mention.start : mention.end] if words.intersection(name_key(t.text))]


def _person(name: str, own: list[_Mention], year: int | None) -> Bearer:
    bearer = Bearer(name, "PERSON", own[0].sentence.document_id, [mention.id for mention in own])
    now: set[str] = set()
    once: set[str] = set()
    vague: set[str] = set()
    genders: Counter[str] = Counter()
    for mention in own:
        sentence, head = mention.sentence, mention.head
        if head.dep == "poss" and head.head and head.head.pos == "NOUN":
            bearer.possessions.add(head.head.lemma)
        if mention.kind == "pronoun":
            if gender := PRONOUN_GENDERS.get(PRONOUNS[head.lower]):
                genders[gender] += 1 if _has_rival(name, mention) else _FIRM
            continue
        for phrase in _descriptions(name, mention):
            noun, words = _role(phrase[-1]), [bare(token) for token in phrase]
            lines = {f"work:{line}" for line in lines_of_work(noun, words[:-1])}
            office = {f"office:{OFFICES[noun]}"} if noun in OFFICES and "vice" not in words else set()
            (once if _PAST.intersection(words) else vague if lines == ANY_POST else now).update(lines)
            (once if _PAST.intersection(words) else now).update(office)
            if noun in NOUN_GENDERS and not noun.endswith("man"):
                now.add(f"gender:{NOUN_GENDERS[noun]}")
            bearer.married |= noun == "mrs"
            if noun not in COURTESIES and not any(token.dep == "poss" for token in phrase):
                bearer.roles.append(sentence.span_text(phrase[0].i, phrase[-1].i + 1))
                if mention.kind == "name" and len(_name_tokens(name, mention)) == 1:
                    bearer.surname_titles.append(bearer.roles[-1])
        written = sentence.span_text(mention.start, mention.end)
        after = sentence.text[sentence.tokens[mention.end - 1].end :]
        if age := _AGE_WITHIN.search(written) or (mention.kind == "name" and _AGE_AFTER.match(after)):
            aspect, value = ("born", year - int(age[1])) if year else ("age", int(age[1]))
            now.update(f"{aspect}:{value + slack}" for slack in (-1, 0, 1))
        bearer.has_namesake |= mention.kind == "name" and bool(_NAMESAKE.search(sentence.text))
    now |= vague if "work" not in aspects(now) or now & vague else set()
    now |= {trait for trait in once if aspects([trait]) <= aspects(now)}
    if "gender" not in aspects(now):
        parts = personal_words(name)
        by_name = GIVEN_NAME_GENDERS.get(parts[0]) if len(parts) > 1 else None
        firm = [gender for gender, weight in genders.items() if weight >= _FIRM]
        now.update(f"gender:{gender}" for gender in ([by_name] if by_name else firm))
        bearer.gender_by_pronoun = not by_name
    if middle := middle_names(name):
        now.add(f"initial:{middle[0][0]}")
        now.update(f"middle:{sound(word)}" for word in middle[:1] if len(word) > 2)
    bearer.traits = frozenset(now)
    bearer.married &= len(person_key(name)) == 1
    return bearer


def _has_rival(name: str, pronoun: _Mention) -> bool:
    """Whether its sentence has named somebody else, who may be the one meant."""
    own = set(name_key(name))
    return any(
        t.entity == "PERSON" and not own >= set(name_key(t.text)) for t in pronoun.sentence.tokens[: pronoun.start]
    )


def _role(token: Token) -> str:
    return bare(token) if token.pos == "PROPN" else token.lemma


def _descriptions(name: str, mention: _Mention) -> Iterator[list[Token]]:
    """The phrases that say what a person is, each up to its noun: a title, or a description in the chain."""
    tokens = mention.sentence.tokens
    if mention.kind == "name":
        first = next(iter(_name_tokens(name, mention)), mention.head)
        noun = tokens[first.i - 1] if first.i else None
        if noun is None or noun.pos not in NOMINAL or not (noun.dep in MODIFYING or mention.head.head is noun):
            return
    else:
        noun = mention.head
    if noun.tag in ("NNS", "NNPS") or not (noun_type(_role(noun)) == "PERSON" or lines_of_work(_role(noun), ())):
        return
    start = noun.i
    while start and (tokens[start - 1].dep in MODIFYING or tokens[start - 1].text == "-"):
        start -= 1
    yield tokens[start : noun.i + 1]

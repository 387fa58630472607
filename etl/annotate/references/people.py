"""The people of a collection: what each is called in full, in short and by role, and the form for each naming.

Names and roles are the sources' own words. A name is shortened only to a form that a source uses, never to a surname
that two people share, and never inside quotation marks.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace

from themeflow.etl import wordnet
from themeflow.etl.annotate.references.namings import Naming, is_role
from themeflow.etl.annotate.references.need import Cues, Need, name_cue
from themeflow.etl.annotate.references.roles import Role, roles_by_article, unproven_titles
from themeflow.etl.language.clauses import NOUN_SUBJECTS
from themeflow.etl.language.entities import is_known_place
from themeflow.etl.language.names import name_key
from themeflow.etl.language.speech import speaks
from themeflow.etl.language.syntax import MODIFYING, NOMINAL, Token, bare
from themeflow.etl.language.titles import GIVEN_NAME_GENDERS, TITLES

_OUTWEIGHS = 5
_NAMING = re.compile(
    r"\b(?:names? (?:to|of|is|was|as)|known as|the name|renamed|alias|pseudonym|called (?:him|her)self)$"
)
_REGNAL = ("king", "queen", "prince", "princess", "pope", "emperor")
# Somebody who is named less often than this is known only by a role.
_PROMINENT = 8


@dataclass(frozen=True, slots=True)
class Person:
    """`cues` show that a text has given the full name. `role` is the one that fits the article at hand.

    One who has a namesake has no cues, since the name may have been the other's: the role goes with every naming.
    One whom the sources call by a first name `shares_surname`, most likely with a relative.
    The namings that are `as_written` have a title that may be all that tells their bearer from a relative.
    """

    id: str
    full: str
    short: str
    cues: Cues
    prominent: bool
    has_namesake: bool = False
    shares_surname: bool = False
    role: Role = field(default=Role(), compare=False)
    as_written: frozenset[Token] = field(default=frozenset(), compare=False)

    def introduced(self, may_append: bool = False, closing: str = "") -> str:
        title, apposition = self.role
        if title:
            return f"{title} {self.full}"
        return f"{self.full}, {apposition}{closing}" if apposition and may_append else self.full


def describe_people(namings: Mapping[str, Sequence[Naming]], namesakes: Container[str]) -> dict[str, dict[str, Person]]:
    """By entity id and then by article, from all the namings of each."""
    full = {id: _usual_name(own) for id, own in namings.items()}
    bearers: dict[str, Counter[str]] = defaultdict(Counter)
    for id, name in full.items():
        if len(key := name_key(name)) > 1:
            bearers[key[-1]][key[0]] += len(namings[id])
            bearers[key[0]][key[-1]] += len(namings[id])
    # "President Vey" is known by no first name, so a bare "Vey" may be the relative who is.
    nameless = {id for id, name in full.items() if " " not in name and bearers[name_key(name)[-1]]}
    titled = {id: frozenset(naming.head for naming in own if _has_formal_title(naming)) for id, own in namings.items()}
    taken = {name_key(full[id])[-1] for id in nameless if titled[id]}
    people = {}
    for id, own in namings.items():
        short = _short_name(own, full[id])
        # A misspelling, or a relative named once in passing, does not take the surname from the story's subject.
        shared = sum(count * _OUTWEIGHS > len(own) for count in bearers[name_key(short)[-1]].values()) > 1
        shared |= name_key(short)[-1] in taken
        spellings = {naming.name for naming in own if " " in naming.name and not _shortens(naming.name, full[id])}
        cues = frozenset(filter(None, map(name_cue, {full[id], *spellings})))
        person = Person(id, full[id], full[id] if shared else short, cues, len(own) >= _PROMINENT)
        if _goes_by_first_name(own, full[id]):
            person = replace(person, short=full[id], shares_surname=True)
        if id in namesakes:
            person = replace(person, short=full[id], cues=frozenset(), has_namesake=True)
        roles = roles_by_article(own, person.has_namesake)
        if id in nameless:
            roles = dict.fromkeys(roles, Role())
        kept = titled[id] if id in nameless else titled[id] & unproven_titles(own)
        people[id] = {article: replace(person, role=role, as_written=kept) for article, role in roles.items()}
    return people


def _has_formal_title(naming: Naming) -> bool:
    return naming.has_title and bare(naming.title_tokens[-1]) in TITLES


def _goes_by_first_name(namings: Sequence[Naming], full: str) -> bool:
    """Whether writers use it alone more than once outside quotations, and the surname alone as well."""
    given, _, rest = full.partition(" ")
    alone = Counter(naming.name for naming in namings if not naming.head.quoted)
    return bool(rest and alone[given] > 1 and alone[full.rpartition(" ")[2]])


def _shortens(name: str, full: str) -> bool:
    """A surname stands last, or, in much of East Asia, first."""
    leads = " " not in name and full.startswith(f"{name} ") and not full.split()[-1].isupper()
    return leads or full.lower().endswith(f" {name.lower()}")


def _is_whole(name: str) -> bool:
    """A headline that runs into its lead can double a surname."""
    parts = name.split()
    return len(set(parts)) == len(parts) > 1 and name[0].isupper()


def _is_from_headline(naming: Naming, namings: Sequence[Naming]) -> bool:
    """One in capitals, or one that has taken in its verb: "Vey Defends"."""
    name = naming.name
    first, _, last = name.rpartition(" ")
    verb = first and last.endswith("s") and not _is_given(name) and wordnet.senses(last[:-1].lower(), "VERB")
    return name.isupper() or bool(verb and sum(other.name == first for other in namings) > 1)


def _usual_name(namings: Sequence[Naming]) -> str:
    """Of the spellings that are more than a surname, the one that articles most often begin with."""
    plain = [naming for naming in namings if not _is_from_headline(naming, namings)] or namings
    whole = [naming for naming in plain if _is_whole(naming.name)] or plain
    firsts: dict[str, Naming] = {}
    for naming in sorted(whole, key=lambda naming: (naming.sentence.position, naming.start)):
        firsts.setdefault(naming.sentence.document_id, naming)
    counts = Counter(naming.name for naming in firsts.values())
    usual = min(counts, key=lambda name: (name.isupper(), -counts[name], len(name), name))
    # The recognizer may take in the word before a name, as in "Dear Ana Vey".
    uses, rest = Counter(naming.name for naming in whole), usual.partition(" ")[2]
    likelier = uses[rest] > uses[usual] or (uses[rest] and not _is_given(usual))
    return rest if likelier and _is_given(rest) else usual


def _short_name(namings: Sequence[Naming], full: str) -> str:
    """Only a form that the sources use, so that Hun Sen never becomes "Sen"."""
    counts = Counter(naming.name for naming in namings if _shortens(naming.name, full) and not naming.name.isupper())
    # A first name alone is too familiar, and may be half a double surname.
    surnames = [name for name in counts if full.lower().endswith(name.lower())]
    usable = surnames or [name for name in counts if name.lower() not in GIVEN_NAME_GENDERS]
    return min(usable, key=lambda name: (-counts[name], not name[0].islower(), name), default=full)


def name_need(naming: Naming, person: Person, introduced: dict[str, Person]) -> Need | None:
    """`introduced` gathers who has been given which role in this sentence, so that none is given twice."""
    role = person.role.shown
    if role and (holder := introduced.get(role)):
        if holder == person and person.has_namesake and not (naming.has_title or naming.apposition):
            return None
        # Of two namings of one person, only the first that a wording keeps is an introduction.
        if holder != person:
            person = replace(person, role=Role())
    introduced.setdefault(role, person)
    return _need(naming, person)


def _need(naming: Naming, person: Person) -> Need | None:
    tokens, head = naming.sentence.tokens, naming.head
    start, end = tokens[naming.start].start, tokens[naming.end - 1].end
    is_short = _shortens(naming.name, person.full)
    if person.has_namesake:
        return _namesake_need(naming, person)
    if not person.cues or _may_be_misread(naming, person):
        return None
    if _is_mentioned(naming) or head in person.as_written:
        return None
    if person.shares_surname and naming.name == person.full.rpartition(" ")[2]:
        return Need(start, end, "name")
    if head.quoted or head.dep in MODIFYING:
        famous = bool(wordnet.senses(naming.name.lower(), "NOUN"))
        return Need(start, end, "name", person.cues) if is_short and not famous else None
    # "King Orlan" is whole as it stands.
    regnal = naming.has_title and person.full.startswith(f"{naming.name} ") and bare(naming.title_tokens[-1]) in _REGNAL
    name = person.full if is_short and not regnal else naming.name
    if not naming.free:
        # After a stray capitalized word, more of the name may be there already.
        before = tokens[naming.start - 1]
        safe = naming.title < naming.start or before.text == ","
        return Need(start, end, "name", person.cues, False, name if safe else None) if is_short else None
    start = tokens[naming.title].start
    titled = naming.sentence.text[start : tokens[naming.start].start] + name if naming.has_title else name
    says_who = any(token.head is head and is_role(token) for token in naming.apposition)
    if says_who and _is_self_contained(naming.apposition):
        closing = tokens[naming.apposition[-1].i + 1]
        # Before a verb the closing comma is the apposition's own. Elsewhere the sentence may need it.
        own = _precedes_verb(head) or naming.sentence.word_at(closing.i + 1) == "that"
        stop = closing.end if closing.text == "," and own else naming.apposition[-1].end
        # Unchanged wording is still given, which keeps a cut from taking the role away.
        first, later = titled + naming.sentence.text[end:stop], person.short
        return Need(start, stop, "name", person.cues, not is_short, first, later)
    first = titled
    # In a list, one plural title or description may serve all the names.
    listed = head.dep == "conj" or (head.dep == "appos" and head.child("conj") is not None)
    if not (naming.has_title or listed) and not any(noun.pos in NOMINAL for noun in head.dependents("appos")):
        first = introduction(person, tokens, head, naming.end)
        if first == person.full and naming.title_tokens and bare(naming.title_tokens[0]) == "dr":
            first = f"{naming.title_tokens[0].text} {name}"
    written, later = naming.sentence.text[start:end], person.short
    described = head.child("appos", "relcl") is not None
    if described and not naming.has_title and naming.sentence.word_at(naming.end) == ",":
        # Taking in the comma keeps a cut from taking the description away.
        return Need(
            start, end + 1, "name", person.cues, not is_short, f"{first},", None if later == written else f"{later},"
        )
    alone = not described and (
        (" " not in first and _is_unknown(naming)) or (is_short and is_stranger(person, head, first))
    )
    changed = [None if form == written else form for form in (first, later)]
    return Need(start, end, "name", person.cues, not (is_short or alone), None if alone else changed[0], changed[1])


def _is_mentioned(naming: Naming) -> bool:
    """Whether the words stand for the name and not for its bearer: "changed her name to Ana Vey"."""
    before = " ".join(naming.sentence.word_at(naming.title - back) for back in (2, 1))
    return _NAMING.search(before) is not None


def _may_be_misread(naming: Naming, person: Person) -> bool:
    """A common word that is also a surname ("converted to Islam"), or a name with another word taken in."""
    if any(token.entity == "PERSON" and bare(token) not in TITLES for token in naming.title_tokens[-1:]):
        return True  # the rest of the name, taken for a title
    if " " in naming.name:
        return " " in person.full and naming.name.endswith(f" {person.full}") and not _is_given(naming.name)
    last = person.full.split()[-1].lower()
    if person.full.startswith(f"{naming.name} ") and last.endswith("s") and wordnet.senses(last[:-1], "VERB"):
        return not _is_given(naming.name)  # a headline's "Vey Defends"
    plain = naming.head.entity != "PERSON" and naming.head.dep in ("pobj", "dobj") and not naming.title_tokens
    return plain and bool(wordnet.senses(naming.name.lower(), "NOUN"))


def _is_given(name: str) -> bool:
    return name.split()[0].lower() in GIVEN_NAME_GENDERS


def is_stranger(person: Person, head: Token, shown: str) -> bool:
    """A speaker whom a first mention would give by name alone, though the story is not about them."""
    return speaks(head) and shown == person.full and not person.prominent


def _namesake_need(naming: Naming, person: Person) -> Need:
    """The name keeps its role, or is given one. Failing that, it stays where its article left it."""
    tokens, head = naming.sentence.tokens, naming.head
    start, end = tokens[naming.title].start, tokens[naming.end - 1].end
    if naming.has_title or naming.apposition:
        end = naming.apposition[-1].end if naming.apposition else end
        written = naming.sentence.text[start:end]
        return Need(start, end, "name", clear=True, first=written, later=written)
    if naming.free and not (head.quoted or head.dep == "conj"):
        shown = introduction(person, tokens, head, naming.end)
        if shown != person.full:
            return Need(start, end, "name", clear=True, first=shown, later=shown)
    return Need(start, end, "name")


def doubtful_name_need(naming: Naming) -> Need | None:
    """A surname that could be either of two people stays as written, and only where its article left it."""
    tokens = naming.sentence.tokens
    if naming.has_title or naming.head.dep in MODIFYING or naming.head.child("appos"):
        return None
    return Need(tokens[naming.start].start, tokens[naming.end - 1].end, "name")


def introduction(person: Person, tokens: Sequence[Token], head: Token, end: int) -> str:
    """The first mention for a phrase that ends before token `end`. An apposition goes only where no cut harms it."""
    if end == len(tokens) - 1 and tokens[end].text == ".":
        return person.introduced(True)
    return person.introduced(_precedes_verb(head) and end < len(tokens) and tokens[end].pos in ("VERB", "AUX"), ",")


def _precedes_verb(head: Token) -> bool:
    return (
        head.dep in NOUN_SUBJECTS and head.head is not None and head.head.i > head.i and not head.child("conj", "relcl")
    )


def _is_self_contained(apposition: Sequence[Token]) -> bool:
    """Whether no other edit will be wanted inside it."""
    return not any(t.quoted or t.entity in ("PERSON", "DATE", "TIME") or t.tag.startswith("PRP") for t in apposition)


def _is_unknown(naming: Naming) -> bool:
    """One name, which the article must have explained earlier. Many that the recognizer calls people are places."""
    acts = naming.head.dep in (*NOUN_SUBJECTS, "poss") or bool(naming.title_tokens)
    famous = naming.sentence.position == 0 and bool(wordnet.senses(naming.name.lower(), "NOUN"))
    return acts and not famous and not is_known_place(naming.name.lower())

"""The people of a collection: what each is called in full, in short and by role, and the form for each naming.

Names and roles are the sources' own words. A name is shortened only to a form that a source uses, never to a surname
that two people share, and never inside quotation marks. The role is the collection's commonest, which may not be the
latest.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass

from themeflow.etl import wordnet
from themeflow.etl.annotate.references.namings import Naming, is_role
from themeflow.etl.annotate.references.need import Cues, Need, name_cue
from themeflow.etl.language.clauses import NOUN_SUBJECTS
from themeflow.etl.language.entities import is_known_place
from themeflow.etl.language.names import name_key
from themeflow.etl.language.syntax import MODIFYING, NOMINAL, Token, bare
from themeflow.etl.language.titles import COURTESIES, HONORIFICS
from themeflow.etl.language.word_lists import word_set

_LONGEST_TITLE = 5
_LONGEST_APPOSITION = 9
_OUTWEIGHS = 5
# A role with one of these is true only from the standpoint of its own sentence.
_RELATIVE = word_set(
    """then fellow other another new late current outgoing incoming rival future son daughter wife husband father mother
    brother sister friend colleague successor predecessor one last next this that who which whose"""
)


@dataclass(frozen=True, slots=True)
class Person:
    """`cues` show that a text has given the full name. `title` goes before it, and `apposition` after it.

    One who has a namesake has no cues, since the name may have been the other's: the role goes with every naming.
    """

    full: str
    short: str
    title: str | None
    apposition: str | None
    cues: Cues
    has_namesake: bool = False

    def introduced(self, may_append: bool = False, closing: str = "") -> str:
        if self.title:
            return f"{self.title} {self.full}"
        return f"{self.full}, {self.apposition}{closing}" if self.apposition and may_append else self.full


def describe_people(namings: Mapping[str, Sequence[Naming]], namesakes: Container[str]) -> dict[str, Person]:
    """By entity id, from all the namings of each."""
    full = {id: _usual_name(own) for id, own in namings.items()}
    bearers: dict[str, Counter[str]] = defaultdict(Counter)
    for id, name in full.items():
        if len(key := name_key(name)) > 1:
            bearers[key[-1]][key[0]] += len(namings[id])
            bearers[key[0]][key[-1]] += len(namings[id])
    people = {}
    for id, own in namings.items():
        short = _short_name(own, full[id])
        # A misspelling, or a relative named once in passing, does not take the surname from the story's subject.
        shared = sum(count * _OUTWEIGHS > len(own) for count in bearers[name_key(short)[-1]].values()) > 1
        spellings = {naming.name for naming in own if " " in naming.name and not _shortens(naming.name, full[id])}
        cues = frozenset(filter(None, map(name_cue, {full[id], *spellings})))
        short = full[id] if shared else short
        person = Person(full[id], short, _commonest(_titles(own)), _commonest(_appositions(own)), cues)
        if id in namesakes:
            # Even a bare "a plumber", which would add little to another's introduction, tells namesakes apart.
            role = person.apposition or _commonest(_appositions(own, bare_too=True))
            person = Person(full[id], full[id], person.title, role, frozenset(), has_namesake=True)
        people[id] = person
    return people


def _shortens(name: str, full: str) -> bool:
    """A surname stands last, or, in much of East Asia, first."""
    leads = " " not in name and full.startswith(f"{name} ") and not full.split()[-1].isupper()
    return leads or full.lower().endswith(f" {name.lower()}")


def _is_whole(name: str) -> bool:
    """A headline that runs into its lead can double a surname."""
    parts = name.split()
    return len(set(parts)) == len(parts) > 1 and name[0].isupper()


def _usual_name(namings: Sequence[Naming]) -> str:
    """Of the spellings that are more than a surname, the one that articles most often begin with."""
    whole = [naming for naming in namings if _is_whole(naming.name)] or namings
    firsts: dict[str, Naming] = {}
    for naming in sorted(whole, key=lambda naming: (naming.sentence.position, naming.start)):
        firsts.setdefault(naming.sentence.document_id, naming)
    counts = Counter(naming.name for naming in firsts.values())
    return min(counts, key=lambda name: (name.isupper(), -counts[name], len(name), name))


def _short_name(namings: Sequence[Naming], full: str) -> str:
    """Only a form that the sources use, so that Hun Sen never becomes "Sen"."""
    counts = Counter(naming.name for naming in namings if _shortens(naming.name, full) and not naming.name.isupper())
    return min(counts, key=lambda name: (-counts[name], not name[0].islower(), name), default=full)


def _commonest(roles: Iterator[str]) -> str | None:
    """A role that says whose or of what ("Chilean dictator") counts double; a bare rank ("Gen.") comes last."""
    counts = Counter(roles)

    def rank(role: str) -> tuple[bool, int, int, str]:
        abbreviated = role.lower().rstrip(".") in HONORIFICS
        return abbreviated, -counts[role] * (1 + (" " in role)), len(role), role

    return min(counts, key=rank, default=None)


def _stands_anywhere(role: Sequence[Token]) -> bool:
    return not any(
        t.quoted or t.lower in _RELATIVE or t.pos in ("PRON", "NUM") or t.entity == "DATE" or t.text in ",()"
        for t in role
    )


def _titles(namings: Sequence[Naming]) -> Iterator[str]:
    for naming in namings:
        title = naming.title_tokens
        if not (naming.free and naming.has_title and len(title) <= _LONGEST_TITLE and _stands_anywhere(title)):
            continue
        text = naming.sentence.span_text(naming.title, naming.start)
        first = title[0]
        if first.i == 0 and not first.entity and (first.pos != "PROPN" or first.lower == "former"):
            text = text[0].lower() + text[1:]
        # A lone "spokesman" or "leader" says nothing.
        if (len(title) > 1 or text[0].isupper()) and not text.isupper() and bare(first) not in COURTESIES:
            yield text


def _appositions(namings: Sequence[Naming], bare_too: bool = False) -> Iterator[str]:
    for naming in namings:
        role = naming.apposition
        if 1 < len(role) <= _LONGEST_APPOSITION and _stands_anywhere(role):
            # "Head of the group" would bring a puzzle of its own.
            placed = role[-1].pos == "PROPN" or (
                (len(role) > 2 or bare_too) and all(token.lower != "the" for token in role)
            )
            personal = any(token.head is naming.head and is_role(token) for token in role)
            placed &= all(token.entity == "GPE" for token in role if token.dep == "poss")
            if placed and personal and all(token.entity != "PERSON" for token in role):
                yield naming.sentence.span_text(role[0].i, role[-1].i + 1)


def name_need(naming: Naming, person: Person) -> Need | None:
    tokens, head = naming.sentence.tokens, naming.head
    start, end = tokens[naming.start].start, tokens[naming.end - 1].end
    is_short = _shortens(naming.name, person.full)
    if person.has_namesake:
        return _namesake_need(naming, person)
    if not person.cues:
        return None
    if head.quoted or head.dep in MODIFYING:
        famous = bool(wordnet.senses(naming.name.lower(), "NOUN"))
        return Need(start, end, "name", person.cues) if is_short and not famous else None
    name = person.full if is_short else naming.name
    if not naming.free:
        # After a stray capitalized word, more of the name may be there already.
        before = tokens[naming.start - 1]
        safe = naming.title < naming.start or before.text == ","
        return Need(start, end, "name", person.cues, False, name if safe else None) if is_short else None
    start = tokens[naming.title].start
    titled = naming.sentence.text[start : tokens[naming.start].start] + name if naming.has_title else name
    if naming.apposition and _is_self_contained(naming.apposition):
        closing = tokens[naming.apposition[-1].i + 1]
        # Before a verb the closing comma is the apposition's own. Elsewhere the sentence may need it.
        stop = closing.end if closing.text == "," and _precedes_verb(head) else naming.apposition[-1].end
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
    written = naming.sentence.text[start:end]
    alone = " " not in first and not head.child("appos", "relcl") and _is_unknown(naming)
    changed = [None if form == written else form for form in (first, person.short)]
    return Need(start, end, "name", person.cues, not (is_short or alone), None if alone else changed[0], changed[1])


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
    return acts and not famous and not is_known_place(naming.name)

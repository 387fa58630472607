"""Where a sentence names a person: the name itself, the title before it and the apposition after it."""

from dataclasses import dataclass

from themeflow.etl import wordnet
from themeflow.etl.language.entities import noun_type
from themeflow.etl.language.names import name_key
from themeflow.etl.language.phrases import describes_next
from themeflow.etl.language.syntax import MODIFYING, NOMINAL, Sentence, Token, bare
from themeflow.etl.language.titles import COURTESIES, GIVEN_NAME_GENDERS, TITLES
from themeflow.etl.language.word_lists import word_set

_PARTICLES = word_set("arap bin bint ibn de da dos van von")
_INNER_PARTICLES = word_set("der den del della la le al el")
_LONGEST_SYLLABLE = 5  # letters, as in "Ching"
_OPENINGS = ("", "--", "\u2014")  # nothing, or the end of a dateline
_TITLE_PARTS = ("NOUN", "PROPN", "ADJ")
_ROLE_NOUNS = word_set("general elect designate executive strongman premier ceo counsel chair")


@dataclass(frozen=True, slots=True)
class Naming:
    """Tokens `start` to `end` are the name, and those from `title` to `start` its title.

    It is `free` when title and name make a whole phrase, so that another form can take their place.
    """

    sentence: Sentence
    head: Token
    title: int
    start: int
    end: int
    free: bool
    apposition: tuple[Token, ...]

    @property
    def name(self) -> str:
        return self.sentence.span_text(self.start, self.end)

    @property
    def title_tokens(self) -> list[Token]:
        return self.sentence.tokens[self.title : self.start]

    @property
    def has_title(self) -> bool:
        return any(bare(token) not in COURTESIES for token in self.title_tokens)


def is_role(token: Token) -> bool:
    word = bare(token)
    return word in TITLES or word in _ROLE_NOUNS or noun_type(token.lemma) == "PERSON"


def find_naming(sentence: Sentence, head: int, end: int, full_name: str) -> Naming | None:
    """The naming in the mention that ends at token `end`, if that ends in words of `full_name`."""
    tokens, key, start = sentence.tokens, set(name_key(full_name)), end
    while start > 0 and key.issuperset(name_key(tokens[start - 1].text)) and tokens[start - 1].text not in '"“”.':
        start -= 1
    while start < end and not tokens[start].text[0].isalpha():
        start += 1
    if start < head < end and _is_stray(sentence, tokens[start], tokens[start + 1 : end]):
        start += 1
    if sentence.word_at(start - 1) in _PARTICLES and start > 1 and tokens[start - 1].text.islower():
        start -= 2 if tokens[start - 2].text.istitle() and not is_role(tokens[start - 2]) else 1
    if not start <= head < end or _is_cut_short(sentence, end, key):
        return None
    title = _title_start(sentence, start, tokens[head])
    return Naming(
        sentence,
        tokens[head],
        title,
        start,
        end,
        _is_whole_phrase(sentence, tokens[head], title, end),
        _apposition(sentence, tokens[head], end),
    )


def _is_stray(sentence: Sentence, first: Token, rest: list[Token]) -> bool:
    """A word that the recognizer took into a name: "Queen Ana", "Describing Vey", "Dear Ana Vey"."""
    if first.lower in GIVEN_NAME_GENDERS:
        return False
    if sentence.word_at(first.i - 1) not in _OPENINGS or first.lower in TITLES:
        return first.lower in TITLES
    # Any word has a capital at the start of a sentence.
    if first.lower.endswith("ing") and not wordnet.senses(first.lower, "NOUN"):
        return len(first.lower) > _LONGEST_SYLLABLE and any(
            wordnet.senses(first.lower[:-3] + e, "VERB") for e in ("", "e")
        )
    return not first.entity and len(rest) > 1 and rest[0].lower in GIVEN_NAME_GENDERS


def _is_cut_short(sentence: Sentence, end: int, key: set[str]) -> bool:
    """The recognizer may stop inside a name: at a particle, or before a part that it takes for a title."""
    after = sentence.token_at(end)
    if after is None or not after.text.istitle():
        return False
    return sentence.tokens[end - 1].text in _PARTICLES | _INNER_PARTICLES or bare(after) in key


def _title_start(sentence: Sentence, start: int, head: Token) -> int:
    tokens = sentence.tokens
    if [sentence.word_at(start - back) for back in (3, 2, 1)] in (["secretary", "of", x] for x in ("state", "defense")):
        first = start - 3
    elif start and tokens[start - 1].pos in _TITLE_PARTS and is_role(tokens[start - 1]):
        first = start - 1
        # In "gave the mayor Vey's letter", the noun belongs to the verb.
        if tokens[first].dep not in MODIFYING and head.head is not tokens[first]:
            return start
    else:
        return start
    while first > 0:
        before = tokens[first - 1]
        hyphenated = before.text == "-" or (tokens[first].text == "-" and before.end == tokens[first].start)
        inside = before.head is not None and first - 1 < before.head.i <= head.i
        if not (hyphenated or (inside and before.dep in MODIFYING and before.entity != "DATE")):
            break
        first -= 1
    return first


def _is_whole_phrase(sentence: Sentence, head: Token, first: int, end: int) -> bool:
    before, after = sentence.token_at(first - 1), sentence.token_at(end)
    if head.dep in (*MODIFYING, "npadvmod", "oprd") or head.child("det", "poss", "nummod"):
        return False
    if after and (after.text == "-" or (after.pos == "PROPN" and after.entity != "DATE")):
        return False
    if head.dep == "appos" and not (head.head and first <= head.head.i < head.i):
        return False
    if any(token.tag in ("NNS", "NNPS") for token in sentence.tokens[first : head.i] if is_role(token)):
        return False
    # A modifier that the title did not take in, as in "president and chief executive Vey".
    if any(child.i < first and child.dep in MODIFYING for child in head.children):
        return False
    if before and before.tag == "CD" and before.head and first <= before.head.i <= head.i:
        return False  # "2029 prize winner Vey"
    if before is None or before.entity == "DATE":
        return True
    if before.tag == "VB" and first < head.i and sentence.tokens[first].text.islower():
        return False  # the tagger takes the "pop" of "a threat to pop singer Ana Vey" for a verb
    if before.pos == "CCONJ" and first < head.i and (left := sentence.token_at(first - 2)) and is_role(left):
        return left.entity == "PERSON"
    return before.pos not in (*NOMINAL, "ADJ", "DET", "NUM") and before.tag not in ("POS", "PRP$", "HYPH")


def _apposition(sentence: Sentence, head: Token, end: int) -> tuple[Token, ...]:
    """The phrase between commas that says who the person is. An age may stand before it."""
    for noun in head.dependents("appos"):
        if noun.i > end and noun.pos in NOMINAL and noun.entity != "PERSON" and sentence.word_at(end) == ",":
            last = noun.subtree()[-1].i
            last -= sentence.tokens[last].text == ","
            if sentence.word_at(last + 1) in (",", ".") and not describes_next(noun, sentence):
                return tuple(sentence.tokens[end + 1 : last + 1])
    return ()

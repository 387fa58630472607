"""What a sentence's parse says of it: its form, its subject, and what it takes as known."""

from collections import defaultdict
from math import log

from themeflow.etl.language.clauses import ASIDES, NOUN_SUBJECTS
from themeflow.etl.language.entities import LIGHT_NOUNS, NAME_TYPES, PLACE_TYPES
from themeflow.etl.language.leaning import COMPARING, opens_with_demonstrative
from themeflow.etl.language.pronouns import POINTING, PRONOUNS
from themeflow.etl.language.speech import REPORTING
from themeflow.etl.language.syntax import MODIFYING, NOMINAL, Sentence, Token
from themeflow.etl.language.word_lists import word_set
from themeflow.graph.story.fitness.words import Row, Usage, values_in, vector_of, word_of

_RESTRICTING = ("prep", "acl", "relcl", "appos", "ccomp")
# Words that set a sentence against something earlier.
_RELATIVE = word_set("also too again still new more earlier later latest now since")
_PARTICULAR = frozenset({"PROPN", "PUNCT", "NUM"})
_EARLY = 5  # tokens


def claimed_verb(sentence: Sentence) -> Token:
    root = sentence.root
    return (root.child("ccomp") if root.lemma in REPORTING else None) or root


def plain_words(sentence: Sentence) -> list[str]:
    """Its words but for names and numbers and, marked as such, its verbs and how it starts."""
    tokens = sentence.tokens
    words = {token.lemma.lower() for token in tokens if token.pos not in _PARTICULAR}
    start = f"starts {tokens[0].lower}", f"starts as {' '.join(token.tag for token in tokens[:2])}"
    return [*start, f"root {sentence.root.lemma}", f"claims {claimed_verb(sentence).lemma}", *sorted(words)]


def wording_features(sentence: Sentence, usage: Usage, said: set[str]) -> Row:
    """`said` has the words of its article's earlier sentences. A feature that is left out is 0."""
    row: Row = defaultdict(float)
    tokens, root, verb = sentence.tokens, sentence.root, claimed_verb(sentence)
    row["length"] = log(len(tokens))
    row["short"], row["long"] = max(18 - len(tokens), 0) / 10, min(max(len(tokens) - 40, 0) / 10, 3)
    row["opens with quotation"] = tokens[0].quoted
    row["opens with demonstrative"] = opens_with_demonstrative(sentence)
    row["opens with conjunction"] = tokens[0].pos in ("CCONJ", "ADV")
    row["opens with the"] = tokens[0].lower == "the"
    row["reports"] = root.lemma in REPORTING
    row["speaker last"] = verb.i < root.i
    row["is"], row["past"] = verb.lemma == "be", verb.tag in ("VBD", "VBN")
    row["present"] = verb.tag in ("VBZ", "VBP")
    row["negated"] = verb.child("neg") is not None
    row["modal"] = any(aux.tag == "MD" for aux in verb.children)
    row["verb in leads"], row["verb spread"] = usage.lead.get(word_of(verb), 0), usage.body.get(word_of(verb), 0)
    row["opens with capitals"] = any(len(token.text) > 3 and token.text.isupper() for token in tokens[:_EARLY])
    _main_clause(row, verb, usage)
    if subject := verb.child(*NOUN_SUBJECTS):
        _subject(row, "subject", subject, usage, said)
    else:
        row["no subject"] = 1
    if verb is not root and (speaker := root.child(*NOUN_SUBJECTS)):
        _subject(row, "speaker", speaker, usage, said)
    for token in tokens:
        if token.pos in NOMINAL and token.dep not in MODIFYING:
            _noun(row, token, usage, said)
        elif token.lower in PRONOUNS and token.pos == "PRON":
            _pronoun(row, token, tokens)
        elif token.lower in _RELATIVE:
            row["relative words"] += 1
        elif token.lower in ("here", "there"):
            row["here"] += token.dep == "advmod"
        elif token.lower in COMPARING:
            row["comparing"] += 1
        elif token.lower in POINTING and token.tag == "DT":
            row["pointing"] += token.entity != "DATE"
        elif token.tag == ":" or token.text in ("(", "?"):
            row["breaks"] += 1
        elif token.pos in ("ADJ", "ADV", "VERB", "NUM"):
            row[token.pos] += 1 / len(tokens)
        if token.entity_start:
            _entity(row, token)
    return row


def _main_clause(row: Row, verb: Token, usage: Usage) -> None:
    """A side story has the story's words only in its asides."""
    clause = [verb]
    for token in clause:
        if token.children:
            clause += [child for child in token.children if child.dep not in ASIDES]
    vector, centre = vector_of(clause), usage.centres["lead"]
    row["clause like lead"], row["clause names lead"] = centre.likeness(vector), centre.named(vector)
    row["clause spread"] = sum(values_in(usage.body, vector)) / (len(vector) or 1)


def _subject(row: Row, name: str, subject: Token, usage: Usage, said: set[str]) -> None:
    determiner = subject.child("det")
    if subject.pos == "PRON":
        kind = "pronoun"
    elif subject.pos == "PROPN":
        kind = "full name" if subject.child("compound", "appos") else "short name"
    elif (determiner and determiner.lower == "the") or subject.child("poss"):
        kind = "restricted" if subject.child(*_RESTRICTING) else "definite"
    else:
        kind = "indefinite"
    phrase = [subject, *subject.dependents(*MODIFYING, "poss")]
    row[f"{name} {kind}"] = 1
    row[f"{name} {kind} strange"] = min(map(usage.strangeness, phrase))
    row[f"{name} said"] = usage.strangeness(subject) * (word_of(subject) in said)
    row[f"{name} spread"] = max(usage.body.get(word_of(token), 0) for token in phrase)


def _noun(row: Row, noun: Token, usage: Usage, said: set[str]) -> None:
    if (noun.entity and noun.entity not in NAME_TYPES) or noun.lemma in LIGHT_NOUNS:
        return
    strange, again = usage.strangeness(noun), "again" if word_of(noun) in said else "first"
    determiner = noun.child("det")
    if noun.pos == "PROPN":
        if noun.entity not in PLACE_TYPES and noun.dep != "appos" and not noun.child("compound", "appos"):
            row[f"short name {again}"] += strange
            row["acronym"] += strange * noun.text.isupper()
    elif determiner and determiner.lower == "the":
        named = any(word.pos == "PROPN" or word.entity for word in noun.dependents(*MODIFYING))
        kind = "restricted" if named or noun.child(*_RESTRICTING) else "definite"
        row[f"{kind} {again}"] += strange
        row[f"{kind} early"] += strange * (noun.i < _EARLY and noun.dep != "appos")
        if kind == "definite":
            row["strangest definite"] = max(row["strangest definite"], strange)
    elif determiner and determiner.lower in ("a", "an"):
        row["indefinites"] += 1
    else:
        row[f"bare noun {again}"] += strange


def _pronoun(row: Row, pronoun: Token, tokens: list[Token]) -> None:
    person = PRONOUNS[pronoun.lower]
    if person in ("i", "we", "you"):
        row["quoted I" if pronoun.quoted else "writer's I"] = 1
    elif not any(token.pos in NOMINAL and not token.quoted for token in tokens[: pronoun.i]):
        row["opening he" if person in ("he", "she") else f"opening {person}"] = 1


def _entity(row: Row, first: Token) -> None:
    if first.entity in PLACE_TYPES:
        row["places"] += 1
    elif first.entity in ("PERSON", "ORG", "NORP", "DATE", "TIME", "MONEY", "CARDINAL", "QUANTITY"):
        row[first.entity] += 1
    if first.lower.endswith("day"):
        row["day"] = 1

"""Step 3 of TR2: every syntax-based relation and every C-relation of a collection."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass
from itertools import chain

import numpy as np
import polars as pl

from themeflow.etl.language.clauses import WITH_RECIPIENT
from themeflow.etl.language.syntax import MODIFYING, NOMINAL, Document, Token
from themeflow.etl.language.verbs import ATTRIBUTING
from themeflow.etl.topics.relations.concepts import concepts_of, event_of

# The salience window reaches so many sentences before and after a topic verb.
WINDOW = 2
_DIRECT = MODIFYING | {*WITH_RECIPIENT, "poss", "npadvmod"}
_PREPOSITIONS = frozenset({"prep", "agent", "dative"})
_CONTENT = frozenset({*NOMINAL, "VERB", "ADJ"})
_HEAD = ["document", "sentence", "head_token", "head"]
_DEPENDENT = ["dependent_sentence", "dependent_token", "dependent"]


@dataclass(frozen=True)
class Candidates:
    """`pairs` has a row for each pair of words and each concept that the dependent counts as.

    Its columns are `document, sentence, head_token, head, dependent_sentence, dependent_token, dependent, syntactic`.
    `head` and `dependent` index `concepts`, and the sentences index `sentence_ids`.
    `words` counts the lemmas that stand for each concept, other than a class.
    """

    pairs: pl.DataFrame
    concepts: list[str]
    sentence_ids: list[str]
    words: dict[str, dict[str, int]]


def find_candidates(documents: Sequence[Document], topic_events: Set[str]) -> Candidates:
    codes: dict[str, int] = {}
    sentence_ids: list[str] = []
    used: list[tuple[str, str]] = []
    events: list[tuple[int, ...]] = []
    nouns: list[tuple[int, ...]] = []
    links: list[tuple[int, ...]] = []
    for document, sentence in ((n, each) for n, whole in enumerate(documents) for each in whole.sentences):
        number = len(sentence_ids)
        sentence_ids.append(sentence.id)
        for token in filter(_is_content, sentence.tokens):
            event = event_of(token)
            used.append((token.lemma, token.lemma))
            if event and event != token.lemma:
                used.append((event, token.lemma))
            if event and event in topic_events:
                events.append((document, number, token.i, codes.setdefault(event, len(codes))))
            if token.pos == "VERB":
                continue
            concepts = [codes.setdefault(concept, len(codes)) for concept in concepts_of(token)]
            if token.pos in NOMINAL and token.dep != "compound":
                root = codes.setdefault(event or token.lemma, len(codes))
                nouns += [(document, number, token.i, concept, root) for concept in concepts]
            if governor := _governor(token):
                head = codes.setdefault(event_of(governor) or governor.lemma, len(codes))
                links += [(document, number, governor.i, head, number, token.i, concept) for concept in concepts]
    syntactic = _frame(links, _HEAD + _DEPENDENT)
    contextual = (
        _frame(events, _HEAD)
        .join(pl.LazyFrame({"offset": np.arange(-WINDOW, WINDOW + 1, dtype=np.int32)}), how="cross")
        .with_columns(dependent_sentence=pl.col("sentence") + pl.col("offset"))
        .join(_frame(nouns, ["document", *_DEPENDENT, "root"]), on=["document", "dependent_sentence"])
        # An event has no relation to its own nominalization.
        .filter(pl.col("head") != pl.col("root"))
        .join(syntactic, on=["sentence", "head_token", "dependent_sentence", "dependent_token"], how="anti")
        .select(*_HEAD, *_DEPENDENT, syntactic=False)
    )
    pairs = pl.concat([syntactic.with_columns(syntactic=True), contextual]).collect()
    words: dict[str, dict[str, int]] = defaultdict(dict)
    for (concept, lemma), count in Counter(used).items():
        words[concept][lemma] = count
    return Candidates(pairs, list(codes), sentence_ids, words)


def _governor(token: Token) -> Token | None:
    """The verb or common noun that has this word as its subject, object, prepositional object or modifier."""
    while token.dep == "conj" and token.head and token.head.pos != "VERB":
        token = token.head
    governor = token.head
    if token.dep == "pobj" and governor and governor.dep in _PREPOSITIONS:
        governor = governor.head
    elif token.dep not in _DIRECT:
        return None
    if governor and governor.pos in ("VERB", "NOUN") and not governor.entity and _is_content(governor):
        return governor
    return None


def _is_content(token: Token) -> bool:
    return not token.stop and token.pos in _CONTENT and token.lemma.islower() and token.lemma not in ATTRIBUTING


def _frame(rows: Sequence[Sequence[int]], columns: Sequence[str]) -> pl.LazyFrame:
    return pl.LazyFrame(
        np.fromiter(chain.from_iterable(rows), np.int32).reshape(-1, len(columns)), columns, orient="row"
    )

"""Enhanced topic signatures: TR2 of Harabagiu and Lacatusu (2010), section 2.2.

spaCy's parse stands in for the chunk parser, WordNet's derived forms for CELEX, and seven of spaCy's entity types for
the 15 name classes. Most relations are C-relations, since a window offers far more pairs than a parse, and those of one
long article can rank early. In a collection of a few sentences the seed is the only relation.
"""

from collections import Counter

import numpy as np
import polars as pl

from themeflow.etl.stage import Frames, Inputs
from themeflow.etl.topics.relations.candidates import Candidates, find_candidates
from themeflow.etl.topics.relations.concepts import is_class, verb_of
from themeflow.etl.topics.relations.discovery import Floats, Occurrences, discover, within_band
from themeflow.etl.topics.signatures import background
from themeflow.sql import collection_frame

# The off-topic documents are general news, so many times the collection's length.
OFF_TOPIC = 30
_RELATION = ["head", "dependent", "syntactic"]


def relations(inputs: Inputs) -> Frames:
    events = _topic_events(inputs)
    candidates = find_candidates(inputs.documents, events)
    if candidates.pairs.is_empty():
        return {table: collection_frame(table) for table in ("topic_relations", "relation_instances")}
    found = (
        _discovered(candidates, events)
        .with_row_index("rank", offset=1)
        .with_columns(weight=pl.len() + 1 - pl.col("rank"))
    )
    instances = (
        candidates.pairs.filter(pl.col("sentence") == pl.col("dependent_sentence"))
        .join(found, on=_RELATION)
        .sort("rank", "sentence", "head_token", "dependent_token")
    )
    names = pl.Series(candidates.concepts)
    named = found.with_columns(
        head=names.gather(found["head"]),
        dependent=names.gather(found["dependent"]),
        kind=pl.when("syntactic").then(pl.lit("syntax")).otherwise(pl.lit("context")),
    )
    placed = instances.with_columns(sentence_id=pl.Series(candidates.sentence_ids).gather(instances["sentence"]))
    return {
        "topic_relations": _stored("topic_relations", named),
        "relation_instances": _stored("relation_instances", placed),
    }


def _stored(table: str, frame: pl.DataFrame) -> pl.DataFrame:
    schema = collection_frame(table).schema
    return frame.select(schema.names()).cast(schema)


def _topic_events(inputs: Inputs) -> set[str]:
    """TR1's verbs, and those that its nouns nominalize. "Article" is no event unless the text uses it as a verb."""
    verbs = set(inputs["tokens"]["lemma"].filter(inputs["tokens"]["pos"] == "VERB").to_list())
    terms = inputs["signatures"].filter(length=1).select("term", "pos").rows()
    nominalized = {verb for term, pos in terms if pos == "NOUN" and (verb := verb_of(term)) and verb != term}
    return nominalized | {term for term, _ in terms if term in verbs}


def _commonness(candidates: Candidates) -> Floats:
    """Each concept's rate in general news over its rate in the collection. A class is as common in both."""
    wanted = pl.Series(["", *(word for words in candidates.words.values() for word in words)], dtype=pl.String)
    rows = background().filter(pl.col("length") == 1, pl.col("term").is_in(wanted.implode()))
    news = Counter(dict(rows.select("term", "count").rows()))
    scale = sum(sum(words.values()) for words in candidates.words.values()) / news[""]
    ratios = {
        concept: scale * (1 + sum(news[word] for word in words)) / sum(words.values())
        for concept, words in candidates.words.items()
    }
    return np.array([ratios.get(concept, 1.0) for concept in candidates.concepts])


def _discovered(candidates: Candidates, events: set[str]) -> pl.DataFrame:
    """The seed, then the relations that are found from it."""
    # A head identifies a relation once, however many of its instances the window holds.
    cells = candidates.pairs.group_by(*_RELATION, "document").agg(
        times=(pl.col("sentence").cast(pl.Int64) * 2**32 + pl.col("head_token")).n_unique(), instances=pl.len()
    )
    table = (
        cells.group_by(_RELATION)
        .agg(pl.sum("instances"), count=pl.sum("times"), documents=pl.len())
        .sort("syntactic", "head", "dependent", descending=[True, False, False])
        .with_row_index("relation")
    )
    head, dependent, syntactic, here = (table[name].to_numpy() for name in (*_RELATION, "count"))
    commonness = _commonness(candidates)
    counts = here * (1 + OFF_TOPIC * commonness[head] * commonness[dependent])

    # The seed is the syntactic relation that joins a topic verb to one class in most documents, then most often.
    is_event = np.array([concept in events for concept in candidates.concepts])
    general = np.array([is_class(concept) for concept in candidates.concepts])
    preference = (-counts.round(9), here, table["documents"].to_numpy(), general[dependent], is_event[head], syntactic)
    seed = np.lexsort(preference)[-1]

    cells = cells.join(table, on=_RELATION)
    seen = Occurrences(*(cells[name].cast(pl.Int64).to_numpy() for name in ("relation", "document", "times")))
    return table[discover(int(seed), seen, counts, within_band(table["instances"].to_numpy()))]

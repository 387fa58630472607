"""Label each segment with a topic concept, and rank the labels.

A segment with topic relations takes the head of the heaviest, as a noun; any other takes its heaviest noun of TR1.
Words are not disambiguated, so a label can be vague or a bare verb.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

import polars as pl

from themeflow.etl import wordnet
from themeflow.etl.language.syntax import NOMINAL, Document, Sentence, Token
from themeflow.etl.stage import Frames, Inputs
from themeflow.etl.topics.relations.concepts import event_of, verb_of
from themeflow.etl.topics.signatures import term_occurrences
from themeflow.sql import collection_frame

_THEME_PREPOSITIONS = ("about", "on", "over", "of")
# A word is only part of a phrase if that share of its uses are in it.
_BOUND = 0.75


@dataclass(frozen=True)
class _Evidence:
    """By sentence id: the (weight, head token) of each relation, and each TR1 term's weight over the first one's.

    `nouns` are the terms that are nouns. `nominalizations` has the collection's commonest noun for each verb.
    """

    relations: Mapping[str, Sequence[tuple[float, int]]]
    terms: Mapping[str, Mapping[str, float]]
    nouns: frozenset[str]
    nominalizations: Mapping[str, str]


def segment_labels(inputs: Inputs) -> Frames:
    evidence = _gather(inputs)
    segment_of = dict(inputs["segments"].select("sentence_id", "segment").rows())
    rows = [row for document in inputs.documents for row in _label_document(document, segment_of, evidence)]
    weights = defaultdict(list)
    for _, _, label, weight in rows:
        weights[label].append(weight)
    ranking = sorted(weights, key=lambda label: (-max(weights[label]), -len(weights[label]), label))
    rank = {label: place for place, label in enumerate(ranking, 1)}
    return {"segment_labels": collection_frame("segment_labels", ((*row, rank[row[2]]) for row in rows))}


def _gather(inputs: Inputs) -> _Evidence:
    relations = defaultdict(list)
    for sentence_id, weight, head in inputs["relation_instances"].select("sentence_id", "weight", "head_token").rows():
        relations[sentence_id].append((weight, head))
    signature = inputs["signatures"].select("term", "length", share=pl.col("weight") / pl.max("weight"))
    terms: dict[str, dict[str, float]] = defaultdict(dict)
    found = term_occurrences(inputs["tokens"]).join(signature, on=["term", "length"])
    for sentence_id, term, share in found.select("sentence_id", "term", "share").rows():
        terms[sentence_id][term] = share
    counts = Counter(inputs["tokens"].filter(pos="NOUN")["lemma"].to_list())
    rarest_first = sorted(counts, key=lambda noun: (counts[noun], noun))
    nominalizations = {verb: noun for noun in rarest_first if (verb := verb_of(noun))}
    return _Evidence(relations, terms, _whole_nouns(inputs["signatures"]), nominalizations)


def _whole_nouns(signature: pl.DataFrame) -> frozenset[str]:
    """TR1's nouns, less those that seldom stand outside one phrase: "puerto rico", but not "puerto"."""
    counts = dict(signature.filter(pl.col("pos").is_in(NOMINAL)).select("term", "count").rows())
    parts = ((word, count) for term, count in counts.items() if " " in term for word in term.split())
    return frozenset(counts.keys() - {word for word, count in parts if count >= _BOUND * counts.get(word, 0)})


def _label_document(
    document: Document, segment_of: Mapping[str, int], evidence: _Evidence
) -> Iterator[tuple[str, int, str, float]]:
    """The paper's three cases, with the ranking weight R."""
    lowest = min((w for each in document.sentences for w, _ in evidence.relations.get(each.id, ())), default=0.0)
    for segment, run in groupby(document.sentences, key=lambda sentence: segment_of.get(sentence.id)):
        sentences: list[Sentence] = list(run)
        if segment is None:
            continue
        related = [(w, each.tokens[head]) for each in sentences for w, head in evidence.relations.get(each.id, ())]
        terms = {term: share for each in sentences for term, share in evidence.terms.get(each.id, {}).items()}
        if related:
            weight, head = max(related, key=lambda relation: relation[0])
            yield document.id, segment, _name(head, evidence.nominalizations), weight
        elif nouns := sorted(terms.keys() & evidence.nouns):
            yield document.id, segment, max(nouns, key=terms.__getitem__), round(sum(terms.values()) + lowest, 6)


def _name(head: Token, nominalizations: Mapping[str, str]) -> str:
    """A relation's verb as a noun. An act of communication is named with its theme: "peace talk"."""
    if (verb := event_of(head)) is None:
        return head.lemma
    noun = nominalizations.get(verb) or _nominalization(verb)
    communicates = any(wordnet.lexical_class(sense) == "communication" for sense in wordnet.senses(verb, "VERB")[:1])
    theme = _theme(head) if communicates else None
    return f"{theme.lemma} {noun}" if theme else noun


def _nominalization(verb: str) -> str:
    """WordNet's noun for the event, other than a gerund; failing that, the verb itself."""
    derived = wordnet.derived_forms(verb, "VERB", "NOUN")
    nouns = (noun for noun in derived if noun.endswith("ation") or (verb_of(noun) == verb and not noun.endswith("ing")))
    return min(nouns, key=len, default=verb)


def _theme(event: Token) -> Token | None:
    """What is talked of: "peace talks", "talks on peace" or "discussed peace". Those who are addressed are not."""
    topics = (each for each in event.dependents("prep") if each.lemma in _THEME_PREPOSITIONS)
    found = [*(o for each in topics for o in each.dependents("pobj")), *event.dependents("compound", "dobj")]
    things = (each for each in found if each.pos == "NOUN" and not each.entity)
    return next((each for each in things if wordnet.noun_class(each.lemma) != "person"), None)

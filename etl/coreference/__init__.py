"""The mentions stage: names, descriptions and pronouns, resolved within each document by a precision-first sieve.

A mention is left alone when two candidates fit. Events, dates, "you" and coordinated antecedents are not resolved, and
"it" is the least reliable pronoun. The rules were developed on the training corpora and on GUM without its news.
"""

from collections.abc import Iterator

from themeflow.etl.coreference import nominals
from themeflow.etl.coreference.chains import PRONOUN, Chain, Mention, start_chain
from themeflow.etl.coreference.detect import find_mentions
from themeflow.etl.coreference.pronouns import link_pronouns
from themeflow.etl.language.syntax import Document
from themeflow.etl.stage import Frames, Inputs
from themeflow.sql import table_frame


def mentions(inputs: Inputs) -> Frames:
    return {"mentions": table_frame("mentions", (row for doc in inputs.documents for row in _rows(resolve(doc))))}


def resolve(document: Document) -> list[Mention]:
    """A document's mentions in reading order, each in its chain."""
    found = [mention for sentence in document.sentences for mention in find_mentions(sentence)]
    for order, mention in enumerate(found):
        mention.order = order
        start_chain(mention)
    by_head = {mention.head: mention for mention in found}
    nominals.link_same_names(found)
    nominals.link_short_names(found)
    nominals.link_appositives(found, by_head)
    nominals.link_descriptions(found)
    link_pronouns(found, by_head)
    return found


def _rows(found: list[Mention]) -> Iterator[tuple[object, ...]]:
    labels: dict[Chain, tuple[str, str | None]] = {}
    latest: dict[Chain, Mention] = {}
    for mention in found:
        sentence, chain, mention_id = mention.sentence, mention.chain, mention.id
        if chain not in labels:
            labels[chain] = mention_id, chain.fullest_name()
        chain_id, entity = labels[chain]
        # A mention that joined its chain through a later one still points back.
        antecedent = mention.antecedent or latest.get(chain)
        if mention.kind != PRONOUN or chain not in latest:
            latest[chain] = mention
        yield (
            sentence.document_id,
            sentence.id,
            mention_id,
            mention.head.i,
            mention.start,
            mention.end,
            sentence.span_text(mention.start, mention.end),
            mention.head.lemma,
            mention.kind,
            mention.definite,
            chain.type,
            chain_id,
            antecedent.id if antecedent else None,
            entity,
        )

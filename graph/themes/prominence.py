"""How the articles themselves put a theme forward: the evidence for the order of themes, and for the main event."""

import math
from array import array
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import compress, islice

import numpy as np
import polars as pl
from numpy.typing import NDArray

from themeflow.etl import wordnet
from themeflow.etl.annotate.event_words import EVENT_CLASSES
from themeflow.etl.language.clauses import NOUN_SUBJECTS
from themeflow.etl.language.leaning import is_bare_definite
from themeflow.etl.language.speech import SPEECH
from themeflow.etl.language.stems import stems
from themeflow.etl.language.syntax import Document, Sentence, Token
from themeflow.etl.stage import Inputs
from themeflow.etl.topics.concepts.words import totals
from themeflow.graph.themes.runs import distinct

PROMINENCE = ("origin_share", "first_share", "lead_share", "recalled_share", "lead_likeness")
# An article's lead is so many sentences.
_LEAD = 3
# A label counts as at least so many words long, so that two common words alone do not make it like the leads.
_FEWEST_WORDS = 8
_FILLERS = frozenset(
    stems("the a an of in on at to for and that by with from as is was were be has have had said it s")
)


def prominence(inputs: Inputs) -> pl.DataFrame:
    """`theme_id` and `PROMINENCE`, in the order of `theme_clusters`. Each is a share of the independent articles."""
    origins = inputs["origins"].select("document_id", pl.col("origin_id").rank("dense") - 1)
    origin_of, count = dict(origins.iter_rows()), origins["origin_id"].n_unique()
    themes = inputs.select("theme_clusters", "theme_id", "label")
    members = inputs.select("theme_members", "theme_id", "sentence_id", "token")
    members = members.join(themes.select("theme_id").with_row_index("row"), "theme_id")
    places = {sentence: place for each in inputs.documents for place, sentence in enumerate(_lead(each))}
    anywhere, first, lead, recalled = telling = [array("q") for _ in PROMINENCE[:-1]]  # a theme's row with an origin
    for sentence, own in zip(inputs.sentences, inputs.by_sentence(members, "row", "token"), strict=True):
        origin, place = origin_of[sentence.document_id], places.get(sentence)
        for tellers in compress((anywhere, first, lead), (True, place == 0, place is not None)):
            tellers.extend([row * count + origin for row, _ in own])
        nouns = [(row, word) for row, token in own if (word := sentence.tokens[token]).pos == "NOUN"]
        recalled.extend([row * count + origin for row, word in nouns if is_bare_definite(word)])
    shares = [totals(distinct(np.array(tellers)) // count, None, themes.height) / count for tellers in telling]
    spread, labels = inputs.shared(lead_spread), themes["label"].to_list()
    likeness = {label: lead_likeness(label, spread) for label in set(labels)}
    columns = (*shares, np.array([likeness[label] for label in labels]))
    return pl.DataFrame({"theme_id": themes["theme_id"], **dict(zip(PROMINENCE, columns, strict=True))})


def lead_spread(inputs: Inputs) -> dict[str, float]:
    """For each stem, the share of the independent articles, less one, that open with it."""
    origin_of = dict(inputs["origins"].select("document_id", "origin_id").iter_rows())
    leading = {
        (origin_of[document.id], stem)
        for document in inputs.documents
        for sentence in _lead(document)[:2]
        for stem in label_stems(" ".join(content_words(sentence.tokens)))
    }
    count = len(set(origin_of.values()))
    return {stem: (uses - 1) / count for stem, uses in Counter(stem for _, stem in leading).items()}


def lead_likeness(label: str, spread: Mapping[str, float]) -> float:
    words = label_stems(label)
    return math.fsum(filter(None, map(spread.get, words))) / math.sqrt(max(len(words), _FEWEST_WORDS))


def eventfulness(inputs: Inputs) -> NDArray[np.float64]:
    """By row of `theme_clusters`, the share of its mentions that surely name an event, as "democracy" does not."""
    members = inputs.select("theme_members", "theme_id", "predicate_id")
    words = members.join(
        inputs.select("event_words", "event_id", "lemma", "kind"), left_on="predicate_id", right_on="event_id"
    )
    nouns = words.filter(kind="noun")["lemma"].unique()
    things = [noun for noun in nouns if wordnet.noun_class(noun.lower()) not in (None, *EVENT_CLASSES)]
    thing = (pl.col("kind") == "noun") & pl.col("lemma").is_in(things)
    shares = words.group_by("theme_id").agg(share=(~thing).mean())
    themes = inputs.select("theme_clusters", "theme_id").join(shares, "theme_id", "left", maintain_order="left")
    return themes["share"].fill_null(1.0).to_numpy()


def main_event(evidence: pl.DataFrame, labelled: NDArray[np.bool_], eventful: NDArray[np.float64]) -> tuple[int, float]:
    """The row of the labelled theme that the articles lead with, and the share of them that do."""
    told = evidence.select(pl.mean_horizontal(PROMINENCE[:-1])).to_series().to_numpy()
    likeness = evidence["lead_likeness"].to_numpy()
    row = int(np.where(labelled, (told * (likeness + 0.1) * (eventful + 0.5)).round(9), -1).argmax())
    return row, round(float(evidence["lead_share"][row]), 6)


def likest_the_leads(evidence: pl.DataFrame, labelled: NDArray[np.bool_]) -> int | None:
    """The row of the theme whose label best sums up the articles' openings, of those in a first sentence."""
    merit = (evidence["lead_likeness"] * evidence["first_share"] ** 0.25).to_numpy().round(9) * labelled
    return int(merit.argmax()) if merit.any() else None


def content_words(words: Sequence[Token]) -> set[str]:
    return {word.lemma for word in words if not word.stop and word.text[0].isalnum() and word.lemma not in SPEECH}


@lru_cache(1 << 11)
def label_stems(text: str) -> frozenset[str]:
    return frozenset(stems(text)) - _FILLERS


def is_advisory(sentence: Sentence) -> bool:
    """Whether it only announces the text below it: "The following items are listed ..."."""
    subject = sentence.root.child(*NOUN_SUBJECTS)
    return (
        subject is not None
        and subject.tag == "NNS"
        and any(each.lower == "following" and each.i < subject.i for each in subject.children)
    )


def _lead(document: Document) -> list[Sentence]:
    return list(
        islice((sentence for sentence in document.sentences if sentence.usable and not is_advisory(sentence)), _LEAD)
    )

"""How the articles themselves put a theme forward: the evidence for the order of themes, and for the main event."""

import math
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
    origin_of = dict(inputs["origins"].select("document_id", "origin_id").iter_rows())
    count = len(set(origin_of.values()))
    sentences = {sentence.id: sentence for document in inputs.documents for sentence in document.sentences}
    places = {sentence.id: place for each in inputs.documents for place, sentence in enumerate(_lead(each))}
    telling: list[set[tuple[str, str]]] = [set() for _ in PROMINENCE[:-1]]
    for theme, id, token in inputs["theme_members"].select("theme_id", "sentence_id", "token").iter_rows():
        word, teller = sentences[id].tokens[token], (theme, origin_of[sentences[id].document_id])
        ways = (True, places.get(id) == 0, id in places, word.pos == "NOUN" and is_bare_definite(word))
        for tellers in compress(telling, ways):
            tellers.add(teller)
    themes, spread = inputs["theme_clusters"], inputs.shared(lead_spread)
    ids, labels = themes["theme_id"].to_list(), themes["label"].to_list()
    counts = [Counter(theme for theme, _ in tellers) for tellers in telling]
    likeness = {label: lead_likeness(label, spread) for label in set(labels)}
    columns = [*([own.get(theme, 0) / count for theme in ids] for own in counts), list(map(likeness.get, labels))]
    return pl.DataFrame(columns, dict.fromkeys(PROMINENCE, pl.Float64), orient="col").insert_column(
        0, themes["theme_id"]
    )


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
    words = inputs["theme_members"].join(inputs["event_words"], left_on="predicate_id", right_on="event_id")
    nouns = words.filter(kind="noun")["lemma"].unique()
    things = [noun for noun in nouns if wordnet.noun_class(noun.lower()) not in (None, *EVENT_CLASSES)]
    thing = (pl.col("kind") == "noun") & pl.col("lemma").is_in(things)
    shares = dict(words.group_by("theme_id").agg((~thing).mean()).iter_rows())
    return np.array([shares.get(theme, 1.0) for theme in inputs["theme_clusters"]["theme_id"]])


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

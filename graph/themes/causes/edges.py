"""The causes that become edges. An edge is told in one sentence's own words, since labels may tell other things."""

from typing import Any, NamedTuple

import polars as pl

from themeflow.etl.language.phrases import core
from themeflow.etl.language.pronouns import PRONOUNS
from themeflow.etl.language.stance.status import ASSERTED
from themeflow.etl.language.syntax import NOMINAL, Sentence, Token
from themeflow.etl.stage import Inputs
from themeflow.graph.themes.labels import is_told
from themeflow.graph.themes.prominence import content_words
from themeflow.graph.themes.wording import is_clean

# An inferred link below this weight is too often mere circumstance.
_SURE = 0.65
_ENDS = ("cause", "effect")


class Telling(NamedTuple):
    """A mention of a theme."""

    sentence: Sentence
    word: Token


def drawn_causes(inputs: Inputs) -> pl.DataFrame:
    """The rows of `causes` between labelled themes, best told first, and whether each `fits_labels`. It does not if a
    label only mentions its end ("buses stopped after the war") or may be of a like event."""
    labelled = inputs["theme_clusters"].filter("substantive")
    causes = inputs["causes"].filter(
        *(pl.col(f"{end}_id").is_in(labelled["theme_id"].implode()) for end in _ENDS),
        pl.col("cause_id") != pl.col("effect_id"),
        pl.col("cue").is_not_null() | (pl.col("weight") >= _SURE),
    )
    causes = causes.filter(pl.Series(list(map(_is_tellable, causes.iter_rows(named=True))), dtype=pl.Boolean))
    sentences = {sentence.id: sentence for document in inputs.documents for sentence in document.sentences}
    sources = (
        labelled.filter(pl.col("theme_id").is_in(pl.concat([causes["cause_id"], causes["effect_id"]]).implode()))
        .join(inputs.select("theme_members", "theme_id", "sentence_id", "token"), on=["theme_id", "sentence_id"])
        .select("theme_id", "sentence_id", "token")
        .sort(pl.all())
    )
    tellings = ((theme, Telling(sentences[id], sentences[id].tokens[i])) for theme, id, i in sources.rows())
    told = {theme: telling for theme, telling in tellings if _is_about(telling)}
    fitting = [_fits_labels(link, sentences[link["sentence_id"]], told) for link in causes.iter_rows(named=True)]
    return causes.with_columns(fits_labels=pl.Series(fitting, dtype=pl.Boolean)).sort(
        ~pl.col("fits_labels"),
        pl.col("status") != ASSERTED,
        pl.col("cue").is_null(),
        "sentence_id",
        "cause_token",
        "effect_token",
    )


def _is_tellable(link: dict[str, Any]) -> bool:
    """Whether both ends are cleanly cut and, if it is somebody's word, one can say whose."""
    voiced = link["status"] == ASSERTED or (link["speaker"] is not None and link["speaker"].lower() not in PRONOUNS)
    return voiced and all(is_clean(link[end]) for end in _ENDS)


def _fits_labels(link: dict[str, Any], sentence: Sentence, told: dict[str, Telling]) -> bool:
    ends = {link[f"{end}_id"]: Telling(sentence, sentence.tokens[link[f"{end}_token"]]) for end in _ENDS}
    if not all(theme in told and _is_retold(own, told[theme]) for theme, own in ends.items()):
        return False
    # Somebody's word for a cause needs a label that says whose it is.
    return link["status"] == ASSERTED or any(told[theme] == own for theme, own in ends.items())


def _is_about(label: Telling) -> bool:
    """A label such as "the flood wrecked a mill" would give the wrecking as the cause."""
    return label.word.pos not in NOMINAL and is_told(*label)


def _is_retold(own: Telling, label: Telling) -> bool:
    """Whether the label's sentence has more than half of the words of this event's phrase, and neither names a person
    whom the other lacks."""
    if own.sentence is label.sentence:
        return own.word is label.word
    words = content_words(core(own.word))
    # "The collapse" is the one that the story is about, but "storms" or "an accident" may be any.
    definite = own.word.tag == "NN" and core(own.word)[0].lower == "the"
    telling = definite or len(words) > 2
    alike = telling and 2 * len(words & content_words(label.sentence.tokens)) > len(words)
    return alike and _names_no_other(own, label) and _names_no_other(label, own)


def _names_no_other(one: Telling, other: Telling) -> bool:
    named = {each.lower for each in core(one.word) if each.entity == "PERSON"}
    return not named or not named.isdisjoint(each.lower for each in other.sentence.tokens)

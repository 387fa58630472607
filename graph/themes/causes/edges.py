"""The causes that become edges. An edge is read from label to label, so it must hold of the labels too."""

import re
from typing import Any, NamedTuple

import polars as pl

from themeflow.etl.language.clauses import NOUN_SUBJECTS
from themeflow.etl.language.phrases import core
from themeflow.etl.language.pronouns import DEMONSTRATIVES, PRONOUNS
from themeflow.etl.language.stance.status import ASSERTED
from themeflow.etl.language.syntax import FINITE, NOMINAL, Sentence, Token, is_verb
from themeflow.etl.stage import Inputs
from themeflow.graph.themes.labels import is_clean, is_told
from themeflow.graph.themes.prominence import content_words

_MOST_WORDS = 24
# An inferred link below this weight is too often mere circumstance.
_SURE = 0.65
# So many of the most relevant themes keep their labels, whatever links that costs.
_SETTLED = 10
_ENDS = ("cause", "effect")


class Telling(NamedTuple):
    """The mention that a theme's label is made from."""

    sentence: Sentence
    word: Token


class Causes(NamedTuple):
    """Rows of `causes`, and a label in a link's own words for each lesser theme whose own label would not do."""

    links: pl.DataFrame
    labels: dict[str, str]


def labelled_causes(inputs: Inputs) -> Causes:
    """Leave out a link if a label only mentions its end ("buses stopped after the war") or may be a like event."""
    causes = inputs["causes"].drop_nulls(["cause_id", "effect_id"]).filter(pl.col("cause_id") != pl.col("effect_id"))
    causes = causes.filter(pl.col("cue").is_not_null() | (pl.col("weight") >= _SURE))
    causes = causes.sort("weight", "sentence_id", "cause_token", "effect_token", descending=[True, False, False, False])
    sentences = {sentence.id: sentence for document in inputs.documents for sentence in document.sentences}
    sources = (
        inputs["theme_clusters"]
        .filter("substantive", pl.col("theme_id").is_in(pl.concat([causes["cause_id"], causes["effect_id"]]).implode()))
        .join(inputs["theme_members"], on=["theme_id", "sentence_id"])
        .select("theme_id", "sentence_id", "token")
        .sort(pl.all())
    )
    changes = inputs["theme_changes"]
    best = inputs["theme_relevance"].sort("relevance", "theme_id", descending=[True, False]).head(_SETTLED)
    settled = {*best["theme_id"], *changes["theme_id"], *changes["earlier_id"]}.intersection(sources["theme_id"])
    tellings = ((theme, Telling(sentences[id], sentences[id].tokens[i])) for theme, id, i in sources.rows())
    told = {theme: telling for theme, telling in tellings if _is_about(telling)}
    labels: dict[str, str] = {}
    kept = []
    for link in causes.iter_rows(named=True):
        sentence = sentences[link["sentence_id"]]
        ends = {link[f"{end}_id"]: Telling(sentence, sentence.tokens[link[f"{end}_token"]]) for end in _ENDS}
        fresh = {
            theme: None if theme in settled else _label(own.word, link[end], link)
            for end, (theme, own) in zip(_ENDS, ends.items(), strict=True)
            if theme not in told or not _is_retold(own, told[theme])
        }
        # Somebody's word for a cause needs a label that says whose it is.
        voiced = link["status"] == ASSERTED or any(theme in fresh or told[theme] == ends[theme] for theme in ends)
        kept.append(voiced and all(fresh.values()))
        if kept[-1]:
            labels |= {theme: label for theme, label in fresh.items() if label}
            told |= {theme: ends[theme] for theme in fresh}
            settled.update(ends)
    return Causes(causes.filter(pl.Series(kept, dtype=pl.Boolean)), labels)


def _is_about(label: Telling) -> bool:
    """A label such as "the flood wrecked a mill" would give the wrecking as the cause."""
    return label.word.pos not in NOMINAL and is_told(*label)


def _label(word: Token, wording: str, link: dict[str, Any]) -> str | None:
    """An end as written, if that is a noun phrase or a whole clause which is understood by itself."""
    text = wording.removeprefix("when ").removeprefix("When ")
    words = text.lower().split()
    if len(words) > _MOST_WORDS or not is_clean(text) or word.quoted or not _stands_alone(word, text):
        return None
    # A "their" may stand for the clause's own subject.
    pointing = (
        each for each in words if each.partition("'")[0] in PRONOUNS and not (each == "their" and is_verb(word))
    )
    if words[0] in (*DEMONSTRATIVES, "their") or any(pointing):
        return None
    text = text[0].upper() + text[1:]
    if link["status"] == ASSERTED:
        return text
    speaker = re.sub(r"^(The|An?) ", lambda article: article[0].lower(), link["speaker"] or "")
    return f"According to {speaker}: {text}" if speaker and speaker.lower() not in PRONOUNS else None


def _stands_alone(word: Token, text: str) -> bool:
    if not is_verb(word):
        return word.pos == "NOUN"
    subject, finite = word.child(*NOUN_SUBJECTS), (word.child("aux", "auxpass") or word).tag in FINITE
    if subject is None or subject.pos not in (*NOMINAL, "NUM") or word.dep == "relcl" or word.child("ccomp"):
        return False
    if any(is_verb(child) and child.dep == "advcl" and child.i < word.i for child in word.children):
        return False
    return finite and all(each.text in text for each in core(subject))


def _is_retold(own: Telling, label: Telling) -> bool:
    """Whether the label's sentence has more than half of the words of this event's phrase, and neither names a person
    whom the other lacks. A noun phrase must say no more than the event's does."""
    if own.sentence is label.sentence:
        return own.word is label.word
    words = content_words(core(own.word))
    if label.word.pos in NOMINAL:
        return content_words(core(label.word)) <= words
    # "The collapse" is the one that the story is about, but "storms" or "an accident" may be any.
    definite = own.word.tag == "NN" and core(own.word)[0].lower == "the"
    telling = definite or len(words) > 2
    alike = telling and 2 * len(words & content_words(label.sentence.tokens)) > len(words)
    return alike and _names_no_other(own, label) and _names_no_other(label, own)


def _names_no_other(one: Telling, other: Telling) -> bool:
    named = {each.lower for each in core(one.word) if each.entity == "PERSON"}
    return not named or not named.isdisjoint(each.lower for each in other.sentence.tokens)

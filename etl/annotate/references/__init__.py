"""The needs stage: what each sentence asks of the text before it, and how its references read with and without that."""

from collections.abc import Iterator, Mapping

import polars as pl

from themeflow.etl.annotate.references.cast import Cast, read_cast
from themeflow.etl.annotate.references.descriptions import Article, description_needs
from themeflow.etl.annotate.references.glosses import Glosses
from themeflow.etl.annotate.references.need import Need
from themeflow.etl.annotate.references.people import Person, doubtful_name_need, name_need
from themeflow.etl.annotate.references.pronouns import pronoun_needs
from themeflow.etl.annotate.references.short_names import LongForms, find_long_forms, short_name_needs
from themeflow.etl.annotate.references.shorthand import Shorthand
from themeflow.etl.annotate.references.speakers import Voices, unvouched_kinds
from themeflow.etl.annotate.references.unfit import unfit_sentences
from themeflow.etl.annotate.references.vocabulary import Vocabulary
from themeflow.etl.language import leaning
from themeflow.etl.language.syntax import Document, Sentence
from themeflow.etl.stage import Frames, Inputs
from themeflow.sql import collection_frame


def needs(inputs: Inputs) -> Frames:
    sentences = {sentence.id: sentence for document in inputs.documents for sentence in document.sentences}
    names = inputs["mentions"].filter(pl.col("entity_type").is_in(("ORG", "EVENT")))["entity"].drop_nulls().unique()
    forms, vocabulary = find_long_forms(sentences.values(), names), Vocabulary(sentences.values())
    cast = read_cast(inputs, sentences, frozenset(forms.storms))
    unfit = unfit_sentences(inputs)
    unvouched = unvouched_kinds(inputs["voices"], sentences)
    rows = (
        (id, need.start, need.end, need.kind, sorted(need.cues), need.clear, need.first, need.later)
        for document in inputs.documents
        for id, need in _document_needs(document, cast, forms, vocabulary, Voices(document, unvouched), unfit)
    )
    return {"needs": collection_frame("needs", rows)}


def _document_needs(
    document: Document, cast: Cast, forms: LongForms, vocabulary: Vocabulary, voices: Voices, unfit: Mapping[str, str]
) -> Iterator[tuple[str, Need]]:
    article, glosses, previous = Article(document, vocabulary), Glosses(), None
    shorthand = Shorthand()
    for sentence in document.sentences:
        if (kind := unfit.get(sentence.id)) and not voices.excuses(sentence, kind):
            yield sentence.id, Need(0, len(sentence.text), kind)
        elif sentence.usable:
            found = [
                *_name_needs(sentence, cast),
                *pronoun_needs(sentence, previous, cast),
                *short_name_needs(sentence, forms),
                *glosses.needs(sentence),
                *shorthand.needs(sentence, article.said, cast),
                *_leaning_needs(sentence),
                *description_needs(sentence, article, cast),
            ]
            yield from ((sentence.id, need) for need in _compatible(voices.with_speaker(sentence, found)))
            article.read(sentence)
        if not all(token.quoted or token.pos == "PUNCT" for token in sentence.tokens):
            previous = sentence


def _name_needs(sentence: Sentence, cast: Cast) -> Iterator[Need]:
    introduced: dict[str, Person] = {}
    for token in sentence.tokens:
        need = None
        if naming := cast.namings.get(token):
            person = cast.person(token)
            need = name_need(naming, person, introduced) if person else doubtful_name_need(naming)
        elif token.tag.startswith("PRP") and (meant := cast.person(token)) and not meant.has_namesake:
            introduced.setdefault(meant.role.shown, meant)
        if need:
            yield need
        elif token.text in cast.surnames:
            # This one was not linked, so it is not rewritten, but the person must have been introduced.
            beside = (sentence.token_at(token.i - 1), sentence.token_at(token.i + 1))
            if not any(other and (other.pos == "PROPN" or other.text == "-") for other in beside):
                yield Need(token.start, token.end, "name", cast.surnames[token.text].cues)


def _leaning_needs(sentence: Sentence) -> Iterator[Need]:
    yield from (Need(*span, "connective") for span in leaning.connectives(sentence))
    yield from (Need(*span, "adverb") for span in leaning.unanchored_adverbs(sentence))
    for token in sentence.tokens:
        if leaning.is_elliptical(sentence, token):
            yield Need(token.start, token.end, "ellipsis")
        elif token.lower != "here" or token.quoted:
            continue
        elif leaning.is_idle_place(sentence, token):
            yield Need(sentence.tokens[token.i - 1].end, token.end, "place", later="", clear=True)
        else:
            yield Need(token.start, token.end, "place")


def _compatible(found: list[Need]) -> list[Need]:
    """In reading order. Of two that would rewrite the same words, the one found first is kept."""
    kept: list[Need] = []
    rewritten: list[Need] = []
    for need in found:
        if (need.first, need.later) != (None, None):
            if any(need.start < other.end and other.start < need.end for other in rewritten):
                continue
            rewritten.append(need)
        kept.append(need)
    return sorted(kept, key=lambda need: (need.start, need.end))

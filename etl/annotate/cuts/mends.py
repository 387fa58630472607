"""Slips of typing and wire codes that can be put right in only one way, and with no word of fact added."""

import re
from collections.abc import Iterator

from themeflow.etl.annotate.cuts.deletion import article_for
from themeflow.etl.language.edits import Edit
from themeflow.etl.language.syntax import Document, Sentence

# Each pattern with its replacement. Each opens on a fixed character, which makes the search quick.
_RESPELLINGS = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r" (?<=[\w)] )(?=['’]s\b|[,;] (?![,;])|\.$|\))", ""),  # "Orlen 's", "Orlen , a port"
        (r" (?<=\( )", ""),
        (r"\.(?<=[a-z]{2}\.\.)$", ""),
        (r",(?<=\w,) ?,(?= )", ","),
        (r",(?<=[a-z]{2},)(?=[A-Za-z]{2})", ", "),
        (r"\)(?<=\w{2}\))(?=[a-z]{3})(?<![(\[][a-z]{2}\))(?<![(\[][a-z]{3}\))", ") "),  # but "(re)built"
        (r"\((?<=[a-z]{3}\()(?=[A-Z]{2})", " ("),
        (r"U\.S\. dlrs (\d+(?:[,.]\d+)*)", r"US$\1"),
        (r"dlrs(?<!\wdlrs)(?<!U\.S\. dlrs) (\d+(?:[,.]\d+)*)", r"$\1"),
        (r"euro(?<!\weuro)(\d+(?:[,.]\d+)*)", r"€\1"),
    )
)
# Usage differs before "h", and before "o" and "u" the sound decides.
_WRONG_ARTICLE = re.compile(r" (a(?= (?:[ai]|e(?![uw]))[a-z]{3})|an(?= [b-df-gj-np-tv-wyz][aeioulr][a-z]{2})) ([a-z]+)")
# Before another capital, the word may be a dateline that has lost its dash.
_OPENING_CAPITALS = re.compile(r"(?:(?:AN?|THE) )?[A-Z]{3,}(?:['’]S(?= [A-Z]?[a-z])|(?= [a-z]))")


def mends(sentence: Sentence, document: Document) -> Iterator[Edit]:
    """Quotations stay as they are."""
    for edit in (*_respellings(sentence.text), *_articles(sentence), *_capitals(sentence, document)):
        if not any(token.quoted and token.start <= edit.end and edit.start <= token.end for token in sentence.tokens):
            yield edit


def _respellings(text: str) -> Iterator[Edit]:
    for pattern, replacement in _RESPELLINGS:
        for found in pattern.finditer(text):
            yield Edit(*found.span(), found.expand(replacement), "mend")


def _articles(sentence: Sentence) -> Iterator[Edit]:
    """The edit takes in the next word, so that it is never made together with a cut of that word."""
    for found in _WRONG_ARTICLE.finditer(sentence.text):
        if any(token.start == found.start(1) and token.dep == "det" for token in sentence.tokens):
            yield Edit(found.start(1), found.end(), f"{article_for(found[1], found[2])} {found[2]}", "mend")


def _capitals(sentence: Sentence, document: Document) -> Iterator[Edit]:
    """Some papers open an article in capitals. The word is no acronym if the rest always writes it otherwise."""
    found = _OPENING_CAPITALS.match(sentence.text)
    if found is None:
        return
    *article, word = found[0].split()
    stem = re.split("['’]", word)[0]
    others = [
        t for other in document.sentences if other is not sentence for t in other.tokens if t.lower == stem.lower()
    ]
    # A person's name is left to the needs stage, which may have to rewrite it.
    if not others or any(token.text.isupper() or token.entity == "PERSON" for token in others):
        return
    # A "who" or a "care" elsewhere tells nothing of "WHO" or "CARE".
    if all(token.pos == "PROPN" for token in others) or (len(stem) > 4 and len(others) > 1):
        spelled = " ".join([*map(str.lower, article), max(token.text for token in others) + word[len(stem) :].lower()])
        yield Edit(0, found.end(), spelled[0].upper() + spelled[1:], "mend")

"""The faults that a reader would stumble on, each with the words that show it.

The rules go by words: a "but" that turns on meaning alone is a false alarm, and a pronoun that fits the wrong person is
missed.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from themeflow.etl.language.syntax import Sentence
from themeflow.etl.parse.clean import BYLINE, split_dateline
from themeflow.etl.parse.usable import has_clause, quotations
from themeflow.eval.reading import references
from themeflow.eval.reading.analysis import Analysis
from themeflow.graph.discourse.profiles import Profile

_REFERENCES = {
    "pronouns": references.dangling_pronouns,
    "connectives": references.dangling_connective,
    "surnames": references.bare_surnames,
    "descriptions": references.dangling_descriptions,
}
REFERENCE_KINDS = tuple(_REFERENCES)
KINDS = (*REFERENCE_KINDS, "fragments", "quotes", "furniture", "repeats")

_ENDING = re.compile(r"""(?<!\.\.)(?<!\. )[.!?](?: ?["'”’»)\]])*$""")
_BAD_OPENING = re.compile(r"""["“]?(?:[,;:)]|[a-z]+\b)""")
_FURNITURE = re.compile(
    r"\((?:AP|AFP|Reuters|Xinhua|UPI)\)|https?://\S+|www\.\S+|\S+@\w+\.\w+|©|&\w{2,4};|</?\w+>|^(?:_|--|[•*|]) "
    r"|^[A-Z][A-Z.]{3,}(?: [A-Z]+)*(?:, [A-Z][\w. ]{1,20})? ?(?:_|--|—|:|$)|^[A-Z]{4,}(?: [A-Z]+)*, [A-Z]\w+\.$"
    r"|\b[A-Z]{3,}(?:[ -][A-Z]{2,}){2,}\b|\(\d{3}\) ?\d{3}-\d{4}"
    r"|(?i:all rights reserved|click here|^(?:photo|image|caption|read more|related|advertisement) ?:)"
)
# A sentence repeats an earlier one that has this share of its content words.
_REPEATED_SHARE = 0.6
_REPEATED_WORDS = 5  # fewer are a shared name or subject, not a shared fact


@dataclass(frozen=True)
class Fault:
    """`kind` is one of `KINDS`, `sentence` counts from 0, and `text` is the wording at fault."""

    kind: str
    sentence: int
    text: str


def faults_of(analysis: Analysis) -> list[Fault]:
    sentences = analysis.sentences
    unbalanced = _unbalanced_quotes(sentences)
    faults = []
    for row, profile in enumerate(analysis.profiles):
        earlier, text = analysis.profiles[:row], profile.sentence.text
        for kind, detect in _REFERENCES.items():
            faults += [Fault(kind, row, wording) for wording in detect(profile, earlier)]
        faults += [Fault("furniture", row, wording) for wording in _furniture(text)]
        whole_sentence = {
            "fragments": _is_fragment(profile.sentence),
            "quotes": row in unbalanced,
            "repeats": _repeats(profile, earlier),
        }
        faults += [Fault(kind, row, text) for kind, found in whole_sentence.items() if found]
    return faults


def _is_fragment(sentence: Sentence) -> bool:
    text = sentence.text
    if not _ENDING.search(text) or _BAD_OPENING.match(text) or text.count("(") != text.count(")"):
        return True
    return not has_clause([token.tag for token in sentence.tokens], [token.dep for token in sentence.tokens])


def _furniture(text: str) -> Iterator[str]:
    if dateline := split_dateline(text)[0]:
        yield dateline
    elif found := BYLINE.fullmatch(text) or _FURNITURE.search(text):
        yield found[0].strip()


def _unbalanced_quotes(sentences: Sequence[Sentence]) -> set[int]:
    """The sentences with a mark that has no partner. A quotation may run over several sentences."""
    unbalanced: set[int] = set()
    opened = None
    for row, sentence in enumerate(sentences):
        text = sentence.text
        if quotations(text, [(0, len(text), 0)])[0].whole:
            if opened is not None and any(mark in text for mark in '"“«'):
                unbalanced.add(opened)
                opened = None
            continue
        # Try it as the end of a quotation, and as the start of one.
        closes = quotations(f'"a {text}', [(0, len(text) + 3, 0)])[0].whole
        if closes and opened is None:
            unbalanced.add(row)
        elif not closes and opened is not None:
            unbalanced.add(opened)
        opened = None if closes else row
    return unbalanced if opened is None else unbalanced | {opened}


def _repeats(profile: Profile, earlier: Sequence[Profile]) -> bool:
    least = max(_REPEATED_SHARE * len(profile.words), _REPEATED_WORDS)
    text = profile.sentence.text
    return any(len(profile.words & before.words) >= least or before.sentence.text == text for before in earlier)

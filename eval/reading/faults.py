"""The faults that a reader would stumble on, each with the words that show it.

The rules go by words: a "but" that turns on meaning alone is a false alarm, and a pronoun that fits the wrong person is
missed.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from themeflow.etl.language.syntax import Sentence
from themeflow.eval.reading import references
from themeflow.eval.reading.words import content_words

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
    r"|^B[yY](?: [A-Z][\w.'-]*){2,4}$|^[A-Z][a-z]+, [A-Z][\w. ]{1,20} (?:--|—) "
    r"|(?i:all rights reserved|click here|^(?:photo|image|caption|read more|related|advertisement) ?:)"
)
# A straight mark opens a quotation when it leads a word. After a digit, a lone one means inches.
_QUOTE = re.compile(r"""(?P<opens>[“«]|^"|(?<=[\s(\[—-])"(?=[\w'\[$.]))|(?P<inches>(?<=\d)")|["”»]""")
# A sentence repeats an earlier one that has this share of its content words.
_REPEATED_SHARE = 0.6
_REPEATED_WORDS = 5  # fewer are a shared name or subject, not a shared fact


@dataclass(frozen=True)
class Fault:
    """`kind` is one of `KINDS`, `sentence` counts from 0, and `text` is the wording at fault."""

    kind: str
    sentence: int
    text: str


def faults_of(sentences: Sequence[Sentence]) -> list[Fault]:
    unbalanced = _unbalanced_quotes(sentences)
    faults = []
    for row, sentence in enumerate(sentences):
        earlier = sentences[:row]
        for kind, detect in _REFERENCES.items():
            faults += [Fault(kind, row, wording) for wording in detect(sentence, earlier)]
        if furniture := _FURNITURE.search(sentence.text):
            faults.append(Fault("furniture", row, furniture[0].strip()))
        whole_sentence = {
            "fragments": _is_fragment(sentence),
            "quotes": row in unbalanced,
            "repeats": _repeats(sentence, earlier),
        }
        faults += [Fault(kind, row, sentence.text) for kind, found in whole_sentence.items() if found]
    return faults


def _is_fragment(sentence: Sentence) -> bool:
    text = sentence.text
    if not _ENDING.search(text) or _BAD_OPENING.match(text) or text.count("(") != text.count(")"):
        return True
    # The parser often misses one of a clause's two signs, so either will do.
    return not any("subj" in token.dep or token.tag in ("VBD", "VBP", "VBZ", "MD") for token in sentence.tokens)


def _unbalanced_quotes(sentences: Sequence[Sentence]) -> set[int | None]:
    """The sentences with a mark that has no partner. A quotation may run over several sentences."""
    unbalanced: set[int | None] = set()
    opened = None
    for row, sentence in enumerate(sentences):
        for mark in _QUOTE.finditer(sentence.text):
            if mark["opens"]:
                unbalanced.add(opened)
            elif opened is None and not mark["inches"]:
                unbalanced.add(row)
            opened = row if mark["opens"] else None
    return unbalanced | {opened}


def _repeats(sentence: Sentence, earlier: Sequence[Sentence]) -> bool:
    own = content_words(sentence)
    least = max(_REPEATED_SHARE * len(own), _REPEATED_WORDS)
    return any(len(own & content_words(before)) >= least or before.text == sentence.text for before in earlier)

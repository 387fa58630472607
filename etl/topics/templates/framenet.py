"""The first tier of TR5: interrelated FrameNet frames, and their elements in the text.

A link is how a phrase hangs on the word that evokes a frame: a preposition, or one of the constants below. The
shipped table gives, for each word of a frame, the element that FrameNet's annotators most often found at each link.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import polars as pl

from themeflow.etl.language.entities import TIME_TYPES
from themeflow.etl.language.syntax import Sentence, Token
from themeflow.etl.language.verbs import LIGHT_VERBS
from themeflow.etl.stage import Inputs
from themeflow.etl.topics.templates.fills import Fill, fill

TABLE_PATH = Path(__file__).parents[2] / "data" / "framenet.parquet"
# AGENT is the subject of a verb that has an object; ITSELF is a noun that names an element of its own frame.
AGENT, SUBJECT, OBJECT, CLAUSE = "AGENT", "SUBJECT", "OBJECT", "CLAUSE"
OWNER, MODIFIER, ITSELF = "OWNER", "MODIFIER", "ITSELF"
_NOUN_LINKS = {"poss": OWNER, "compound": MODIFIER, "acl": CLAUSE}
_CIRCUMSTANCES = {"ARGM-TMP": "Time", "ARGM-LOC": "Place"}
# A word evokes a frame only if this share of its annotated examples do.
_USUAL = 0.25


@dataclass(frozen=True)
class Unit:
    """A word in one frame. `elements` has the frame element at each link."""

    frame: str
    elements: Mapping[str, str]


Units = Mapping[tuple[str, str], Unit]


@cache
def _lexical_units() -> pl.DataFrame:
    examples = pl.col("examples") + 1
    units = pl.read_parquet(TABLE_PATH, glob=False)
    # FrameNet has only a few special senses of the light verbs: "be" as an actor is a character.
    return units.filter(examples >= _USUAL * examples.sum().over("lemma", "pos"), ~pl.col("lemma").is_in(LIGHT_VERBS))


def topic_units(nouns: Sequence[str], signature: Mapping[str, float]) -> Units:
    """The (lemma, pos) of each word that evokes a frame of these nouns, or a frame related to one.

    Of a noun's frames, the one whose words weigh most in the topic's signature is taken.
    """
    units = _lexical_units()
    weights: dict[str, float] = {}
    choices: dict[str, list[tuple[int, str, list[str]]]] = {}
    known = units.filter(pl.col("lemma").is_in([*signature, *nouns]))
    for frame, pos, lemma, examples, related in known.drop("links", "elements").iter_rows():
        weights[frame] = weights.get(frame, 0) + signature.get(lemma, 0)
        if pos == "NOUN" and lemma in nouns:
            choices.setdefault(lemma, []).append((examples, frame, related))
    chosen = [max(each, key=lambda choice: (weights[choice[1]], choice)) for each in choices.values()]
    frames = [name for _, frame, related in chosen for name in (frame, *related)]
    # A word of two such frames is left with the one that has more examples.
    evoking = units.filter(pl.col("frame").is_in(frames)).sort("examples", "frame").drop("examples", "related")
    return {
        (lemma, pos): Unit(frame, dict(zip(links, elements, strict=True)))
        for frame, pos, lemma, links, elements in evoking.iter_rows()
    }


def noun_elements(sentence: Sentence, units: Units) -> Iterator[Fill]:
    """The frame elements around each noun that evokes a frame."""
    for noun in sentence.tokens:
        if noun.pos == "NOUN" and (unit := units.get((noun.lemma, "NOUN"))):
            for link, head in _noun_links(noun):
                if link in unit.elements:
                    element = unit.elements[link]
                    if link != ITSELF and head.entity in TIME_TYPES:
                        element = _CIRCUMSTANCES["ARGM-TMP"]
                    yield fill(unit.frame, element, sentence, head, noun.i)


def _noun_links(noun: Token) -> Iterator[tuple[str, Token]]:
    yield ITSELF, noun
    for child in noun.children:
        if child.dep in _NOUN_LINKS:
            yield _NOUN_LINKS[child.dep], child
        elif child.dep == "prep" and (head := child.child("pobj", "pcomp")):
            yield child.lemma, head


def verb_elements(inputs: Inputs, sentences: Mapping[str, Sentence], units: Units) -> Iterator[Fill]:
    """The frame elements among the arguments of each verb that evokes a frame."""
    verbs = inputs["predicates"].filter(pl.col("lemma").is_in([lemma for lemma, pos in units if pos == "VERB"]))
    arguments = inputs["arguments"].join(verbs.select("predicate_id", "token", "passive", verb="lemma"), "predicate_id")
    roles = set(arguments.select("predicate_id", "role").iter_rows())
    for row in arguments.iter_rows(named=True):
        unit, sentence = units[row["verb"], "VERB"], sentences[row["sentence_id"]]
        role, head = row["role"], sentence.tokens[row["head"]]
        if role == "ARG0":
            link = AGENT if (row["predicate_id"], "ARG1") in roles else SUBJECT
        elif row["preposition"] in unit.elements:
            link = row["preposition"]
        elif role in ("ARG1", "ARG2") and head.pos in ("VERB", "AUX"):
            link = CLAUSE
        elif role == "ARG1" and not row["preposition"]:
            link = OBJECT if row["passive"] or (row["predicate_id"], "ARG0") in roles else SUBJECT
        else:
            link = ""
        if element := _CIRCUMSTANCES.get(role) or unit.elements.get(link):
            yield fill(unit.frame, element, sentence, head, row["token"])

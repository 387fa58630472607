"""Build the shipped FrameNet table from the XML of release 1.7."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

import polars as pl

from themeflow.etl.topics.templates.framenet import AGENT, CLAUSE, ITSELF, MODIFIER, OBJECT, OWNER, SUBJECT
from training.recipes import Content
from training.sources import framenet_folder

_POS = {"n": "NOUN", "v": "VERB"}
_CLAUSES = ("Sfin", "VPto", "VPing", "QUO", "Sinterrog", "Swhether", "Sforto")
# These join the steps and sides of one situation. Inheritance and Using lead to other situations.
_RELATIONS = ("Subframe", "Precedes", "Perspective_on", "Causative_of", "Inchoative_of")
# A word's own examples decide a link when there are so many; otherwise those of its whole frame do.
_ENOUGH = 3

Votes = defaultdict[str, Counter[str]]


def related_frames(path: Path) -> dict[str, set[str]]:
    """Each frame's neighbours, and the other subframes of the frame that it is part of."""
    related: dict[str, set[str]] = defaultdict(set)
    for kind in ElementTree.parse(path).getroot():
        if kind.attrib["name"] not in _RELATIONS:
            continue
        families: dict[str, set[str]] = defaultdict(set)
        for relation in kind:
            upper, lower = relation.attrib["superFrameName"], relation.attrib["subFrameName"]
            families[upper].update((upper, lower))
        for family in families.values():
            for frame in family:
                related[frame] |= family - {frame}
    return related


def links(pattern: ElementTree.Element, pos: str) -> Iterator[tuple[str, str]]:
    """The (link, frame element) pairs of one valence pattern."""
    units = [(unit.attrib["GF"], unit.attrib["PT"], unit.attrib["FE"]) for unit in pattern.iter("valenceUnit")]
    transitive = any(function == "Obj" or phrase in _CLAUSES for function, phrase, _ in units)
    for function, phrase, element in units:
        if preposition := re.fullmatch(r"PP(?:ing)?\[(\w+)\]", phrase):
            yield (AGENT if pos == "VERB" and preposition[1] == "by" else preposition[1].lower()), element
        elif phrase in _CLAUSES:
            yield CLAUSE, element
        elif pos == "VERB" and function in ("Ext", "Obj"):
            yield (OBJECT if function == "Obj" else AGENT if transitive else SUBJECT), element
        elif pos == "NOUN" and function == "Gen":
            yield OWNER, element
        elif pos == "NOUN" and phrase in ("N", "NP") and function == "Dep":
            yield MODIFIER, element
        elif pos == "NOUN" and phrase == "DEN":
            yield ITSELF, element


def read_valences(path: Path, pos: str) -> Votes:
    """How often each link of a lexical unit was annotated with each frame element."""
    votes: Votes = defaultdict(Counter)
    found = re.search(r"<valences>.*</valences>", path.read_text("utf-8").partition("<subCorpus")[0], re.DOTALL)
    for pattern in ElementTree.fromstring(found[0]).iterfind("FEGroupRealization/pattern") if found else ():
        for link, element in links(pattern, pos):
            votes[link][element] += int(pattern.attrib["total"])
    return votes


def build_table(folder: Path) -> pl.DataFrame:
    related = related_frames(folder / "frRelation.xml")
    units = []
    pooled: dict[tuple[str, str], Votes] = defaultdict(lambda: defaultdict(Counter))
    for unit in ElementTree.parse(folder / "luIndex.xml").getroot().iterfind("{*}lu"):
        name, _, letter = unit.attrib["name"].rpartition(".")
        path = folder / "lu" / f"lu{unit.attrib['ID']}.xml"
        if letter in _POS and unit.attrib["status"] != "Problem" and path.exists():
            frame, pos = unit.attrib["frameName"], _POS[letter]
            votes = read_valences(path, pos)
            lemma = re.sub(r"[_ ]*[(\[].*", "", name).lower()
            units.append((frame, pos, lemma, int(unit.attrib["numAnnotInstances"]), votes))
            for link, counts in votes.items():
                if link != ITSELF:
                    pooled[frame, pos][link].update(counts)
    rows = []
    for frame, pos, lemma, examples, votes in sorted(units, key=lambda unit: unit[:4]):
        decided = {link: counts for each in (pooled[frame, pos], votes) for link, counts in each.items()
                   if counts.total() >= _ENOUGH}  # fmt: skip
        names = sorted(decided)
        elements = [max(sorted(decided[link]), key=decided[link].__getitem__) for link in names]
        rows.append((frame, pos, lemma, examples, names, elements, sorted(related[frame])))
    words = pl.List(pl.String)
    schema = pl.Schema({"frame": pl.String(), "pos": pl.String(), "lemma": pl.String(), "examples": pl.Int32()})
    return pl.DataFrame(rows, pl.Schema({**schema, "links": words, "elements": words, "related": words}), orient="row")


def build(*_: object) -> list[Content]:
    return [build_table(framenet_folder())]

"""Read WordNet 3.0's database files, and build the shipped tables."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from themeflow.etl.wordnet import ANTONYM, DERIVED, SYNSET_RELATIONS
from training.recipes import Content
from training.sources import wordnet_folder

_POS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "s": "ADJ", "r": "ADV"}
_FILES = ("NOUN", "VERB", "ADJ", "ADV")
# The lexicographer files, by number, as in lexnames(5WN).
_CLASSES = re.findall(
    r"\w+",
    """all pert all tops act animal artifact attribute body cognition communication event feeling food group location
    motive object person phenomenon plant possession process quantity relation shape state substance time
    body change cognition communication competition consumption contact creation emotion motion perception
    possession social stative weather ppl""",
)
_WORD_RELATIONS = {"!": ANTONYM, "+": DERIVED, "\\": DERIVED}


@dataclass(frozen=True, slots=True)
class Pointer:
    """A relation to synset `target`, in wninput(5WN)'s symbols. One between two words names both of them."""

    symbol: str
    target: int
    source_lemma: str | None
    target_lemma: str | None


@dataclass(frozen=True, slots=True)
class Synset:
    id: int
    pos: str
    lexical_class: str
    lemmas: tuple[str, ...]
    pointers: tuple[Pointer, ...]
    gloss: str


@dataclass(frozen=True)
class WordNet:
    """`synsets[i].id` is i, as in the shipped tables. Lemmas are in lower case, with spaces between words.

    `senses[lemma, pos]` has the commonest first. `proper` has the (lemma, synset) pairs written with a capital.
    """

    synsets: list[Synset]
    senses: dict[tuple[str, str], tuple[int, ...]]
    proper: frozenset[tuple[str, int]]


def read_wordnet(folder: Path) -> WordNet:
    records = [(pos, *line.partition(" | ")) for pos in _FILES for line in _lines(folder / f"data.{pos.lower()}")]
    ids = {(pos, fields[:8]): id for id, (pos, fields, _, _) in enumerate(records)}
    rows = [fields.split() for _, fields, _, _ in records]
    words = [row[4 : 4 + 2 * int(row[3], 16) : 2] for row in rows]
    lemmas = [tuple(map(_lemma, written)) for written in words]
    synsets = []
    for id, ((pos, _, _, gloss), row) in enumerate(zip(records, rows, strict=True)):
        first = 5 + 2 * len(lemmas[id])
        pointers = []
        for at in range(first, first + 4 * int(row[first - 1]), 4):
            symbol, offset, letter, ends = row[at : at + 4]
            target = ids[_POS[letter], offset]
            source_word, target_word = divmod(int(ends, 16), 256)
            named = (lemmas[id][source_word - 1], lemmas[target][target_word - 1]) if source_word else (None, None)
            pointers.append(Pointer(symbol, target, *named))
        synsets.append(Synset(id, pos, _CLASSES[int(row[1])], lemmas[id], tuple(pointers), gloss.strip()))
    senses = {
        (_lemma(row[0]), pos): tuple(ids[pos, offset] for offset in row[-int(row[2]) :])
        for pos in _FILES
        for row in map(str.split, _lines(folder / f"index.{pos.lower()}"))
    }
    proper = frozenset((_lemma(word), id) for id, written in enumerate(words) for word in written if word[0].isupper())
    return WordNet(synsets, senses, proper)


def _lines(path: Path) -> list[str]:
    """A file's records. The licence at its top is indented."""
    return [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith(" ")]


def _lemma(word: str) -> str:
    """Without an adjective's position marker, as in "galore(ip)"."""
    return word.partition("(")[0].replace("_", " ").lower()


def build_tables(wordnet: WordNet) -> dict[str, pl.DataFrame]:
    """Words point to each other by row number, so each lemma is stored once."""
    keys = sorted(wordnet.senses, key=":".join)
    rows = {key: row for row, key in enumerate(keys)}
    links: dict[str, dict[int, set[int]]] = {relation: defaultdict(set) for relation in (ANTONYM, DERIVED)}
    for synset in wordnet.synsets:
        for pointer in synset.pointers:
            if pointer.symbol in _WORD_RELATIONS and pointer.source_lemma and pointer.target_lemma:
                source = rows[pointer.source_lemma, synset.pos]
                target = rows[pointer.target_lemma, wordnet.synsets[pointer.target].pos]
                # Stored as distances, which are small and compress well: derived forms sort close together.
                links[_WORD_RELATIONS[pointer.symbol]][source].add(target - source)
                links[_WORD_RELATIONS[pointer.symbol]][target].add(source - target)
    numbers = pl.List(pl.Int32)
    words = pl.DataFrame(
        [
            pl.Series("key", [":".join(key) for key in keys]),
            pl.Series("senses", [wordnet.senses[key] for key in keys], numbers),
            pl.Series("proper", [(key[0], wordnet.senses[key][0]) in wordnet.proper for key in keys]),
            *(pl.Series(name, [sorted(by[row]) for row in rows.values()], numbers) for name, by in links.items()),
        ]
    )
    synsets = pl.DataFrame(
        [
            pl.Series("class", [synset.lexical_class for synset in wordnet.synsets]),
            *(
                pl.Series(
                    name, [[p.target for p in s.pointers if p.symbol in symbols] for s in wordnet.synsets], numbers
                )
                for name, symbols in SYNSET_RELATIONS.items()
            ),
        ]
    )
    return {"words": words, "synsets": synsets}


def build(*_: object) -> list[Content]:
    tables = build_tables(read_wordnet(wordnet_folder()))
    return [tables["words"], tables["synsets"]]

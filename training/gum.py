"""Read the GUM corpus: its text, its coreference chains, and every token's annotations."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from themeflow.etl.parse.stage import parse_spans
from themeflow.etl.stage import Inputs

_BRACKET = re.compile(r"\((\d+)[^()]*(\))?|(\d+)\)")


@dataclass(frozen=True, slots=True)
class GumToken:
    """Offsets are into the document's text, and `head` into its tokens. `notes` has `Entity`, `Discourse`, ..."""

    start: int
    end: int
    sentence: int
    head: int | None
    relation: str
    notes: dict[str, str]


@dataclass(frozen=True, slots=True)
class GumMention:
    """Tokens `start` up to, but without, `end`."""

    entity: int
    start: int
    end: int


@dataclass(frozen=True)
class GumDocument:
    """`sentences` are (start, end, paragraph), as `themeflow.etl.parse.stage.parse_spans` takes them."""

    id: str
    genre: str
    text: str
    sentences: list[tuple[int, int, int]]
    tokens: list[GumToken]

    def mentions(self) -> list[GumMention]:
        found = []
        opened: dict[str, list[int]] = defaultdict(list)
        for index, token in enumerate(self.tokens):
            for opening, closed_at_once, closing in _BRACKET.findall(token.notes.get("Entity", "")):
                if opening:
                    opened[opening].append(index)
                entity = opening if closed_at_once else closing
                if opened[entity]:
                    found.append(GumMention(int(entity), opened[entity].pop(), index + 1))
        return found


def read_gum(data: Path) -> list[GumDocument]:
    return [read_document(path) for path in sorted((data / "gold" / "gum").glob("*.conllu"))]


def parse_gum(documents: list[GumDocument]) -> Inputs:
    """Our own parse of GUM's sentences."""
    frames = parse_spans((document.id, document.text, document.sentences) for document in documents)
    ids = pl.DataFrame({"document_id": [document.id for document in documents]})
    return Inputs({"documents": ids.with_columns(date=pl.lit(None, pl.Date)), **frames})


def read_document(path: Path) -> GumDocument:
    text, paragraph = "", -1
    sentences: list[tuple[int, int, int]] = []
    tokens: list[GumToken] = []
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        lines = block.split("\n")
        opens_paragraph = "# newpar" in lines or not text
        paragraph += opens_paragraph
        text += "" if not text else "\n\n" if opens_paragraph else " "
        start = at = len(text)
        text += next(line.removeprefix("# text = ") for line in lines if line.startswith("# text = "))
        first = len(tokens)
        for fields in (line.split("\t") for line in lines):
            if fields[0].isdigit():
                found = text.find(fields[1], at)
                begin, at = (found, found + len(fields[1])) if found >= 0 else (at, at)
                head = first + int(fields[6]) - 1 if fields[6] != "0" else None
                notes = dict(note.split("=", 1) for note in fields[9].split("|") if "=" in note)
                tokens.append(GumToken(begin, at, len(sentences), head, fields[7], notes))
        sentences.append((start, len(text), paragraph))
    return GumDocument(path.stem, path.stem.split("_")[1], text, sentences, tokens)

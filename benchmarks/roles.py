"""Roles against Universal Propositions (English EWT), end to end from the raw text of each sentence."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from benchmarks.bench import Bench, markdown
from themeflow.etl.annotate.roles import roles
from themeflow.etl.parse.stage import parse_spans
from themeflow.etl.stage import Frames, Inputs

Triple = tuple[int, int, str, int]  # sentence, verb, role, head
_GROUPS = {"arg0_arg1": ("ARG0", "ARG1"), "arg2": ("ARG2",), "tmp": ("ARGM-TMP",), "loc": ("ARGM-LOC",)}


@dataclass(frozen=True)
class GoldSentence:
    """`rows` are CoNLL-U columns; `owner` gives the word at each character of `text`."""

    text: str
    rows: list[list[str]]
    owner: dict[int, int]

    def in_ud(self, word: int) -> int:
        """UD heads a name by its first word and a copular clause by its complement, unlike spaCy."""
        while self.rows[word][7] in ("flat", "cop"):
            word = int(self.rows[word][6]) - 1
        return word


def read_gold(path: Path) -> Iterator[GoldSentence]:
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        lines = block.splitlines()
        rows = [row for line in lines if (row := line.split("\t"))[0].isdigit()]
        # Some sentences were never given roles, and say so.
        if any("no-up" in line for line in lines if line.startswith("#")):
            continue
        text, owner = "", {}
        for i, row in enumerate(rows):
            owner.update(dict.fromkeys(range(len(text), len(text) + len(row[1])), i))
            text += row[1] + ("" if "SpaceAfter=No" in row[9] else " ")
        yield GoldSentence(text.rstrip(), rows, owner)


def parse_gold(gold: list[GoldSentence]) -> Frames:
    frames = parse_spans((str(n), sentence.text, [(0, len(sentence.text), 0)]) for n, sentence in enumerate(gold))
    return {**frames, "documents": pl.DataFrame({"document_id": [str(n) for n in range(len(gold))], "date": None})}


def expected(gold: list[GoldSentence]) -> set[Triple]:
    triples = set()
    for n, sentence in enumerate(gold):
        predicates = [i for i, row in enumerate(sentence.rows) if len(row) > 10 and row[10] not in ("_", "")]
        for column, verb in enumerate(predicates, 11):
            if sentence.rows[verb][4].startswith("VB"):
                triples |= {(n, verb, row[column], i) for i, row in enumerate(sentence.rows)}
    return triples


def predicted(gold: list[GoldSentence], frames: Frames) -> set[Triple]:
    made = roles(Inputs(frames))
    offsets = {
        (id, i): start for id, i, start in frames["tokens"].select("sentence_id", "position", "start_char").iter_rows()
    }
    rows = made["arguments"].join(made["predicates"].select("predicate_id", "token"), on="predicate_id")
    triples = set()
    for document, id, verb, role, head in rows.select(
        "document_id", "sentence_id", "token", "role", "head"
    ).iter_rows():
        owner = gold[int(document)].owner
        triples.add((int(document), owner.get(offsets[id, verb], 0), role, owner.get(offsets[id, head], 0)))
    return triples


def score(gold: list[GoldSentence], frames: Frames) -> dict[str, float]:
    wanted, exact = expected(gold), predicted(gold, frames)
    wanted_ud, found_ud = (
        {(n, verb, role, gold[n].in_ud(head)) for n, verb, role, head in side} for side in (wanted, exact)
    )
    comparisons = [(name, labels, wanted_ud, found_ud) for name, labels in _GROUPS.items()]
    figures = {}
    for name, labels, truth, guess in [*comparisons, ("arg0_arg1_same_word", _GROUPS["arg0_arg1"], wanted, exact)]:
        true, guessed = ({triple for triple in side if triple[2] in labels} for side in (truth, guess))
        right = len(true & guessed)
        figures[f"{name}_precision"] = right / len(guessed)
        figures[f"{name}_recall"] = right / len(true)
        figures[f"{name}_f1"] = 2 * right / (len(true) + len(guessed))
    return figures


def measure(data: Path) -> dict[str, float]:
    """Figures on the test part, which the rules were not developed on."""
    gold = list(read_gold(data / "gold/roles/en_ewt-up-test.conllu"))
    return score(gold, parse_gold(gold))


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    figures = measure(bench.data)
    names = {"arg0_arg1": "ARG0 and ARG1", "arg0_arg1_same_word": "ARG0 and ARG1, same word only"}
    names |= {group: labels for group in _GROUPS if group not in names for labels in _GROUPS[group]}
    rows = (
        [name, *(f"{figures[f'{key}_{s}']:.3f}" for s in ("precision", "recall", "f1"))] for key, name in names.items()
    )
    yield "roles", markdown(["role", "precision", "recall", "F1"], rows)

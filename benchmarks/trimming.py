"""The optional cuts of the default method against people's compressions."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher

from benchmarks.bench import Bench, markdown
from benchmarks.compression import CORPORA, GoldText, read_gold
from themeflow.etl.annotate.cuts.stage import cuts
from themeflow.etl.annotate.times import times

_WORD = re.compile(r"\w+")


def _dropped(words: list[str], compression: str) -> set[int]:
    """The positions of the words that a person left out."""
    blocks = SequenceMatcher(None, words, _WORD.findall(compression.lower()), autojunk=False).get_matching_blocks()
    return set(range(len(words))) - {block.a + n for block in blocks for n in range(block.size)}


def _is_made(span: set[int], people: list[set[int]]) -> bool:
    return any(len(span & dropped) >= 0.8 * len(span) for dropped in people)


def count(text: GoldText) -> Counter[str]:
    """As a control, each cut is also tried at every place in its sentence."""
    text.inputs.frames.update(times(text.inputs))
    spans = defaultdict(list)
    optional = cuts(text.inputs)["cuts"].filter(required=False)
    for sentence_id, start, end in optional.select("sentence_id", "start_char", "end_char").iter_rows():
        spans[sentence_id].append(range(start, end))
    counts: Counter[str] = Counter()
    for sentence, compressions in zip(text.inputs.documents[0].sentences, text.compressions, strict=True):
        found = list(_WORD.finditer(sentence.text))
        people = [_dropped([word[0].lower() for word in found], compression) for compression in compressions]
        offered = [{n for n, word in enumerate(found) if word.start() in span} for span in spans[sentence.id]]
        counts.update(words=len(found), cuttable=len(set().union(*offered)))
        for cut in filter(None, offered):
            anywhere = [set(range(n, n + len(cut))) for n in range(len(found) - len(cut) + 1)]
            per_mille = round(1000 * sum(_is_made(span, people) for span in anywhere) / len(anywhere))
            counts.update(cuts=1, made=_is_made(cut, people), chance=per_mille)
    return counts


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    rows = []
    for corpus in CORPORA:
        total = sum(map(count, read_gold(bench.data, corpus, held_out=True)), Counter[str]())
        shares = (
            total["made"] / total["cuts"],
            total["chance"] / total["cuts"] / 1000,
            total["cuttable"] / total["words"],
        )
        rows.append((corpus, total["cuts"], *(f"{share:.1%}" for share in shares)))
    header = ("data", "optional cuts", "also made by a person", "any span of that length", "words that can go")
    yield "trimming", markdown(header, rows)

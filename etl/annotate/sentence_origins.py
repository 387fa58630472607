"""Which report each sentence comes from. Articles that reuse a wire's sentence are one source for it.

A sentence has its article's origin, unless an earlier article has it nearly word for word. The match allows for a
dateline, a trimmed clause, "yesterday" for "on Monday" and another spelling.
"""

from collections import Counter
from difflib import SequenceMatcher

import numpy as np
import polars as pl

from themeflow.etl.stage import Frames, Inputs
from themeflow.etl.topics.concepts.words import Words, numbers, read_words

# Two writers can arrive at one short sentence by themselves.
_FEWEST_WORDS = 9
# The shares of the shorter and of the longer sentence's words that both have, in one order.
_OF_SHORTER, _OF_LONGER = 0.8, 0.5
# A sentence is compared with those in which this share of its runs of three words first appeared.
_SUSPECT = 0.2


def sentence_origins(inputs: Inputs) -> Frames:
    words = inputs.shared(read_words)
    own = words.sentences.join(inputs["origins"], "document_id", "left", maintain_order="left")
    columns = {"sentence_id": own["sentence_id"], "origin_id": own["origin_id"].gather(_first_tellings(words))}
    return {"sentence_origins": pl.DataFrame(columns, dict.fromkeys(columns, pl.String))}


def _first_tellings(words: Words) -> list[int]:
    size, article = words.sentences.height, numbers(words.sentences["article"])
    keys, places = words.trigrams()
    _, first, phrase = np.unique(keys, return_index=True, return_inverse=True)
    sentence = words.sentence[places]
    owner = sentence[first[phrase]]
    reused = article[owner] < article[sentence]
    votes = Counter(zip(sentence[reused].tolist(), owner[reused].tolist(), strict=True))
    stems = np.split(words.stem, np.searchsorted(words.sentence, np.arange(1, size)))
    source = list(range(size))
    for (row, other), count in sorted(votes.items()):
        suspect = source[row] == row and count >= _SUSPECT * len(stems[row])
        if suspect and _is_copy(stems[row].tolist(), stems[other].tolist()):
            source[row] = source[other]
    return source


def _is_copy(one: list[int], other: list[int]) -> bool:
    shorter, longer = sorted((len(one), len(other)))
    if shorter < _FEWEST_WORDS or shorter < _OF_LONGER * longer:
        return False
    shared = (
        shorter if one == other else sum(run.size for run in SequenceMatcher(None, one, other).get_matching_blocks())
    )
    return shared >= max(_OF_SHORTER * shorter, _OF_LONGER * longer)

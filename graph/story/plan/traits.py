"""The marks of a sentence's wording that tell a critic whether it is of its day, and how much it presumes."""

from collections import defaultdict
from collections.abc import Iterator

import polars as pl

from themeflow.etl.language.pronouns import POINTING
from themeflow.etl.language.syntax import Sentence, Token
from themeflow.etl.stage import Inputs

TRAITS = (
    "present", "past", "modal", "progressive", "perfect", "pluperfect", "infinitive", "awaited", "negative", "passing",
    "the subject", "pointing", "definite", "indefinite", "apposition", "person", "number", "quoted",
    "of its day", "of old", "unsettled", "overtaken",
)  # fmt: skip
UNSETTLED = ("future", "hypothetical")
_PASSING = ("now", "still", "yet", "far", "soon", "currently")
_NUMBERS = ("CARDINAL", "PERCENT", "QUANTITY", "MONEY")
col = pl.col


def find_traits(inputs: Inputs) -> Iterator[tuple[str, str | None, list[str]]]:
    """Each usable sentence, with its main verb and its traits."""
    times, changes = inputs["times"], inputs["theme_changes"]
    having = {
        "of its day": times.filter("relative", unit="day")["sentence_id"],
        "of old": times.filter(~col("relative") | (col("unit") == "year"))["sentence_id"],
        "unsettled": inputs["voices"].filter(col("status").is_in(UNSETTLED))["sentence_id"],
        "overtaken": changes.filter(col("kind") != "figure")["earlier_sentence_id"],
        "quoted": inputs["sentences"].filter(col("quoted") > 0.2)["sentence_id"],
    }
    told = defaultdict(list)
    for trait, ids in having.items():
        for id in ids.unique():
            told[id].append(trait)
    verbs = dict(inputs["assertions"]["sentence_id", "lemma"].iter_rows())
    for document in inputs.documents:
        for sentence in document.sentences:
            if sentence.usable:
                yield sentence.id, verbs.get(sentence.id), sorted([*told[sentence.id], *_of_words(sentence)])


def is_awaited(infinitive: Token) -> bool:
    """As in "was to meet", "is expected to meet" and "is likely to meet"."""
    above = infinitive.head
    return above is not None and (above.lemma == "be" or above.tag in ("VBN", "JJ"))


def _of_words(sentence: Sentence) -> list[str]:
    """Articles are listed as often as they occur, and the rest once."""
    found, articles = set(), []
    for word in sentence.tokens:
        tag, dep, lemma, head = word.tag, word.dep, word.lemma, word.head or word
        if dep == "det":
            if lemma == "the" and head.pos == "NOUN":
                articles.append("definite")
                if head.dep.startswith("nsubj"):
                    found.add("the subject")
            elif lemma in ("a", "an"):
                articles.append("indefinite")
            elif lemma in POINTING and not word.entity:
                found.add("pointing")
        elif dep == "aux" and lemma == "have":
            found.add("pluperfect" if tag == "VBD" else "perfect")
        elif dep == "aux" and lemma == "be" and head.tag == "VBG":
            found.add("progressive")
        elif dep == "xcomp":
            found.add("awaited" if is_awaited(word) else "infinitive")
        elif dep == "appos":
            found.add("apposition")
        if tag in ("VBZ", "VBP") and not word.quoted:
            found.add("present")
        elif tag == "MD":
            found.add("modal")
        elif tag == "VBD" and word.head is None:
            found.add("past")
        elif dep == "neg" or lemma == "no":
            found.add("negative")
        elif tag == "RB" and lemma in _PASSING:
            found.add("passing")
        elif word.entity == "PERSON":
            found.add("person")
        elif word.entity in _NUMBERS:
            found.add("number")
    return [*found, *articles]

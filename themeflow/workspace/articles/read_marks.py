"""What the reader has met, kept by article. A new version inherits it, but for the words that have changed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher

import polars as pl

from themeflow.etl.language.keys import RAREST, keys, rarity
from themeflow.sql import table_frame
from themeflow.store.database import Database
from themeflow.types import Article

_WORD = re.compile(r"\w+(?:[.,'’]\w+)*|[$£€%]")
_ENDS_SENTENCE = re.compile(r"[.!?][\"'”’)]*\s|\n")
# A correction changes no more words than this in one place.
_FEW = 4
_NEAR_SPELLING = 0.75


def mark_read(database: Database, covers: Mapping[str, bool]) -> None:
    with database.transaction():
        database.run("digest/mark", pl.DataFrame({"document_id": list(covers), "shown": list(covers.values())}))


def inherit_marks(database: Database, versions: Sequence[tuple[Article, Article]]) -> None:
    """For pairs of an old version and the new one that replaces it."""
    ids = [article.document_id for pair in versions for article in pair]
    marks = {id: rest for id, *rest in database.rows("read_articles", "document_id", ids).iter_rows()} if ids else {}
    inherited = {}
    for old, new in versions:
        if old.document_id in marks and new.document_id not in marks:
            shown, added, corrected = marks[old.document_id]
            found = list(
                _changes(old.text, new.text, {**dict.fromkeys(added, False), **dict.fromkeys(corrected, True)})
            )
            places = ([place for place, own in found if own == kind] for kind in (False, True))
            inherited[new.document_id] = (new.document_id, shown, *places)
    database.insert("read_articles", table_frame("read_articles", inherited.values()))


def _changes(old: str, new: str, unread: Mapping[int, bool]) -> Iterator[tuple[int, bool]]:
    """Where each unread word of the new text starts, and whether it is a correction. `unread` says so of the old."""
    before, after = list(_WORD.finditer(old)), list(_WORD.finditer(new))
    was, now = ([word[0].lower().replace("’", "'") for word in words] for words in (before, after))
    for kind, start, end, first, last in SequenceMatcher(None, was, now).get_opcodes():
        gone, come = before[start:end], after[first:last]
        if kind == "equal" or _is_respelling(gone, come):
            yield from ((b.start(), unread[a.start()]) for a, b in zip(gone, come, strict=True) if a.start() in unread)
        elif come:
            whole = not gone and _spans_an_end(new, come)
            yield from ((word.start(), not whole and max(len(gone), len(come)) <= _FEW) for word in come)
        elif first < len(after) and not _spans_an_end(old, gone):
            yield after[first].start(), len(gone) <= _FEW  # words were struck from this sentence, such as "not"


def _spans_an_end(text: str, words: Sequence[re.Match[str]]) -> bool:
    return _ENDS_SENTENCE.search(text[words[0].start() : words[-1].end() + 3] + " ") is not None


def _is_respelling(gone: Sequence[re.Match[str]], come: Sequence[re.Match[str]]) -> bool:
    """Whether typing errors were mended: each word was an unknown one, close to the new. A name is never one."""
    return len(gone) == len(come) and all(
        old[0].isalpha()
        and old[0].islower()
        and all(rarity(word) == RAREST for word in keys(old[0]))
        and abs(len(old[0]) - len(new[0])) < 2
        and SequenceMatcher(None, old[0], new[0]).ratio() >= _NEAR_SPELLING
        for old, new in zip(gone, come, strict=True)
    )

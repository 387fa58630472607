"""What ROUGE-1.5.5 sees of a text: the part within the limit."""

import re

from themeflow.types import Budget

# The original works on bytes, so only ASCII has white space.
_SPACE = re.compile(r"\s+", re.ASCII)


def cutting(limit: Budget | None) -> Budget | None:
    """The limit at which texts are cut. A number of sentences cuts nothing."""
    return None if limit is None or limit.unit == "sentences" else limit


def limit_signature(limit: Budget | None) -> str:
    return f"limit:{limit.limit}-{limit.unit}" if limit else "limit:none"


def cut(text: str, limit: Budget | None) -> list[str]:
    """The lines of a text up to the limit, which may fall inside a line or, for bytes, inside a word."""
    lines = [line for line in text.split("\n") if line]
    if limit is None:
        return lines
    kept, room = [], limit.limit
    for line in lines:
        head, size = _first_words(line, room) if limit.unit == "words" else _first_bytes(line, room)
        kept.append(head)
        room -= size
        if room <= 0:
            break
    return kept


def aligned_lines(text: str, limit: Budget | None) -> list[str]:
    """The lines that ROUGE-L and ROUGE-W align.

    Here the original holds each line, not their sum, to a byte limit. Published figures include that.
    """
    if limit is None or limit.unit != "bytes":
        return cut(text, limit)
    kept = []
    for line in cut(text, None):
        head, size = _first_bytes(line, limit.limit)
        kept.append(head)
        if size == limit.limit:
            break
    return kept


def _first_words(line: str, count: int) -> tuple[str, int]:
    # White space at the start of a line counts as a word; at the end it does not.
    words = _SPACE.split(line)
    while words and not words[-1]:
        words.pop()
    return " ".join(words[:count]), min(len(words), count)


def _first_bytes(line: str, count: int) -> tuple[str, int]:
    head = line.encode(errors="replace")[:count]
    return head.decode(errors="ignore"), len(head)

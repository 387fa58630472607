"""Blind comparison of two systems by a user's own judges (Christensen et al. 2013, section 5.2)."""

import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from themeflow.errors import ThemeflowError, UsageError
from themeflow.eval.corpus import Corpus, read_system
from themeflow.eval.significance import sign_test
from themeflow.eval.spreadsheet import read_columns, spreadsheet_bytes

_HEADER = ("item", "topic", "reference", "first", "second", "better (first, second or tie)", "notes")
_VERDICTS = {"first": 1, "1": 1, "second": -1, "2": -1, "tie": 0}


@dataclass(frozen=True)
class Item:
    """One row of a sheet. Its code depends on what the row shows, so that a key fits no other sheet."""

    code: str
    topic: str
    a_is_first: bool


@dataclass(frozen=True)
class Key:
    system_a: str
    system_b: str
    seed: int
    items: tuple[Item, ...]


@dataclass(frozen=True)
class Tally:
    """Counts of topics. A topic goes to the system that more of its judges prefer."""

    system_a: str
    system_b: str
    judges: int
    a_wins: int
    ties: int
    b_wins: int
    p_value: float


def make_sheet(corpus: Corpus, folder_a: Path, folder_b: Path, seed: int = 0) -> tuple[bytes, bytes]:
    """A blank sheet and its key."""
    if folder_a.resolve() == folder_b.resolve():
        raise UsageError("Give two different folders of summaries.")
    rows, items = _draw(corpus, read_system(corpus, folder_a), read_system(corpus, folder_b), seed)
    a, b = folder_a.resolve().name, folder_b.resolve().name
    answers = Key(a, b, seed, items) if a != b else Key(str(folder_a), str(folder_b), seed, items)
    return spreadsheet_bytes([_HEADER, *rows]), json.dumps(asdict(answers), indent=2).encode() + b"\n"


def _draw(corpus: Corpus, a: dict[str, str], b: dict[str, str], seed: int) -> tuple[list[list[str]], tuple[Item, ...]]:
    """Shuffle the topics, and show each system first on half of them."""
    # With the texts in the seed, one comparison's order tells nothing about another's.
    salt = _digest(seed, sorted(a.items()), sorted(b.items()))
    sides = sorted(a, key=lambda name: _digest(salt, "side", name))
    a_first = set(sides[int(salt, 16) % 2 :: 2])
    rows, items = [], []
    for topic in sorted(corpus.topics, key=lambda topic: _digest(salt, "row", topic.name)):
        pair = (a[topic.name], b[topic.name])[:: 1 if topic.name in a_first else -1]
        reference = min(topic.references, key=lambda text: _digest(seed, text))
        # Line breaks and spacing could give a system away.
        shown = [" ".join(text.split()) for text in (reference, *pair)]
        code = "p" + _digest(topic.name, shown)[:10]  # the letter keeps it from becoming a number
        rows.append([code, topic.name, *shown, "", ""])
        items.append(Item(code, topic.name, topic.name in a_first))
    return rows, tuple(items)


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def tally(sheets: Sequence[Path], key: Path) -> Tally:
    """Count filled sheets, one for each judge."""
    if len({sheet.resolve() for sheet in sheets}) < len(sheets):
        raise UsageError("A sheet is given twice, which would count its judge twice.")
    answers = _read_key(key)
    margins: Counter[str] = Counter()
    for sheet in sheets:
        margins.update(_votes(sheet, answers))
    wins, losses = sum(margin > 0 for margin in margins.values()), sum(margin < 0 for margin in margins.values())
    ties = len(answers.items) - wins - losses
    return Tally(answers.system_a, answers.system_b, len(sheets), wins, ties, losses, sign_test(wins, losses))


def _read_key(path: Path) -> Key:
    try:
        fields = json.loads(path.read_bytes())
        return Key(**{**fields, "items": tuple(Item(**item) for item in fields["items"])})
    except (ValueError, TypeError, KeyError) as error:
        raise ThemeflowError(f"{path} is not a key from `themeflow pairwise sheet`.") from error


def _votes(sheet: Path, key: Key) -> dict[str, int]:
    """By topic: 1 for system A, -1 for system B, 0 for a tie."""
    items = {item.code: item for item in key.items}
    votes = {}
    for number, (code, verdict) in read_columns(sheet, (_HEADER[0], _HEADER[5])).items():
        item = items.get(code.casefold())
        if item is None:
            raise ThemeflowError(f"{sheet}, row {number}: the key has no item {code!r}. Is it this sheet's key?")
        if item.topic in votes:
            raise ThemeflowError(f"{sheet}, row {number}: the topic {item.topic} is there twice.")
        if verdict.casefold() not in _VERDICTS:
            problem = f"the unclear verdict {verdict!r}" if verdict else "no verdict"
            raise ThemeflowError(
                f"{sheet}, row {number}: the topic {item.topic} has {problem}. Write first, second or tie."
            )
        votes[item.topic] = _VERDICTS[verdict.casefold()] * (1 if item.a_is_first else -1)
    if missing := sorted(item.topic for item in key.items if item.topic not in votes):
        raise ThemeflowError(f"{sheet} has no row for the topic {', '.join(missing)}.")
    return votes

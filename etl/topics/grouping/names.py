"""A readable name for a story, such as `orrin-dam-collapse`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import polars as pl

from themeflow.etl.language.dates.words import MONTH_ABBREVIATIONS, WEEKDAYS
from themeflow.etl.language.word_lists import word_set

_WORDS = 3
_CANDIDATES = 16
_SHARED_LETTERS = 4
_LONGEST_WORD = 20
# Words that place or credit a report, and say nothing of its subject.
_EMPTY = [
    *WEEKDAYS,
    *MONTH_ABBREVIATIONS,
    *word_set("said says told mr mrs ms dr www com http https ap afp reuters xinhua"),
]


@dataclass(frozen=True)
class _Word:
    word: str
    before: str | None  # the word that most articles put before it
    is_name: bool
    place: float


def name_stories(weighted: pl.DataFrame, stories: Sequence[int], taken: Iterable[str]) -> dict[int, str]:
    """A name for each story, from its articles' `weigh_words` with a `story` column. Earlier stories choose first.

    A name has only ASCII letters, digits and hyphens, and differs from those `taken` by more than letter case.
    """
    candidates = (
        weighted.filter(pl.col("word").str.contains(f"^[a-z0-9]{{2,{_LONGEST_WORD}}}$"), ~pl.col("word").is_in(_EMPTY))
        .group_by("story", "stem")
        .agg(
            word=pl.col("word").mode().min(),
            before=pl.when(pl.col("before").drop_nulls().unique_counts().max() > pl.len() / 2).then(
                pl.col("before").drop_nulls().mode().min()
            ),
            score=(pl.col("weight") * (1 + pl.col("title"))).sum().round(6),
            is_name=pl.mean("capitals") > 0.5,
            place=pl.median("first"),
        )
        .sort("score", "stem", descending=[True, False])
        .group_by("story")
        .agg(words=pl.struct("word", "before", "is_name", "place").head(_CANDIDATES))
    )
    words = {story: [_Word(**word) for word in found] for story, found in candidates.iter_rows()}
    used = {name.casefold() for name in taken}
    names = {}
    for story in stories:
        names[story] = next(name for name in _proposals(words.get(story, [])) if name not in used)
        used.add(names[story])
    return names


def _proposals(words: Sequence[_Word]) -> Iterator[str]:
    """Who or where, then what; and if that is taken, the same with one more word, or else with a number."""
    event = [word for word in words if not word.is_name][:1]
    phrases: list[list[_Word]] = []
    chosen: list[_Word] = []
    for word in (*event, *words):
        phrase = _phrase(word, words)
        if len(chosen) < _WORDS and not any(_alike(part, other) for part in phrase for other in chosen):
            phrases.append(phrase)
            chosen.extend(phrase)
    phrases.sort(key=lambda phrase: (not phrase[0].is_name, phrase[0].place))
    name = "-".join(word.word for phrase in phrases for word in phrase) or "story"
    yield name
    yield from (f"{name}-{word.word}" for word in words if word not in chosen)
    yield from (f"{name}-{number}" for number in count(2))


def _phrase(word: _Word, words: Sequence[_Word]) -> list[_Word]:
    """A word, with the rest of its name if it has one: Michael Jackson, Hong Kong Disneyland."""
    names = [other for other in words if word.is_name and other.is_name and other != word]
    before = [other for other in names if other.word == word.before][:1]
    after = [other for other in names if other.before == word.word and other not in before][:1]
    return [*before, word, *after]


def _alike(one: _Word, other: _Word) -> bool:
    """Whether two words would say the same thing twice: Iran, Iranian."""
    return one.word[:_SHARED_LETTERS] == other.word[:_SHARED_LETTERS]

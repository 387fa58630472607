"""Which stored article an article just read is, if any. When in doubt it is another one, so that neither is lost."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from urllib.parse import urlsplit

from themeflow.etl.parse.clean import ends_sentence
from themeflow.types import Article

_Phrases = set[tuple[str, str]]


@dataclass(frozen=True)
class Held:
    """A row of `documents`. `as_read` differs from its article's when a user has changed the row."""

    place: int
    target: str
    article: Article
    as_read: str
    dropped: bool


def match_articles(held: Sequence[Held], read: Sequence[Article]) -> dict[int, Held]:
    """For the articles of one file, by index, the earlier versions among those that the same file gave before."""
    matched: dict[int, Held] = {}
    free = dict(enumerate(held))

    def pair(key: Callable[[Article, str], Hashable]) -> None:
        waiting = defaultdict(list)
        for place, old in free.items():
            waiting[key(old.article, old.as_read)].append(place)
        for index, new in enumerate(read):
            if index not in matched and (name := key(new, new.as_read)) and waiting[name]:
                matched[index] = free.pop(waiting[name].pop(0))

    pair(lambda article, as_read: (as_read, article.collection))
    pair(lambda _, as_read: as_read)
    if not free or len(matched) == len(read):
        return matched
    stored = [old.article for old in held]
    by_id = _ids_last(held, read)
    ids = _telling(stored, read, lambda article: article.given_id) if by_id else set()
    urls = _telling(stored, read, own_url)
    pair(lambda article, _: article.given_id if article.given_id in ids else None)
    pair(lambda article, _: article.url if article.url in urls else None)
    left = {index: new for index, new in enumerate(read) if index not in matched}
    for index, place in _alike({place: old.article for place, old in free.items()}, left, [*stored, *read], by_id):
        if index not in matched and place in free:
            matched[index] = free.pop(place)
    return matched


def own_url(article: Article) -> str | None:
    """A site's front page names no article."""
    try:
        parts = urlsplit(article.url or "")
    except ValueError:
        return article.url
    return article.url if parts.path.strip("/") or parts.query or parts.fragment else None


def corrects(new: Article, old: Article) -> bool:
    """Whether an article with the id or URL of one from another file is its later version.

    Ids can meet by chance, and a feed's teaser has the URL of the whole page, so most of the old text must remain.
    """
    if new.document_id == old.document_id or (new.date and old.date and new.date < old.date):
        return False
    if own_url(new) and own_url(old) and new.url != old.url:
        return False
    before = _phrases(old)
    needed = 0.5 if new.url and new.url == old.url else _likeness_needed(old, new, least=0.5)
    return bool(before) and len(before & _phrases(new)) >= needed * len(before)


def stops_short(article: Article) -> bool:
    """Whether a file seems to end in the middle of this, its last article."""
    return article.open_ended and not ends_sentence(article.text)


def is_cut_from(new: Article, old: Article) -> bool:
    """Whether an article is only the start of a stored one, as it is at the end of a half-written file."""
    if not (new.row is None or new.open_ended) or new.as_read == old.as_read:
        return False
    if not ends_sentence(new.text) and old.title and len(new.text.split()) < len(old.title.split()) + 8:
        start, title = _letters(f"{new.title or ''}{new.text}"), _letters(old.title)
        if title.startswith(start) or (new.title in (None, old.title) and start.startswith(title)):
            return True
    if not _letters(old.text).startswith(_letters(new.text)) or new.date not in (None, old.date):
        return False
    if new.open_ended:
        return (old.title or "").startswith(new.title or "") and (old.url or "").startswith(new.url or "")
    # A text that stops where a sentence does was shortened on purpose.
    return _letters(new.text) != _letters(old.text) and not (old.text.startswith(new.text) and ends_sentence(new.text))


def _letters(text: str) -> str:
    """Only ASCII, since a cut through a character spoils the decoding of all the others."""
    return re.sub(r"[^A-Za-z0-9]+", "", text)


def _telling(stored: Sequence[Article], read: Sequence[Article], key: Callable[[Article], str | None]) -> set[str]:
    """The values that name one article before and one now."""
    before, now = (Counter(map(key, articles)) for articles in (stored, read))
    return {value for value in before if value and before[value] == now[value] == 1}


def _ids_last(held: Sequence[Held], read: Sequence[Article]) -> bool:
    """Ids that count the rows start again with each export, unless most still name the articles that they did."""
    if not any(all(new.given_id == str((new.row or 1) - first) for new in read) for first in (0, 1)):
        return True
    stored = {old.article.given_id: old for old in held if not old.dropped}
    pairs = {index: stored[new.given_id] for index, new in enumerate(read) if new.given_id in stored}
    changed = {index: old.article for index, old in pairs.items() if old.as_read != read[index].as_read}
    alike = _alike(changed, {index: read[index] for index in changed}, [*changed.values(), *read], by_id=False)
    return 2 * (len(pairs) - len(changed) + sum(index == place for index, place in alike)) >= len(pairs)


def _alike(
    old: dict[int, Article], new: dict[int, Article], file: Sequence[Article], by_id: bool
) -> Iterator[tuple[int, int]]:
    """The keys of new and old articles whose texts are versions of one, the most alike first.

    What three articles of the file share is its boilerplate, and shows nothing.
    """

    def named_apart(first: Article, second: Article) -> bool:
        names = [(own_url(first), own_url(second))] + [(first.given_id, second.given_id)] * by_id
        return any(one and other and one != other for one, other in names)

    if all(named_apart(first, second) for first in old.values() for second in new.values()):
        return
    phrases = {article.text: _phrases(article) for article in file}
    uses = Counter(phrase for found in phrases.values() for phrase in found)
    own = {a.text: {phrase for phrase in phrases[a.text] if uses[phrase] < 3} for a in (*old.values(), *new.values())}
    holders = defaultdict(list)
    for place, article in old.items():
        for phrase in own[article.text]:
            holders[phrase].append(place)
    found = []
    for index, article in new.items():
        for place in {place for phrase in own[article.text] for place in holders.get(phrase, ())}:
            other = old[place]
            likeness = min(_shared(sets[other.text], sets[article.text]) for sets in (phrases, own))
            if likeness >= _likeness_needed(other, article) and not named_apart(other, article):
                found.append((-likeness, index, place))
    yield from ((index, place) for _, index, place in sorted(found))


def _likeness_needed(old: Article, new: Article, least: float = 0.25) -> float:
    """A daily report repeats much of yesterday's wording, so another date asks for more, and the same title less."""
    if old.date and new.date and old.date != new.date:
        return 0.8
    return least if old.title and old.title == new.title else 0.5


def _phrases(article: Article) -> _Phrases:
    return set(pairwise(["", *re.findall(r"\w+", article.text.casefold())]))


def _shared(first: _Phrases, second: _Phrases) -> float:
    """The share of the shorter text that the other has: an article may grow a great deal and stay the same one."""
    return len(first & second) / max(1, min(len(first), len(second)))

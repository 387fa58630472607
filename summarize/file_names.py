"""How a brief names a file. Briefs are forwarded, so they do not tell where their articles are kept."""

from collections import Counter
from collections.abc import Iterable
from pathlib import PurePath


def short_names(sources: Iterable[str]) -> dict[str, str]:
    """Each file's name, after only as many of its folders as tell it from the others."""
    parts = {source: PurePath(source.lstrip("/")).parts for source in sources}
    endings = Counter(own[start:] for own in parts.values() for start in range(len(own)))

    def shortest(own: tuple[str, ...]) -> str:
        return "/".join(next((own[start:] for start in reversed(range(len(own))) if endings[own[start:]] == 1), own))

    return {source: shortest(own) for source, own in parts.items()}

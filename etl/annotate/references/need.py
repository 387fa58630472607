"""One row of `needs`, and what the rules that make them share."""

from dataclasses import dataclass

from themeflow.etl.language.stems import stems

Cues = frozenset[str]


@dataclass(frozen=True, slots=True)
class Need:
    """A span that depends on what came before it. With the defaults, only its own article can explain it."""

    start: int
    end: int
    kind: str
    cues: Cues = frozenset()
    clear: bool = False
    first: str | None = None
    later: str | None = None


def name_cue(name: str) -> str:
    """The term that shows that a text has given this name: its last two stems."""
    return " ".join(stems(name)[-2:])

"""A finished digest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import overload

from themeflow.summarize.digest.formats import find_format
from themeflow.summarize.digest.story import DigestStory


@dataclass(frozen=True)
class Digest(Sequence[DigestStory]):
    """The stories, the most important first. `waiting` counts the others with new articles, which had no room.

    `covers` has the articles that it deals with, each with whether its story is shown or only retells.
    """

    stories: tuple[DigestStory, ...] = ()
    waiting: int = 0
    covers: Mapping[str, bool] = field(default_factory=dict, repr=False, compare=False)

    @overload
    def __getitem__(self, index: int) -> DigestStory: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[DigestStory]: ...

    def __getitem__(self, index: int | slice) -> DigestStory | Sequence[DigestStory]:
        return self.stories[index]

    def __len__(self) -> int:
        return len(self.stories)

    def render(self, format: str = "text") -> str:
        """The digest as the command line prints it: text, markdown, html or json."""
        return find_format(format)(self.stories, self.waiting)

    def __str__(self) -> str:
        return self.render()

"""What a summarization method is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pkgutil import resolve_name

from themeflow.summarize.collection import Collection
from themeflow.summarize.edits import Edit
from themeflow.types import Budget


@dataclass(frozen=True)
class Request:
    """What the reader asks for."""

    budget: Budget = field(default_factory=Budget)
    verbatim: bool = False


@dataclass(frozen=True)
class Pick:
    """A chosen sentence. The summary shows its stored wording, with `edits` applied."""

    sentence_id: str
    edits: tuple[Edit, ...] = ()
    paragraph: int = 0


Summarizer = Callable[[Collection, Request], Sequence[Pick]]


@dataclass(frozen=True)
class Method:
    """A named summarizer, which returns picks in reading order, within the budget.

    `function` may be a "module:name" path, so that listing methods imports none of them.
    `needs` names the stages whose results it reads.
    """

    name: str
    description: str
    function: Summarizer | str
    needs: tuple[str, ...] = ("parse",)

    def run(self, collection: Collection, request: Request) -> Sequence[Pick]:
        function: Summarizer = resolve_name(self.function) if isinstance(self.function, str) else self.function
        return function(collection, request)

"""What a summarization method is."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import TypedDict, Unpack

from themeflow.errors import ThemeflowError, UsageError
from themeflow.etl.language.edits import Edit
from themeflow.summarize.collection import Collection
from themeflow.types import Budget

# Among the stages that a request needs, and after `ingest --for`: the sentence vectors that a question is matched with.
QUESTIONS = "questions"


class RequestOptions(TypedDict, total=False):
    """The keywords of every `summarize`. They are the command line's options of the same names.

    `report` gathers what the html format shows besides the summary.
    """

    words: int | None
    bytes: int | None
    sentences: int | None
    query: str | None
    since: str | datetime.date | None
    known: str | Sequence[str] | None
    verbatim: bool
    report: bool


@dataclass(frozen=True)
class Request:
    """What the reader asks for. The reader has seen the `known` collections, and the articles from before `since`."""

    budget: Budget = field(default_factory=Budget)
    verbatim: bool = False
    query: str | None = None
    since: datetime.date | None = None
    known: tuple[str, ...] = ()
    report: bool = False
    read: frozenset[str] = frozenset()  # the ids of further sentences that the reader has seen

    @classmethod
    def of(cls, **options: Unpack[RequestOptions]) -> "Request":
        for name in sorted(options.keys() - RequestOptions.__optional_keys__):
            raise TypeError(f"summarize() got an unexpected keyword argument {name!r}")
        query, known = options.get("query"), options.get("known")
        if query is not None and not query.strip():
            raise UsageError("The query is empty.")
        return cls(
            Budget.of(options.get("words"), options.get("bytes"), options.get("sentences")),
            options.get("verbatim", False),
            query,
            _day(options.get("since")),
            (known,) if isinstance(known, str) else tuple(dict.fromkeys(known or ())),
            options.get("report", False),
        )

    @property
    def focus(self) -> tuple[str, ...]:
        """Which of `query`, `since` and `known` are given."""
        return tuple(name for name in ("query", "since", "known") if getattr(self, name))


def _day(value: str | datetime.date | None) -> datetime.date | None:
    try:
        return None if value is None else datetime.datetime.fromisoformat(str(value).strip()).date()
    except ValueError:
        raise UsageError(f"--since needs a date as YYYY-MM-DD, such as 2024-03-15, not {value!r}.") from None


class NothingToSayError(ThemeflowError):
    """A summarizer raises this when nothing is relevant or new. The summary is then empty, with this reason."""


@dataclass(frozen=True)
class Reasons:
    """Why a sentence was chosen, and why it stands where it does, in sentences for the reader of a report."""

    chosen: tuple[str, ...]
    placed: tuple[str, ...]


@dataclass(frozen=True)
class Pick:
    """A chosen sentence. The summary shows its stored wording, with `edits` applied."""

    sentence_id: str
    edits: tuple[Edit, ...] = ()
    paragraph: int = 0
    reasons: Reasons | None = None


Summarizer = Callable[[Collection, Request], Sequence[Pick]]


@dataclass(frozen=True)
class Method:
    """A named summarizer, which returns picks in reading order, within the budget.

    `function` may be a "module:name" path, so that listing methods imports none of them.
    `needs` names the stages whose results it reads, and `takes` those of `query`, `since` and `known` that it honours.
    `asking` is what it needs besides for a question.
    """

    name: str
    description: str
    function: Summarizer | str
    needs: tuple[str, ...] = ("parse",)
    takes: tuple[str, ...] = ()
    asking: tuple[str, ...] = ()

    def stages(self, query: str | None) -> tuple[str, ...]:
        """What must be built for a request with this query."""
        if query is None:
            return self.needs
        from themeflow.etl.language.questions import Question

        return self.needs if Question(query).general else (*self.needs, *self.asking)

    def check(self, request: Request) -> None:
        if refused := " or ".join(f"--{name}" for name in request.focus if name not in self.takes):
            raise UsageError(f"The method {self.name} does not take {refused}. The method themeflow does.")

    def run(self, collection: Collection, request: Request) -> Sequence[Pick]:
        function: Summarizer = resolve_name(self.function) if isinstance(self.function, str) else self.function
        return function(collection, request)

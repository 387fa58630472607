"""Ready-made analyses: the files of `sql/analyses` and `graph/analyses`, and what their headers declare.

A header is the file's opening comment: a line that describes it, any notes, `needs: STAGE, ...`, and for each
parameter `param NAME: TYPE = DEFAULT; Its meaning.`, with the default in JSON.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Self

from themeflow.errors import UsageError

if TYPE_CHECKING:
    import polars as pl

    from themeflow.workspace.session import Session

_PACKAGE = Path(__file__).parents[2]
_PARAMETER = re.compile(r"param (\w+): (text|integer) = (.+?); (.+)")
_LARGEST = 1_000_000_000
# The graph knows an article only by its id. These columns of a Cypher analysis get its name instead.
_ARTICLE_COLUMNS = ("article", "other_article")


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str
    default: str | int
    description: str

    def read(self, value: object) -> str | int:
        """A value of this parameter's type, which may be given as text."""
        if self.type == "text":
            if not isinstance(value, str) or re.search("[\x00\ud800-\udfff]", value):
                raise UsageError(f"The parameter {self.name} takes text, not {value!r}.")
            return value
        if not re.fullmatch("[0-9]{1,10}", str(value)) or not 1 <= int(str(value)) <= _LARGEST:
            raise UsageError(f"The parameter {self.name} takes a whole number from 1 to {_LARGEST:,}, not {value!r}.")
        return int(str(value))


@dataclass(frozen=True)
class Analysis:
    name: str
    language: str  # sql, cypher or python
    description: str
    notes: str
    stages: tuple[str, ...]
    parameters: tuple[Parameter, ...]
    text: str  # the whole file

    @classmethod
    def from_file(cls, path: Path) -> Self:
        text = path.read_text(encoding="utf-8")
        header = [line[3:] for line in takewhile(lambda line: line.startswith(("-- ", "// ")), text.splitlines())]
        description, *notes = takewhile(lambda line: not line.startswith("needs: "), header)
        listed, *declared = header[1 + len(notes) :]
        parameters = []
        for line in declared:
            if not (found := _PARAMETER.fullmatch(line)):
                raise ValueError(f"{path.name} has a header line that declares no parameter: {line}")
            parameters.append(Parameter(found[1], found[2], json.loads(found[3]), found[4]))
        stages = tuple(listed.removeprefix("needs: ").split(", "))
        return cls(path.stem, path.suffix[1:], description, " ".join(notes), stages, tuple(parameters), text)

    def bind(self, given: Mapping[str, object]) -> dict[str, str | int]:
        """A value for every parameter: the given one, or its default."""
        names = [parameter.name for parameter in self.parameters]
        if unknown := given.keys() - names:
            raise UsageError(f"{self.name} has no parameter {min(unknown)!r}. It has: {', '.join(names)}")
        return {p.name: p.read(given[p.name]) if p.name in given else p.default for p in self.parameters}

    def run(self, session: "Session", collection: str, values: Mapping[str, str | int]) -> "pl.DataFrame":
        import polars as pl

        bound = {**values, "collection": collection}
        if self.language == "sql":
            return session.database.query(self.text, bound)
        rows = session.graph.query(self.text, bound)
        names = dict(session.database.run("article_names", collection=collection).iter_rows())
        return rows.with_columns(
            *(pl.col(column).cast(pl.String).replace(names) for column in _ARTICLE_COLUMNS if column in rows),
            *([pl.col("date").cast(pl.String).str.to_date("%Y-%m-%d")] if "date" in rows else []),
        )


class _Timeline(Analysis):
    """The entries of `themeflow timeline` as rows. No query could word them."""

    @classmethod
    def declared(cls) -> Self:
        from themeflow.summarize.events import PER_DAY, TOP
        from themeflow.summarize.summary import TIMELINE_STAGES

        description = "The story's events by the day on which they happened, not the day on which they were reported."
        notes = "The rows are the entries of `themeflow timeline`, chosen from the table `event_days`."
        parameters = (
            Parameter("per_day", "integer", PER_DAY, "The most events for a day."),
            Parameter("top", "integer", TOP, "The most rows."),
        )
        declared = (f"param {p.name}: {p.type} = {p.default}; {p.description}" for p in parameters)
        text = "".join(f"-- {line}\n" for line in (description, notes, *declared))
        return cls("timeline", "python", description, notes, TIMELINE_STAGES, parameters, text)

    def run(self, session: "Session", collection: str, values: Mapping[str, str | int]) -> "pl.DataFrame":
        import polars as pl

        from themeflow.summarize.timeline.result import write_timeline

        names = dict(session.database.run("article_names", collection=collection).iter_rows())
        rows = [
            (e.date, e.text, e.articles, names[e.sentence.document_id], e.sentence.original, e.exact)
            for e in write_timeline(session.collection(collection), int(values["top"]), int(values["per_day"]))
        ]
        columns = {"day": pl.Date, "event": pl.String, "articles": pl.Int32, "article": pl.String}
        return pl.DataFrame(rows, {**columns, "sentence": pl.String, "exact": pl.Boolean}, orient="row")


@cache
def _catalogue() -> dict[str, Analysis]:
    paths = [*sorted(_PACKAGE.glob("sql/analyses/*.sql")), *sorted(_PACKAGE.glob("graph/analyses/*.cypher"))]
    found = sorted(
        [*map(Analysis.from_file, paths), _Timeline.declared()], key=lambda a: (a.language == "cypher", a.name)
    )
    return {analysis.name: analysis for analysis in found}


def analyses() -> list[Analysis]:
    """The ready-made analyses: those of the tables, then those of the graph."""
    return list(_catalogue().values())


def find_analysis(name: str) -> Analysis:
    if name not in _catalogue():
        raise UsageError(f"There is no analysis {name!r}. There are: {', '.join(sorted(_catalogue()))}")
    return _catalogue()[name]

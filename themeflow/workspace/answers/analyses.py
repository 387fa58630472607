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
    language: str  # sql or cypher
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


@cache
def _catalogue() -> dict[str, Analysis]:
    paths = [*sorted(_PACKAGE.glob("sql/analyses/*.sql")), *sorted(_PACKAGE.glob("graph/analyses/*.cypher"))]
    return {path.stem: Analysis.from_file(path) for path in paths}


def analyses() -> list[Analysis]:
    """The ready-made analyses: those in SQL, then those in Cypher."""
    return list(_catalogue().values())


def find_analysis(name: str) -> Analysis:
    if name not in _catalogue():
        raise UsageError(f"There is no analysis {name!r}. There are: {', '.join(sorted(_catalogue()))}")
    return _catalogue()[name]

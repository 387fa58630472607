"""Where a query's result goes, and in which format."""

import io
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from themeflow.cli.inputs import Inputs
from themeflow.cli.options import ExportFormat, TableFormat
from themeflow.cli.output import cell_text, emit, emit_frame
from themeflow.errors import UsageError
from themeflow.progress import printable

if TYPE_CHECKING:
    import networkx as nx
    import polars as pl

_PLANS = ("explain_value", "explain result")  # drawings, which need their lines
_SUFFIXES = {f".{format}": format for format in ExportFormat} | {".txt": ExportFormat.TABLE, "": ExportFormat.TABLE}


@dataclass(frozen=True)
class Export:
    format: ExportFormat
    file: Path | None

    @classmethod
    def of(cls, format: ExportFormat | None, file: Path | None, inputs: Inputs, *, graph: bool = False) -> Self:
        """Settle `--format` and `-o` before the query runs. `graph` says that the result can hold nodes and edges."""
        inputs.check(file)
        format = format or _SUFFIXES.get(file.suffix.lower() if file else "")
        if format is None:
            raise UsageError(f"The name {file} does not tell the format: add --format {'|'.join(ExportFormat)}.")
        if format == ExportFormat.GRAPHML and not graph:
            raise UsageError("GraphML holds nodes and edges, which only a Cypher query returns.")
        if format == ExportFormat.PARQUET and file is None and sys.stdout.isatty():
            raise UsageError("Parquet is not text: name a file with -o.")
        return cls(format, file)

    def rows(self, frame: "pl.DataFrame") -> None:
        if self.format == ExportFormat.PARQUET:
            emit(_parquet(frame), self.file)
        elif self.format == ExportFormat.TABLE and frame.width and frame.columns[-1] in _PLANS:
            emit(printable("".join(f"{plan}\n" for plan in frame[:, -1])), self.file)
        else:
            emit_frame(frame, TableFormat(self.format), self.file)

    def graph(self, network: "nx.MultiDiGraph") -> None:
        from themeflow.graph.network import graphml

        emit(graphml(network), self.file)


def _parquet(frame: "pl.DataFrame") -> bytes:
    """A column that Parquet has no type for is written as text, as it is in CSV."""
    import polars as pl

    texts = [
        pl.Series(column.name, [None if value is None else cell_text(value) for value in column.to_list()], pl.String)
        for column in frame
        if not _storable(column.dtype)
    ]
    data = io.BytesIO()
    frame.with_columns(texts).write_parquet(data)
    return data.getvalue()


def _storable(kind: Any) -> bool:
    import polars as pl

    if isinstance(kind, pl.Struct):
        return bool(kind.fields) and all(_storable(field.dtype) for field in kind.fields)
    return _storable(kind.inner) if isinstance(kind, pl.List | pl.Array) else bool(kind != pl.Object)

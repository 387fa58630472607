"""The one path by which SQL reaches DuckDB."""

import re
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from importlib import import_module
from itertools import accumulate
from pathlib import Path
from typing import Any

import duckdb
import polars as pl

from themeflow.errors import MissingParameterError, QueryError, ThemeflowError, UsageError
from themeflow.sql import statement, table_schemas
from themeflow.store.reading import require_reading

FILE_NAME = "themeflow.duckdb"

# Users bring their own clients, so the file stays in a format that DuckDB 1.2 and later can open.
_WRITER: dict[str, Any] = {"storage_compatibility_version": "v1.2.0"}
# Each checkpoint compresses the end of every table again, so they are rare. DuckDB's own limit is most of the memory.
_WRITER |= {"checkpoint_threshold": "128MB", "memory_limit": "1GB"}
# A read-only connection alone would still let COPY TO, EXPORT and INSTALL write files.
_READER: dict[str, Any] = {
    "enable_external_access": False,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "lock_configuration": True,
}


@contextmanager
def _reported(context: str, kind: type[ThemeflowError] = ThemeflowError) -> Iterator[None]:
    try:
        yield
    except (duckdb.Error, pl.exceptions.ComputeError) as error:
        raise kind(f"{context}: {error}".rstrip()) from error


def _holder(refusal: str) -> str | None:
    """The DuckDB client that has the file open, if that is why we cannot. It knows nothing of the workspace's lock."""
    if other := re.search(r"Conflicting lock is held in (.*?PID \d+\)?)", refusal):
        return other[1]
    return "another connection in this program" if "different configuration" in refusal else None


def _frame(result: duckdb.DuckDBPyRelation | None) -> pl.DataFrame:
    """A statement's rows. Polars has no calendar intervals or unions, so those come as text."""
    if result is None:
        return pl.DataFrame()
    foreign = [bool(re.search(r"\b(INTERVAL|UNION)\b", str(kind))) for kind in result.types]
    if any(foreign):
        columns = ((duckdb.SQLExpression(f"#{place}"), name) for place, name in enumerate(result.columns, 1))
        result = result.select(
            *((c.cast("VARCHAR") if cast else c).alias(name) for (c, name), cast in zip(columns, foreign, strict=True))
        )
    frame: pl.DataFrame = result.pl()
    return frame


def _bind(part: duckdb.Statement, parameters: Mapping[str, object]) -> dict[str, object]:
    """Exactly the parameters in use, as DuckDB refuses any other. It ignores their names' case."""
    offered = {name.lower(): value for name, value in parameters.items()}
    used = {name.lower() for name in part.named_parameters}
    if missing := used - offered.keys():
        raise MissingParameterError(min(missing))
    return {name: offered[name] for name in used}


class Database:
    """An open `themeflow.duckdb`."""

    def __init__(self, path: Path, *, write: bool) -> None:
        self.path = path
        self.write = write
        self._open()

    def _open(self) -> None:
        path, write = self.path, self.write
        with _reported(f"Cannot open {path}"), ThreadPoolExecutor(1) as opener:
            opening = opener.submit(duckdb.connect, path, read_only=not write, config=_WRITER if write else _READER)
            import_module("numpy")  # nearly every command needs it, and it loads while DuckDB opens
            try:
                self._connection = opening.result()
            except duckdb.Error as error:
                if holder := _holder(str(error)):
                    raise ThemeflowError(f"{path} is held by {holder}. Close it there, and run this again.") from error
                raise

    def reopen(self) -> None:
        self.close()
        self._open()

    def close(self) -> None:
        with _reported("Cannot close the database"):
            self._connection.close()

    def run(self, name: str, incoming: pl.DataFrame | None = None, /, **parameters: object) -> pl.DataFrame:
        """Run `sql/queries/<name>.sql`, which may read a frame as the table `incoming`."""
        return self._own(statement(name), parameters, incoming, f"Query {name} failed")

    def run_on(
        self, table: str, name: str, incoming: pl.DataFrame | None = None, /, column: str = "", **parameters: object
    ) -> pl.DataFrame:
        """Run a query that serves many tables. Names cannot be bound, so only declared ones are filled in."""
        if column not in (*table_schemas()[table], ""):
            raise KeyError(column)
        text = statement(name).format(table=table, column=f'"{column}"')
        return self._own(text, parameters, incoming, f"Query {name} on {table} failed")

    def _own(
        self, text: str, parameters: dict[str, object], incoming: pl.DataFrame | None, context: str
    ) -> pl.DataFrame:
        """Our own queries have plain columns, which Polars reads without pyarrow. That spares a reader its import."""
        if self.write or incoming is not None:
            return self.execute(text, parameters, incoming, context)
        with _reported(context):
            return pl.DataFrame(self._connection.sql(text, params=parameters))

    def rows(self, table: str, column: str, values: Sequence[str]) -> pl.DataFrame:
        return self.run_on(table, "store/rows", column=column, values=list(values))

    def delete(self, table: str, column: str, values: Sequence[str]) -> None:
        if values:
            self.run_on(table, "store/delete", column=column, values=list(values))

    def insert(self, table: str, frame: pl.DataFrame) -> None:
        if not frame.is_empty():
            self.run_on(table, "store/insert", frame)

    def query(self, text: str, parameters: Mapping[str, object] | None = None) -> pl.DataFrame:
        """Run a user's SQL. Several statements take effect together or not at all, and the last gives the rows."""
        if re.search("[\x00\ud800-\udfff]", text):
            raise UsageError("The query holds bytes that are not text.")
        with _reported("SQL error", QueryError):
            statements = self._connection.extract_statements(text)
            if not statements:
                raise UsageError("The query is empty.")
            if not self.write:
                for part in statements:
                    require_reading(self._connection, part)
            # Blank lines stand for the statements before, so that an error names the line of the whole text.
            lines = accumulate((part.query.count("\n") for part in statements), initial=0)
            bound = [
                ("\n" * before + part.query, _bind(part, parameters or {}))
                for part, before in zip(statements, lines, strict=False)
            ]
            own = any(part.type == duckdb.StatementType.TRANSACTION for part in statements)
            with self.transaction() if self.write and len(statements) > 1 and not own else nullcontext():
                return [self._answer(query, values) for query, values in bound][-1]

    def _answer(self, text: str, parameters: dict[str, object]) -> pl.DataFrame:
        try:
            return _frame(self._connection.sql(text, params=parameters))
        except (duckdb.BinderException, duckdb.CatalogException):
            if not self.write:  # `sql` leaves the place out of these errors, and `execute` gives it
                self._connection.execute(text, parameters)
            raise

    def execute(
        self,
        text: str,
        parameters: Mapping[str, object] | None = None,
        incoming: pl.DataFrame | None = None,
        context: str = "The database failed",
    ) -> pl.DataFrame:
        with _reported(context):
            if incoming is not None:
                self._connection.register("incoming", incoming.to_arrow())
            return _frame(self._connection.sql(text, params=dict(parameters or {})))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with _reported("Cannot write to the database"):
            self._connection.begin()
            try:
                yield
            except BaseException:
                with suppress(duckdb.Error):  # the first error is the one to report
                    self._connection.rollback()
                raise
            self._connection.commit()

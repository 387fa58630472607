"""The one path by which SQL reaches DuckDB."""

import re
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from importlib import import_module
from itertools import accumulate
from pathlib import Path
from typing import Any

import duckdb
import polars as pl

from themeflow.errors import MissingParameterError, QueryError, ThemeflowError, UsageError
from themeflow.sql import statement, table_schemas
from themeflow.store.frames import to_frame
from themeflow.store.paths import plain_path
from themeflow.store.reading import require_reading

FILE_NAME = "themeflow.duckdb"

# Users bring their own clients, so the file stays in a format that DuckDB 1.2 and later can open.
_WRITER: dict[str, Any] = {"storage_compatibility_version": "v1.2.0"}
# Each checkpoint compresses the end of every table again, so they are rare. DuckDB's own limit is most of the memory.
_WRITER |= {"checkpoint_threshold": "128MB", "memory_limit": "512MB"}
# A read-only connection alone would still let COPY TO, EXPORT and INSTALL write files.
_READER: dict[str, Any] = {
    "enable_external_access": False,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "lock_configuration": True,
}
_HEADER_BYTES = 3 * 4096
_DAMAGE = re.compile(
    r"Could not read enough bytes|not a valid DuckDB database|(?P<any>Corrupt database file: computed checksum)"
)


class DamagedError(ThemeflowError):
    """The database's file was cut short or overwritten."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is damaged. Restore the workspace from a backup, or move it aside and ingest the articles again."
        )


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _holder(refusal: str) -> str | None:
    """The DuckDB client that has the file open, if that is why we cannot. It knows nothing of the workspace's lock."""
    if other := re.search(r"Conflicting lock is held in (.*?PID \d+\)?)", refusal):
        return other[1]
    return "another connection in this program" if "different configuration" in refusal else None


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
        with ExitStack() as resources, self._reported(f"Cannot open {self.path}"):
            self._name = resources.enter_context(plain_path(self.path))
            with ThreadPoolExecutor(1) as opener:
                config = _WRITER if self.write else _READER
                opening = opener.submit(duckdb.connect, self._name, read_only=not self.write, config=config)
                import_module("numpy")  # nearly every command needs it, and it loads while DuckDB opens
            try:
                self._connection = resources.enter_context(opening.result())
            except duckdb.Error as error:
                if holder := _holder(str(error)):
                    message = f"{self.path} is held by {holder}. Close it there, and run this again."
                    raise ThemeflowError(message) from error
                raise
            if not self.write:  # a writer comes after a reader
                self._require_whole()
            self._resources = resources.pop_all()

    def _require_whole(self) -> None:
        """DuckDB misses a lost end until it reads there. It trims free blocks itself, so length alone is no proof."""
        block, blocks = self.run("store/size").row(0)
        present = (self.path.stat().st_size - _HEADER_BYTES) // block
        if present < blocks:
            for names in self.run("store/tables").select("schema", "name").iter_rows():
                if self.run("store/last_block", table=".".join(map(quoted, names))).item() >= present:
                    raise DamagedError(self.path)

    @contextmanager
    def _reported(self, context: str, kind: type[ThemeflowError] = ThemeflowError) -> Iterator[None]:
        try:
            yield
        except (duckdb.Error, pl.exceptions.ComputeError) as error:
            found = _DAMAGE.search(str(error))
            if found and (found["any"] or f'"{self._name}"' in str(error)):  # a user may attach other files
                raise DamagedError(self.path) from error
            raise kind(f"{context}: {error}".rstrip()) from error

    def reopen(self) -> None:
        self.close()
        self._open()

    def free_memory(self) -> None:
        """Give back what DuckDB has cached, ahead of long work that needs no database."""
        self.execute("CHECKPOINT", context="Cannot write to the database")
        with suppress(ThemeflowError):  # it has still let go of all that it could
            self.execute("SET memory_limit = '16MB'")
        self.execute("SET memory_limit = $limit", {"limit": _WRITER["memory_limit"]})

    def close(self) -> None:
        with self._reported("Cannot close the database"):
            self._resources.close()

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
        with self._reported(context):
            return pl.DataFrame(self._connection.sql(text, params=parameters))

    def rows(self, table: str, column: str, values: Sequence[str]) -> pl.DataFrame:
        return self.run_on(table, "store/rows", column=column, values=list(values))

    def delete(self, table: str, column: str, values: Sequence[str]) -> None:
        if values:
            self.run_on(table, "store/delete", column=column, values=list(values))

    def insert(self, table: str, frame: pl.DataFrame) -> None:
        if not frame.is_empty():
            text = statement("store/insert").format(table=quoted(table))
            with self._reported(f"Query store/insert on {table} failed"):  # with no result, it takes a third less
                self._connection.register("incoming", frame.to_arrow()).execute(text)

    def query(self, text: str, parameters: Mapping[str, object] | None = None) -> pl.DataFrame:
        """Run a user's SQL. Several statements take effect together or not at all, and the last gives the rows."""
        if re.search("[\x00\ud800-\udfff]", text):
            raise UsageError("The query holds bytes that are not text.")
        with self._reported("SQL error", QueryError):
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
                return [self._stoppable(query, values) for query, values in bound][-1]

    def _stoppable(self, text: str, parameters: dict[str, object]) -> pl.DataFrame:
        """DuckDB may not heed Ctrl-C before a query ends. So it runs in another thread, and this one interrupts it."""
        with ThreadPoolExecutor(1) as other:
            running = other.submit(self._answer, text, parameters)
            try:
                return running.result()
            finally:
                while not running.done():
                    self._connection.interrupt()
                    wait([running], 0.05)

    def _answer(self, text: str, parameters: dict[str, object]) -> pl.DataFrame:
        try:
            return to_frame(self._connection.sql(text, params=parameters))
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
        with self._reported(context):
            if incoming is not None:
                self._connection.register("incoming", incoming.to_arrow())
            return to_frame(self._connection.sql(text, params=dict(parameters or {})))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._reported("Cannot write to the database"):
            self._connection.begin()
            try:
                yield
            except BaseException:
                with suppress(duckdb.Error):  # the first error is the one to report
                    self._connection.rollback()
                raise
            self._connection.commit()

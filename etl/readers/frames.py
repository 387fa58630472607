"""Parquet files, and the Polars or pandas frames of a program."""

import io
from collections.abc import Iterable, Sequence
from typing import Any, Protocol, TypeGuard

from themeflow.errors import UnusableFileError
from themeflow.etl.readers.columns import Row, Table
from themeflow.etl.readers.limits import MAX_UNPACKED_BYTES, check_size
from themeflow.etl.readers.reader import Content, Reader
from themeflow.etl.readers.records import flatten
from themeflow.etl.readers.rows import read_table
from themeflow.types import Article

_TOO_LARGE = "too large when unpacked"
_BYTES_A_VALUE = 16
_BATCH_ROWS = 1024


class Frame(Protocol):
    """A Polars or pandas DataFrame, or a LazyFrame."""

    @property
    def columns(self) -> Any: ...


def is_frame(source: object) -> TypeGuard[Frame]:
    """Asks the class, since a LazyFrame works out its columns when asked for them."""
    return hasattr(type(source), "columns")


def frame_table(frame: Any) -> Table:
    if hasattr(type(frame), "itertuples"):
        if any(name is not None and name not in frame.columns for name in frame.index.names):
            frame = frame.reset_index(allow_duplicates=True)
        plain = frame.astype(object).where(frame.notna(), None)
        return _table(list(map(str, frame.columns)), plain.itertuples(index=False, name=None))
    collected = frame.lazy().collect()
    return _table(collected.columns, collected.iter_rows())


def _table(names: Sequence[str], tuples: Iterable[Sequence[Any]]) -> Table:
    places: dict[tuple[int, str], int] = {}
    rows = []
    for number, values in enumerate(tuples, 1):
        cells = {}
        for column, (name, value) in enumerate(zip(names, values, strict=True)):
            # pandas holds lists as NumPy arrays.
            for field, cell in flatten({name: value.tolist() if getattr(value, "ndim", 0) else value}):
                cells[places.setdefault((column, field), len(places))] = cell
        rows.append(Row(number, cells))
    return Table([field for _, field in places] or names, rows)


def read(content: Content) -> list[Article]:
    import polars as pl
    import pyarrow as pa

    try:
        table = frame_table(pl.from_arrow(_unpack(content.data)))
    except (pa.ArrowException, pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError, ValueError) as error:
        raise UnusableFileError("a corrupt or encrypted Parquet file") from error
    return read_table(table, content)


def _unpack(data: bytes) -> Any:
    """The sizes that a file states leave out repeated values, so what it unpacks to is counted too."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    file = pq.ParquetFile(io.BytesIO(data))
    groups = [file.metadata.row_group(i) for i in range(file.metadata.num_row_groups)]
    chunks = [group.column(i) for group in groups for i in range(group.num_columns)]
    sizes = [max(chunk.total_uncompressed_size, chunk.num_values * _BYTES_A_VALUE) for chunk in chunks]
    check_size(sum(sizes), MAX_UNPACKED_BYTES, _TOO_LARGE)
    batches, size = [], 0
    for batch in file.iter_batches(min(_BATCH_ROWS, MAX_UNPACKED_BYTES // max([1, *sizes])), use_threads=False):
        size += batch.nbytes
        check_size(size, MAX_UNPACKED_BYTES, _TOO_LARGE)
        batches.append(batch)
    return pa.Table.from_batches(batches, file.schema_arrow)


def accepts(content: Content) -> bool:
    return content.name.lower().endswith(".parquet") or content.data.startswith((b"PAR1\x15", b"PARE\x15"))


READER = Reader("parquet", accepts=accepts, read=read)

"""Parquet files, and the Polars or pandas frames of a program."""

import io
from collections.abc import Iterator
from typing import Any

from themeflow.errors import UnusableFileError
from themeflow.etl.readers.columns import distinct
from themeflow.etl.readers.limits import MAX_UNPACKED_BYTES, check_size
from themeflow.etl.readers.reader import Content
from themeflow.etl.readers.records import record_rows
from themeflow.etl.readers.rows import read_table
from themeflow.types import Article


def frame_records(frame: Any) -> Iterator[dict[str, object]]:
    if not hasattr(type(frame), "itertuples"):
        yield from frame.lazy().collect().iter_rows(named=True)
        return
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    names = distinct(list(map(str, frame.columns)))
    for row in frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None):
        # pandas holds lists as NumPy arrays.
        yield dict(zip(names, (cell.tolist() if getattr(cell, "ndim", 0) else cell for cell in row), strict=True))


def read(content: Content) -> list[Article]:
    """The sizes that a file states leave out repeated values, so what it unpacks to is counted too."""
    import polars as pl
    import pyarrow.parquet as pq

    file = pq.ParquetFile(io.BytesIO(content.data))
    groups = map(file.metadata.row_group, range(file.metadata.num_row_groups))
    chunks = [group.column(i) for group in groups for i in range(group.num_columns)]
    sizes = [max(chunk.total_uncompressed_size, chunk.num_values * 16) for chunk in chunks]
    check_size(sum(sizes), MAX_UNPACKED_BYTES, "too large when unpacked")
    records: list[object] = []
    size = 0
    for batch in file.iter_batches(min(1024, MAX_UNPACKED_BYTES // max([1, *sizes])), use_threads=False):
        check_size(size := size + batch.nbytes, MAX_UNPACKED_BYTES, "too large when unpacked")
        try:
            records += frame_records(pl.from_arrow(batch))
        except pl.exceptions.PanicException as error:  # which is no Exception
            raise UnusableFileError("corrupt Parquet") from error
    return read_table(record_rows(records, content.columns), content)

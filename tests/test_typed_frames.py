"""Frames built a column at a time are those that Polars builds from rows."""

import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st

from themeflow.sql import typed_frame

SCHEMA = pl.Schema({"text": pl.String(), "words": pl.List(pl.String), "weight": pl.Float64()})
ROW = st.tuples(st.none() | st.text(), st.none() | st.lists(st.text()), st.none() | st.integers(0, 9) | st.floats(0, 1))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(ROW, max_size=4))
def test_any_text_and_any_gap_survives(rows):
    frame = typed_frame(SCHEMA, rows)
    assert frame.schema == SCHEMA
    assert frame.rows() == rows

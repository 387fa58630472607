"""The discourse stage: the edges between a collection's sentences, and what each needs of the one before it."""

from itertools import chain, compress

import numpy as np
import polars as pl

from themeflow.etl.stage import Frames, Inputs
from themeflow.graph.discourse.bounds import BOUNDS, Bounds, Scope
from themeflow.graph.discourse.indicators import INDICATORS, Linker
from themeflow.graph.discourse.profiles import build_profiles
from themeflow.graph.discourse.redundancy import find_redundancy
from themeflow.graph.schema import frame_schema, graph_frame


def discourse(inputs: Inputs, bounds: Bounds = BOUNDS) -> Frames:
    profiles = build_profiles(inputs)
    scope = Scope(profiles, bounds)
    redundancy = find_redundancy(inputs, scope)
    linker = Linker(scope, redundancy)
    ids = [profile.sentence.id for profile in profiles]
    return {
        "Sentence": pl.DataFrame(
            {"id": ids, "needs": list(map(sorted, linker.needs))}, {"id": pl.String, "needs": pl.List(pl.String)}
        ),
        "DISCOURSE": _edges(linker, pl.Series(ids, dtype=pl.String)),
        "SAME_TUPLE": graph_frame(
            "SAME_TUPLE",
            ((ids[a], ids[b]) for a, others in enumerate(redundancy.repeats) for b in sorted(others) if a < b),
        ),
    }


def _edges(linker: Linker, ids: pl.Series) -> pl.DataFrame:
    """One edge for each linked pair, by source and target. A pair is one number, and its indicators are bits."""
    size, names = len(ids), sorted(INDICATORS)
    by_indicator = [
        np.fromiter(chain.from_iterable(sources), np.int64) * size + np.arange(size).repeat(list(map(len, sources)))
        for sources in map(linker.sources.__getitem__, names)
    ]
    pairs, edge = np.unique(np.concatenate(by_indicator), return_inverse=True)
    bits = np.bincount(edge, 2 ** np.arange(len(names)).repeat(list(map(len, by_indicator)))).astype(np.int64)
    subsets = [list(compress(names, (n >> bit & 1 for bit in range(len(names))))) for n in range(2 ** len(names))]
    indicators = pl.Series(list(map(", ".join, subsets))).gather(bits)
    # The first is empty, for the many edges that fulfil nothing.
    fulfilled = pl.Series(["", *(", ".join(sorted(needs)) for needs in linker.fulfils.values())])
    which = np.zeros(len(pairs), np.int64)
    which[pairs.searchsorted([s * size + t for s, t in linker.fulfils])] = np.arange(1, len(fulfilled))
    ends = ids.gather(pairs // size), ids.gather(pairs % size)
    columns = (*ends, np.bitwise_count(bits), indicators, fulfilled.gather(which))
    schema = frame_schema("DISCOURSE")
    return pl.DataFrame(dict(zip(schema, columns, strict=True))).cast(schema)

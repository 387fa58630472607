"""A large collection's frames, kept compressed, so that memory holds only those that the running stage reads."""

import ctypes
import gc
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from io import BytesIO

import polars as pl

from themeflow.etl.language.syntax import Document
from themeflow.etl.stage import Frames, Inputs

_CACHE = type(cache(int))


class Shelf(Mapping[str, pl.DataFrame]):
    """Each read unpacks its frame anew. Pickling does not unpack."""

    def __init__(self, frames: Frames | None = None) -> None:
        self._parts: dict[str, list[bytes]] = {}
        self.height = 0
        self.extend(frames or {})

    def extend(self, frames: Frames) -> None:
        """Add rows at the end of their tables."""
        for table, frame in frames.items():
            frame.write_ipc(packed := BytesIO(), compression="zstd")
            self._parts.setdefault(table, []).append(packed.getvalue())
            self.height += frame.height

    def __or__(self, other: "Shelf") -> "Shelf":
        both = Shelf()
        both._parts = self._parts | other._parts
        return both

    def parts(self, table: str, columns: Sequence[str] = ()) -> Iterator[pl.DataFrame]:
        return (pl.read_ipc(part, columns=list(columns) or None) for part in self._parts[table])

    def read(self, table: str, columns: Sequence[str] = ()) -> pl.DataFrame:
        return pl.concat(self.parts(table, columns), rechunk=False)

    def __getitem__(self, table: str) -> pl.DataFrame:
        return self.read(table)

    def __contains__(self, table: object) -> bool:
        return table in self._parts

    def __iter__(self) -> Iterator[str]:
        return iter(self._parts)

    def __len__(self) -> int:
        return len(self._parts)


@dataclass
class ShelvedInputs(Inputs):
    """`frames` are those that the running stage has taken from the shelf."""

    shelf: Shelf = field(default_factory=Shelf)

    def __getitem__(self, table: str) -> pl.DataFrame:
        if table not in self.frames:
            self.frames[table] = self.shelf[table]
        return self.frames[table]

    def __contains__(self, table: str) -> bool:
        return table in self.shelf

    def select(self, table: str, *columns: str) -> pl.DataFrame:
        return self.shelf.read(table, columns).select(columns)

    def in_parts(self, table: str) -> Iterator[pl.DataFrame]:
        return self.shelf.parts(table)

    @cached_property
    def documents(self) -> list[Document]:
        """The trees are the largest thing of all, so what earlier stages have shared makes room for them."""
        self._shared.clear()
        return_free_memory()
        documents = super().documents
        gc.freeze()  # until the task ends, so that no search for garbage goes through them
        return documents

    def add(self, frames: Frames) -> Shelf:
        self.frames.clear()
        _empty_caches()  # first, since packing takes memory too
        made = Shelf(frames)
        self.shelf |= made
        return made


def _empty_caches() -> None:
    """Python returns memory only in whole megabytes, and the entries of the bounded caches lie in nearly all."""
    modules = [module for name, module in sys.modules.copy().items() if name.startswith("themeflow.")]
    for found in (each for module in modules for each in vars(module).copy().values()):
        if isinstance(found, _CACHE) and found.cache_info().maxsize:
            found.cache_clear()
    gc.collect()  # which also empties the lists of spare tuples


def return_free_memory() -> None:
    """The GNU C library keeps what was freed, where the allocators of Polars and Python cannot use it."""
    with suppress(AttributeError, OSError):
        ctypes.CDLL(None).malloc_trim(0)

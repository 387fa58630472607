"""Folders of raw articles, drawn from whole topics in a seeded order."""

import random
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from benchmarks.bench import Bench
from themeflow.errors import UnusableFileError
from themeflow.etl.readers import find_files, read_file


def sample_articles(bench: Bench, count: int, folder: Path) -> Path:
    """So many files of DUC 2004, TAC 2009 and TAC 2010."""
    return _copied(islice(_files(bench, ("duc2004", "tac2009", "tac2010")), count), folder)


def sample_bytes(bench: Bench, size: int, folder: Path) -> Path:
    """Files of DUC 2003, 2006 and 2007, TAC and Multi-News whose articles have so many bytes of clean text."""
    chosen = []
    groups = (("tac2009", "duc2003", "duc2006"), ("tac2010", "duc2007-update"), ("multinews",))
    for file in (file for corpora in groups for file in _files(bench, corpora)):
        with suppress(UnusableFileError):
            size -= sum(len(article.text.encode()) for article in read_file(file))
            chosen.append(file)
        if size <= 0:
            break
    return _copied(chosen, folder)


def _files(bench: Bench, corpora: Iterable[str]) -> Iterator[Path]:
    topics = sorted(topic for corpus in corpora for topic in (bench.data / corpus / "docs").iterdir())
    random.Random(0).shuffle(topics)
    return (file for topic in topics for file in find_files(topic))


def _copied(files: Iterable[Path], folder: Path) -> Path:
    folder.mkdir()
    for number, file in enumerate(files):
        shutil.copyfile(file, folder / f"{number}-{file.name}")
    return folder

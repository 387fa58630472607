"""What a command reads, so that its results never take the place of any of it."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Self

from themeflow.cli.files import check_target, is_stream, real
from themeflow.errors import ThemeflowError, UsageError

_CORPUS_PARTS = ("docs", "models", "peers", "topics.sgml")
_SUMMARIES = "[!.]*.[tT][xX][tT]"
_SPELT_BYTE = re.compile(r"\\u(dc[89a-f][0-9a-f])")  # what `storable` makes of a name that is not Unicode


def _identity(file: Path | int) -> tuple[int, int] | None:
    """The same for every name of a file, links of both kinds included."""
    try:
        found = os.fstat(file) if isinstance(file, int) else file.stat()
    except (OSError, ValueError):
        return None
    return found.st_dev, found.st_ino


class Inputs:
    """The `paths` given, the files under them, and the sources of a workspace. They are listed only if need be."""

    def __init__(
        self, paths: Iterable[Path] | None = None, workspace: Path | None = None, systems: Iterable[Path] = ()
    ) -> None:
        """Of `systems`, which are folders of summaries, only the .txt files are read."""
        self._systems = set(map(real, systems))
        self._paths = list(paths or ())
        self._workspace = workspace

    @classmethod
    def of_corpus(cls, corpus: Path, systems: Iterable[Path] = (), workspace: Path | None = None) -> Self:
        """Of a corpus's folder, only the parts that are read: results may lie beside them."""
        return cls([corpus / part for part in _CORPUS_PARTS] if corpus.is_dir() else [corpus], workspace, systems)

    def check(self, file: Path | None) -> None:
        """Refuse an `-o` that is an input, or that cannot be written."""
        if file is not None:
            check_target(file)
            self.protect(file)

    def protect(self, file: Path) -> None:
        if role := self.role(file):
            raise UsageError(f"{file} is {role}, and would be overwritten. Write somewhere else.")

    def keep_out(self, file: Path) -> None:
        """Also refuse a new file that the same command would read the next time. Its folder may be yet to be made."""
        if file.parent.exists():
            check_target(file)
        self.protect(file)
        target = real(file)
        if self._would_find(file) or (
            target.parent in self._systems and target.match(_SUMMARIES) and not is_stream(file)
        ):
            raise UsageError(f"{file} would be read as input the next time. Write somewhere else.")

    def role(self, file: Path) -> str | None:
        """What kind of input the file is, if any. A brief that the readers skip is none, wherever it lies."""
        identity = _identity(real(file))
        role = self._roles.get(identity) if identity and not is_stream(file) else None
        return None if role is None or _is_own_output(real(file)) else role

    def surround(self, file: Path) -> bool:
        """Whether the file lies among articles. A workspace knows its files, but not the folders that were named."""
        if is_stream(file):
            return False
        folders = {real(folder) for folder in {source.parent for source in self._sources}}
        if folders and (shared := Path(os.path.commonpath(folders))) != shared.parent:
            folders.add(shared)
        return not folders.isdisjoint(real(file).parents) or self._would_find(file)

    def _would_find(self, file: Path) -> bool:
        if not self._folders or is_stream(file):
            return False
        from themeflow.etl.readers import would_find

        target = real(file)
        return any(would_find(folder, target) for folder in self._folders.intersection(target.parents))

    @cached_property
    def _folders(self) -> set[Path]:
        """Those given, and those that links in them lead to."""
        inner = {file.parent for file in set(self._given) - set(self._paths)}
        return {real(path) for path in {*self._paths, *inner} if path.is_dir()}

    @cached_property
    def _roles(self) -> dict[tuple[int, int] | None, str]:
        roles = dict.fromkeys(map(_identity, self._sources), f"a source of the workspace {self._workspace}")
        given = [0 if str(file) == "-" else file for file in self._given]
        given += [file for system in self._systems for file in system.glob(_SUMMARIES)]
        return roles | dict.fromkeys(map(_identity, given), "an input of this command")

    @cached_property
    def _given(self) -> list[Path]:
        return [file for path in self._paths for file in _files(path)]

    @cached_property
    def _sources(self) -> list[Path]:
        if self._workspace is None:
            return []
        from themeflow.workspace.contents import source_files

        stored = source_files(self._workspace)
        unspelt = {_SPELT_BYTE.sub(lambda match: chr(int(match[1], 16)), source) for source in stored}
        return [Path(source) for source in stored | unspelt]


def _is_own_output(file: Path) -> bool:
    from themeflow.etl.readers import own_output
    from themeflow.etl.readers.limits import MAX_FILE_BYTES
    from themeflow.etl.readers.reader import Content

    with suppress(OSError, ThemeflowError):
        if file.stat().st_size <= MAX_FILE_BYTES:
            return bool(own_output.READER.accepts(Content(str(file), file.read_bytes())))
    return False


def _files(path: Path) -> Iterator[Path]:
    if str(path) == "-" or not path.is_dir():
        yield path
        return
    from themeflow.etl.readers import find_files

    with suppress(ThemeflowError):  # reading it will fail too, with the reason
        yield from find_files(path)

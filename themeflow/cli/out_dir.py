"""`summarize --out-dir`: a file for each collection, and none for a collection that has no brief any more."""

from collections.abc import Collection, Iterable, Mapping
from functools import partial
from pathlib import Path

from themeflow.cli.briefs import Briefs, open_briefs
from themeflow.cli.inputs import Inputs
from themeflow.cli.output import encode, file_name
from themeflow.errors import ThemeflowError, UsageError
from themeflow.progress import notice
from themeflow.summarize.output.formats import Format, render_index, render_report
from themeflow.summarize.summary import Summary
from themeflow.workspace.contents import read_contents
from themeflow.written import Written, digest

_INDEX = "index.html"
# Every release's index has these, and the first kept no record.
_INDEX_SIGNS = (b"<title>Summaries</title>", b"<footer>Made by themeflow.</footer>")


class OutDir:
    def __init__(self, folder: Path, workspace: Path, format: Format, *, index: bool) -> None:
        self._folder, self._format, self._index = folder, format, index
        self._inputs = Inputs(workspace=workspace)
        self._contents = read_contents(workspace)

    def prepare(self, collection: str | None) -> None:
        """Before the work: refuse to overwrite what is not ours, then clear away the briefs of removed collections."""
        self._check(self._contents.collections if collection is None else [collection])
        if self._folder.is_dir():
            with open_briefs(self._folder) as briefs:
                self._clear(briefs, failed=())
        elif self._folder.exists():
            raise UsageError(f"{self._folder} is a file, and --out-dir needs a folder.")

    def write(self, summaries: Mapping[str, Summary | ThemeflowError]) -> None:
        """Write all that can be written. Only then is a failure raised."""
        self._check(summaries)  # the work took time
        self._folder.mkdir(parents=True, exist_ok=True)
        files = {name: self._file(name) for name in summaries}
        good = {name: own for name, own in summaries.items() if isinstance(own, Summary)}
        failures = {name: own for name, own in summaries.items() if isinstance(own, ThemeflowError)}
        render = partial(render_report, index=_INDEX) if self._index else self._format.render
        pages = {files[name]: self._page(render(own), [name]) for name, own in good.items()}
        with open_briefs(self._folder) as briefs:
            errors = briefs.write(pages)
            self._clear(briefs, failed=failures.keys())  # a file that could not be written stays as it was
            failures |= {name: _reported(errors[file]) for name, file in files.items() if file in errors}
            problems = list(failures.values())
            if self._index:
                index = self._page(render_index({**summaries, **failures}, files), good.keys() - failures.keys())
                problems += map(_reported, briefs.write({_INDEX: index}).values())
        if problems:
            more = f" {len(failures) - 1} more collections failed too." if len(failures) > 1 else ""
            count = len(summaries) - len(failures)
            raise ThemeflowError(f"Wrote {count} of {len(summaries)} summaries. {problems[0]}{more}")
        notice(f"Wrote {len(summaries)} {'summary' if len(summaries) == 1 else 'summaries'} to {self._folder}.")

    def _file(self, collection: str) -> str:
        file = file_name(collection, self._format.suffix)
        # A collection may be called "index", and some file systems ignore case.
        return f"%{ord(file[0]):02X}{file[1:]}" if file.lower() == _INDEX else file

    def _page(self, text: str, quoted: Iterable[str]) -> tuple[bytes, Written]:
        data, states = encode(text), {name: self._contents.collections.get(name, "") for name in sorted(quoted)}
        return data, Written([digest(data)], self._contents.marks, states)

    def _check(self, collections: Iterable[str]) -> None:
        for collection in collections:
            self._inputs.protect(self._folder / self._file(collection))
        if self._index and (index := self._folder / _INDEX).is_file():
            self._inputs.protect(index)
            page = index.read_bytes()
            if not all(sign in page for sign in _INDEX_SIGNS):
                raise UsageError(f"themeflow did not write {index}, and would overwrite it. Choose another --out-dir.")

    def _clear(self, briefs: Briefs, failed: Collection[str]) -> None:
        """A failure may be due to this request alone, so other formats go only if the articles have changed."""
        now = self._contents.collections

        def stale(file: str, name: str, state: str) -> bool:
            return name not in now or (name in failed and (file == self._file(name) or state != now[name]))

        cleared = [
            file
            for file, entry in list(briefs.record.items())
            if not set(entry.owner).isdisjoint(self._contents.marks)
            and any(stale(file, name, state) for name, state in entry.collections.items())
            and not self._inputs.role(self._folder / file)
            and briefs.clear(file)
        ]
        if cleared:
            notice(f"Removed {len(cleared)} stale {'file' if len(cleared) == 1 else 'files'} from {self._folder}.")


def _reported(error: Exception) -> ThemeflowError:
    return ThemeflowError(f"{error.filename}: {error.strerror}." if isinstance(error, OSError) else str(error))

"""Notices and progress bars. Both go to standard error, so that results can be piped."""

import logging
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_NOTICES: ContextVar[list[str] | None] = ContextVar("notices", default=None)


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey instead of showing."""
    return _CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def one_line(text: str) -> str:
    """Text that is safe to print, and that cannot pass for a second line of output."""
    return printable(re.sub(r"\s*[\r\n]\s*", " ", text.strip()))


def inert(cell: str) -> str:
    """Text for a CSV cell. An apostrophe keeps a spreadsheet from running it as a formula."""
    formula = cell.startswith(("\t", "\r")) or cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return "'" * formula + printable(cell)


def notice(message: str) -> None:
    """Tell the user something. Programs can silence or redirect the `themeflow` logger."""
    logging.getLogger("themeflow").warning("%s", one_line(message))
    if (kept := _NOTICES.get()) is not None:
        kept.append(one_line(message))


@contextmanager
def noticed() -> Iterator[list[str]]:
    """Keep a copy of the notices that this thread gives meanwhile."""
    kept: list[str] = []
    token = _NOTICES.set(kept)
    try:
        yield kept
    finally:
        _NOTICES.reset(token)


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Show a bar while a terminal is watching, and yield the function that advances it. With no total it pulses."""
    if not sys.stderr.isatty():
        yield lambda steps: None
        return
    from rich import progress as bars
    from rich.console import Console

    columns = [bars.TextColumn("{task.description}", markup=False), bars.BarColumn(), bars.TimeElapsedColumn()]
    if total is not None:
        columns.insert(2, bars.MofNCompleteColumn())
    with bars.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as display:
        task = display.add_task(one_line(label), total=total)
        yield lambda steps: display.advance(task, steps)

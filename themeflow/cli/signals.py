"""Ctrl-C and SIGTERM end a command soon and quietly, with the exit codes 130 and 143."""

import logging
import os
import signal
import sys
import threading
import time
from typing import NoReturn

_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_SECONDS_TO_NOTICE = 2
_SECONDS_TO_TIDY = 60  # stopping a temporary Neo4j is the slowest part

_received: list[int] = []


def exit_code() -> int | None:
    """The code that a signal asks for. It is the command's, whatever a library has made of the exception."""
    return 128 + _received[0] if _received else None


def stop_on_signals() -> None:
    """Unwind at the first signal, so that stores are closed and temporary files removed."""
    for number in _SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as a shell leaves it for a background job
            signal.signal(number, _stop)
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    signal.set_wakeup_fd(writing, warn_on_full_buffer=False)
    threading.Thread(target=_watch, args=(reading,), daemon=True).start()


def stop_raising() -> None:
    """Once the command is done there is nothing to unwind."""
    for number in _SIGNALS:
        signal.signal(number, lambda *_: None)


def _stop(number: int, _: object) -> None:
    if _received:  # `timeout` signals the process and then its group, and the second must not cut the tidying short
        return
    _received.append(number)
    sys.unraisablehook = _stop_again
    threading.excepthook = lambda _: None
    logging.disable()
    raise KeyboardInterrupt


def _stop_again(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops an exception that is raised in a finalizer, and would go on."""
    if lost.exc_type is KeyboardInterrupt and _received:
        threading.Timer(0.01, os.kill, (os.getpid(), _received.pop())).start()


def _watch(signals: int) -> NoReturn:
    """Native code may not return to Python, or may swallow the exception. The stores are safe against a sudden end."""
    while (number := os.read(signals, 1)[0]) not in _SIGNALS:
        pass
    time.sleep(_SECONDS_TO_NOTICE)
    if _received:
        time.sleep(_SECONDS_TO_TIDY)
    os._exit(128 + number)

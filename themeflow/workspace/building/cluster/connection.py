"""A connection to a Dask scheduler, on which no wait is endless and every failure is one line."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import dask.config
from dask.utils import parse_timedelta
from distributed import Client, KilledWorker, Security

from themeflow.errors import ThemeflowError, UsageError
from themeflow.progress import notice

_TLS = "DASK_DISTRIBUTED__COMM__TLS__"
_POLL_SECONDS = 0.5
_KEPT = "What was finished is kept: run this again."


def credentials(address: str) -> Security:
    """The certificates that Dask's own configuration names. A tls:// address must have them, and they must load."""
    encrypted = address.startswith("tls://")
    try:
        security = Security(require_encryption=encrypted or None)
        context = security.get_connection_args("client")["ssl_context"]
    except (OSError, ValueError) as error:
        raise ThemeflowError(f"The certificates in Dask's configuration do not load ({error}).") from error
    if encrypted and context is None:
        raise UsageError(f"A tls:// scheduler needs certificates: set {_TLS}CA_FILE, {_TLS}CLIENT__CERT and __KEY.")
    return security


class Connection:
    """It waits for a scheduler, or for a first worker, as long as Dask's `comm.timeouts.connect` allows."""

    def __init__(self, address: str, security: Security) -> None:
        self._address = address
        self._patience = float(parse_timedelta(dask.config.get("distributed.comm.timeouts.connect")))
        self._pending: set[Future[bytes | None]] = set()
        self._workers, self._counted, self._staffed = 0, float("-inf"), time.monotonic()
        self._advised = False
        with ExitStack() as resources:
            resources.enter_context(_quiet())
            try:
                # Results come through the scheduler, so no address but the checked one is ever dialled.
                self._client: Any = Client(address, security=security, set_as_default=False, direct_to_workers=False)
            except Exception as error:  # whatever answers at that address may be no scheduler at all
                raise ThemeflowError(f"Cannot reach a Dask scheduler at {address} ({_cause(error)}).") from error
            self._resources = resources.pop_all()

    def close(self) -> None:
        for future in self._pending:
            future.cancel()
        with self._resources, suppress(OSError):
            self._client.close(timeout=self._patience)

    def submit(self, function: Callable[..., bytes], *arguments: object) -> Future[bytes | None]:
        """Start a call. Its result is fetched as soon as it exists, even while the writer is busy."""
        with self._explained(), dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"}):
            remote = self._client.submit(function, *arguments, pure=False)
            future = asyncio.run_coroutine_threadsafe(_fetch(remote), self._client.loop.asyncio_loop)
        self._pending.add(future)
        return future

    def result(self, future: Future[bytes | None]) -> bytes | None:
        """What the call returned, or None if Dask gave it up because one worker after another died on it."""
        with self._explained():
            while not wait([future], _POLL_SECONDS).done and not future.cancelled():
                if not self.worker_count() and time.monotonic() - self._staffed > self._patience:
                    raise ThemeflowError(f"The Dask cluster at {self._address} has no workers. {_KEPT}")
            self._pending.discard(future)
            return future.result()

    def worker_count(self) -> int:
        if time.monotonic() - self._counted > _POLL_SECONDS:
            with self._explained():
                threads = list(self._client.nthreads(callback_timeout=self._patience).values())
            now = time.monotonic()
            if threads or self._workers:  # the wait for a worker starts when the last is first missed
                self._staffed = now
            self._workers, self._counted = len(threads), now
            if max(threads, default=1) > 1 and not self._advised:
                self._advised = True
                notice("A Dask worker runs one task at a time. Start a worker for each core, with --nthreads 1.")
        return self._workers

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except ThemeflowError:
            raise
        except Exception as error:  # Dask passes on whatever was raised in the scheduler or in a worker
            if self._client.status != "running" or isinstance(error, CancelledError | OSError):
                raise ThemeflowError(f"Lost the Dask scheduler at {self._address}. {_KEPT}") from error
            raise ThemeflowError(
                f"The Dask cluster at {self._address} could not run a task ({_cause(error)}). "
                "The scheduler and every worker need the same themeflow as this machine."
            ) from error


async def _fetch(remote: Any) -> bytes | None:
    try:
        packed: bytes = await remote
    except KilledWorker:
        return None
    finally:
        remote.release()
    return packed


def _cause(error: BaseException) -> str:
    while error.__cause__ is not None:
        error = error.__cause__
    return f"{type(error).__name__}: {error}".removesuffix(": ")


@contextmanager
def _quiet() -> Iterator[None]:
    """Dask's client logs tracebacks for the failures that we report in one line."""
    levels = {logger: logger.level for logger in map(logging.getLogger, ("distributed", "distributed.client"))}
    for logger in levels:
        logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)

"""Running a download: it is tried again when it fails, and the last failure is told with its cause."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor

from themeflow.errors import ThemeflowError

_PAUSES_SECONDS = (1, 3)


def download(attempt: Callable[[], Awaitable[None]], what: str, remedy: str, seconds: float) -> None:
    """`attempt` must be safe to repeat. All its tries together have `seconds`."""

    async def tries() -> None:
        # The HTTP client's own retries end with the headers, and so miss a transfer that breaks off.
        async with asyncio.timeout(seconds):
            for pause in _PAUSES_SECONDS:
                try:
                    return await attempt()
                except Exception:
                    await asyncio.sleep(pause)
            await attempt()

    try:
        with ThreadPoolExecutor(1) as thread:  # of its own, since a notebook's thread already runs an event loop
            thread.submit(asyncio.run, tries()).result()
    except Exception as error:  # rattler's errors share no narrower base
        cause = f"it took over {seconds:g} seconds" if isinstance(error, TimeoutError) else str(error) or repr(error)
        raise ThemeflowError(f"Could not fetch {what} ({' '.join(cause.split())}). {remedy}") from error

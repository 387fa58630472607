"""Dask's scheduler and worker, less the HTTP port that each opens even with --no-dashboard, and TLS does not cover."""

from typing import Any

import distributed


class _NoHttp:
    def start_http_server(self, *arguments: Any, **options: Any) -> None:
        """Open no port."""


class Scheduler(_NoHttp, distributed.Scheduler):
    """It listens on loopback unless given a host, where Dask's own listens everywhere."""

    def __init__(self, host: str = "127.0.0.1", **options: Any) -> None:
        super().__init__(host=host, dashboard=False, **options)


class Worker(_NoHttp, distributed.Worker):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        options["dashboard"] = False
        super().__init__(*arguments, **options)

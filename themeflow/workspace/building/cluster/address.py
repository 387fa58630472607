"""Which schedulers may be named. Dask runs whatever it is sent, and its client unpickles whatever comes back."""

import re
from ipaddress import ip_address

from themeflow.errors import UsageError

# Stricter than any URL parser, so that Dask cannot read another host out of an address than we do.
_ADDRESS = re.compile(
    r"(?:(?P<scheme>tcp|tls)://)?(?P<host>[a-z0-9_.-]+|\[[0-9a-f:.]+\]):(?P<port>[0-9]{1,5})/?", re.ASCII | re.I
)


def scheduler_address(address: str) -> str:
    """The address as Dask is to be given it, or a `UsageError`. It looks up no name and opens no connection."""
    parts = _ADDRESS.fullmatch(address)
    if parts is None or not 0 < int(parts["port"]) < 65536:
        raise UsageError("A scheduler's address is tls://HOST:PORT, or tcp://127.0.0.1:PORT on this machine.")
    scheme, host = (parts["scheme"] or "tcp").lower(), parts["host"].lower()
    if scheme == "tcp":
        host = "127.0.0.1" if host == "localhost" else host  # a resolver could send even this name elsewhere
        if not _is_loopback(host):
            raise UsageError(
                f"Dask runs whatever it is sent, so a scheduler off loopback needs TLS: tls://{host}:{parts['port']}, "
                "with certificates. Only localhost, 127.x.x.x and [::1] may go without."
            )
    return f"{scheme}://{host}:{int(parts['port'])}"


def _is_loopback(host: str) -> bool:
    try:
        number = ip_address(host.strip("[]"))
    except ValueError:
        return False
    # Versions of Python disagree about IPv4 addresses written as IPv6, so those never count.
    return number.is_loopback and not getattr(number, "ipv4_mapped", None)

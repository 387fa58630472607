"""What to tell the user about an error of Neo4j's driver."""

import ssl
from collections.abc import Iterator

from neo4j.exceptions import AuthError, Neo4jError, ServiceUnavailable, SessionExpired


def describe(error: Exception, address: str) -> str:
    if isinstance(error, AuthError):
        return (
            f"Neo4j at {address} refused the login: check NEO4J_USERNAME and NEO4J_PASSWORD. "
            "In Docker, it keeps the password of its first start."
        )
    if isinstance(error, ServiceUnavailable | SessionExpired | OSError):
        return _unreachable(error, address)
    if isinstance(error, Neo4jError) and error.code == "Neo.ClientError.Database.DatabaseNotFound":
        return f"Neo4j at {address} has no such database: check NEO4J_DATABASE, which --graph stores. ({error.message})"
    return f"Neo4j: {error.message if isinstance(error, Neo4jError) else error}"


def _unreachable(error: Exception, address: str) -> str:
    """The driver has one class for all of these. Of a host's several addresses, only the first gives a cause."""
    causes = list(_causes(error))
    account = " ".join(map(str, causes))
    scheme = address.partition(":")[0].partition("+")[0]
    if "Failed to establish encrypted connection" in account:
        detail = next((f" ({cause})" for cause in causes if isinstance(cause, ssl.SSLError)), "")
        return (
            f"TLS with Neo4j at {address} failed. Its certificate must be valid for this host, and trusted: "
            f"SSL_CERT_FILE names a private authority. A server without TLS needs {scheme}://.{detail}"
        )
    if "handshake" in account and address.startswith(f"{scheme}:"):
        # Docker's port answers like this too, while the server behind it is still starting.
        return (
            f"Cannot reach Neo4j at {address}: the port is open, but gave no answer in Bolt. "
            f"Check that it is Neo4j's, and that Neo4j has started. If it requires TLS, use {scheme}+s://."
        )
    reason = str(error).partition("\n")[0].rstrip(":")
    return f"Cannot reach Neo4j at {address}: check that it is running. ({reason})"


def _causes(error: BaseException) -> Iterator[BaseException]:
    yield error
    for inner in (*(error.exceptions if isinstance(error, BaseExceptionGroup) else ()), error.__cause__):
        if inner:
            yield from _causes(inner)

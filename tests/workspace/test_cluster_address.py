"""Which schedulers may be named. These call the pure check alone, so nothing is looked up or dialled."""

import pytest

from themeflow import UsageError
from themeflow.workspace.building.cluster.address import scheduler_address


@pytest.mark.parametrize(
    ("given", "used"),
    [
        ("tcp://127.0.0.1:8786", "tcp://127.0.0.1:8786"),
        ("127.8.9.10:8786", "tcp://127.8.9.10:8786"),
        ("TCP://LocalHost:8786/", "tcp://127.0.0.1:8786"),
        ("[::1]:8786", "tcp://[::1]:8786"),
        ("tls://scheduler.example:8786", "tls://scheduler.example:8786"),
        ("tls://[2001:db8::1]:8786", "tls://[2001:db8::1]:8786"),
    ],
)
def test_loopback_or_tls_is_allowed(given, used):
    assert scheduler_address(given) == used


@pytest.mark.parametrize("scheme", ["tcp://", ""])
@pytest.mark.parametrize(
    "host",
    [
        *("192.0.2.1", "0.0.0.0", "[::]", "[2001:db8::1]", "[::ffff:192.0.2.1]", "[::ffff:127.0.0.1]"),
        *("scheduler.example", "localhost.example", "127.0.0.1.example", "127.1", "0177.0.0.1", "2130706433"),
    ],
)
def test_any_other_host_needs_tls(scheme, host):
    with pytest.raises(UsageError, match="needs TLS"):
        scheduler_address(f"{scheme}{host}:8786")


@pytest.mark.parametrize(
    "address",
    [
        *("", ":8786", "tcp://:8786", "127.0.0.1", "::1:8786", "127.0.0.1:0", "127.0.0.1:65536", "127.0.0.1:8786\n"),
        *("ws://127.0.0.1:8786", "tls://tcp://192.0.2.1:8786", "tcp://127.0.0.1:1@192.0.2.1:8786", "scheduler.json"),
        "tls://user:secret@scheduler.example:8786",
    ],
)
def test_what_is_no_address_is_refused_and_not_repeated(address):
    with pytest.raises(UsageError, match="address is tls://HOST:PORT") as refusal:
        scheduler_address(address)
    assert "secret" not in str(refusal.value)

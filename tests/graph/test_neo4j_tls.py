"""Failures of TLS are named as such. The handshake ends before any Bolt, so a bare TLS socket serves."""

import datetime
import socketserver
import ssl
import threading
from contextlib import suppress

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from themeflow.errors import ThemeflowError
from themeflow.graph.engines import open_graph


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    """A port on loopback that requires TLS, with a self-signed certificate."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=graph.example")
    dates = datetime.datetime(2020, 1, 1), datetime.datetime(2120, 1, 1)
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, *dates).sign(key, hashes.SHA256())
    pem, file = serialization.Encoding.PEM, tmp_path_factory.mktemp("tls") / "server.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(secret + certificate.public_bytes(pem))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file)

    def shake_hands(connection, *_):
        with suppress(OSError):
            context.wrap_socket(connection, server_side=True).close()

    with socketserver.TCPServer(("127.0.0.1", 0), shake_hands) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server.server_address[1]
        server.shutdown()


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_a_certificate_that_is_not_trusted(port, tmp_path, scheme):
    with pytest.raises(ThemeflowError, match=r"\ATLS with Neo4j .*self.signed certificate.*\Z"):
        open_graph(f"{scheme}+s://127.0.0.1:{port}", tmp_path, "w", write=False)


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_a_plain_address_for_a_server_that_requires_tls(port, tmp_path, scheme):
    with pytest.raises(ThemeflowError, match=rf"requires TLS, use {scheme}\+s://"):
        open_graph(f"{scheme}://127.0.0.1:{port}", tmp_path, "w", write=False)

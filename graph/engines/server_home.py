"""The local server's folder in a workspace: its settings, its password and its data.

A workspace may come from someone else, so only the graph's data is taken from it. Settings are written afresh
for every start, and accounts that were made elsewhere are replaced.
"""

import hashlib
import json
import os
import secrets
import shutil
from pathlib import Path

from themeflow.errors import ThemeflowError

USERNAME = "neo4j"

_SETTINGS = """\
server.default_listen_address=127.0.0.1
server.bolt.enabled=true
server.bolt.listen_address=127.0.0.1:0
server.bolt.telemetry.enabled=false
server.http.enabled=false
server.https.enabled=false
dbms.security.auth_enabled=true
dbms.usage_report.enabled=false
client.allow_telemetry=false
server.directories.plugins=conf/plugins
server.directories.import=import
server.memory.pagecache.size=256m
internal.dbms.bolt.netty_server_shutdown_quiet_period=0
db.tx_log.preallocate=false
db.tx_log.rotation.size=32m
db.tx_log.rotation.retention_policy=keep_none
"""
_HASH_ROUNDS = 1024


class ServerHome:
    def __init__(self, folder: Path) -> None:
        self.path = folder.resolve() / "neo4j"
        self.log = self.path / "console.log"
        self.draft = self.path / "draft"  # as a workspace of its own, whose server fills a fresh store
        self._successor = self.path / "data.new"
        self._login = self.path / "login.json"

    def create(self) -> None:
        """Make the folder private. Links are refused, since we and the server would write through them."""
        if self.path.is_symlink() or any(path.is_symlink() for path in self.path.rglob("*")):
            raise ThemeflowError(f"{self.path} is or holds a symbolic link. Remove it, and the graph will be rebuilt.")
        self.path.mkdir(mode=0o700, exist_ok=True)
        self.path.chmod(0o700)

    def password(self) -> str | None:
        """The password, if it was generated for this very folder and not for one that was copied here."""
        try:
            login = json.loads(self._login.read_bytes())
            return str(login["password"]) if login["origin"] == self._origin() else None
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return None

    def adopt_draft(self) -> None:
        """Put the draft's store in place of ours. Both servers have stopped. The renaming is what decides."""
        (ServerHome(self.draft).path / "data").rename(self._successor)
        self._finish_adoption()

    def _finish_adoption(self) -> None:
        if self._successor.is_dir():
            self._remove("data", "logs", self.log.name)
            self._successor.rename(self.path / "data")
        self._remove(self.draft.name)

    def discard_data(self) -> None:
        """The server has stopped. An empty successor makes this one step, as far as a kill can tell."""
        self._successor.mkdir(exist_ok=True)
        self._finish_adoption()

    def prepare(self, wanted: str | None = None) -> str:
        """Write all that a start needs, and return the password. `wanted` is for a folder that has none yet."""
        self._finish_adoption()
        password = self.password() or self._new_password(wanted or secrets.token_hex(16))
        self._login.chmod(0o600)
        self._remove("conf", "run", "data/dbms/auth", "data/dbms/auth.ini")
        for name in ("conf/plugins", "import", "data/dbms"):
            (self.path / name).mkdir(parents=True, exist_ok=True)
        (self.path / "conf/neo4j.conf").write_text(_SETTINGS, encoding="utf-8")
        # What `neo4j-admin dbms set-initial-password` writes. That command would show the password to `ps`.
        salt = secrets.token_bytes(32)
        digest = salt + password.encode()
        for _ in range(_HASH_ROUNDS):
            digest = hashlib.sha256(digest).digest()
        self._write_private("data/dbms/auth.ini", f"{USERNAME}:SHA-256,{digest.hex()},{salt.hex()},{_HASH_ROUNDS}:\n")
        return password

    def _new_password(self, password: str) -> str:
        # Accounts live in the system database, which Neo4j makes again. The graph is in another.
        self._remove("data/databases/system", "data/transactions/system", self._login.name)
        self._write_private(self._login.name, json.dumps({"password": password, "origin": self._origin()}))
        return password

    def _origin(self) -> list[object]:
        status = self.path.stat()
        return [str(self.path), status.st_uid, status.st_ino]

    def _write_private(self, name: str, text: str) -> None:
        with os.fdopen(os.open(self.path / name, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
            file.write(text)

    def _remove(self, *names: str) -> None:
        for path in (self.path / name for name in names):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)

"""Real Dask processes on loopback, started with the commands that docs/scaling.md gives."""

import json
import os
import subprocess
import sys
import time

import psutil
from distributed import Client, Security

NODES = "themeflow.workspace.cluster_nodes"


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def certificates(folder):
    """Dask's settings for a new self-signed certificate, which every role presents and trusts."""
    made = Security.temporary()
    (folder / "cert.pem").write_text(made.tls_client_cert)
    (folder / "key.pem").write_text(made.tls_client_key)
    roles = ("client", "scheduler", "worker")
    files = {f"{role}.{kind}": f"{kind}.pem" for role in roles for kind in ("cert", "key")} | {"ca_file": "cert.pem"}
    return {f"distributed.comm.tls.{name}": str(folder / file) for name, file in files.items()}


class DaskCluster:
    def __init__(self, folder, tls=None):
        self.folder, self.tls, self.processes = folder, tls or {}, []
        options = {"port": 0, "protocol": "tls" if tls else "tcp", "scheduler_file": str(folder / "scheduler.json")}
        self.scheduler = self._start("spec", "--spec", json.dumps({"cls": f"{NODES}.Scheduler", "opts": options}))
        self.address = None

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for process in self.processes:
            process.kill()
            process.wait()

    def ready(self):
        file = self.folder / "scheduler.json"
        until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        return self

    def add_workers(self, *names, threads=1):
        options = f"--host 127.0.0.1 --nthreads {threads} --no-nanny --worker-class {NODES}.Worker".split()
        started = {name: self._start("worker", self.address, "--name", name, *options) for name in names}
        with self.client() as client:
            client.wait_for_workers(len(names), timeout=120)
        return started

    def client(self):
        return Client(self.address, set_as_default=False)

    def listeners(self):
        """The hosts on which each process listens."""
        sockets = (psutil.Process(process.pid).net_connections() for process in self.processes)
        return [[socket.laddr.ip for socket in own if socket.status == psutil.CONN_LISTEN] for own in sockets]

    def _start(self, *arguments):
        settings = self.tls | {"temporary_directory": str(self.folder)}
        environment = os.environ | {f"DASK_{name.replace('.', '__').upper()}": v for name, v in settings.items()}
        with (self.folder / f"{len(self.processes)}.log").open("w") as log:
            command = [sys.executable, "-m", "dask", *arguments]
            self.processes.append(subprocess.Popen(command, cwd=self.folder, env=environment, stdout=log, stderr=log))
        return self.processes[-1]

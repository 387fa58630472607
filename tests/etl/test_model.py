import hashlib
import http.server
import io
import json
import socket
import subprocess
import sys
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from themeflow.errors import ThemeflowError
from themeflow.etl.parse import model
from themeflow.etl.parse.pipeline import load_pipeline


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("THEMEFLOW_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("themeflow.downloads._PAUSES_SECONDS", (0, 0))
    return tmp_path / "cache"


def model_folder(folder):
    folder.mkdir(parents=True)
    (folder / "config.cfg").write_text("")
    (folder / "meta.json").write_text(json.dumps({"lang": "en", "name": "tiny", "version": "1.2"}))
    return folder


def test_without_a_network_one_line_says_what_to_do(cache, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setattr(model, "_CHANNEL", f"http://127.0.0.1:{closed.getsockname()[1]}/channel")
        with pytest.raises(
            ThemeflowError, match=r"^Could not fetch .* \(.*refused.*\)\. Check the network .*--model.*$"
        ):
            model.locate_model()
    assert not [path for path in (cache / "models").iterdir() if path.is_dir()]


@pytest.fixture
def faults(cache, tmp_path, monkeypatch):
    """A channel on loopback with a tiny model. Each request for the package meets the next fault in this list."""
    packed, faults = io.BytesIO(), []
    with tarfile.open(fileobj=packed, mode="w:bz2") as archive:
        archive.add(model_folder(tmp_path / "tiny"), "site-packages/en_core_web_sm/en_core_web_sm-3.8.0")
    package, name = packed.getvalue(), "spacy-model-en_core_web_sm"
    record = {"name": name, "version": "3.8.0", "build": "0", "build_number": 0, "depends": [], "subdir": "noarch"}
    index = {"packages": {f"{name}-3.8.0-0.tar.bz2": record | {"sha256": hashlib.sha256(package).hexdigest()}}}
    files = {"repodata.json": json.dumps(index).encode(), f"{name}-3.8.0-0.tar.bz2": package}

    class Channel(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            body = files.get(self.path.rpartition("/")[2], b"")
            fault = faults.pop(0) if body is package and faults else None
            self.send_response(fault if isinstance(fault, int) else 200 if body else 404)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(body[:50] if fault == "cut" else body)

        do_HEAD = do_GET

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Channel) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setattr(model, "_CHANNEL", f"http://127.0.0.1:{server.server_port}/channel")
        yield faults
        server.shutdown()


def test_a_download_that_fails_is_tried_again(faults):
    faults += [503, "cut"]
    assert Path(model.locate_model(), "meta.json").is_file()
    assert not faults


def test_a_download_that_keeps_failing_names_its_cause(faults):
    faults += [403] * 3
    with pytest.raises(ThemeflowError, match="403 Forbidden"):
        model.locate_model()


def test_concurrent_first_uses_download_once(cache, monkeypatch):
    downloads = []

    async def download(scratch):
        downloads.append(model_folder(scratch / "package/site-packages/en_core_web_sm/en_core_web_sm-3.8.0"))

    monkeypatch.setattr(model, "_download", download)
    with ThreadPoolExecutor(4) as threads:
        (folder,) = set(threads.map(model.locate_model, [None] * 4))
    assert len(downloads) == 1
    assert Path(folder, "meta.json").is_file()


def test_a_folder_or_a_package(tmp_path, monkeypatch):
    folder = model_folder(tmp_path / "en_tiny" / "en_tiny-1.2")
    (folder.parent / "__init__.py").write_text("")
    monkeypatch.syspath_prepend(tmp_path)
    for name in ("en_tiny", str(folder)):
        assert (model.locate_model(name), model.model_version(name)) == (str(folder), "en_tiny-1.2")
    with pytest.raises(ThemeflowError, match="does not load"):
        load_pipeline(str(folder))
    with pytest.raises(ThemeflowError, match="neither an installed package nor"):
        model.locate_model("en_absent")


def test_the_version_needs_no_spacy_and_no_download(cache):
    code = "import sys, themeflow.etl.parse.model as m; print(m.model_version(None), 'spacy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "en_core_web_sm-3.8.0 False\n"
    assert not cache.exists()

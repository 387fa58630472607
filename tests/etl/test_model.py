import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from themeflow.errors import ThemeflowError
from themeflow.etl.parse import model
from themeflow.etl.parse.pipeline import load_pipeline


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("THEMEFLOW_CACHE", str(tmp_path / "cache"))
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
        with pytest.raises(ThemeflowError, match=r"^Could not fetch .* Connect to the network .*--model.*$"):
            model.locate_model()
    assert not [path for path in (cache / "models").iterdir() if path.is_dir()]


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

"""A question's form, and the files of the models that answer it. No test here needs the models themselves."""

import hashlib
import subprocess
import sys

import pytest

from themeflow import ThemeflowError
from themeflow.etl.language.questions import Question
from themeflow.etl.meaning.files import Model, locate

TINY = Model("maker/tiny", "0" * 40, 1, {"weights": hashlib.sha256(b"right").hexdigest()})


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("What happened?", "general"),
        ("Tell me the latest news.", "general"),
        ("Who met Gov. Lind of the U.S. Navy at St. Orlen's ferry port?", "closed"),
        ("I read of a fire at the Brask paper mill. How many workers died?", "closed"),
        ("Why did the mill burn? How did the river suffer?", None),
        ("火山", None),
        ("The Brask mill fire. Describe its causes and its effects on the river.", "survey"),
    ],
)
def test_form(text, form):
    assert [name for name in ("general", "closed", "survey") if getattr(Question(text), name)] == [form] * bool(form)


def test_a_named_folder_is_checked_and_only_read(tmp_path, monkeypatch):
    monkeypatch.setenv("THEMEFLOW_MODELS", str(tmp_path))
    with pytest.raises(ThemeflowError, match=r"weights is missing.*hf download Xenova"):
        locate(TINY)
    assert not list(tmp_path.iterdir())
    (tmp_path / "tiny").mkdir()
    (tmp_path / "tiny" / "weights").write_bytes(b"wrong")
    with pytest.raises(ThemeflowError, match="wrong checksum"):
        locate(TINY)
    (tmp_path / "tiny" / "weights").write_bytes(b"right")
    assert locate(TINY) == tmp_path / "tiny"


def test_offline_the_error_says_how_to_supply_the_models(tmp_path, monkeypatch):
    monkeypatch.delenv("THEMEFLOW_MODELS", raising=False)
    monkeypatch.setenv("THEMEFLOW_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(ThemeflowError, match=r"Could not fetch maker/tiny.*THEMEFLOW_MODELS"):
        locate(TINY)


def test_those_who_ask_nothing_load_and_embed_nothing(built_bridge):
    script = (
        "import sys, themeflow; w = themeflow.Workspace(sys.argv[1]); w.summarize(); w.summarize(known='bridge');"
        "assert not {'onnxruntime', 'tokenizers', 'huggingface_hub'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, built_bridge.folder], check=True, capture_output=True)
    assert built_bridge.sql("FROM document_signs").is_empty()

import shutil
import subprocess
import sys
import zipfile

from tests.stories import ROOT

FOLDERS = ("etl", "graph", "summarize", "eval", "sql")


def test_the_wheel_holds_every_file_and_only_under_themeflow_even_from_a_zip(tmp_path):
    source = tmp_path / "unzipped"
    for folder in (*FOLDERS, "themeflow"):
        shutil.copytree(ROOT / folder, source / folder, symlinks=True, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "setup.py", "README.md", "LICENSE", "NOTICE.md"):
        shutil.copy(ROOT / name, source)
    for folder in FOLDERS:
        (source / "themeflow" / folder).unlink()
        (source / "themeflow" / folder).write_text(f"../{folder}")
    subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, source], check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    names = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert all(name.startswith("themeflow/") for name in names)
    files = (path for folder in FOLDERS for path in (ROOT / folder).rglob("*.*") if "__pycache__" not in path.parts)
    assert {f"themeflow/{path.relative_to(ROOT)}" for path in files} <= names


def test_shipped_data_stays_within_15_megabytes():
    assert 0 < sum(path.stat().st_size for folder in FOLDERS for path in (ROOT / folder).glob("data/*")) < 15_000_000


def test_the_command_line_starts_without_heavy_libraries():
    code = "import sys, themeflow.cli.main, themeflow.workspace.api; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True).stdout.split()
    assert not {"spacy", "sklearn", "scipy", "networkx", "neo4j", "rich"} & set(loaded)


def test_only_the_methods_that_use_scikit_learn_load_it(bridge, tmp_path):
    code = """import sys, themeflow
workspace = themeflow.Workspace(sys.argv[1])
workspace.ingest(sys.argv[2], jobs=1)
for method in (None, "lexrank"):
    workspace.summarize(method=method)
    print("sklearn" in sys.modules)"""
    command = [sys.executable, "-c", code, tmp_path / "w", bridge]
    assert subprocess.check_output(command, text=True).split() == ["False", "True"]

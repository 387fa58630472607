"""Restores the links in themeflow/, which a ZIP of the repository unpacks as plain files."""

from pathlib import Path

from setuptools import setup

for name in ("etl", "eval", "graph", "sql", "summarize"):
    link = Path(__file__).parent / "themeflow" / name
    if not link.is_dir():
        try:
            link.unlink(missing_ok=True)
            link.symlink_to(f"../{name}", target_is_directory=True)
        except OSError as error:
            raise SystemExit(
                f"themeflow/{name} must be a link to ../{name}, and cannot be made one ({error.strerror}). "
                "Unpack or clone the repository in a folder that you can write to, on a disk that allows links."
            ) from error

setup()

"""Writing a result to a file: whole or not at all, and never over a workspace's own files."""

import errno
import os
import secrets
import shutil
from pathlib import Path

from themeflow.errors import UsageError

_STORES = ("themeflow.duckdb", "themeflow.lbug")


def check_target(file: Path) -> None:
    """Refuse a file that must not or cannot be written. Commands call this early, to fail before the work."""
    target = Path(os.path.realpath(file))
    for path in (target, *target.parents):
        name = path.name.lower()
        if (name.startswith(_STORES) or name == "neo4j") and (path.parent / _STORES[0]).exists():
            raise UsageError(f"{file} belongs to the workspace {path.parent}. Write to another file.")
    if target.is_dir():
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), str(file))
    if not target.parent.is_dir():
        raise OSError(errno.ENOENT, os.strerror(errno.ENOENT), str(file))
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), str(file))


def write_file(file: Path, data: bytes) -> None:
    """A draft takes the file's name once it is whole, so a failure leaves what was there."""
    if file.is_fifo() or file.is_char_device():  # such as /dev/stdout, which cannot be replaced
        file.write_bytes(data)
        return
    check_target(file)
    target = Path(os.path.realpath(file))
    draft = target.with_name(f".themeflow-{secrets.token_hex(6)}")
    try:
        draft.write_bytes(data)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(file)) from error
    finally:
        draft.unlink(missing_ok=True)

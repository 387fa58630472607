"""Files that are not text: gzip is unpacked, and kinds without a reader are named."""

import gzip
import io
import re
import zlib

from themeflow.errors import UnusableFileError
from themeflow.etl.readers.limits import MAX_UNPACKED_BYTES, check_size


def gunzip(data: bytes, name: str, layers: int = 3) -> tuple[bytes, str]:
    """What is inside any gzip wrapping, and the name that it would have."""
    if not data.startswith(b"\x1f\x8b\x08"):
        return data, name
    if not layers:
        raise UnusableFileError("nested too deeply: the limit is 3 layers of gzip")
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise UnusableFileError("corrupt or incomplete gzip") from error
    check_size(len(data), MAX_UNPACKED_BYTES, "too large when unpacked")
    return gunzip(data, re.sub(r"(?i)\.gz(?:ip)?$", "", name), layers - 1)


def unsupported(data: bytes) -> str | None:
    """The kind's name and a remedy, if these bytes are of a known kind that has no reader."""
    if re.match(rb"(?:From: <Saved by|MIME-Version:)", data) and b"multipart/related" in data[:2_000]:
        return "a web archive (MHTML) is not supported: save the page as HTML"
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        if "EncryptedPackage".encode("utf-16-le") in data:
            return "encrypted Office document: save it without a password"
        return "old Office format (doc, xls or ppt) is not supported: save it as DOCX or XLSX"
    # Some kinds are marked by two letters, which could as well open a sentence.
    if b"\0" not in data[:1_000] or data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return None
    import filetype

    kind = filetype.guess_extension(data)
    office = kind == "zip" and b"[Content_Types].xml" in data and re.search(rb"word/document|xl/workbook", data)
    if office or kind in {None, "pdf", "docx", "xlsx"}:
        return None
    if kind in {"zip", "tar", "7z", "rar", "bz2", "xz", "zst"}:
        return f"an archive ({kind}) is not supported: unpack it first"
    if kind == "ods":
        return "a spreadsheet (ods) is not supported: save it as XLSX or CSV"
    return f"an image ({kind}): run OCR on it first" if filetype.is_image(data) else f"binary ({kind}) is not supported"

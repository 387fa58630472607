"""Files that are not text: gzip is unpacked, and kinds without a reader are named."""

import gzip
import io
import re
import zlib

from themeflow.errors import UnusableFileError
from themeflow.etl.readers.limits import MAX_UNPACKED_BYTES, MEGABYTE, check_size

GZIP = b"\x1f\x8b\x08"
_MAX_LAYERS = 3
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def gunzip(data: bytes, name: str) -> tuple[bytes, str]:
    """What is inside any gzip wrapping, and the name that it would have."""
    for _ in range(_MAX_LAYERS):
        if not data.startswith(GZIP):
            return data, name
        unpacked = io.BytesIO()
        try:
            with gzip.open(io.BytesIO(data)) as stream:
                while chunk := stream.read(MEGABYTE):
                    unpacked.write(chunk)
                    check_size(unpacked.tell(), MAX_UNPACKED_BYTES, "too large when unpacked")
        except (OSError, EOFError, zlib.error) as error:
            raise UnusableFileError("corrupt or incomplete gzip") from error
        data, name = unpacked.getvalue(), re.sub(r"(?i)\.gz(?:ip)?$", "", name)
    if data.startswith(GZIP):
        raise UnusableFileError(f"nested too deeply: the limit is {_MAX_LAYERS} layers of gzip")
    return data, name


def refuse_unsupported(data: bytes) -> None:
    """Raise, with the kind's name and a remedy, if these bytes are of a known kind that has no reader."""
    if re.match(rb"(?:From: <Saved by|MIME-Version:)", data) and b"multipart/related" in data[:2_000]:
        raise UnusableFileError("a web archive (MHTML) is not supported: save the page as HTML")
    if data.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise UnusableFileError("encrypted Office document: save it without a password")
        raise UnusableFileError("old Office format (doc, xls or ppt) is not supported: save it as DOCX or XLSX")
    # Some kinds are marked by two letters, which could as well open a sentence.
    if b"\0" not in data[:1_000] or data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return
    import filetype

    kind = filetype.guess(data)
    if kind is None or kind.extension in {"pdf", "docx", "xlsx"}:
        return
    if kind.mime.startswith("image/"):
        raise UnusableFileError(f"an image ({kind.extension}): run OCR on it first")
    if kind.extension == "ods":
        raise UnusableFileError("a spreadsheet (ods) is not supported: save it as XLSX or CSV")
    if kind.extension in {"zip", "tar", "7z", "rar", "bz2", "xz", "zst"}:
        if (
            kind.extension == "zip"
            and re.search(rb"word/document|xl/workbook", data)
            and b"[Content_Types].xml" in data
        ):
            return
        raise UnusableFileError(f"an archive ({kind.extension}) is not supported: unpack it first")
    raise UnusableFileError(f"binary ({kind.extension}), which is not supported")

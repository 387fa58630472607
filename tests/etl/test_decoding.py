"""Bytes give the right text, or a refusal that names the encoding. The articles are invented."""

import pytest

from themeflow.errors import UnusableFileError
from themeflow.etl.readers.reader import Content


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('<meta charset="iso-8859-2">Jiří Dvořáček', "iso-8859-2"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=windows-1251">Иван', "cp1251"),
        ('<?xml version="1.0" encoding="Shift_JIS"?>東京', "shift-jis"),
        ('<meta charset="ISO-8859-1">The mayor’s café…”', "cp1252"),
        ('<meta charset="ISO-8859-2">Saved again by Jiří', "utf-8"),
        ('<meta charset="utf-8">Saved again by Zoë', "cp1252"),
        ("SÃO PAULO’S château, Åsa and ÑANDÚ", "cp1252"),
    ],
)
def test_the_text_is_right(text, encoding):
    assert Content("test", text.encode(encoding)).text == text


@pytest.mark.parametrize(
    "data",
    [
        *(
            f"{word} paid ".encode() + b"\xa34."
            for word in ("The mayor’s", "Zoë", "ÉMILE", "Łucja", "Иван", "東京", "🙂")
        ),
        "The mayor’s café".encode("mac-roman"),
        '<meta charset="no-such">Zoë'.encode("cp1252"),
    ],
)
def test_or_the_file_is_refused(data):
    with pytest.raises(UnusableFileError, match="encoding"):
        _ = Content("test", data).text

"""Text as the word pieces that a model read."""

from pathlib import Path

from themeflow.types import storable

# The most pieces that are read of each.
QUESTION, PASSAGE = 64, 160
_CHARACTERS_A_PIECE = 20  # more than any text averages, so that an endless one costs nothing


class Pieces:
    def __init__(self, folder: Path, start: str = "[CLS]", end: str = "[SEP]") -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        self._start, self._end = (self._tokenizer.token_to_id(mark) or 0 for mark in (start, end))

    def of(self, text: str, most: int) -> list[int]:
        """The first so many. "[SEP]" in a text is text."""
        found = self._tokenizer.encode(
            storable(text[: most * _CHARACTERS_A_PIECE]),
            add_special_tokens=False,
            encode_special_tokens=True,
            padding=None,
            truncation=None,
        )
        return list(found.ids[:most])

    def text(self, pieces: list[int]) -> str:
        return str(self._tokenizer.decode(pieces)).strip()

    def framed(self, *parts: list[int]) -> list[int]:
        """A text, or a pair of them, with the marks that a model expects."""
        return [self._start, *(piece for part in parts for piece in (*part, self._end))]

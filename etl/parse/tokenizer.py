"""A sentence's words by a spaCy model's rules. Each run of characters between spaces is worked out once."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain, pairwise

# A word's text, the normal form that a special case gives it or "", and whether a space follows.
Word = tuple[str, str, bool]
_CACHE_SIZE = 50_000


class Tokenizer:
    def __init__(self, patterns: Sequence[str], specials: Mapping[str, Sequence[Sequence[str]]]) -> None:
        """`patterns` find prefixes, suffixes, infixes and addresses. `specials` gives texts and normal forms."""
        self._prefix, self._suffix, self._infix, self._address = map(re.compile, patterns)
        self._specials = {text: [(part, norm) for part, norm in parts] for text, parts in specials.items()}
        # A special case that the patterns would cut up is put together again, where other characters hid it.
        self._phrases = {
            tuple(part for part, _ in self._split(text, {}))
            for text in specials
            if self._prefix.search(text) or self._suffix.search(text) or self._infix.search(text)
        }
        self._openings = {phrase[:length] for phrase in self._phrases for length in range(1, len(phrase) + 1)}
        self._chunk = lru_cache(_CACHE_SIZE)(self._read_chunk)

    def __call__(self, sentence: str) -> list[Word]:
        chunks, joinable = zip(*map(self._chunk, sentence.split()), strict=True)
        words = list(chain.from_iterable(chunks))
        words[-1] = (*words[-1][:2], False)
        return self._rejoined(words) if any(joinable) else words

    def _read_chunk(self, chunk: str) -> tuple[list[Word], bool]:
        """Its words, and whether they hold a special case in pieces."""
        words = [(text, norm, False) for text, norm in self._split(chunk, self._specials)]
        words[-1] = (*words[-1][:2], True)
        return words, len(words) > 1 and self._rejoined(words) != words

    def _split(self, text: str, specials: Mapping[str, list[tuple[str, str]]]) -> list[tuple[str, str]]:
        """Take affixes off both ends until none is left, or a special case is."""
        before, after = [], []
        while text and text not in specials:
            prefix = found[0] if (found := self._prefix.search(text)) else ""
            rest = text[len(prefix) :]
            suffix = found[0] if rest not in specials and (found := self._suffix.search(rest)) else ""
            if suffix and text.removesuffix(suffix) in specials:
                prefix = ""
            if not prefix and not suffix:
                break
            before.append(prefix)
            after.append(suffix)
            text = text[len(prefix) :].removesuffix(suffix)
        middle = specials.get(text) or [(part, "") for part in self._at_infixes(text)]
        return [(part, "") for part in before if part] + middle + [(part, "") for part in reversed(after) if part]

    def _at_infixes(self, text: str) -> list[str]:
        cuts = [cut for infix in self._infix.finditer(text) if infix.start() for cut in infix.span()]
        if cuts and self._address.match(text):
            return [text]
        return [text[start:end] for start, end in pairwise([0, *cuts, len(text)]) if start < end]

    def _rejoined(self, words: list[Word]) -> list[Word]:
        """Of phrases that overlap, the longest counts, and then the first. One with a space in it stays as it is."""
        texts, found = tuple(text for text, _, _ in words), []
        for start in range(len(texts)):
            end = start + 1
            while end <= len(texts) and texts[start:end] in self._openings:
                if texts[start:end] in self._phrases:
                    found.append((start, end))
                end += 1
        seen: set[int] = set()
        chosen = []
        for start, end in sorted(found, key=lambda span: span[0] - span[1]):
            if seen.isdisjoint((start, end - 1)) and not any(spaced for _, _, spaced in words[start : end - 1]):
                chosen.append((start, end))
            seen.update(range(start, end))
        words = words.copy()
        for start, end in sorted(chosen, reverse=True):
            *parts, last = self._specials["".join(texts[start:end])]
            words[start:end] = [*((text, norm, False) for text, norm in parts), (*last, words[end - 1][2])]
        return words

"""The form of a reader's question: its parts, and how much it asks for."""

import re
from dataclasses import dataclass
from functools import cache, cached_property

from themeflow.etl.language.keys import content, keys

# Words that frame a question, and name nothing that it asks about.
_FRAMING = """describe discuss explain include provide identify summarize summarise summary tell give note list detail
information regarding concerning relate happen latest news update know known please want thing example specific various
involve many much say said anything everything story article mention take taken make made get go going
situation incident event disaster tragedy affair"""
# A full stop after a short capitalized word, as in "Gov. Lind", ends nothing, unless a question follows.
_BREAK = re.compile(
    r"(?:(?<=[?!;:])|(?<=\.)(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)(?<!\b[A-Z][a-z]{2}\.))\s+"
    r"|(?<=\.)\s+(?=(?:Wh(?:o|at|en|ere|ich|y)|How|Describe|Discuss|Explain)\b)"
)
_YES_OR_NO = r"\W*(is|are|was|were|do|does|did|has|have|had|will|can|could)\b"
_CLOSED = re.compile(
    r"\W*(\w+ )?(who|whom|whose|when|where|which|how (many|much|long|old|far|often)|what (time|day|year))\b"
    rf"|{_YES_OR_NO}",
    re.IGNORECASE,
)
_SEEKING = re.compile(r"\b([Ww]h(o|om|ose|en|ere|ich|at|y)|[Hh]ow)\b|^\W*WH(AT|EN|ERE|ICH|Y)\b|^\W*HOW\b")
_MOST_PARTS = 8
# A survey has several parts, and so many words that name something.
_SURVEY_WORDS = 5


@dataclass(frozen=True)
class Question:
    text: str

    @cached_property
    def parts(self) -> list[str]:
        return _BREAK.split(self.text.strip(), _MOST_PARTS - 1)

    @cached_property
    def words(self) -> frozenset[str]:
        """The keys that say what it is about."""
        return content(keys(self.text)) - _framing()

    @property
    def general(self) -> bool:
        """Whether it names nothing, as "What happened?" does."""
        return not self.words and self.text.isascii() and bool(keys(self.text))

    @property
    def seeks(self) -> bool:
        """Whether some words of an article would be its answer. Nothing is sought by "Was anyone hurt?"."""
        last = self.parts[-1]
        return bool(_SEEKING.search(last)) and not re.match(_YES_OR_NO, last, re.IGNORECASE)

    @property
    def asks(self) -> bool:
        """Whether it is a question at all, and not a subject such as "ferry fares"."""
        return self.seeks or self.closed or self.parts[-1].endswith("?")

    @property
    def spelt(self) -> str:
        """With its capital and its question mark."""
        text = " ".join(self.text.split()).rstrip("?!.")
        return f"{text[:1].upper()}{(text.lower() if text.isupper() else text)[1:]}?"

    @property
    def closed(self) -> bool:
        """Whether one fact answers it: a name, a day, a number, a yes or a no."""
        return bool(_CLOSED.match(self.parts[-1]))

    @property
    def survey(self) -> bool:
        """Whether it sets a subject and asks for an account of it, which no one passage holds."""
        asked = [part for part in self.parts if part.endswith("?")]
        pointed = len(self.parts) == 2 and (len(asked) == 2 or self.closed)
        return len(self.parts) > 1 and not pointed and len(self.words) >= _SURVEY_WORDS


@cache
def _framing() -> frozenset[str]:
    return frozenset(keys(_FRAMING))

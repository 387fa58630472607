"""The articles of news APIs such as NewsAPI, whose text breaks off at "… [+2140 chars]"."""

import re

from themeflow.etl.parse.clean import ends_sentence
from themeflow.etl.parse.sentences import sentence_spans

CUT = re.compile(r"\[\+?\d+ (?:chars|symbols)\]\s*\Z")


def whole_sentences(excerpt: str, description: str) -> str:
    """The whole sentences of both, each once. Half a sentence may say the opposite of the whole, so it goes."""
    own = _sentences(excerpt)[:-1]
    described = _sentences(description)
    if described and (not ends_sentence(described[-1]) or re.search(r"(?:…|\.\.\.)\]?$", described[-1])):
        described.pop()
    seen = {_letters(sentence) for sentence in own}
    new = [sentence for sentence in described if not any(_letters(sentence) in other for other in seen)]
    # A description that shares a sentence with the text is its opening, and may go on for longer.
    parts = (new, own) if len(new) == len(described) else (own, new)
    return "\n\n".join(" ".join(part) for part in parts if part)


def _sentences(text: str) -> list[str]:
    return [text[start:end] for start, end, _ in sentence_spans(text)]


def _letters(sentence: str) -> str:
    return re.sub(r"\W+", "", sentence.casefold())

"""Which articles are opinion pieces."""

import re

from themeflow.etl.language.syntax import Document, Sentence

_KINDS = r"opinions?|op-?eds?|editorials?|columns?|columnists?|commentary|comment|viewpoint|letters?(?: to the editor)?"
_TITLE = re.compile(
    rf"^\W*(?:guest |our |my )?(?:{_KINDS}|view)\s*(?:[:|\]]|[-–—] |$)"
    rf"|(?:[|(\[]|\s[-–—])\s*(?:{_KINDS})\s*(?:$|[|)\]])",
    re.IGNORECASE,
)
_SECTION = re.compile(rf"(?://|/)(?:{_KINDS}|commentisfree)[/.]", re.IGNORECASE)
# "OPINION The loan", "The Courier view on the loan", "Why the mayor must go".
_HEADLINE = re.compile(
    r"^(?:OPINION|EDITORIAL|COMMENTARY|OP-ED) (?=\S*[a-z]|[A-Z] [a-z])|^The (?:[A-Z]\w+ ){1,2}[Vv]iew on\b"
    r"|^Why\b.*\b(?i:must|should)\b"
)
_NOTE = re.compile(
    rf"^(?:to the editor|dear editor|sir)\s?[:,—–-]|^(?:{_KINDS})\s?(?::|$)"
    r"|^(?:the |any )?(?:views|opinions) (?:expressed|in this)"
    r"|^the (?:writer|author) is\b"
    r"|^(?:\S+ ){2,3}is (?:an? |the )(?:\S+ ){0,3}(?:columnist|opinion (?:writer|editor))\b",
    re.IGNORECASE,
)
_AVOWAL = re.compile(
    r"\b(?:[Ii]n (?:my|our) (?:view|opinion)|(?:I|[Ww]e|[Tt]his (?:newspaper|paper|page|column|board))"
    r" (?:think|believe|urge|endorse|suspect)s?)\b"
)


def is_opinion(document: Document, title: str | None = None, url: str | None = None) -> bool:
    """By its title, section or author's note, or because its writer speaks in the first person and takes a side."""
    if _TITLE.search(title or "") or _HEADLINE.search(title or "") or _SECTION.search(url or ""):
        return True
    if any(_NOTE.match(sentence.text) for sentence in (*document.sentences[:1], *document.sentences[-2:])):
        return True
    own = [sentence for sentence in document.sentences if sentence.usable and not _cites(sentence)]
    personal = sum(any(t.pos == "PRON" for t in s.tokens if t.text in ("I", "my", "My")) for s in own)
    urging = sum(any(t.lower in ("should", "ought", "must") for t in s.root.dependents("aux")) for s in own)
    avowing = sum(_AVOWAL.search(sentence.text) is not None for sentence in own)
    signs = max(personal, avowing) + urging
    return bool(avowing or (personal and urging)) and signs >= len(document.sentences) / 8


def _cites(sentence: Sentence) -> bool:
    return sentence.quotes or not {"say", "tell"}.isdisjoint([token.lemma for token in sentence.tokens])

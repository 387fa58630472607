"""Which articles are opinion pieces."""

import re

from themeflow.etl.language.syntax import Document, Sentence

_KINDS = r"opinions?|op-?eds?|editorials?|columns?|columnists?|commentary|comment|viewpoint|letters?(?: to the editor)?"
_TITLE = re.compile(
    rf"^\W*(?:guest |our |my )?(?:{_KINDS}|view)\s*(?:[:|\]]|[-–—] )|(?:[|(\[]|\s[-–—])\s*(?:{_KINDS})\s*(?:$|[|)\]])",
    re.IGNORECASE,
)
_SECTION = re.compile(rf"(?://|/)(?:{_KINDS}|commentisfree)[/.]", re.IGNORECASE)


def is_opinion(document: Document, title: str | None = None, url: str | None = None) -> bool:
    """By its title or its section, or because its writer both speaks in the first person and says what should be."""
    if _TITLE.search(title or "") or _SECTION.search(url or ""):
        return True
    own = [sentence for sentence in document.sentences if sentence.usable and not _cites(sentence)]
    personal = sum(any(t.text in ("I", "my", "My") and t.pos == "PRON" for t in s.tokens) for s in own)
    urging = sum(any(t.lower in ("should", "ought", "must") for t in s.root.dependents("aux")) for s in own)
    return bool(personal and urging and personal + urging >= len(document.sentences) / 8)


def _cites(sentence: Sentence) -> bool:
    return any(token.quoted or token.lemma in ("say", "tell") for token in sentence.tokens)

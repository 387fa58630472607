"""The 36 explicit discourse markers that tie a sentence to the one before it (section 3.3)."""

import re

from themeflow.etl.language.syntax import Sentence

# These connect sentences wherever they modify the main verb. The others do so only at the start.
_MOVABLE = (
    "also", "consequently", "furthermore", "however", "instead", "likewise", "meanwhile", "moreover", "nevertheless",
    "nonetheless", "therefore", "thus",
)  # fmt: skip
MARKERS = (
    *_MOVABLE, "afterward", "and", "as a result", "at the same time", "besides", "but", "by contrast", "even so",
    "finally", "for example", "for instance", "in addition", "in contrast", "in fact", "in other words", "indeed",
    "nor", "on the other hand", "otherwise", "similarly", "so", "still", "then", "yet",
)  # fmt: skip
# "Instead of", "in addition to" and "so far" are complete within their sentence.
_OPENING = re.compile(rf"\W*({'|'.join(MARKERS)})s?\b(?! (?:of|to|far|many|much)\b|-)", re.IGNORECASE)


def find_marker(sentence: Sentence) -> str | None:
    if opening := _OPENING.match(sentence.text):
        return opening[1].lower()
    root = sentence.root
    for verb in (root, *root.dependents("ccomp")):
        for adverb in verb.dependents("advmod"):
            if adverb.lower in _MOVABLE and not adverb.children:
                return adverb.lower
    return None

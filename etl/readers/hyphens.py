"""Words that were broken at the end of a line."""

import re

from themeflow.etl.parse.clean import normalize

_SOFT = re.compile(r"\xad[ \t]*(?:\r\n?|\n)[ \t]*(\S+)( ?)")
_BROKEN = re.compile(r"(?<![\w-])((?:\w+-)*)([^\W\d]+)[-‐][ \t]*\n[ \t]*(?!(?:and|or|to)\s)([^\W\d]+)(\S*(?<!-) ?|)")
_AFTER_NAMES = re.compile(r"based|led|backed|born|owned|run|held|made|built|bound|controlled|speaking|style|era|area")
_ENDINGS = {"": "", "s": "", "es": "", "ies": "y", "ied": "y", "ed": "", "d": "", "ing": ""}
# WordNet has no function words.
_FUNCTION_WORDS = re.compile(
    r"(?:some|any|every|no)(?:one|body|thing|where)|with(?:out|in)|(?:him|her|it|my|them|our)sel(?:f|ves)|(?:in|on)to"
    r"|be(?:cause|fore|side|tween)|although|against|during|whether|towards?|until|unless|among|cannot|others|upon"
)


def mend_words(text: str, typeset: bool = False) -> str:
    """Normalize a text, rejoin "evacu-/ated", and leave "well-/known" its hyphen.

    The text's own spelling decides, and then the dictionary. An unknown word such as a name is rejoined only in
    `typeset` text, since programs that wrap plain text break at real hyphens alone.
    """
    # The line now ends after the word, since the lengths of lines show where paragraphs end.
    text = normalize(_SOFT.sub(lambda match: match[1] + "\n" * len(match[2]), text))
    if not _BROKEN.search(text):
        return text
    written = set(re.findall(r"\w+(?:-\w+)*", text.lower()))

    def mend(match: re.Match[str]) -> str:
        compound, head, tail, rest = match.groups()
        kept = f"{compound}{head}-\n{tail}{rest}"
        start, end = head.lower(), tail.lower()
        if f"{start}-{end}" in written or (tail[0].isupper() and not head.isupper()):
            return kept
        halves = (_is_word(start) and _is_word(end)) or bool(_AFTER_NAMES.fullmatch(end))
        known = start + end in written or _is_word(start + end)
        joined = (known or not (halves or compound)) if typeset else (known and not halves)
        return compound + head + tail + rest.replace(" ", "\n") if joined else kept

    return _BROKEN.sub(mend, text)


def _is_word(word: str) -> bool:
    from themeflow.etl.wordnet import senses

    forms = {word.removesuffix(ending) + stem for ending, stem in _ENDINGS.items() if word.endswith(ending)}
    forms |= {re.sub(r"(\w)\1(?:ed|ing)$", r"\1", word), re.sub("ing$", "e", word)}
    listed = any(senses(form, pos) for form in forms for pos in ("NOUN", "VERB", "ADJ", "ADV"))
    return listed or bool(_FUNCTION_WORDS.fullmatch(word))

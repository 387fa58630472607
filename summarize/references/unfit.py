"""Sentences that no summary should show, though they look like prose."""

import re

from themeflow.etl.syntax import Sentence
from themeflow.summarize.references.need import SUBJECTS

_QUESTION_OR_CRY = re.compile(r"""[?!]["'”’)]*$""")
_WIRE_NOTE = re.compile(
    r"(?i:\b(?:grafs?|pvs|writethru|optional trim|story can end here|embargoed|nytimes\.com|news service clients)\b)"
    r"|\b(?:Eds?|EDS|EDITORS|ATTN|UPDATES?|RECASTS|ADDS|CORRECTS|SUBS?|PICKUP)\b|^\(.*\)\W*$"
)
_DATELINE = re.compile(
    r"\((?:AP|AFP|CNN|Reuters|Xinhua|UPI|CBS\w*)\)|^[A-Z][A-Z.]{2,}(?: [A-Z.]+)*(?:, [\w. ]{2,25})? ?(?:--?|[—–_:]) "
    r"|^(?:[A-Z]{2,}[,:]? ){3}|^By [A-Z]\w+ [A-Z]\w+ [A-Z]"
)
_CAPTION = re.compile(
    r"(?i:\b(?:file|undated|handout|courtesy) (?:photo|image)|\b(?:photo|image)s? (?:by|courtesy|credit|provided)"
    r"|\bthis (?:photo|image|picture|video|frame grab)\b|\b(?:is|are) (?:pictured|seen (?:here|in this))|\bposes? for\b"
    r"|\bfrom left\b|\bphotos?:|\bimage (?:copyright|\d+ of))|\bREUTERS/|/(?:AP|AFP|Getty)\b|\bAP Photo"
)
_WEB = re.compile(
    r"(?i:\bthese crawls\b|\bcrawl(?:ed)? (?:data|by|of)\b|\bwayback machine\b|\barchive-it\b|\balexa internet\b|\bseed list"
    r"|\bweb (?:archive|crawl)|\barchived (?:pages|versions)|\bjavascript\b|\bad ?block|\bcookie (?:policy|settings)"
    r"|\b(?:accept|use of|uses?) cookies|^(?:subscribe|share|tweet|sign (?:up|in)|log ?in|read|watch|listen)\b"
    r"|\b(?:share|embed|like|e-?mail) this\b|\bfree (?:trial|articles?)\b|\bdigital (?:access|subscription)"
    r"|\bthis (?:article|page|site|website|content|transcript)\b|\bscroll down\b|\b(?:video|photo)s? (?:below|above)\b"
    r"|\bread more\b|\bcheck (?:out|back)\b|\bdeveloping story\b|\bprivacy policy\b|\ba (?:post|photo) (?:shared|posted) by)"
    r"|(?<!\w)[@#][A-Za-z]\w|\bADVERTISEMENT\b|\bAdvertisement [A-Z]|\.\.\. ?[Mm]ore\b"
)
# A capitalized article straight after a word: a headline has run into its lead.
_RUN_ON = re.compile(r"\b[a-z]{2,} (?:The|An?) [a-z]{2,}|(?:\b[A-Z][a-z]+ ){5}(?:The|An?) [a-z]|\n")
_PATTERNS = {
    "question": _QUESTION_OR_CRY,
    "note": _WIRE_NOTE,
    "dateline": _DATELINE,
    "caption": _CAPTION,
    "boilerplate": _WEB,
    "headline": _RUN_ON,
}
_FINITE = ("VBD", "VBP", "VBZ", "MD")


def why_unfit(sentence: Sentence) -> str | None:
    for kind, pattern in _PATTERNS.items():
        if pattern.search(sentence.text):
            return kind
    return "fragment" if _is_fragment(sentence) else None


def _is_fragment(sentence: Sentence) -> bool:
    """No finite verb, an order to the reader, or a short phrase whose only verb is in a relative clause."""
    root, tokens = sentence.root, sentence.tokens
    if root.tag == "VB" and not root.child(*SUBJECTS, "aux", "expl", "csubj") and root.i < 2:
        return True
    if not any(token.tag in _FINITE for token in tokens):
        # The tagger often takes a past tense for a participle.
        return not (root.tag == "VBN" and root.child("nsubj"))
    if root.pos in ("VERB", "AUX"):
        return root.child("mark") is tokens[0]
    return len(tokens) < 15 or not any(t.tag in _FINITE and _is_main(t.dep, t.head and t.head.dep) for t in tokens)


def _is_main(dep: str, head_dep: str | None) -> bool:
    return (head_dep if dep.startswith("aux") else dep) not in ("relcl", "advcl", "acl")

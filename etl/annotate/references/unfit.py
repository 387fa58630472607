"""Sentences that no summary should show, though they look like prose."""

import re

from themeflow.etl.language.clauses import SUBJECT_SLOTS
from themeflow.etl.language.syntax import FINITE, Sentence

# Phrases in lower case, each matched as whole words.
_PHRASES = {
    "note": r"grafs?|pvs|writethru|optional trim|story can end here|nytimes\.com|news service clients",
    "caption": (
        r"(?:file|undated|handout|courtesy) (?:photo|image)|(?:photo|image)s? (?:by|courtesy|credit|provided)"
        r"|this (?:photo|image|picture|video|frame grab)|(?:is|are) (?:pictured|seen here|seen in this)|poses? for"
        r"|from left|buy photo|image (?:copyright|\d+ of)|ap photo"
    ),
    "boilerplate": (
        r"these crawls|crawl(?:ed)? (?:data|by|of)|wayback machine|archive-it|alexa internet|seed list"
        r"|web (?:archive|crawl)s?|archived (?:pages|versions)|enable javascript|your ad ?blocker"
        r"|cookie (?:policy|settings)|(?:accept|use of) cookies|(?:share|embed|email) this|free articles?"
        r"|digital (?:access|subscription)|this (?:article|page|website|content|transcript)|scroll down"
        r"|click through|view all|special offers|for more on this|rush deadline|could not be loaded|has been rented"
        r"|this (?:feature|text) (?:is|may) not|wait 1 second|no portion of the materials"
        r"|(?:video|photo)s? (?:below|above)|read more|check back|developing story|your tweets?|tweet with a location"
        r"|a (?:post|photo) (?:shared|posted) by"
    ),
}
_PHRASE = re.compile(rf"\b(?:{'|'.join(_PHRASES.values())})\b")
_OPENINGS = {
    "note": re.compile(r"\(.*\)\W*$|Eds?[:.] |(?:EDS|EDITORS|ATTN|UPDATES|RECASTS|ADDS|CORRECTS|SUBS?)\b"),
    "dateline": re.compile(
        r"[A-Z][A-Z.]{2,}(?: [A-Z.]+)*(?:, [\w. ]{2,25})? ?(?:--?|[—–_:]) |(?:[A-Z]{2,}[,:]? ){3}"
        r"|\d\d?:\d\d [ap]\.m\.?(?: \([^)]*\))? ?(?:--?|[—–:]) "
        r"|[A-Z][a-z]{2,8}\.? \d\d?(?:, \d{4})?(?: ?:| --?| [—–]) "
        r"|By [A-Z]\w+ [A-Z]\w+ [A-Z]|.{0,60}\((?:AP|AFP|CNN|Reuters|Xinhua|UPI|CBS\w*|[KW][A-Z/-]{2,9})\) ?[-—–_]"
    ),
    "boilerplate": re.compile(r"(?:Subscribe|Tweet|Sign [UuIi][pn]|Log ?in|Advertisement|ADVERTISEMENT)\b"),
    "caption": re.compile(r"(?:Caption|View Images?|Enlarge|Pictured)\b"),
    # The second kind is a subheading whose only full stop is an abbreviation's.
    "headline": re.compile(r"(?:[A-Z][a-z]+ ){5,}(?:The|An?) [a-z]|(?:\S+ ){1,4}(?:[A-Z]\.){2,}$"),
}
_MARKS = {
    "question": re.compile(r"""[?!]["'”’)]*$"""),
    "caption": re.compile(r"/(?:AP|AFP|Getty|Reuters)\b|REUTERS/"),
    "boilerplate": re.compile(r"@[A-Za-z]\w|[,.]@|#[A-Za-z]\w+\W*(?:#|$)|\.\.\. ?[Mm]ore\b"),
    # A capitalized article straight after a word: a headline has run into its lead.
    "headline": re.compile(r" (?<=[a-z]{2} )(?:The|An) [a-z]{2}"),
}
_LONGEST_FRAGMENT = 16


def why_unfit(sentence: Sentence) -> str | None:
    return unfit_wording(sentence.text) or ("fragment" if _is_fragment(sentence) else None)


def unfit_wording(text: str) -> str | None:
    if phrase := _PHRASE.search(text.lower()):
        return next(kind for kind, pattern in _PHRASES.items() if re.fullmatch(pattern, phrase[0]))
    opened = (kind for kind, pattern in _OPENINGS.items() if pattern.match(text))
    return next(opened, None) or next((kind for kind, pattern in _MARKS.items() if pattern.search(text)), None)


def _is_fragment(sentence: Sentence) -> bool:
    """No finite verb, an order to the reader, or a phrase whose only verbs are in subordinate clauses."""
    root, tokens = sentence.root, sentence.tokens
    if root.tag == "VB" and not root.child(*SUBJECT_SLOTS, "aux") and root.i < 2:
        return True
    # A long sentence that seems to lack a verb has usually been misparsed, unless it opens as captions do.
    if len(tokens) > _LONGEST_FRAGMENT and tokens[0].lower not in ("a", "an", "but", "and"):
        return False
    if not any(token.tag in FINITE for token in tokens):
        # The tagger often takes a past tense for a participle.
        return not (root.tag == "VBN" and root.child("nsubj"))
    if root.pos in ("VERB", "AUX"):
        return root.child("mark") is tokens[0]
    verbs = (t.head if t.head and t.dep.startswith("aux") else t for t in tokens if t.tag in FINITE)
    return all(verb.dep == "relcl" or any(t.dep == "mark" or t.tag[:1] == "W" for t in verb.children) for verb in verbs)

"""Sentences that no summary should show, though they look like prose."""

import re

from themeflow.etl.annotate.references.slips import has_slip
from themeflow.etl.language.clauses import SUBJECT_SLOTS
from themeflow.etl.language.furniture import LIKELY
from themeflow.etl.language.syntax import FINITE, Sentence
from themeflow.etl.parse.furniture import sentence_odds
from themeflow.etl.stage import Inputs

_QUESTION = re.compile(r"""[?!]["'”’)]*$""")
# A subheading whose only full stop is an abbreviation's.
_UNENDED = re.compile(r"(?:\S+ ){1,4}(?:[A-Z]\.){2,}")
# What opens an entry and not a sentence: a timeline's date, a label, or a heading that has run into the text.
_ENTRY = re.compile(
    r"(?:[A-Z][a-z]{2,8}\.? (?:\d\d?(?:, ?\d{4})?|\d{4})|\d{4})(?::| --?| [–—]) [A-Z](?!.*(?: --? |[–—]))"
    r"|[A-Z][A-Z. ]{3,30}: |(?:[A-Z][A-Z'’]* ){4,}[A-Z]?[a-z]"
)
# A page's button, or a picture's credit, that has stuck to a sentence.
_DEBRIS = re.compile(
    r"(?:CLOSE|ADVERTISEMENT|Advertisement|(?:Image |Media |Photo |Hide |Show )?[Cc]aption|Image copyright"
    r"|Enlarge this image|Story highlights|Skip to (?:main )?content) [A-Z\"“]"
    r"|.{0,80}(?:\((?:AP )?Photo(?: by |: |/)|/(?:Getty Images|AFP|AP)\b\)? [A-Z])"
)
# A wire's note to editors, or the lead-in of a digest.
_ADVISORY = re.compile(r"(?:file|move)d? the following\b|^The following (?:are|is|stories|commentaries)\b")
_LONGEST_FRAGMENT = 16


def unfit_sentences(inputs: Inputs) -> dict[str, str]:
    """Why each usable sentence that is unfit is so, by its id: `furniture`, `question` or `fragment`.

    One that a slip has garbled counts as a fragment.
    """
    furniture = {id for id, odds in inputs.shared(sentence_odds).items() if odds is not None and odds >= LIKELY}
    usable = [sentence for document in inputs.documents for sentence in document.sentences if sentence.usable]
    return {s.id: kind for s in usable if (kind := "furniture" if s.id in furniture else _grammar_fault(s, usable))}


def _grammar_fault(sentence: Sentence, collection: list[Sentence]) -> str | None:
    if _QUESTION.search(sentence.text):
        return "question"
    if _is_leftover(sentence.text):
        return "furniture"
    broken = _UNENDED.fullmatch(sentence.text) or _is_fragment(sentence) or has_slip(sentence, collection)
    return "fragment" if broken else None


def _is_leftover(text: str) -> bool:
    return bool(_ENTRY.match(text) or _DEBRIS.match(text) or ("he following" in text and _ADVISORY.search(text)))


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

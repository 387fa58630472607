"""A source that stands after its claim, which a label puts first."""

from themeflow.etl.annotate.cuts.deletion import is_word
from themeflow.etl.language.clauses import SUBJECT_SLOTS, is_clause
from themeflow.etl.language.negation import CONDITIONS
from themeflow.etl.language.speech import FRAMING, REPORTING
from themeflow.etl.language.syntax import Sentence, Token


def part_source(sentence: Sentence, top: Token, words: list[Token]) -> tuple[list[Token], list[Token]]:
    """The claim and its source, in "..., police said" and "..., according to police". No claim if they interleave."""
    verb = next((t for t in words if (t is top or t.lemma in REPORTING) and _closes_report(t, top)), None)
    if verb and (speaker := verb.child(*SUBJECT_SLOTS)):
        named = [t for t in speaker.subtree() if is_word(t)] or [speaker]
        start = min(verb.i, named[0].i)
        comma = next((t.i for t in sentence.tokens[speaker.i : named[-1].i] if t.text == ","), len(sentence.tokens))
        hearers = [t for hearer in verb.dependents("dobj") for t in hearer.subtree()] if verb.lemma == "tell" else []
        source = [*(t for t in named if t.i < comma), *verb.dependents("aux"), verb, *filter(is_word, hearers)]
        claim = [t for t in words if t.i < start]
        plain = verb.lemma in FRAMING and not verb.child("neg", "auxpass", "xcomp", "mark") and top.i <= verb.i
        if not plain or not _is_parted(sentence, claim, start) or any(t.tag.startswith("W") for t in source):
            return [], []
        return ([], []) if _is_resumed(sentence, max(verb.i, named[-1].i)) else (claim, source)
    if cue := next((t for t in words if t.lower == "according" and t.i > top.i), None):
        claim, source = [t for t in words if t.i < cue.i], [t for t in words if t.i >= cue.i]
        closes = cue.subtree()[-1].i >= words[-1].i and _is_parted(sentence, claim, cue.i)
        return (claim, source) if closes else ([], [])
    return words, []


def _is_resumed(sentence: Sentence, end: int) -> bool:
    """Whether the claim goes on after its source: "It began, she said, when ..."."""
    comma = next((token for token in sentence.tokens[end:] if token.text == ","), None)
    following = sentence.token_at(comma.i + 1) if comma else None
    if following is None or following.lower in ("citing", "according"):
        return False
    return following.tag in ("IN", "TO", "WRB") or following.lower in CONDITIONS


def _closes_report(verb: Token, top: Token) -> bool:
    """The parser hangs the claim on a closing "police said", or that on the claim."""
    if verb is top:
        return any(said.i < top.i for said in top.dependents("ccomp"))
    bare = not any(child.i > verb.i for child in verb.dependents("ccomp", "xcomp")) and verb.i > top.i
    return verb.dep in ("parataxis", "conj", "advcl", "ccomp") and bare and is_clause(verb)


def _is_parted(sentence: Sentence, claim: list[Token], start: int) -> bool:
    return bool(claim) and any(token.text == "," for token in sentence.tokens[claim[-1].i : start])

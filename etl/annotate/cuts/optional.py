"""The words that a sentence can lose and still be grammatical and true.

The default method shows its cuts to readers as they are, so it asks for the `wary` ones. CM1 and CM2 must reach the
paper's rates of compression, so they also take those that lose a detail, such as a date or a plain adjective.
"""

from collections.abc import Iterator

from themeflow.etl.annotate.cuts.attributions import attribution_cuts
from themeflow.etl.annotate.cuts.boundaries import comes_away, is_doubtful, is_set_off, stops_short
from themeflow.etl.annotate.cuts.clauses import clause_cuts
from themeflow.etl.annotate.cuts.deletion import Cut, enclosures, is_word
from themeflow.etl.annotate.cuts.guards import is_restricting, may_go
from themeflow.etl.annotate.cuts.phrases import KINDS, RULES, WARY_RULES
from themeflow.etl.annotate.cuts.stumps import leaves_stump
from themeflow.etl.language.clauses import SUBJECT_SLOTS
from themeflow.etl.language.syntax import Sentence


def possible_cuts(sentence: Sentence, *, wary: bool = False, first: int = 0) -> list[Cut]:
    """The cuts from position `first` on. Unless `wary`, each is a phrase, and any set of them may be made together."""
    if not sentence.tokens or (wary and len(sentence.root.dependents(*SUBJECT_SLOTS)) > 1):
        return []
    pairs = enclosures(sentence)
    cuts = list(_phrase_cuts(sentence, pairs, wary))
    if wary:
        cuts += [*clause_cuts(sentence), *attribution_cuts(sentence, first)]
    cuts = [cut for cut in cuts if cut.words and cut.words[0] >= first and comes_away(sentence, cut.words, pairs)]
    return [cut for cut in cuts if may_go(sentence, cut, wary=wary) and not (wary and leaves_stump(sentence, cut))]


def _phrase_cuts(sentence: Sentence, pairs: list[tuple[int, int]], wary: bool) -> Iterator[Cut]:
    if sentence.root.child(*SUBJECT_SLOTS) is None or sentence.text.rstrip("\"'”’").endswith("?"):
        return
    brackets = [(a + 1, b - 1) for a, b in pairs if sentence.tokens[a].text == "("]
    rules = WARY_RULES if wary else RULES
    for token in sentence.tokens:
        rule, head = rules.get(token.dep), token.head
        if rule is None or head is None or token.quoted or not is_word(token):
            continue
        if not (brackets or rule(token, head, True, wary) or rule(token, head, False, wary)):
            continue
        joiners = head.dependents("cc") if token.dep == "conj" else []
        cut = Cut.of([*joiners, *token.subtree()], KINDS.get(token.dep, "clause"), token)
        bracketed = (cut.words[0], cut.words[-1]) in brackets
        aside = bracketed or is_set_off(sentence, cut.words)
        # Another sentence may use an abbreviation that this one explains.
        defines = token.text.isupper() or (wary and len(cut.words) == 1 and token.text.istitle())
        allowed = not defines if bracketed else rule(token, head, aside, wary)
        if not allowed or (wary and is_doubtful(sentence, token, cut.words)):
            continue
        harmless = bracketed or token.dep in ("mark", "cc") or (aside and token.dep not in ("prep", "npadvmod"))
        if harmless or not (is_restricting(token) or stops_short(sentence, cut.words)):
            yield cut

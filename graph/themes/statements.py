"""The statement that a sentence makes about one of its words: a whole clause, with all that governs it.

Words are only left out, never assembled. So a denial, a condition and an attribution stay, unless a guard of the cuts
finds that the phrase which holds them can go.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from themeflow.etl import wordnet
from themeflow.etl.annotate.cuts.boundaries import comes_away, is_doubtful, is_set_off, stops_short
from themeflow.etl.annotate.cuts.clauses import clause_cuts
from themeflow.etl.annotate.cuts.deletion import Cut, enclosures, is_separator, is_word
from themeflow.etl.annotate.cuts.guards import is_restricting, may_go
from themeflow.etl.annotate.cuts.required import inner_links, opening
from themeflow.etl.annotate.cuts.splices import splice
from themeflow.etl.language.clauses import ASIDES, COMPLEMENTS, SUBJECT_SLOTS, has_run_in_heading, is_clause
from themeflow.etl.language.negation import CONDITIONS, is_hedge, is_negation, modal_of
from themeflow.etl.language.speech import FRAMING, IMPUTING, REPORTING
from themeflow.etl.language.stance.governors import SAYING
from themeflow.etl.language.stance.sources import stray_speaker
from themeflow.etl.language.syntax import FINITE, NOMINAL, Sentence, Token, is_verb
from themeflow.etl.stage import Inputs

# A statement loses no clause once it is short, and no detail unless it is long.
SHORT, LONG = 12, 18
_FEWEST_LEFT = 5
_CIRCUMSTANCES = ("after", "while", "during", "amid", "following", "despite")
_SETTINGS = frozenset({*_CIRCUMSTANCES, "as", "with", "before", "because", "at"})
# Words that open a clause which the writer takes as given, and which the main clause does not need.
_GIVING = frozenset({"after", "when", "because", "while", "as"})
_PASSING_DAYS = frozenset({"today", "yesterday", "tonight"})
_CUTTABLE = frozenset({*ASIDES, "npadvmod", "conj", "prep"})
_SENTENCES_REMEMBERED = 2_000


@dataclass(frozen=True, slots=True)
class Statement:
    """`words` of the clause headed by `top`, and the words of a `source` that stood after it: "police said"."""

    top: Token
    words: list[Token]
    source: list[Token]


def statement(sentence: Sentence, word: Token) -> Statement | None:
    """None for a question, a fragment, and a sentence whose parse or quotation marks cannot be trusted."""
    return _Stater(sentence).about(word)


def remembered_statements(_: Inputs) -> Callable[[Sentence, Token], Statement | None]:
    """`statement`, to be shared by a collection's stages: they ask about several words of most sentences."""
    stater = lru_cache(_SENTENCES_REMEMBERED)(_Stater)
    return lambda sentence, word: stater(sentence).about(word)


class _Stater:
    """One sentence's statements. Whether a phrase can go does not depend on the word, so it is judged once."""

    def __init__(self, sentence: Sentence) -> None:
        self._sentence = sentence
        lead = opening(sentence)
        self._sound = _is_sound(sentence) and not (lead and not lead.droppable)
        self._first = lead.end if lead else 0
        self._found: dict[Token, Statement | None] = {}
        self._clauses: dict[Token, list[Token]] = {}
        self._cuts: dict[Token, tuple[int, Cut] | None] = {}
        self._safe: dict[tuple[Cut, Token | None], bool] = {}

    def about(self, word: Token) -> Statement | None:
        if word not in self._found:
            self._found[word] = self._state(word) if self._sound else None
        return self._found[word]

    def _state(self, word: Token) -> Statement | None:
        sentence = self._sentence
        top = _top(sentence, word)
        kept = self._clause(top)
        if word not in kept:
            return None
        if top.head:
            kept = kept[kept[0].lower in _GIVING :]
        kept, source = _part_source(sentence, top, kept)
        if word not in kept:
            return None
        cuts = [each for each in self._possible(kept, {word, *word.ancestors()}) if each[1].words]
        for need, cut in sorted(cuts, key=lambda each: (each[0], -each[1].words[0])):
            left = [t for t in kept if not cut.words[0] <= t.i <= cut.words[-1]]
            wanted = len(kept) > max(need, len(left)) and (not need or len(left) >= _FEWEST_LEFT)
            # A clause in the middle may be longer than the parser thinks, so only one at either end goes.
            inner = need and left and left[0].i < cut.words[0] < left[-1].i
            if wanted and not inner and self._is_safe(cut):
                kept = left
        if _is_broken_off(sentence, kept):
            return None
        claim = next((clause for clause in top.dependents("ccomp") if source and top in source), top)
        subject = claim.child(*SUBJECT_SLOTS)
        if subject is None or (subject.i > claim.i and claim.lemma in SAYING):
            return None  # "Not so, replied Brell"
        return Statement(top, kept, source) if word in kept and subject in kept else None

    def _clause(self, top: Token) -> list[Token]:
        if top not in self._clauses:
            idle = {link.start for link in inner_links(self._sentence, self._first) if link.droppable}
            self._clauses[top] = [t for t in top.subtree() if t.i >= self._first and t.i not in idle and is_word(t)]
        return self._clauses[top]

    def _possible(self, words: list[Token], spine: set[Token]) -> Iterator[tuple[int, Cut]]:
        """Each cut, with the length above which it is made. Asides always go."""
        yield from _dashed_cuts(self._sentence, spine)
        for token in words:
            if token.dep in _CUTTABLE and token not in spine:
                if token not in self._cuts:
                    self._cuts[token] = _cut_at(self._sentence, token)
                if found := self._cuts[token]:
                    yield found

    def _is_safe(self, cut: Cut) -> bool:
        if (key := (cut, cut.top)) not in self._safe:
            sentence = self._sentence
            self._safe[key] = bool(
                not _holds_source(sentence, cut)
                and comes_away(sentence, cut.words, enclosures(sentence))
                and may_go(sentence, cut, wary=True)
                and splice(sentence, cut, self._first)
            )
        return self._safe[key]


def _is_broken_off(sentence: Sentence, kept: list[Token]) -> bool:
    """Whether a preposition has lost its object: "... by, for example"."""
    return any(
        word.tag in ("IN", "TO") and word.dep in ("prep", "agent") and not any(child in kept for child in word.children)
        for word in kept
        if sentence.word_at(word.i + 1) == "," or word is kept[-1]
    )


def _holds_source(sentence: Sentence, cut: Cut) -> bool:
    """Whether it has a "the study found" whose finding stands outside it."""
    lost = sentence.tokens[cut.words[0] : cut.words[-1] + 1]
    framing = (word for word in lost if word.lemma in FRAMING and is_clause(word))
    return any(not any(child in lost for child in word.dependents(*COMPLEMENTS)) for word in framing)


def _is_sound(sentence: Sentence) -> bool:
    root = sentence.root
    if not sentence.usable or "?" in sentence.text or not is_clause(root) or root.child("mark"):
        return False
    if has_run_in_heading(sentence.tokens) or any(map(stray_speaker, sentence.tokens)):
        return False
    return len(root.dependents(*SUBJECT_SLOTS)) == 1


def _top(sentence: Sentence, word: Token) -> Token:
    """The root, or the nearest clause that stands without it: "... after a quake struck", "..., and the dam fell"."""
    for verb in (word, *word.ancestors()):
        if verb.head is sentence.root and verb.dep in ("advcl", "conj") and is_clause(verb) and not verb.quoted:
            inside = verb.subtree()
            first, last = inside[0].i, inside[-1].i
            outside = sentence.tokens[:first] + sentence.tokens[last + 1 :]
            if verb.dep == "advcl":
                opens = inside[0].lower in ("after", "when", "because") and inside[0].head is verb
                opens = opens and (verb.child("aux", "auxpass") or verb).tag == "VBD"
            else:
                opens = sentence.word_at(first - 1) in ("and", "but") and sentence.word_at(first - 2) == ","
            if opens and len(inside) == last - first + 1 and not any(map(_governs, outside)):
                return verb
    return sentence.root


def _governs(word: Token) -> bool:
    """Whether the word could make a neighbouring clause less than a fact."""
    framing = word.lemma in IMPUTING or word.lemma in FRAMING or word.lower == "according" or word.dep == "ccomp"
    return framing or word.tag == "MD" or word.lower in CONDITIONS or is_negation(word) or is_hedge(word)


def _part_source(sentence: Sentence, top: Token, words: list[Token]) -> tuple[list[Token], list[Token]]:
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


def _dashed_cuts(sentence: Sentence, spine: set[Token]) -> Iterator[tuple[int, Cut]]:
    """What dashes or a semicolon set off."""
    if any(token.text in ("--", "—", "_", "-", "–", ";") for token in sentence.tokens):
        places = {token.i for token in spine}
        for cut in clause_cuts(sentence):
            after = [token for token in sentence.tokens[cut.words[-1] + 1 :] if is_word(token)] if cut.words else []
            if cut.kind != "conjunct" and places.isdisjoint(cut.words) and (not after or after[0].tag in FINITE):
                yield 0, cut


def _cut_at(sentence: Sentence, token: Token) -> tuple[int, Cut] | None:
    """The cut of the phrase that a word heads, with the length above which it is made."""
    head = token.head
    if head is None or token.quoted:
        return None
    if token.dep == "npadvmod" and token.lower in _PASSING_DAYS and not token.children:
        return None if is_restricting(token) else (0, Cut.of([token], "date", token))
    if token.dep not in ASIDES and not (token.dep in ("conj", "prep") and is_verb(head)):
        return None
    joiners = [cc for cc in head.dependents("cc") if cc.i < token.i] if token.dep == "conj" else []
    cut = Cut.of([*joiners[-1:], *token.subtree()], "clause", token)
    need = _length_needed(sentence, token, head, cut) if cut.words else None
    if need is None or is_doubtful(sentence, token, cut.words) or stops_short(sentence, cut.words):
        return None
    return need, cut


def _length_needed(sentence: Sentence, token: Token, head: Token, cut: Cut) -> int | None:
    if is_set_off(sentence, cut.words):
        if _is_aside(sentence, token, head, cut):
            return 0 if token.dep in ("appos", "relcl") else LONG if token.i < head.i else SHORT
    elif _closes(sentence, cut) and token.i > head.i:
        late = _is_afterthought(sentence.tokens[cut.words[0]], token, head)
        if (late or _is_detail(sentence, token, head, cut)) and not is_restricting(token):
            return SHORT if late else LONG
    return None


def _is_aside(sentence: Sentence, token: Token, head: Token, cut: Cut) -> bool:
    lost = sentence.tokens[cut.words[0] : cut.words[-1] + 1]
    if token.dep in ("appos", "relcl", "conj") and any(word.text == "," for word in lost):
        # What follows its own closing comma may be the rest of the main clause.
        return False
    if token.dep == "appos":
        # The name in "her lawyer, Ana Roth," says who is meant, and the state in "Orlen, Ohio," which town.
        return head.pos == "PROPN" and token.pos == "NOUN" and not head.child("conj") and not token.child("conj")
    if token.dep == "conj":
        return sentence.tokens[cut.words[0]].lower == "and" and _is_last_verb(token, head)
    before = sentence.token_at(cut.words[0] - 2)
    if before and before.tag in ("VBN", "VBG") and lost[0].tag == before.tag:
        return False  # the rest of a list: "fish caught, cleaned and sold"
    if before and before.i < token.i and _lacks_noun(before):
        return False
    if head.pos in NOMINAL:
        return True
    if token.i > head.i:
        return not is_restricting(token) and _is_complete(head, token) and not _completes(sentence, token, head)
    # "To critics, ..." gives a source, "Since May, ..." a limit, and anything before a "would" may be its condition.
    setting = lost[0].lower in _SETTINGS or lost[0].tag in ("VBG", "VBN")
    return setting and not is_restricting(token) and modal_of(head) is None


def _completes(sentence: Sentence, token: Token, verb: Token) -> bool:
    """Whether the verb may need a phrase whose comma only closes an aside: "described Vey, a clerk, as the leader"."""
    if token.dep != "prep" or token.lower in _CIRCUMSTANCES:
        return False
    between = sentence.tokens[verb.i : token.i]
    return token.lower == "as" or sum(word.text == "," for word in between) > 1


def _lacks_noun(word: Token) -> bool:
    """The "sealed" of "a sealed, heated case"."""
    return word.child("det") is not None and word.pos != "PROPN" and not wordnet.senses(word.lemma, "NOUN")


def _closes(sentence: Sentence, cut: Cut) -> bool:
    return is_separator(sentence, cut.words[-1] + 1) or not any(map(is_word, sentence.tokens[cut.words[-1] + 1 :]))


def _is_afterthought(opener: Token, token: Token, head: Token) -> bool:
    """A closing "after ..." or "and ..." with no comma before it."""
    if not is_verb(head) or not _is_main(head):
        return False
    if token.dep == "conj":
        return opener.lower == "and" and _is_last_verb(token, head)
    return opener.lower in _CIRCUMSTANCES and _is_complete(head, token) and not head.child("aux")


def _is_detail(sentence: Sentence, token: Token, head: Token, cut: Cut) -> bool:
    """A closing time or reason of the main verb, or a clause about a name."""
    opener = sentence.tokens[cut.words[0]]
    if token.dep == "relcl":
        return opener.lower in ("where", "which", "who") and head.pos == "PROPN"
    told = opener.lower in (*_CIRCUMSTANCES, "because", "when", "as", "since")
    past = (head.child("aux", "auxpass") or head).lower in ("has", "have") or head.tag in ("VBD", "VBN")
    return told and token.dep == "advcl" and past and _is_main(head) and _is_complete(head, token)


def _is_main(verb: Token) -> bool:
    return all(above.dep in ("ROOT", "ccomp", "conj") for above in (verb, *verb.ancestors()))


def _is_last_verb(token: Token, head: Token) -> bool:
    """Of two: without its last, a list of three would lack its "and"."""
    alike = is_verb(token) and (token.tag != "VBG" or head.tag == "VBG" or token.child("aux") is not None)
    return alike and head.dep != "conj" and _is_complete(head, token) and len(head.dependents("conj")) == 1


def _is_complete(verb: Token, lost: Token) -> bool:
    """False of the "came" of "it came after ...", and of the "occurred" of "it occurred as ..."."""
    before = [child for child in verb.children if child.i < lost.i]
    if any(child.dep in (*COMPLEMENTS, "agent") for child in before):
        return True
    return verb.lemma not in ("be", "come") and any(child.dep == "prep" and child.i > verb.i for child in before)

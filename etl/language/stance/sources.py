"""The words of a sentence that say whose word it is."""

import re
from collections.abc import Iterator

from themeflow.etl.language.clauses import COMPLEMENT_CLAUSES, SUBJECTS, is_passive, subject_of
from themeflow.etl.language.entities import TIME_TYPES
from themeflow.etl.language.speech import is_speech, speaker_of
from themeflow.etl.language.stance.governors import ACCOUNTS, ACCUSERS, ACCUSING, SAYING
from themeflow.etl.language.stance.status import ALLEGED, DENIED
from themeflow.etl.language.syntax import FINITE, NOMINAL, Sentence, Token, is_verb

_VIEWS = ("version", "account", "telling", "view", "opinion")
_DENIED = ("which", "something", "this")
# The parser takes these for a second deed of the subject: "She lied, claims a colleague".
_INVERTING = ("claims", "alleges", "insists")
_TAGGING = ("say", "tell", "add", "report", "announce")
_ECHO = re.compile(r"(?:\bor so|\bthat(?: is|['’]s| was)(?:, at least,)? what)(?: \S+){2,6}$")
_VIEWERS = ACCUSERS | {"detractor", "enemy", "rival", "supporter", "admirer"}
# No other lemma is a tag or opens a charge, but for that of "according".
_CUES = frozenset((*SAYING, *_VIEWS, *ACCOUNTS, *_VIEWERS))
_PAUSES = frozenset(",\"”'’-—–(") | {"--"}


def source_of(cue: Token) -> Token | None:
    """Who says, claims or denies. In "she was accused" and "he is said to", the subject is not the source."""
    if cue.lower == "according":
        return speaker_of(cue)
    if _is_viewer(cue):
        return cue
    if not is_verb(cue):
        return cue.child("poss") or _object_of(cue, "by", "from")
    if cue.dep == "pcomp" and cue.head and cue.head.lower == "as" and (quoting := cue.head.head):
        return subject_of(quoting) if is_passive(quoting) else quoting.child("dobj")  # "quoted her as saying"
    if (is_passive(cue) and cue.lemma != "say") or cue.child("auxpass"):
        return _object_of(cue, "by")
    if cue.tag == "VBG" and cue.dep == "advcl" and cue.head and is_passive(cue.head):
        return None  # "two trucks were found, indicating that"
    if cue.lower in _INVERTING and not cue.child(*SUBJECTS, *COMPLEMENT_CLAUSES):
        return cue.child("dobj")
    subject = stray_speaker(cue) or subject_of(cue)
    if subject is None or subject.dep == "csubj" or is_verb(subject):
        # The parser takes the speaker of "..., said Ana Brell" for an object.
        return cue.child("dobj", "npadvmod") if cue.lemma == "say" else None
    return subject


def stray_speaker(cue: Token) -> Token | None:
    """The speaker of a closing attribution, where the parser took it for the last of a list: "..., fog and ice, a pilot
    said"."""
    if cue.lemma not in _TAGGING or cue.tag not in FINITE or (cue.child("dobj") and cue.lemma != "tell"):
        return None
    for child in cue.children:
        adjacent = child.i == cue.i - 1 and child.dep == "nsubj" and child.pos != "PUNCT"
        if adjacent or (child.i > cue.i and child.dep in COMPLEMENT_CLAUSES):
            return None
    before = [word for word in (cue, *cue.ancestors())[-1].subtree() if word.i < cue.i]
    pause = max((place for place, word in enumerate(before) if word.text == ","), default=0)
    phrase = before[pause + 1 :]
    tops = [word for word in phrase if word.head not in phrase and word.pos != "PUNCT"]
    if not pause or len(tops) != 1 or tops[0].pos not in NOMINAL or tops[0].dep not in ("conj", "appos"):
        return None
    if any(word.tag in FINITE for word in phrase):
        return None
    one_name = before[pause - 1].pos == phrase[0].pos == "PROPN" and cue.child(*SUBJECTS)  # "Orlen, Ohio"
    return None if one_name else tops[0]


def _object_of(word: Token, *prepositions: str) -> Token | None:
    return next((child.child("pobj") for child in word.children if child.lower in prepositions), None)


def tags(sentence: Sentence) -> list[Token]:
    return [
        cue for cue in sentence.tokens if (cue.lemma in _CUES or cue.lower == "according") and is_tag(cue, sentence)
    ]


def is_tag(cue: Token, sentence: Sentence) -> bool:
    """Whether this is a trailing or parenthetical attribution, which has no clause of its own after it."""
    if cue.lower == "according":
        return sentence.word_at(cue.i + 1) == "to"
    if cue.lemma in _VIEWS and cue.dep == "pobj" and cue.head and cue.head.lower in ("in", "by"):
        return cue.child("poss") is not None
    if cue.lemma in ACCOUNTS and cue.dep == "attr" and cue.head and cue.child("poss"):
        return sentence.word_at(cue.head.i - 1) == "that"  # "...: that is the prosecution's case"
    if _is_viewer(cue) or (cue.lemma in SAYING and (_ends_sentence(cue, sentence) or stray_speaker(cue))):
        return True
    if cue.lemma not in SAYING or not is_verb(cue) or (cue.child("aux") or cue).tag not in FINITE:
        return False
    if any(clause.i > cue.i for clause in cue.dependents(*COMPLEMENT_CLAUSES)):
        return False
    if cue.dep == "parataxis" or any(clause.i < cue.i for clause in cue.dependents("ccomp")):
        return is_speech(cue) or cue.child("dobj", "prep", "auxpass") is None or cue.lemma == "testify"
    if cue.dep in ("relcl", "acl") or not is_speech(cue) or (cue.child("dobj") and cue.lemma not in ("say", "tell")):
        return False
    subject = cue.child(*SUBJECTS)
    first = min(cue.i, subject.subtree()[0].i) if subject else cue.i
    return sentence.word_at(first - 1) in _PAUSES and cue.lemma in ("say", "tell", "add")


def _is_viewer(noun: Token) -> bool:
    """ "To her critics, ..." """  # fmt: skip
    opening = noun.head
    return noun.lemma in _VIEWERS and opening is not None and opening.i == 0 and opening.lower == "to"


def _ends_sentence(cue: Token, sentence: Sentence) -> bool:
    """ ", prosecutors allege", in which the tagger often misses the verb, and ", or so they say"."""  # fmt: skip
    rest = sentence.tokens[cue.i + 1 : -1]
    last = cue.i > 2 and all(word.entity in TIME_TYPES or word.lower == "on" for word in rest)
    if last and is_verb(cue) and _ECHO.search(sentence.text):
        return True
    if cue.lower in _INVERTING and sentence.word_at(cue.i - 1) == "," and rest:
        return rest[0].pos in ("DET", "PROPN") and not any(word.tag in FINITE for word in rest)
    before = sentence.tokens[max(cue.i - 5, 0) : cue.i]
    pause = next((word.i for word in reversed(before) if word.text == ","), None)
    if not last or pause is None or pause == cue.i - 1:
        return False
    return all(word.tag[:2] in ("NN", "DT", "JJ", "PR", "PO") for word in sentence.tokens[pause + 1 : cue.i]) and (
        is_verb(cue) or SAYING[cue.lemma] == ALLEGED
    )


def charges(sentence: Sentence) -> Iterator[tuple[int, int]]:
    """The stretches that follow "claims that" or "accused of", up to a pause, however the parser has hung them.

    So is all that comes before ", a claim that he denies".
    """
    tokens = sentence.tokens
    if sentence.word_at(0) == "that" and any(word.pos == "PROPN" for word in tokens[1:2]):
        # "That Brell lied is false", where "that" is taken for a determiner.
        yield 0, next((word.i for word in tokens if word.lemma == "be" and word.i > sentence.root.i), 0)
    for cue in [token for token in tokens[:-1] if token.lemma in _CUES]:
        status, following = SAYING.get(cue.lemma), tokens[cue.i + 1]
        renamed = status == ALLEGED and not is_verb(cue) and "," in map(sentence.word_at, (cue.i - 1, cue.i - 2))
        if renamed or (cue.lemma == "deny" and any(word.lower in _DENIED for word in cue.children)):
            yield -1, cue.i
        elif (status == ALLEGED and following.text == ":") or _is_inserted_charge(cue, sentence):
            yield -1 if following.text == "," else cue.i, len(tokens)
        elif cue.lemma in ACCUSERS and is_speech(following):
            yield next((word.i for word in tokens[cue.i :] if word.text == ";"), len(tokens)), len(tokens)
        elif status and cue.tag in ("VBP", "VBZ") and following.tag == "VBD":
            yield cue.i, cue.i + 2  # "the man who they think killed her"
        if status in (ALLEGED, DENIED):
            clause = following.lower in ("that", "he", "she", "it", "they") or following.pos == "PROPN"
            if clause or (cue.lemma in ACCUSING and following.lower in ("of", "with")):
                rest = tokens[cue.i + 1 :]
                ends = (word.i for word in rest if word.lower in (",", ";", "but", "--", "—") or word.head is None)
                yield cue.i, next(ends, len(tokens))


def _is_inserted_charge(cue: Token, sentence: Sentence) -> bool:
    """ "..., the lawsuit claims, ..." """  # fmt: skip
    if cue.lemma not in SAYING or sentence.word_at(cue.i + 1) != "," or cue.i < 3:
        return False
    return sentence.tokens[cue.i - 1].lemma in ACCUSERS and "," in map(sentence.word_at, (cue.i - 2, cue.i - 3))


def quoting_verb(sentence: Sentence) -> Token | None:
    """The writer's verb whose subject speaks the sentence's quoted words, unless two speakers might."""
    verbs = [
        token
        for token in sentence.tokens
        if (token.lemma in SAYING or token.lemma == "call") and not token.quoted and is_verb(token) and source_of(token)
    ]
    holding = [verb for verb in verbs if any(clause.quoted for clause in verb.dependents("ccomp"))]
    speaking = holding or [verb for verb in verbs if is_speech(verb)] or verbs
    if len({source_of(verb) for verb in speaking}) != 1:
        return None
    verb = speaking[0]
    beside = verb.head is None or is_tag(verb, sentence) or any(word.quoted for word in verb.subtree())
    return verb if beside and not verb.child("neg") else None

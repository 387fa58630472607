"""Speech and attribution: the verbs that report a statement, and who is speaking."""

from collections.abc import Iterator

from themeflow.etl.language.clauses import NOUN_SUBJECTS
from themeflow.etl.language.syntax import Sentence, Token
from themeflow.etl.language.word_lists import word_set

SPEECH = word_set(
    """say tell add ask write warn declare explain recall insist reply report announce note argue claim state comment
    remark"""
)
# Verbs whose clause is somebody's word or belief, and not the writer's.
REPORTING = SPEECH | word_set("allege assert believe contend suggest think")
# With these, even an object or a phrase is somebody's word: "accused her of fraud".
IMPUTING = REPORTING | word_set("accuse suspect maintain quote cite charge")
# Verbs that only frame their clause, whether or not they vouch for it: "found that", "denied that".
FRAMING = REPORTING | word_set(
    "acknowledge admit agree conclude confirm deny estimate fear feel find hope indicate know predict reveal show"
)


def is_speech(verb: Token) -> bool:
    """Whether a verb may introduce a speaker's words, as "continued" does after a quotation."""
    return verb.lemma in SPEECH or verb.lemma == "continue"


def speaks(noun: Token) -> bool:
    """Whether it is the subject of such a verb."""
    return noun.dep == "nsubj" and noun.head is not None and is_speech(noun.head)


def speaker_of(cue: Token) -> Token | None:
    """Whom a verb of saying, or the "according" of "according to", gives as the source."""
    if cue.lower == "according":
        return next((token for token in cue.subtree() if token.dep == "pobj"), None)
    return cue.child("nsubj")


def speakers(sentence: Sentence) -> Iterator[Token]:
    """The subjects of the writer's own verbs of speech, in sentence order."""
    for verb in sentence.tokens:
        if is_speech(verb) and not verb.quoted and (subject := speaker_of(verb)):
            yield subject


def is_quoted_speaker(token: Token) -> bool:
    """Whether this is the subject of a verb of speech that has a quotation."""
    verb = token.head
    if token.dep != "nsubj" or token.quoted or verb is None or not is_speech(verb):
        return False
    return any(child.quoted for child in verb.dependents("ccomp"))


def has_speaker(sentence: Sentence) -> bool:
    """Whether the words outside its quotation may say who spoke, with a verb of speech or any other."""
    own = [token for token in sentence.tokens if not token.quoted]
    root = sentence.root
    if root.quoted and root.pos in ("VERB", "AUX") and not any(token.pos in ("VERB", "AUX") for token in own):
        return False
    return any(token.dep in (*NOUN_SUBJECTS, "pobj", "poss") for token in own)

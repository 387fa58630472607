"""The assertions stage: the verb of what each sentence is mainly there to say."""

from themeflow.etl.language.clauses import COMPLEMENT_CLAUSES
from themeflow.etl.language.speech import SPEECH
from themeflow.etl.language.syntax import Sentence, Token
from themeflow.etl.stage import Frames, Inputs
from themeflow.sql import table_frame

_SUPPORTING = frozenset({"appear", "begin", "continue", "expect", "plan", "seem", "start"})


def assertions(inputs: Inputs) -> Frames:
    verbs = ((s, main_verb(s)) for document in inputs.documents for s in document.sentences if s.usable)
    rows = ((s.document_id, s.id, verb.start, verb.lemma) for s, verb in verbs if verb.pos == "VERB")
    return {"assertions": table_frame("assertions", rows)}


def main_verb(sentence: Sentence) -> Token:
    """In "Police said that the dam began to leak", it is "leak"."""
    verb = sentence.root
    while verb.lemma in SPEECH or verb.lemma in _SUPPORTING:
        if (inner := verb.child(*COMPLEMENT_CLAUSES)) is None:
            break
        verb = inner
    return verb

"""The stances stage: each event's status and speaker, each sentence's voice, and who took part in what."""

from collections import defaultdict
from sys import intern

import polars as pl

from themeflow.etl.annotate.assertions import main_verb
from themeflow.etl.annotate.stances.deeds import is_aside, is_clear, is_whole
from themeflow.etl.annotate.stances.naming import Names
from themeflow.etl.annotate.stances.plainness import may_be_hearsay
from themeflow.etl.language.stance import is_opinion, stances
from themeflow.etl.language.syntax import Sentence, Token
from themeflow.etl.stage import Frames, Inputs
from themeflow.sql import collection_frame


def stance_tables(inputs: Inputs) -> Frames:
    """Fill `stances`, `voices` and `participants`."""
    names = Names(inputs.documents, inputs["mentions"], inputs["identities"])
    headings = {row[0]: row[1:] for row in inputs["headings"].select("document_id", "title", "url").iter_rows()}
    events: dict[str, set[int]] = defaultdict(set)
    for table in ("predicates", "event_words"):
        for sentence_id, i in inputs[table].select("sentence_id", "token").iter_rows():
            events[sentence_id].add(i)
    roles: dict[str, dict[str, tuple[int, str]]] = defaultdict(dict)
    core = inputs.where("arguments", pl.col("role").is_in(["ARG0", "ARG1"]))
    for predicate_id, role, head, text in core["predicate_id", "role", "head", "text"].iter_rows():
        roles[predicate_id][intern(role)] = head, text.removeprefix("by ") if role == "ARG0" else text

    def participant(sentence: Sentence, argument: tuple[int, str] | None) -> tuple[Token | None, str | None]:
        """Its head, and its full name or else its words as written."""
        if argument is None:
            return None, None
        head = sentence.tokens[argument[0]]
        return head, names.sure(head) or argument[1]

    read, voices, participants = [], [], []
    for document in inputs.documents:
        opinion = is_opinion(document, *headings[document.id])
        found = stances(document, opinion, names.speaker)
        for sentence in document.sentences:
            (status, speaker, _), attributed, quoted = found.voice(sentence, main_verb(sentence))
            voices.append((sentence.id, status, speaker, attributed, quoted, opinion, found.quoted_speaker(sentence)))
            # An account that names no source, in the sentence or beside it, cannot be shown with one.
            doubtful = not attributed and not speaker and (quoted or status in ("reported", "alleged"))
            for i in sorted(events.pop(sentence.id, ())):
                verb, predicate_id = sentence.tokens[i], f"{sentence.id}-{i}"
                stance = found.of(sentence, verb)
                read.append((sentence.id, i, *stance))
                if own := roles.pop(predicate_id, None):
                    doer, who = participant(sentence, own.get("ARG0"))
                    patient, whom = participant(sentence, own.get("ARG1"))
                    clear = bool(doer and patient and not doubtful and is_clear(sentence, verb, doer, patient, names))
                    clear = clear and all(map(is_whole, filter(None, (who, whom))))
                    clear = clear and not (
                        may_be_hearsay(sentence, verb) if stance.status == "asserted" else is_aside(verb)
                    )
                    participants.append((sentence.id, predicate_id, who, whom, clear))
    return {
        "stances": collection_frame("stances", read),
        "voices": collection_frame("voices", voices),
        "participants": collection_frame("participants", participants),
    }

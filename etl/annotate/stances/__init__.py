"""The stances stage: each event's status and speaker, each sentence's voice, and who took part in what."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any

import polars as pl

from themeflow.etl.annotate.assertions import main_verb
from themeflow.etl.annotate.stances.deeds import is_aside, is_clear, is_whole
from themeflow.etl.annotate.stances.naming import Names, read_mentions
from themeflow.etl.annotate.stances.plainness import may_be_hearsay
from themeflow.etl.language.stance import is_opinion, stances
from themeflow.etl.language.syntax import Sentence, Token
from themeflow.etl.stage import Frames, Inputs
from themeflow.sql import collection_frame

_TABLES = ("stances", "voices", "participants")
_EVENTS_AT_ONCE = 20_000
# A participant's head, and its full name or else its words as written.
_Roles = dict[str, tuple[Token, str]]
_Row = tuple[Any, ...]


def stance_tables(inputs: Inputs) -> Frames:
    """Fill `stances`, `voices` and `participants`."""
    parts = [list(map(collection_frame, _TABLES, rows)) for rows in _rows(inputs)]
    return {table: pl.concat(frames) for table, *frames in zip(_TABLES, *parts, strict=True)}


def _rows(inputs: Inputs) -> Iterator[tuple[list[_Row], list[_Row], list[_Row]]]:
    """Those of the three tables, for some articles at a time."""
    headings = {row[0]: row[1:] for row in inputs["headings"].select("document_id", "title", "url").iter_rows()}
    words = pl.concat(inputs.select(table, "sentence_id", "token") for table in ("predicates", "event_words"))
    core = inputs.where("arguments", pl.col("role").is_in(["ARG0", "ARG1"]))
    mentions, events = read_mentions(inputs), inputs.by_sentence(words, "token")
    arguments = inputs.by_sentence(core, "predicate_id", "role", "head", "text")
    read: list[_Row] = []
    voices: list[_Row] = []
    participants: list[_Row] = []
    for document in inputs.documents:
        names = Names(document, islice(mentions, len(document.sentences)))
        opinion = is_opinion(document, *headings[document.id])
        found = stances(document, opinion, names.speaker)
        for sentence in document.sentences:
            (status, speaker, _), attributed, quoted = found.voice(sentence, main_verb(sentence))
            voices.append((sentence.id, status, speaker, attributed, quoted, opinion, found.quoted_speaker(sentence)))
            # An account that names no source, in the sentence or beside it, cannot be shown with one.
            doubtful = not attributed and not speaker and (quoted or status in ("reported", "alleged"))
            roles = _roles(sentence, next(arguments), names)
            for (i,) in sorted(set(next(events))):
                verb, predicate_id = sentence.tokens[i], f"{sentence.id}-{i}"
                stance = found.of(sentence, verb)
                read.append((sentence.id, i, *stance))
                if own := roles.get(predicate_id):
                    (doer, who), (patient, whom) = own.get("ARG0", (None, None)), own.get("ARG1", (None, None))
                    clear = bool(doer and patient and not doubtful and is_clear(sentence, verb, doer, patient, names))
                    clear = clear and all(is_whole(text) for _, text in own.values())
                    clear = clear and not (
                        may_be_hearsay(sentence, verb) if stance.status == "asserted" else is_aside(verb)
                    )
                    participants.append((sentence.id, predicate_id, who, whom, clear))
        if len(read) >= _EVENTS_AT_ONCE:
            yield read, voices, participants
            read, voices, participants = [], [], []
    yield read, voices, participants


def _roles(sentence: Sentence, arguments: list[_Row], names: Names) -> dict[str, _Roles]:
    roles: dict[str, _Roles] = defaultdict(dict)
    for predicate_id, role, i, text in arguments:
        head = sentence.tokens[i]
        roles[predicate_id][role] = head, names.sure(head) or (text.removeprefix("by ") if role == "ARG0" else text)
    return roles

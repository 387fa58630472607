"""Who speaks each quotation, and each turn of a transcript, across sentences and paragraphs."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from themeflow.etl.language.stance.sources import quoting_verb, source_of
from themeflow.etl.language.syntax import Document, Sentence, Token, noted

_CLOSING = frozenset("\"”»'’") | {"''"}
_OPENING = frozenset("\"“«'‘")
_TURN = re.compile(r"((?:[A-Z][\w'’.-]*)(?: [A-Z][\w'’.-]*){0,3})(?: \([^)]{1,40}\))?: (?=\S)")
# Labels that stand where a speaker's name would.
_HEADINGS = re.compile(
    r"(?i)(?:photos?|images?|video|caption|credit|sources?|related|watch|read(?: more)?|updated?|correction|notes?"
    r"|decisions?|actions?|attendees|agenda|date|subject|summary|more|see also|editor['’]s note)$"
)
_PERSONAL = re.compile(r"\b(?:I|[Ww]e|[Yy]ou)\b")
_QUOTED = re.compile(r'["“][^"“”]*["”]?')


@noted
def quotation_speakers(document: Document) -> dict[str, Token]:
    """For each sentence with quoted words, their speaker, where the article leaves no doubt."""
    found: dict[str, Token] = {}
    before = {b.id: a for a, b in pairwise(document.sentences)}
    for passage in _passages(document):
        marked = (s for s in passage if s.quotes)
        sources = {s.id: source for s in marked if (verb := quoting_verb(s)) and (source := source_of(verb))}
        speaker = next(iter(sources.values()), None) or _carried(passage[0], before.get(passage[0].id), found)
        for sentence in passage:
            if speaker := sources.get(sentence.id, speaker):
                found[sentence.id] = speaker
    return found


def _passages(document: Document) -> Iterator[list[Sentence]]:
    """Runs of sentences that one quotation joins. One that a paragraph leaves open goes on in the next."""
    passage: list[Sentence] = []
    within = unmarked(document)
    for sentence in document.sentences:
        going_on = sentence.id in within or sentence.tokens[0].quoted
        if passage and not (going_on and (_is_open(passage[-1]) or passage[-1].id in within)):
            yield passage
            passage = []
        if sentence.id in within or sentence.quotes:
            passage.append(sentence)
    if passage:
        yield passage


@noted
def unmarked(document: Document) -> set[str]:
    """The sentences of a quotation that spans paragraphs, and has marks only at its two ends."""
    found: set[str] = set()
    opening, run = None, list[str]()
    for sentence in document.sentences:
        if sentence.quotes:
            if opening and _is_open(opening) and sentence.tokens[0].quoted and sentence.text[0] not in _OPENING:
                found.update(run)
            opening, run = sentence, []
        elif opening:
            run.append(sentence.id)
            if sentence.text.endswith((".'", ".’")):
                found.update(run)
                opening = None
    return found


def _is_open(sentence: Sentence) -> bool:
    return sentence.tokens[-1].quoted and sentence.text[-1] not in _CLOSING


def _carried(sentence: Sentence, previous: Sentence | None, found: dict[str, Token]) -> Token | None:
    """A bare quotation belongs to whoever has just spoken in its paragraph, or is introduced with a colon."""
    if previous is None or not all(token.quoted or token.pos == "PUNCT" for token in sentence.tokens):
        return None
    if previous.paragraph != sentence.paragraph and not previous.text.endswith(":"):
        return None
    if all(token.quoted for token in previous.tokens):
        return None  # two quotations side by side may be an exchange
    verb = quoting_verb(previous)
    return found.get(previous.id) or (source_of(verb) if verb else None)


def turn_words(paragraph: str) -> tuple[str, str] | None:
    """The speaker and the words of a paragraph like "Ana Vey: We have won."."""
    turn = _TURN.match(paragraph)
    return (turn[1], paragraph[turn.end() :]) if turn and not _HEADINGS.match(turn[1]) else None


def is_transcript(paragraphs: Iterable[str]) -> bool:
    """A list with headings has labels too, so it takes two speakers, and an "I", "we" or "you" outside quotations."""
    turns = list(filter(None, map(turn_words, paragraphs)))
    spoken = (_PERSONAL.search(_QUOTED.sub("", words)) for _, words in turns)
    return len({speaker for speaker, _ in turns}) > 1 and any(spoken)


@noted
def turn_speakers(document: Document) -> dict[str, str]:
    """In a transcript, the label of the turn that each sentence is in."""
    paragraphs = groupby(document.sentences, lambda sentence: sentence.paragraph)
    if not is_transcript(" ".join(sentence.text for sentence in own) for _, own in paragraphs):
        return {}
    labels: dict[int, str] = {}
    seen = set()
    for sentence in document.sentences:
        if sentence.paragraph not in seen and (turn := _TURN.match(sentence.text)):
            labels[sentence.paragraph] = "" if _HEADINGS.match(turn[1]) else turn[1]
        seen.add(sentence.paragraph)
    turns = Counter(filter(None, labels.values()))
    # Where speakers come back, a paragraph without a label goes on with the turn before it.
    running = turns.total() > len(turns)
    found, speaker = {}, ""
    for sentence in document.sentences:
        if speaker := labels.get(sentence.paragraph, speaker if running else ""):
            found[sentence.id] = speaker
    return found

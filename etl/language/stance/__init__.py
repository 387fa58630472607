"""Status, speaker and polarity: how an article presents the event that any one of its words names."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from themeflow.etl.language.phrases import noun_phrase
from themeflow.etl.language.stance.accounts import accounts
from themeflow.etl.language.stance.embedding import Embedding
from themeflow.etl.language.stance.opinion import is_opinion
from themeflow.etl.language.stance.status import FACTUAL, OPINION, REPORTED, STATUSES, Stance, weaker
from themeflow.etl.language.stance.voices import quotation_speakers, turn_speakers, unmarked
from themeflow.etl.language.syntax import Document, Sentence, Token

__all__ = ["FACTUAL", "STATUSES", "Stance", "Stances", "Voice", "is_opinion", "stances"]


class Voice(NamedTuple):
    """A stance, and whether the sentence itself says who says so, and whether the words are a speaker's own."""

    stance: Stance
    attributed: bool
    quoted: bool


class Stances:
    """The stances of one article. `name` words a speaker, given the head of its phrase."""

    def __init__(self, document: Document, opinion: bool, name: Callable[[Token], str]) -> None:
        self._opinion, self._name = opinion, cache(name)
        self._quotations, self._turns = quotation_speakers(document), turn_speakers(document)
        self._accounts, self._unmarked = accounts(document), unmarked(document)
        self._embedding = lru_cache(1)(Embedding)

    def of(self, sentence: Sentence, token: Token) -> Stance:
        return self.voice(sentence, token).stance

    def quoted_speaker(self, sentence: Sentence) -> str | None:
        """Who speaks the words that the sentence has in quotation marks."""
        source = self._quotations.get(sentence.id)
        return self._name(source) if source else None

    def voice(self, sentence: Sentence, token: Token) -> Voice:
        reading = self._embedding(sentence).read(token)
        status, source, attributed = reading.status, reading.source, reading.attributed
        turn = self._turns.get(sentence.id)
        quoted = token.quoted or sentence.id in self._unmarked
        if not (quoted or attributed) and (account := self._accounts.get(sentence.id)):
            status, source = weaker(status, account.status), account.source
        if quoted and (source is None or source.lower in ("i", "we")):
            source = self._quotations.get(sentence.id)
            attributed = source is not None and source in sentence.tokens
        speaker = self._name(source) if source and not (turn and source.lower in ("i", "we")) else turn
        if quoted or turn:
            status = weaker(status, REPORTED)
        elif self._opinion and source is None:
            status = weaker(status, OPINION)
        attributed |= turn is not None and sentence.text.startswith(turn)
        return Voice(Stance(status, speaker, reading.negated), attributed, quoted or turn is not None)


def stances(document: Document, opinion: bool = False, name: Callable[[Token], str] = noun_phrase) -> Stances:
    """In an `opinion` piece, all that the writer says without a source is opinion."""
    return Stances(document, opinion, name)

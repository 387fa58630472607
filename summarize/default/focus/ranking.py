"""Which passages answer a question, if any does. Each model is slower than the last, and is given fewer."""

import re
from collections.abc import Sequence
from dataclasses import replace

from themeflow.etl.language.keys import keys, rarity
from themeflow.etl.language.questions import Question
from themeflow.etl.meaning.encoder import embed, unit_vectors
from themeflow.etl.meaning.reader import Reading, read
from themeflow.etl.meaning.reranker import rerank
from themeflow.summarize.default.focus.passages import Passage

# A passage's score is the reader's log-odds, with so much of the reranker's and of its cosine. An answer has 0 or more.
_RERANKER, _COSINE = 0.5, 10
_READ = 12
# The reader finds an answer of the right kind in any story, so a story must come this near the best without it.
_OTHER_STORY = 1.5
# What stands for the reader where no words are the answer: for a subject, or a question of yes or no.
_UNREAD = Reading("", -1.25)
# Then each word of the question that is this rare must have this cosine with some word of the passages.
_TELLING, _SAME_MEANING = 3.0, 0.4
# How far a further passage may fall behind the best.
_MARGIN, _UNREAD_MARGIN = 6.0, 3.0
_WORD = re.compile(r"[^\W\d_]{3,}")


def best_answers(question: Question, passages: Sequence[Passage]) -> list[Passage]:
    """The best first, each with the words that answer, if some do."""
    odds = rerank(question.text, [own.wording.text for own in passages])
    ranked = sorted(
        ((_RERANKER * own + _COSINE * passage.cosine, passage) for own, passage in zip(odds, passages, strict=True)),
        key=lambda pair: -pair[0],
    )
    stories = {own.shortlist for score, own in ranked if score >= ranked[0][0] - _OTHER_STORY}
    ranked = [(score, own) for score, own in ranked if own.shortlist in stories]
    texts = [own.wording.text for _, own in ranked]
    unread = not question.seeks and _all_met(question, texts)
    if not (question.asks or unread):
        return []
    if question.asks:
        ranked = ranked[:_READ]
        readings = read(question.spelt, texts[:_READ])
    else:
        readings = [_UNREAD] * len(ranked)
    if unread:
        readings = [max(own, _UNREAD, key=lambda reading: reading.odds) for own in readings]
    scored = [
        (score + reading.odds, replace(passage, answer=reading.words))
        for (score, passage), reading in zip(ranked, readings, strict=True)
    ]
    scored.sort(key=lambda pair: -pair[0])
    margin = _MARGIN if question.seeks else _UNREAD_MARGIN
    return [passage for score, passage in scored if score >= max(scored[0][0] - margin, 0)]


def _all_met(question: Question, texts: Sequence[str]) -> bool:
    """The reranker settles for a story's subject: any sentence on a fire will do for "the pope on the fire"."""
    told = " ".join(texts).lower()
    unsaid = {word for word in question.words.difference(keys(told)) if rarity(word) >= _TELLING}
    asked = [word for word in _WORD.findall(question.text.lower()) if unsaid.intersection(keys(word))]
    if not asked:
        return True
    cosines = unit_vectors(embed(asked)) @ unit_vectors(embed(sorted(set(_WORD.findall(told))))).T
    return bool(cosines.max(axis=1, initial=0).min() >= _SAME_MEANING)

"""Which passages answer a question, if any does. Each model is slower than the last, and is given fewer."""

from collections.abc import Sequence
from dataclasses import replace

from themeflow.etl.language.questions import Question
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
# How far a further passage may fall behind the best.
_MARGIN = 6.0


def best_answers(question: Question, passages: Sequence[Passage]) -> list[Passage]:
    """The best first, each with the words that answer, if some do."""
    odds = rerank(question.text, [own.wording.text for own in passages])
    ranked = sorted(
        ((_RERANKER * own + _COSINE * passage.cosine, passage) for own, passage in zip(odds, passages, strict=True)),
        key=lambda pair: -pair[0],
    )
    stories = {own.shortlist for score, own in ranked if score >= ranked[0][0] - _OTHER_STORY}
    ranked = [(score, own) for score, own in ranked if own.shortlist in stories]
    if question.asks:
        ranked = ranked[:_READ]
        readings = read(question.spelt, [own.wording.text for _, own in ranked])
    else:
        readings = [_UNREAD] * len(ranked)
    if not question.seeks:
        readings = [max(own, _UNREAD, key=lambda reading: reading.odds) for own in readings]
    scored = [
        (score + reading.odds, replace(passage, answer=reading.words))
        for (score, passage), reading in zip(ranked, readings, strict=True)
    ]
    scored.sort(key=lambda pair: -pair[0])
    return [passage for score, passage in scored if score >= max(scored[0][0] - _MARGIN, 0)]

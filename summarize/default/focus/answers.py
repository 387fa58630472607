"""The answer to a narrow question: the passage that answers it best, and then only those that come close to it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from themeflow.etl.language.keys import content, keys
from themeflow.etl.language.questions import Question
from themeflow.summarize.collection import Collection
from themeflow.summarize.default.focus.material import divide, nothing
from themeflow.summarize.default.focus.passages import Passage, Places, Shortlist, find_passages
from themeflow.summarize.default.focus.ranking import best_answers
from themeflow.summarize.default.focus.retrieval import nearest_articles, unseen
from themeflow.summarize.default.focus.story import read_story
from themeflow.summarize.default.options import introductions
from themeflow.summarize.default.wordings import Cues
from themeflow.summarize.default.years import with_year_once
from themeflow.summarize.method import NothingToSayError, Pick, Reasons, Request
from themeflow.types import Budget

# Two passages say the same from this chance that one retells the other, or from this cosine.
_RETOLD, _ALIKE = 0.5, 0.8
# A question of one fact gets at most so many sentences.
_MOST_CLOSED = 3
_FIRST = Reasons(("No sentence bears on the question more.",), ("The answer comes first.",))
_FURTHER = Reasons(
    ("It bears on the question nearly as much, and adds to the answer.",), ("The better answers come before it.",)
)


def answer_collection(collection: Collection, request: Request) -> list[Pick]:
    articles = nearest_articles(collection.sql("vectors/signs", **unseen(request)), request.query or "")
    if not articles and request.since:
        divide(collection, collection.shared(read_story), request)  # which says why
    if found := answer([(collection, own) for own in articles.values()], request):
        return found[collection.name]
    raise NothingToSayError(nothing(collection.name, request))


def answer(places: Places, request: Request) -> dict[str, list[Pick]]:
    """The picks of each story that has some, the best answer's story first. Together they keep to the budget."""
    question = Question(request.query or "")
    # Each of two questions gets its best answer before either gets a second.
    asked = question.parts if all(part.endswith("?") for part in question.parts) else [question.text]
    ranked = [best_answers(Question(part), find_passages(places, part, request)) for part in asked]
    passages = [own for alike in zip_longest(*ranked) for own in alike if own is not None]
    most = _MOST_CLOSED * len(asked) if question.closed else len(passages)
    chosen = _fitted(passages, question, request.budget, most)
    names = dict.fromkeys(own.shortlist.collection.name for own in chosen)
    return {name: _picks([own for own in chosen if own.shortlist.collection.name == name], chosen[0]) for name in names}


def _fitted(passages: Sequence[Passage], question: Question, budget: Budget, most: int) -> list[Passage]:
    """Each takes the least room in which it still answers. What is left then restores their cuts, the best first."""
    chosen: list[list[Passage]] = []
    room = budget.limit
    for passage in passages:
        earlier = [forms[0] for forms in chosen]
        if len(chosen) < most and not any(_repeats(passage, other) for other in earlier):
            forms = _forms(passage, question, budget)
            if budget.cost(forms[0].wording.text) <= room:
                chosen.append(forms)
                room -= budget.cost(forms[0].wording.text)
    fitted: list[Passage] = []
    for forms in chosen:
        room += budget.cost(forms[0].wording.text)
        fullest = [own for own in forms if budget.cost(own.wording.text) <= room][-1]
        fitted.append(min(_after(fitted, fullest), fullest, key=lambda own: budget.cost(own.wording.text)))
        room -= budget.cost(fitted[-1].wording.text)
    return fitted


def _forms(passage: Passage, question: Question, budget: Budget) -> list[Passage]:
    """It, after its shorter wordings that keep the answer and the question's words, the shortest first."""
    options, whole = passage.shortlist.options, passage.wording.text
    asked = question.words.intersection(keys(whole))
    shorter = [
        replace(passage, number=int(number))
        for number in np.flatnonzero(options.sentence == passage.row)
        if (own := options.wordings[number]).cuts and not own.after and not own.continues
        if passage.answer and passage.answer in own.text and asked.issubset(keys(own.text))
        if budget.cost(own.text) < budget.cost(whole) and all(cut.origin is None for cut in own.cuts)
    ]
    return [*sorted(shorter, key=lambda own: budget.cost(own.wording.text)), passage]


def _repeats(passage: Passage, other: Passage) -> bool:
    if passage.shortlist is other.shortlist:
        if passage.answer and content(keys(passage.answer)) <= content(keys(other.answer)):
            return True
        retold = passage.shortlist.retold
        if min(retold[passage.number, other.row], retold[other.number, passage.row]) >= _RETOLD:
            return True
    return float(passage.vector @ other.vector) >= _ALIKE


def _met(shortlist: Shortlist, earlier: Sequence[Passage], cues: Sequence[Cues]) -> set[Cues]:
    """Those of the cues that the earlier passages supply."""
    numbers = [own.number for own in earlier if own.shortlist is shortlist]
    if not numbers or not cues:
        return set()
    supplied = introductions(shortlist.material, shortlist.options, cues)[0][numbers]
    return {own for column, own in enumerate(cues) if supplied[:, column].any()}


def _after(earlier: Sequence[Passage], passage: Passage) -> Passage:
    """The same words, but for the short forms of names that the reader has just met."""
    options = passage.shortlist.options
    alike = {int(number): options.wordings[number] for number in np.flatnonzero(options.sentence == passage.row)}
    met = _met(passage.shortlist, earlier, list({cues for own in alike.values() for cues in (*own.after, *own.before)}))
    for number, own in alike.items():
        fitting = met.issuperset(own.after) and met.isdisjoint(own.before) and not own.continues
        if fitting and own.cuts == passage.wording.cuts:
            return replace(passage, number=number)
    return passage


def _picks(chosen: Sequence[Passage], best: Passage) -> list[Pick]:
    """A passage that speaks of "the man" starts a paragraph, or he would be taken for someone in the one before."""
    picks, paragraph = [], 0
    for place, edits in enumerate(with_year_once([(own.source, own.wording) for own in chosen])):
        own = chosen[place]
        cues = own.shortlist.unexplained[own.row]
        paragraph += place > 0 and not _met(own.shortlist, chosen[:place], cues).issuperset(cues)
        picks.append(Pick(own.sentence_id, edits, paragraph, _FIRST if own is best else _FURTHER))
    return picks

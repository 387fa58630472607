"""What has changed in a story for someone who has read part of it: corrections, then the other news."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import polars as pl

from themeflow.errors import ThemeflowError
from themeflow.etl.language.edits import Edit, apply_edits
from themeflow.graph.story.facts.judge import REPEATS
from themeflow.summarize.collection import Collection
from themeflow.summarize.default.composing import compose
from themeflow.summarize.default.focus.material import Focus
from themeflow.summarize.default.focus.novelty import Reader
from themeflow.summarize.default.focus.summarizer import summarize_focus
from themeflow.summarize.default.material import Material, read_material
from themeflow.summarize.default.options import list_options
from themeflow.summarize.default.settings import Settings
from themeflow.summarize.method import NothingToSayError, Pick, Request
from themeflow.types import Budget

# The sentences that tell one thing, each with the place of the word that must stay.
Tellings = Mapping[str, int]

_MOST_TELLINGS = 12
# Corrections that are less grave than a retraction or a toll take no more of the budget than this.
_LESSER, _LESSER_SHARE = 2, 0.5


class Changes:
    """A summarizer for one story. `sentences` are the rows of `digest/sentences.sql`. The budget is in words."""

    def __init__(self, sentences: pl.DataFrame) -> None:
        self._read = frozenset(sentences.filter("read")["sentence_id"])
        self._revised = sentences.filter(pl.col("corrected") >= 0)["sentence_id", "corrected"].rows()
        self.corrections = 0  # how many of the picks, from the first, are corrections

    def __call__(self, collection: Collection, request: Request) -> list[Pick]:
        picks: list[Pick] = []
        limit = request.budget.limit
        unfit = False

        def left() -> int:
            texts = (apply_edits(collection.text_of(pick.sentence_id), pick.edits) for pick in picks)
            return limit - sum(map(request.budget.cost, texts))

        def heard() -> frozenset[str]:
            return self._read | {pick.sentence_id for pick in picks}

        for turn, tellings in self._corrections(collection):
            if turn >= _LESSER and (left() <= _LESSER_SHARE * limit or _repeats(collection, tellings, picks)):
                continue
            if heard().isdisjoint(tellings):
                material = self._material(collection, tellings)
                picks += (told := _one_sentence(material, left()))
                unfit |= not told and bool(_one_sentence(material, 10 * Budget().limit))
        if unfit and not picks:
            raise ThemeflowError(f"A correction to {collection.name!r} does not fit {request.budget}.")
        self.corrections = len(picks)
        strays = list(self._strays(collection))
        try:
            if (words := left() // (2 if strays else 1)) > 0:
                news = summarize_focus(collection, replace(request, budget=Budget(words), read=heard()))
                picks += _after(picks, news)
        except ThemeflowError as error:
            if not (picks or strays):
                raise
            unfit = not isinstance(error, NothingToSayError)
        for material in strays:
            picks += _after(picks, _one_sentence(material, left()))
        if not picks and not unfit and not any(_one_sentence(own, 10 * Budget().limit) for own in strays):
            raise NothingToSayError(f"Nothing in {collection.name!r} is new.")
        return picks

    def _corrections(self, collection: Collection) -> Iterator[tuple[int, Tellings]]:
        """The gravest first. What an article corrects in itself is news only if no other has told it."""
        if self._revised:
            reader = Reader.of(collection, self._read)
            news = reader.news(collection, [id for id, _ in self._revised], least=0)
            yield from ((0, {id: place}) for id, place in self._revised if id in news)
        if self._read:
            found = collection.sql("digest/corrections", read=sorted(self._read))
            for (turn, _), own in found.group_by("turn", "fact", maintain_order=True):
                yield turn, dict(own["sentence_id", "start_char"].iter_rows())

    def _material(self, collection: Collection, tellings: Tellings) -> Material:
        sentences = collection.sentences.filter("usable", pl.col("sentence_id").is_in(list(tellings)))
        candidates = sentences.sort("position", maintain_order=True).head(_MOST_TELLINGS)
        material = read_material(
            collection,
            candidates.select("sentence_id", "document_id", "date", "position", "text"),
            collection.sql("default/concepts"),
        )
        sources = [
            replace(source, optional=_sparing(source.optional, tellings[id]))
            for id, source in zip(material.sentences["sentence_id"], material.sources, strict=True)
        ]
        known = Focus(replace(material, sources=sources), frozenset())
        return known.taking_as_known(collection.sentences["text"].to_list()).material

    def _strays(self, collection: Collection) -> Iterator[Material]:
        """The new openings of each story that shares the collection with its main one."""
        openings = collection.sql("digest/strays").filter(~pl.col("sentence_id").is_in(self._read))
        if openings.is_empty():
            return
        news = Reader.of(collection, self._read).news(collection, openings["sentence_id"].to_list())
        for _, own in openings.filter(pl.col("sentence_id").is_in(news)).group_by("story", maintain_order=True):
            material = self._material(collection, dict.fromkeys(own["sentence_id"], -1))
            # The stored ratings and weights describe the main story, so a lead is preferred, and is left whole.
            nearness = 1 / (1 + pl.col("position"))
            sentences = material.sentences.with_columns(opener=nearness**3, worth=nearness)
            sources = [replace(source, optional=[]) for source in material.sources]
            yield replace(material, sentences=sentences, sources=sources)


def _repeats(collection: Collection, tellings: Tellings, picks: Sequence[Pick]) -> bool:
    """Whether a pick has told it. One figure may be filed under two measures."""
    ids = [pick.sentence_id for pick in picks]
    pairs = collection.about(ids, "facts/pairs").iter_rows()
    return any(other in tellings and chance >= REPEATS for _, other, chance, *_ in pairs)


def _sparing(cuts: Sequence[Edit], place: int) -> list[Edit]:
    return [cut for cut in cuts if not cut.start <= place < cut.end]


def _one_sentence(material: Material, words: int) -> list[Pick]:
    if words < 1 or not material.sources:
        return []
    options = list_options(material, Budget(words), verbatim=False)
    return compose(material, options, Request(Budget(1, "sentences")), Settings())


def _after(earlier: Sequence[Pick], picks: Sequence[Pick]) -> list[Pick]:
    first = earlier[-1].paragraph + 1 if earlier else 0
    return [replace(pick, paragraph=first + pick.paragraph) for pick in picks]

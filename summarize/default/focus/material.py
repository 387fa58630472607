"""From a request with a survey's question, a day or known collections to the material that the search works on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import polars as pl

from themeflow.etl.language.keys import content, key, keys
from themeflow.etl.language.questions import Question
from themeflow.etl.language.stems import stems
from themeflow.etl.topics.concepts.shortlist import rank_sentences
from themeflow.progress import notice
from themeflow.summarize.collection import Collection
from themeflow.summarize.default.focus.novelty import Reader, new_sentences, weigh_news
from themeflow.summarize.default.focus.query_model import LENGTH, QueryModel, shipped_model, term_features
from themeflow.summarize.default.focus.relevance import find_relevance
from themeflow.summarize.default.focus.story import Story, read_story
from themeflow.summarize.default.material import Material, read_material
from themeflow.summarize.default.search import Flags, Values
from themeflow.summarize.default.wordings import Need
from themeflow.summarize.method import NothingToSayError, Request

_SUBJECT_WORDS = 3
KNOWABLE = ("description", "name")
# The price of opening without naming the subject: ten expected matches, in the search's thousandths.
_NAMELESS = 10_000


@dataclass(frozen=True)
class Focus:
    """A summary should open with a sentence that has one of the `subject` keys."""

    material: Material
    subject: frozenset[str]

    def opening_price(self, texts: Sequence[str]) -> Values:
        return np.array([_NAMELESS * self.subject.isdisjoint(keys(text)) for text in texts], dtype=np.float32)

    def taking_as_known(self, text: Sequence[str]) -> "Focus":
        """Descriptions and names that these sentences explain may stand. A pronoun still needs its antecedent."""
        terms = {term for own in map(stems, text) for term in (*own, *map(" ".join, pairwise(own)))}

        def relax(need: Need) -> Need:
            return replace(need, clear=True) if need.kind in KNOWABLE and need.cues.terms & terms else need

        sources = [replace(source, needs=list(map(relax, source.needs))) for source in self.material.sources]
        return replace(self, material=replace(self.material, sources=sources))


def read_focus(collection: Collection, request: Request, most: int, model: QueryModel | None = None) -> Focus:
    """At most so many candidates, all of them relevant and new, or a `NothingToSayError`."""
    story, stored = collection.shared(read_story), collection.sql("default/concepts")
    read, unread = divide(collection, story, request)
    concepts, wanted = stored, story.sentences["on_topic"].to_numpy()
    if request.query and not (question := Question(request.query)).general:
        relevance = find_relevance(collection, story, question)
        if not relevance.answered:
            raise NothingToSayError(nothing(collection.name, Request(query=request.query)))
        wanted = relevance.sentences(story)
        described, features = term_features(story, stored, relevance)
        # A short survey has room for little but the main story, which the stored weights describe.
        trust = min(request.budget.words / (100 * LENGTH), 1)
        concepts = (model or shipped_model()).reweigh(described, features.to_numpy(), trust)
    wanted = wanted & unread & story.sentences["usable"].to_numpy()
    if read.height:
        reader = Reader(collection, read)
        wanted = new_sentences(collection, story, reader, wanted, strict=bool(request.read))
        concepts = weigh_news(story, concepts, reader, unread)
    if not wanted.any():
        raise NothingToSayError(nothing(collection.name, request))
    # Terms that only an edit makes, such as dates, keep their weights.
    concepts = pl.concat([concepts, stored], how="vertical_relaxed").unique("term", keep="first", maintain_order=True)
    sentences = story.sentences.filter(wanted).select("sentence_id", "document_id", "date", "position", "text")
    best = rank_sentences(sentences, concepts).head(most)
    material = read_material(collection, sentences.join(best, "sentence_id", "semi"), concepts)
    return Focus(material, _subject(stored)).taking_as_known(read["text"].to_list())


def divide(collection: Collection, story: Story, request: Request) -> tuple[pl.DataFrame, Flags]:
    """The sentences that the reader has seen, and which of the story's are in articles that may be told."""
    columns = ("sentence_id", "document_id", "text", "date")
    own = story.sentences.select(*columns, collection=pl.lit(collection.name))
    known = [collection.other(name).sentences.select(*columns, collection=pl.lit(name)) for name in request.known]
    read = pl.concat([own.clear(), *known])
    unread = ~own["document_id"].is_in(read["document_id"].implode())
    if request.read:
        met = own["sentence_id"].is_in(request.read)
        read, unread = pl.concat([read, own.filter(met)]), unread & ~met
    if request.since is not None:
        if undated := own.filter(pl.col("date").is_null())["document_id"].n_unique():
            count = f"{undated} {'article' if undated == 1 else 'articles'}"
            notice(f"--since leaves out {count} of {collection.name!r} with no date: neither told nor taken as read.")
        read = pl.concat([read, own.filter(pl.col("date") < request.since)])
        unread &= (own["date"] >= request.since).fill_null(False)
        if own["date"].drop_nulls().lt(request.since).all():
            raise NothingToSayError(
                f"Nothing is new: no article of {collection.name!r} is dated {request.since} or later."
            )
    return read, unread.to_numpy()


def nothing(name: str | None, request: Request) -> str:
    """Why a collection, or with no name the workspace, has nothing to tell."""
    place = "the workspace" if name is None else repr(name)
    about = f"relevant to the query {request.query!r}"
    if not request.since and not request.known:
        return f"Nothing in {place} is {about}."
    since = f" since {request.since}" if request.since else ""
    known = f" to a reader of {', '.join(map(repr, request.known))}" if request.known else ""
    return f"Nothing in {place}{f' that is {about}' if request.query else ''} is new{since}{known}."


def _subject(concepts: pl.DataFrame) -> frozenset[str]:
    """The names and nouns that a summary of the whole story would most likely open with."""
    likely = concepts.filter(pl.col("kind").is_in(["name", "noun"])).sort(["opening", "term"], descending=True)
    return content(map(key, likely["term"].head(_SUBJECT_WORDS)))

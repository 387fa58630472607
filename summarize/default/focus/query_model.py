"""How a question changes what a summary uses: two log-linear models on top of the collection's own concept weights.

One gives the chance that a person's answer has a term, and one how often. `make train` fits them.
"""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import polars as pl

from themeflow.etl.language.keys import key, keys, rarity
from themeflow.etl.language.questions import Question
from themeflow.etl.shipped import read_shipped
from themeflow.etl.topics.concepts.coverage import describe
from themeflow.summarize.default.focus.relevance import Relevance, around
from themeflow.summarize.default.focus.story import Floats, Story

MODEL_FILE = Path(__file__).parents[2] / "data" / "query.json"
# The answers that the models are fitted on are so many times as long as the summaries that `concepts` describes.
LENGTH = 2.5
KINDS = ("function", "name", "number", "verb", "noun", "phrase")
_FLOOR = 0.002
_FEEDBACK_SENTENCES = 30
# A sentence counts by this power of its cosine, as a share of the best one's.
_SHARPNESS = 4


@dataclass(frozen=True)
class QueryModel:
    """Coefficients by feature, for words and then for pairs: of the log-odds of use, and the log of further uses."""

    presence: Floats
    repeats: Floats

    def reweigh(self, described: pl.DataFrame, features: Floats, trust: float) -> pl.DataFrame:
        """Rows of `concepts`, from the results of `term_features`. What `trust` leaves of 1 goes to the old weights."""
        rows, pair = np.arange(len(features)), is_pair(described).astype(np.intp)
        present = 1 / (1 + np.exp(-(features @ self.presence.T)[rows, pair]))
        more = np.exp(np.minimum((features @ self.repeats.T)[rows, pair], 3))
        chance = np.minimum(1 - (1 - present) ** (1 / LENGTH), 0.999)
        uses = np.maximum(present * (1 + more) / LENGTH / np.maximum(chance, 1e-9), 1)
        return described.with_columns(
            chance=np.round(trust * chance + (1 - trust) * described["chance"].to_numpy(), 5),
            uses=np.round(trust * uses + (1 - trust) * described["uses"].to_numpy(), 3),
        )


@cache
def shipped_model() -> QueryModel:
    saved = read_shipped(MODEL_FILE)
    return QueryModel(*(np.array(list(saved[part].values())).T for part in ("presence", "repeats")))


def is_pair(described: pl.DataFrame) -> np.ndarray:
    return described["term"].str.contains(" ", literal=True).to_numpy()


def term_features(story: Story, concepts: pl.DataFrame, relevance: Relevance) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Every term of the story as a row of `concepts`, and its features."""
    described = describe(story.uses.terms, concepts)
    chance = np.clip(described["chance"].to_numpy().astype(np.float64), _FLOOR, 0.99)
    prior = np.log(chance / (1 - chance))
    features = {
        "constant": np.ones(len(prior)),
        "prior": prior,
        "prior_squared": prior**2 / 10,
        "prior_uses": np.log(described["uses"].to_numpy().astype(np.float64)),
        **{kind: (described["kind"] == kind).fill_null(False).to_numpy() for kind in KINDS},
        **_wording_features(story, relevance.question),
        **_context_features(story, relevance, chance),
    }
    for name in ("asked", "rarity", "articles", "relevance", "function", "name"):
        features[f"{name}_by_prior"] = features[name] * prior / 3
    features["rarity_by_articles"] = features["rarity"] * features["articles"]
    return described, pl.DataFrame(features).cast(pl.Float64)


def _wording_features(story: Story, question: Question) -> dict[str, Floats]:
    asked, all_words = question.words, keys(question.text)
    pairs = set(pairwise(all_words))
    ends = [(key(parts[0]), key(parts[-1])) for parts in map(str.split, story.uses.terms)]
    rarities = np.array([(rarity(first), rarity(last)) for first, last in ends]).reshape(-1, 2)
    inside = np.array([(first in asked, last in asked) for first, last in ends]).reshape(-1, 2)
    return {
        "asked": inside.any(axis=1),
        "all_asked": inside.all(axis=1),
        "asked_as_pair": np.array([pair in pairs for pair in ends]),
        "rarity": rarities.max(axis=1) / 3,
        "least_rarity": rarities.min(axis=1) / 3,
        "function_words": (rarities == 0).mean(axis=1),
    }


def _context_features(story: Story, relevance: Relevance, chance: Floats) -> dict[str, Floats]:
    """What the sentences that have a term are like. `feedback` is likeness to those that match best."""
    uses, size = story.uses, len(story.uses.terms)
    first = uses.rank == 0
    row, term = uses.wording[first], uses.term[first]
    count = np.bincount(term, minlength=size)
    lengths = np.bincount(row, minlength=len(story.article)) + 10

    def total(values: Floats) -> Floats:
        return np.bincount(term, values[row], size).astype(np.float64)

    def by_article(values: Floats) -> Floats:
        """A term's best value in each article, summed, with syndicated copies as one article."""
        return story.by_article(values, origin)

    def standard(values: Floats) -> Floats:
        return np.asarray((values - values.mean()) / (values.std() + 1e-9))

    origin = story.sentences["origin_id"].rank("dense").to_numpy().astype(np.intp) - 1
    position = story.sentences["position"].to_numpy()
    score = (np.maximum(relevance.whole, 0) / max(relevance.whole.max(), 1e-9)) ** _SHARPNESS
    top = np.zeros(len(score))
    top[np.argsort(-score, kind="stable")[:_FEEDBACK_SENTENCES]] = 1
    lift = total(top * score) * np.log(len(score) / count) * (count > 1)
    feedback = standard(np.bincount(row, lift[term], len(score)) / np.sqrt(lengths))
    central = standard(np.bincount(row, (chance * np.log(len(score) / count))[term], len(score)) / np.sqrt(lengths))
    aspects = (np.maximum(relevance.aspect, 0) / max(relevance.aspect.max(), 1e-9)) ** _SHARPNESS
    articles = by_article(np.ones(len(score)))
    means = {
        "relevance": standard(score),
        "nearby": standard(around(story, score)),
        "typical": standard(relevance.central),
        "feedback": feedback,
        "central": central,
        "aspects": standard(aspects),
        "quoted": story.sentences["quoted"].to_numpy(),
        "lateness": np.log1p(position) / 3,
        "length": np.log(lengths / 50),
    }
    return {
        "sentences": np.log(count),
        "articles": np.log(articles),
        "one_article": articles == 1,
        "relevant_articles": np.log(0.2 + by_article(score)),
        "aspect_articles": np.log(0.2 + by_article(aspects)),
        "best_matches": np.log1p(total(top)),
        "feedback_articles": np.log(0.2 + by_article(np.maximum(feedback, 0))),
        "leads": np.log1p(by_article((position < 2).astype(np.float64))),
        **{name: total(values) / (count + 1) for name, values in means.items()},
        **_part_features(story, chance, articles),
    }


def _part_features(story: Story, chance: Floats, articles: Floats) -> dict[str, Floats]:
    """For a pair, how likely and how widespread its two words are."""
    place = {term: number for number, term in enumerate(story.uses.terms)}
    ends = np.array([(place[parts[0]], place[parts[-1]]) for parts in map(str.split, story.uses.terms)]).reshape(-1, 2)
    return {
        "weaker_word": np.log(chance[ends].min(axis=1)),
        "stronger_word": np.log(chance[ends].max(axis=1)),
        "rarer_word": np.log(articles[ends].min(axis=1)),
    }

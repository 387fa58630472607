"""What the collection shows about each term. Features are shares and rates, which hold for any number of articles."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from themeflow.etl.language.clauses import NOUN_SUBJECTS
from themeflow.etl.language.entities import REGION_TYPES, TIME_TYPES
from themeflow.etl.language.syntax import MODIFYING
from themeflow.etl.language.verbs import ATTRIBUTING
from themeflow.etl.topics.concepts.occurrences import Occurrences, Text
from themeflow.etl.topics.concepts.words import Floats, Indexes, numbers, totals

Features = dict[str, Floats]

# The model has seen collections of up to this many independent articles. Shares are as sure in any larger one.
_MANY_VOICES = 8
_FAMILY_LETTERS = 4
_POS, _DEP, _ENTITY = pl.col("pos"), pl.col("dep"), pl.col("entity")
_CLASSES = {
    "function": pl.col("stop"),
    "number": (_POS == "NUM") | pl.col("text").str.contains(r"^\d"),
    "name": _POS == "PROPN",
    "verb": _POS == "VERB",
    "noun": _POS == "NOUN",
    "adjective": _POS == "ADJ",
    "person": _ENTITY == "PERSON",
    "place": _ENTITY.is_in(REGION_TYPES),
    "organization": _ENTITY == "ORG",
    "time": _ENTITY.is_in(TIME_TYPES),
    "quoted": pl.col("quoted"),
    "subject": _DEP.is_in(NOUN_SUBJECTS),
    "object": _DEP.is_in(["dobj", "pobj", "attr"]),
    "modifier": _DEP.is_in(MODIFYING),
    "past": pl.col("tag").is_in(["VBD", "VBN"]),
}


@dataclass(frozen=True)
class Terms:
    """Terms by name and by key, with their features."""

    names: list[str]
    keys: Indexes
    features: Features


@dataclass(frozen=True)
class Context:
    """For each word of the text: its `traits`, and the `prominence` of its place by several measures."""

    voices: int
    length: Floats
    traits: Features
    prominence: Features


def describe_words(text: Text) -> Context:
    words, counted = text.words, text.singles.first[text.singles.written]
    voices = int(text.voice.max()) + 1
    classes = words.tokens("text", "lemma", "pos", "tag", "dep", "entity", "quoted", "stop").select(
        **_CLASSES, speech=pl.col("lemma").is_in([*ATTRIBUTING, "report"]), aside=_DEP.is_in(["appos", "relcl"])
    )
    traits = {name: classes[name].to_numpy()[words.token].astype(np.float64) for name in _CLASSES}
    speech, aside = classes["speech"].to_numpy(), classes["aside"].to_numpy()
    speaker = speech[text.head] & classes["subject"].to_numpy()
    for _ in range(4):
        speaker, aside = speaker | speaker[text.head], aside | aside[text.head]
    places = np.arange(len(words.stem))
    offset = places - np.searchsorted(words.article, words.article)
    position = numbers(words.sentences["position"])[words.sentence]
    content = counted[traits["function"][counted] == 0]
    central, typical, leading = _centrality(text, content, offset)
    story = text.voice / max(voices - 1, 1)
    traits |= {
        "depth": text.depth[words.token].astype(np.float64),
        "speaker": speaker[words.token].astype(np.float64),
        "aside": aside[words.token].astype(np.float64),
        "reported": (totals(words.sentence, speech[words.token], 0) > 0)[words.sentence].astype(np.float64),
        "into_sentence": np.log1p(places - np.searchsorted(words.sentence, words.sentence)),
        "into_article": np.log1p(offset),
        "into_story": story,
        "centrality": central,
        "lead_likeness": leading,
    }
    prominence = {
        "spread": np.ones(len(places)),
        "lead": (position == 0).astype(np.float64),
        "top": np.exp(-offset / 100),
        "upper": np.exp(-offset / 400),
        "central": central**2,
        "lead_like": leading**2,
        "typical": typical**2,
        "early": np.exp(-4 * story),
        "late": np.exp(4 * story - 4),
        "early_top": np.exp(-4 * story - offset / 100),
        "unquoted": (1 - traits["quoted"]) * (1 - traits["speaker"]) * (1 - traits["aside"]),
    }
    return Context(voices, np.maximum(totals(text.voice[counted], None, voices), 1), traits, prominence)


def _centrality(text: Text, content: Indexes, offset: Indexes) -> tuple[Floats, Floats, Floats]:
    """For each word: how widely its sentence's words recur, its origin's, and its sentence's in articles' tops."""
    words, voices = text.words, int(text.voice.max()) + 1
    stem, voice, sentence = words.stem[content], text.voice[content], words.sentence[content]
    _, first, own = np.unique(stem * voices + voice, return_index=True, return_inverse=True)
    top = np.exp(-offset[content[first]] / 100)
    spread = (totals(stem[first], None, 0)[stem] - 0.9) / voices
    in_tops = (totals(stem[first], top, 0)[stem] - 0.9 * top[own]) / voices

    def relative(groups: Indexes, values: Floats, size: int) -> Floats:
        means = totals(groups, values, size) / (totals(groups, None, size) + 4)
        return np.asarray(means / max(means[groups].sum() / max(len(groups), 1), 1e-9))

    size = words.sentences.height
    return (
        relative(sentence, spread, size)[words.sentence],
        relative(voice, spread, voices)[text.voice],
        relative(sentence, in_tops, size)[words.sentence],
    )


def _usage(text: Text, context: Context, found: Occurrences) -> tuple[Indexes, Indexes, Features]:
    """The distinct keys, the term of each occurrence, and the features that words and pairs have alike."""
    keys, starts, term = np.unique(found.key, return_index=True, return_inverse=True)
    size, voices, place, voice = len(keys), context.voices, found.first, text.voice[found.first]
    uses = totals(term, None, size)
    cells, cell = np.unique(term * voices + voice, return_inverse=True)
    features = {
        "voices": np.full(size, float(min(voices, _MANY_VOICES))),
        "article_length": np.full(size, np.round(np.log2(np.median(context.length)))),
        "rate": 100 * totals(term, found.written, size) / context.length.sum(),
        "even_rate": 100 * totals(term, 1 / context.length[voice], size) / voices,
        "written": totals(term, found.written, size) / uses,
        "burst": uses / totals(cells // voices, None, size),
        "first_told": np.minimum.reduceat(context.traits["into_story"][place], starts),
        "last_told": np.maximum.reduceat(context.traits["into_story"][place], starts),
        "highest": np.minimum.reduceat(context.traits["into_article"][place], starts),
        "most_central": np.maximum.reduceat(context.traits["centrality"][place], starts),
    }
    for name, values in context.prominence.items():
        # An origin counts once, at the term's most prominent place in it.
        best = np.zeros(len(cells))
        np.maximum.at(best, cell, values[place] * np.where(found.written, 1, 0.5))
        features[name] = totals(cells // voices, best, size) / voices
    features |= {name: totals(term, values[place], size) / uses for name, values in context.traits.items()}
    return keys, term, features


def word_features(text: Text, context: Context) -> Terms:
    keys, term, features = _usage(text, context, text.singles)
    names = [text.vocabulary[key] for key in keys.tolist()]
    # Words that begin alike mostly belong together: Cambodia and Cambodian, bomb and bomber.
    family = np.unique([name[:_FAMILY_LETTERS] for name in names], return_inverse=True)[1]
    features |= {f"family_{name}": totals(family, features[name], 0)[family] for name in ("rate", "top")}
    features["letters"] = np.array([len(name) for name in names], dtype=np.float64)
    content = features["top"] * (1 - features["function"])
    features["standing"] = np.searchsorted(np.sort(-content), -content).clip(max=500).astype(np.float64)
    # A word borrows from its company: its head in the parse, and the words beside it.
    weight = np.zeros(len(text.vocabulary))
    weight[keys] = content
    own = weight[text.words.stem]
    by_token = np.zeros(len(text.head))
    by_token[text.words.token] = own
    same = text.words.sentence[1:] == text.words.sentence[:-1]
    company = {
        "head": by_token[text.head][text.words.token],
        "previous": np.append(0, own[:-1] * same),
        "next": np.append(own[1:] * same, 0),
    }
    uses = totals(term, None, 0)
    features |= {name: totals(term, values[text.singles.first], 0) / uses for name, values in company.items()}
    return Terms(names, keys, features)


def pair_features(text: Text, context: Context) -> Terms:
    found, words, size = text.pairs, text.words, len(text.vocabulary)
    keys, term, features = _usage(text, context, found)
    first, last = words.token[found.first], words.token[found.last]
    tokens = words.tokens("entity", "entity_start")
    inside = ((tokens["entity"] != "") & ~tokens["entity_start"]).to_numpy()
    links = {
        "touching": last - first == 1,
        "one_name": inside[last],
        "governed": text.head[first] == last,
        "governing": text.head[last] == first,
        "siblings": text.head[last] == text.head[first],
        **{f"then_{name}": context.traits[name][found.last] for name in ("function", "name", "noun", "verb", "number")},
    }
    uses = totals(term, None, 0)
    features |= {name: totals(term, values, 0) / uses for name, values in links.items()}
    names = [f"{text.vocabulary[key // size]} {text.vocabulary[key % size]}" for key in keys.tolist()]
    return Terms(names, keys, features)
